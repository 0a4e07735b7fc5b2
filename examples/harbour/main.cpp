// A co-operative game with a door, a chest, a crop, a farmer, rain and a ship. Start one and choose
// "Invite friends"; start another with that invitation. Aboard, H takes or leaves the helm.
#include <cstdio>
#include <talus/behaviour.hpp>
#include <talus/figure.hpp>
#include <talus/game/item_view.hpp>
#include <talus/weather.hpp>

namespace {

using namespace talus;

struct Work {
    static constexpr std::string_view topic = "work";
    bool digs = false;
    void fields(auto& f) { f(digs); }
};

PropModel person(Colour shirt) {
    constexpr Colour skin{225, 175, 140}, cloth{60, 60, 110}, eye{20, 20, 20};
    Figure figure;
    figure.joint("body", {0, 12, 0})
        .box({{{-4, 12, -2}, {4, 22, 2}}, shirt})
        .box({{{-3, 22, -3}, {3, 28, 3}}, skin})
        .box({{{-2, 25, 3}, {-1, 26, 3.2}}, eye})
        .box({{{1, 25, 3}, {2, 26, 3.2}}, eye});
    figure.joint("left arm", {5, 21, 0}, "body").box({{{4, 12, -1}, {7, 22, 1}}, skin});
    figure.joint("right arm", {-5, 21, 0}, "body").box({{{-7, 12, -1}, {-4, 22, 1}}, skin});
    figure.joint("left leg", {2, 12, 0}, "body").box({{{0, 0, -2}, {4, 12, 2}}, cloth});
    figure.joint("right leg", {-2, 12, 0}, "body").box({{{-4, 0, -2}, {0, 12, 2}}, cloth});
    figure.clip("idle", 3).swing("left arm", {0, 0, 4}).swing("right arm", {0, 0, -4});
    figure.clip("walk", 0.8)
        .swing("left leg", {40, 0, 0})
        .swing("right leg", {-40, 0, 0})
        .swing("left arm", {-40, 0, 0})
        .swing("right arm", {40, 0, 0});
    return must(figure.build());
}

class Harbour : public Rules {
    [[nodiscard]] RulesDesc describe() const override {
        return {.name = "harbour", .buttons = {"helm"}, .reach = 8};
    }

    Status start(const std::optional<std::string>& saved) override {
        items_.emplace(host(), ItemBook(), ItemsDesc{.player_slots = 27});
        host().on<Work>([this](Player& player, Work asked) { return work(player, asked.digs); });
        if (saved) return decode<Entity>(*saved).map([&](Entity ship) { ship_ = ship; });
        build();
        return {};
    }
    [[nodiscard]] std::string save() const override { return encode(ship_); }

    void build() {
        World& world = host().world();
        const auto fill = [&](BlockPos from, BlockPos to, const char* name) {
            must(world.fill(Box::spanning(from, to), must(world.block(name))));
        };
        const auto set = [&](BlockPos at, const char* name) { fill(at, at, name); };
        fill({-2, 1, -8}, {2, 4, -4}, "birch_planks");
        fill({-1, 1, -7}, {1, 3, -5}, "air");
        set({0, 1, -4}, "door[facing=south]");
        set({1, 1, -7}, "lantern");
        set({0, 1, -7}, "chest[facing=south]");
        must(items_->give(BlockPos{0, 1, -7}, {"wheat", 12}));
        fill({-6, 1, -6}, {-4, 1, -4}, "wheat[age=5]");

        fill({6, -2, -200}, {200, 0, 10}, "water");
        fill({6, 0, -4}, {10, 0, 4}, "dark_planks");
        fill({6, 1, -4}, {10, 1, -4}, "fence");
        fill({10, 1, -4}, {10, 1, 4}, "fence");
        fill({7, 1, 2}, {9, 3, 4}, "planks");
        fill({8, 1, 2}, {8, 2, 3}, "air");
        set({8, 1, 2}, "door[facing=north]");
        set({9, 1, -3}, "chest[facing=south]");
        ship_ = must(items_->lift({.box = Box::spanning({6, 0, -4}, {10, 3, 4})}));

        constexpr Vec3d field{-4, 1, -1};
        must(Entities(world).spawn(
            {.kind = "farmer",
             .transform = {field},
             .model = person({60, 150, 60}),
             .body = Character{.walking_speed = 1.5},
             .steering = {.mode = Steering::wander, .place = field, .range = 3, .pause = 1}}));
        must(set_weather(world, Weather::rain));
    }

    Status join(Player& player, const std::optional<std::string>& saved) override {
        player.can_move = true;  // they may have left at the helm
        return saved ? Status() : host().teleport(player, {player.is_local() ? 3.5 : 0.5, 1, 3.5});
    }
    void leave(const Player& player) override {
        if (helm_ == player.id) helm_ = 0;
    }

    void sound(BlockAction action, Block block, BlockPos at) {
        host().emit(PlaySound{block_sound(host().world(), action, block, at)});
    }

    Status work(Player& player, bool digs) {
        World& world = host().world();
        const Ray ray{player.eye().position, player.eye().forward(), 6};
        if (const auto hit = must(BlockBodies(world).raycast(ray))) {
            const auto [body, cell] = BlockAboard{hit->body, hit->aboard.position};
            if (digs || items_->open(player, BlockAboard{body, cell})) return {};
            if (must(BlockBodies(world).use(body, cell))) {
                sound(BlockAction::use, must(BlockBodies(world).get(body, cell)),
                      block_at(hit->point));
            }
            return {};
        }
        const auto hit = must(world.raycast(ray));
        if (!hit) return {};
        if (digs) {
            sound(BlockAction::destroy, hit->block, hit->position);
            return items_->dig(player, hit->position);
        }
        if (items_->open(player, hit->position)) return {};
        if (must(use_block(world, hit->position))) {
            sound(BlockAction::use, must(world.get(hit->position)), hit->position);
            return {};
        }
        const Block held = items_->book().block(world, must(items_->get(player)).held().item);
        const auto placed = world.placement(held, *hit, ray.direction);
        if (held == Block::air || !placed) return {};
        return items_->use_held(player).and_then(
            [&] { return world.set(placed->position, placed->block); });
    }

    Status tick() override {
        for (Player* player : host().players()) {
            if (!host().is_pressed(*player, "helm")) continue;
            if (helm_ == player->id) {
                helm_ = 0;
                player->can_move = true;
            } else if (helm_ == 0 && player->body.ride.on == ship_) {
                helm_ = player->id;
                host().emit(Notice{"You have the helm"}, helm_);
            }
        }
        return {};
    }

    Status after_world_tick() override {
        BlockBodies bodies(host().world());
        if (Player* pilot = host().player(helm_)) {
            pilot->can_move = false;
            const Intent& intent = pilot->movement.intent;
            must(bodies.drive_by(ship_, {0, 0, -0.25 * intent.forward}, 1.5 * intent.right));
        }
        Entities entities(host().world());
        for (const Entity farmer : entities.awake("farmer")) {
            const Vec3d pace = must(entities.get(farmer)).body.value().velocity;
            must(entities.play(farmer, std::hypot(pace.x, pace.z) > 0.2 ? "walk" : "idle"));
        }
        return {};
    }

    std::optional<Items> items_;
    Entity ship_ = Entity::none;
    PlayerId helm_ = 0;
};

struct HarbourView : GameView {
    explicit HarbourView(Game& its_game) : game(its_game) {}

    void take_input() override {
        const Input& input = game.input();
        items.choose(choose_slot(input, items.own().chosen, 9));
        if (input.pressed("inventory")) items.open_inventory();
        if (input.pressed("dig")) game.send(Work{true});
        if (input.pressed("use")) game.send(Work{false});
    }
    void on_event(const Message& event) override { items.on_event(event); }
    void prepare(Camera& camera) override {
        for (const PlayerState& other : game.client().snapshot().others)
            must(game.show_player(other.avatar, sailor));
        const Ray ray{camera.position, camera.forward(), 6};
        if (const auto aboard =
                BlockBodies(game.world()).raycast_drawn(ray).value_or(std::nullopt)) {
            game.outline(*aboard);
        } else if (const auto hit = game.world().raycast(ray).value_or(std::nullopt)) {
            game.outline(*hit);
        }
    }
    void draw_hud(Ui& ui) override {
        if (game.is_playing()) items.draw_hotbar(ui);
    }

    Game& game;
    ItemView items{game, {.close_action = "inventory"}};
    PropModel sailor = person({200, 60, 50});
};

void play(Game game) {
    HarbourView view(game);
    must(game.run(view));
}

}  // namespace

int main(int argc, char** argv) try {
    ShellDesc desc{.name = "harbour", .title = "Harbour", .actions = slot_actions(9)};
    desc.actions.insert(desc.actions.begin(), {{"dig", "Dig", "mouse_left"},
                                               {"use", "Use", "mouse_right"},
                                               {"inventory", "Inventory", "e"},
                                               {"helm", "Helm", "h"}});
    auto shell = must(Shell::open(desc));
    if (argc == 1) {
        const std::filesystem::path file = "harbour.talus";
        auto world = must(World::open({.file = file, .preset = "flat"}));
        auto host = must(Host::open(std::move(world), std::make_shared<Harbour>()));
        play(must(Game::join(shell, *host, {.file = file})));
    } else if (auto link = ask_to_join(shell, {.invitation = argv[1], .game = "harbour"})) {
        play(must(Game::join(shell, *link)));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
