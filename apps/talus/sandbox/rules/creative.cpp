// Creative: its players, how they move, and the console.
#include "sandbox/rules/creative.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <talus/console.hpp>
#include <talus/packs.hpp>

namespace sandbox {
namespace {

using talus::Gait;
using talus::Player;
using talus::Status;
using talus::Writes;

talus::Inventory first_bag() {
    talus::Inventory bag(talus::ItemsDesc{}.player_slots);
    std::ranges::transform(std::array{"planks", "cobblestone", "log", "bricks", "glass",
                                      "plank_stairs", "plank_slab", "torch", "lamp"},
                           bag.slots.begin(),
                           [](const char* block) { return talus::ItemStack{block, 64}; });
    return bag;
}

/// Release 0.1 kept the time, and its one player's gait and hotbar, in this record.
nlohmann::json record_of_0_1(const talus::World& world) {
    return nlohmann::json::parse(world.data("sandbox").value_or(""), nullptr, false);
}

void put_eye_at(Player& player, const talus::Camera& eye, Gait gait) {
    player.body = {.position = eye.position - talus::Vec3d{0, player.body.eye_height, 0},
                   .gait = gait,
                   .flying_speed = player.body.flying_speed};
    player.yaw = eye.yaw;
    player.pitch = eye.pitch;
}

}  // namespace

talus::RulesDesc Creative::describe() const {
    return {.name = "sandbox", .first_hour = desc_.hour, .console = talus::Role::guest};
}

Status Creative::start(const std::optional<std::string>& saved) {
    if (const nlohmann::json old = saved ? nlohmann::json() : record_of_0_1(host().world());
        old.contains("time") && old["time"].is_number())
        host().set_hour(old["time"].get<double>());
    if (desc_.holds_hour) host().hold_hour(desc_.hour);
    host().world().clear_history();
    // A chest stays open as far away as one who flies can reach.
    items_.emplace(host(), talus::ItemBook(),
                   talus::ItemsDesc{.hotbar_slots = hotbar_slots,
                                    .reach = reach_of({.gait = Gait::flying}) + 2});
    if (desc_.history_bytes > 0) history_.emplace(host(), desc_.history_bytes);
    add_protected_areas(host());
    if (Status defined =
            wildlife_.emplace(host()).define_kinds().and_then([&] { return start_scripts(); });
        !defined)
        return defined;
    handle_clicks();
    handle_console();
    for (const auto topic : {TakeItem::topic, ChangeGait::topic, RunLine::topic, SetTime::topic})
        host().allow(topic, talus::Role::guest);
    host().allow<Teleport>(talus::Role::operator_);
    host().allow<ReloadPacks>(talus::Role::operator_);
    game_ = scripts_->game();
    if (game_.empty()) {
        handle_items();
        handle_moving();
        handle_building();
        handle_models();
        vessels_.emplace(host(), *items_);
        return {};
    }
    // In a game, the console must not be a way to build for nothing.
    for (const std::string& usage : talus::command_usages()) {
        const std::string verb = usage.substr(0, usage.find(' '));
        if (verb == "tick" || verb == "reload" || verb == "save") continue;
        host().on_line(verb, talus::Role::operator_,
                       [this, verb](Player* /*from*/, std::string_view rest) {
                           return run_command(host().world(), verb + " " + std::string(rest));
                       });
    }
    return {};
}

Status Creative::start_scripts() {
    talus::ScriptsDesc desc = desc_.scripts;
    if (talus::Scripts::has_mods(host().world())) {
        desc.models.emplace("player", figures::player());
        for (const figures::Animal& animal : figures::animals())
            desc.models.emplace(animal.name, animal.model);
    }
    desc.items = [this] {
        item_warnings_.clear();
        return read_items();
    };
    desc.after_reload = [this] {
        const std::vector<std::string> warnings = std::exchange(item_warnings_, {});
        host().emit(ReloadPacks{});
        for (const Player* player : host().players()) {
            if (player->role != talus::Role::operator_) continue;
            for (const std::string& warning : warnings)
                host().emit(talus::Notice{warning, true}, player->id);
            host().emit(talus::Notice{"Reloaded the packs and mods"}, player->id);
        }
    };
    host().on<ReloadPacks>(
        [this](Player& /*player*/, ReloadPacks /*command*/) { return scripts_->reload(); },
        Writes::by_itself);
    return talus::Scripts::start(host(), *items_, std::move(desc))
        .map([&](const talus::Scripts& scripts) { scripts_ = scripts; });
}

std::string Creative::save() const {
    if (scripts_) scripts_->store();
    if (history_) history_->catch_up();
    return {};
}

talus::ItemBook Creative::read_items() {
    talus::ItemBook book;
    for (const talus::PackInfo& pack : talus::WorldPacks(host().world()).list()) {
        if (!pack.folder.empty())
            std::ranges::move(book.load(pack.folder), std::back_inserter(item_warnings_));
    }
    return book;
}

/// Whatever it cannot understand is left as it is.
void Creative::take_0_1_player(Player& player, Kit& kit, talus::Inventory& bag) {
    if (const auto left_at = host().world().player()) put_eye_at(player, *left_at, Gait::flying);
    const nlohmann::json old = record_of_0_1(host().world());
    try {
        const auto gait = old.at("gait").get<std::string>();
        player.body.gait =
            gait == "walking" ? Gait::walking : (gait == "ghost" ? Gait::ghost : Gait::flying);
        player.body.flying_speed = std::clamp(old.at("flying_speed").get<double>(), 1.0, 1000.0);
        bag.chosen = std::clamp(old.at("slot").get<int>(), 0, hotbar_slots - 1);
        for (std::size_t slot = 0; slot < hotbar_slots; ++slot)
            bag.slots[slot].item = old.at("hotbar").at(slot).get<std::string>();
        kit.is_first_visit = false;
    } catch (const nlohmann::json::exception&) {
        kit.is_first_visit = true;
    }
}

Status Creative::join(Player& player, const std::optional<std::string>& saved) {
    Kit& kit = kits_[player.id] = {.is_first_visit = !saved};
    player.can_move = true;  // They may have been saved at a helm.
    if (!saved && game_.empty()) {
        talus::Inventory bag = first_bag();
        if (player.is_local()) take_0_1_player(player, kit, bag);
        // This fails only in a world that takes no edits, where there is no use for blocks.
        std::ignore = items_->set(player, std::move(bag));
    }
    if (!player.is_local()) return {};
    for (std::string& warning : std::exchange(item_warnings_, {}))
        host().emit(talus::Notice{std::move(warning), true}, player.id);
    if (const auto& eye = desc_.eye) {
        const talus::World& world = host().world();
        const talus::Block around = world.get(block_at(eye->position)).value_or(talus::Block::air);
        put_eye_at(player, *eye, world.info(around).solid ? Gait::ghost : Gait::flying);
    }
    return {};
}

void Creative::leave(const Player& player) {
    kits_.erase(player.id);
}

Status Creative::tick() {
    // There is nothing to land on under the world.
    for (Player* player : host().players()) {
        talus::Character& body = player->body;
        if (body.position.y < -talus::max_vertical && body.gait == Gait::walking)
            body.gait = Gait::flying;
    }
    return {};
}

Status Creative::after_world_tick() {
    scripts_->tick();
    if (!vessels_) return {};
    Status sailed = vessels_->tick();
    return wildlife_->tick().and_then([&] { return sailed; });
}

std::string Creative::public_state(const Player& player) const {
    return items_->shown_in_hand(player);
}

std::string Creative::private_state(const Player& player) const {
    const Kit& kit = kits_.at(player.id);
    return talus::encode(
        PrivateState{kit.clipboard ? std::optional(kit.clipboard->size()) : std::nullopt,
                     kit.is_first_visit, game_});
}

void Creative::handle_moving() {
    host().on<ChangeGait>([this](Player& player, ChangeGait command) {
        talus::Character& body = player.body;
        if (command.change == ChangeGait::toggle_flight) {
            body.gait = body.gait == Gait::walking ? Gait::flying : Gait::walking;
        } else if (command.change == ChangeGait::toggle_ghost) {
            body.gait = body.gait == Gait::ghost ? Gait::flying : Gait::ghost;
        } else {
            const double factor = command.change == ChangeGait::faster ? 2 : 0.5;
            const double fastest = player.role == talus::Role::operator_ ? 704 : 44;
            body.flying_speed = std::clamp(body.flying_speed * factor, 2.75, fastest);
            host().emit(talus::Notice{fmt::format("Flying speed: {:.0f} blocks a second",
                                                  body.flying_speed)},
                        player.id);
        }
        return Status();
    });
}

talus::Result<std::string> Creative::teleport(Player& player, Teleport command) {
    if (command.finds_ground) {
        const talus::BlockPos at = block_at(command.feet);
        const auto ground = host().world().height(at.x, at.z);
        if (!ground) return tl::unexpected(ground.error());
        command.feet.y = *ground ? **ground + 1 : player.body.position.y;
    }
    return host().teleport(player, command.feet).map([&] {
        const talus::BlockPos at = block_at(player.body.position);
        return fmt::format("now at {} {} {}", at.x, at.y, at.z);
    });
}

void Creative::handle_console() {
    const auto answer = [this](const Player& player, const talus::Result<std::string>& outcome) {
        host().emit(Answer{outcome ? *outcome : outcome.error().message, !outcome}, player.id);
        return Status();
    };
    host().on<RunLine>(
        [this, answer](Player& player, const RunLine& command) {
            return answer(player, host().run_line(&player, command.line));
        },
        Writes::by_itself);
    host().on<Teleport>([this, answer](Player& player, const Teleport& command) {
        return answer(player, teleport(player, command));
    });
    host().on<SetTime>([this, answer](Player& player, const SetTime& command) {
        if (command.hour && player.role != talus::Role::operator_)
            return answer(player, refusal("only an operator may set the time"));
        if (command.hour) host().set_hour(*command.hour);
        const auto minutes = std::lround(host().hour() * 60);
        return answer(player, fmt::format("{:02}:{:02}", minutes / 60 % 24, minutes % 60));
    });
}

}  // namespace sandbox
