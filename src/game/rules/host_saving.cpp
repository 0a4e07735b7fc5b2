// Host: the records in which a game and its players are saved. docs/engine/world-format.md lists
// them.
#include <fmt/format.h>

#include <talus/entity.hpp>

#include "game/rules/host_state.hpp"

namespace talus {
namespace {

struct GameRecord {
    GameClock clock;
    std::string state;
    void fields(auto& f) { f(clock, state); }
};

struct PlayerRecord {
    Avatar avatar;
    std::string state;
    void fields(auto& f) {
        f(avatar, state);
        f.require(avatar.eye().check().has_value());
    }
};

std::string game_key(const RulesDesc& desc) {
    return desc.name + "/game";
}

std::string player_key(const RulesDesc& desc, const Player& player) {
    return desc.name + "/player/" + player.identity;
}

/// A world that is open only for reading can still be played in.
Status unless_read_only(Status status) {
    return !status && status.error().code == ErrorCode::read_only ? Status() : std::move(status);
}

/// Not counting the steps of their bodies. Creatures that are not saved cause no save at all.
bool changes_saved_entities(const ChangeSet& changes) {
    return changes.cause() != Cause::tick &&
           std::ranges::any_of(changes.entities(), [](const EntityChange& change) {
               return (change.after ? change.after : change.before)->scope <= Scope::world;
           });
}

/// On the ground under the eye if there is any, and otherwise flying.
void stand_under(const World& world, const Camera& eye, Avatar& avatar) {
    Character& body = avatar.body;
    body.position = eye.position - Vec3d{0, body.eye_height, 0};
    const Sweep drop = world.sweep(body.bounds(), {0, -64, 0}).value_or(Sweep{});
    if (drop.blocked.y != 0) body.position = body.position + drop.moved;
    body.gait = drop.blocked.y != 0 ? Gait::walking : Gait::flying;
    avatar.yaw = eye.yaw;
    avatar.pitch = eye.pitch;
}

}  // namespace

/// A record that makes no sense is kept under another key, so that the world still opens.
template <class Record>
std::optional<Record> Host::State::load(const std::string& key) {
    const std::optional<std::string> bytes = world.data(key);
    if (!bytes) return std::nullopt;
    Result<Record> record = decode<Record>(*bytes);
    if (record) return std::move(*record);
    const std::string aside = "unread/" + key;
    warnings.push_back(fmt::format("the record '{}' is started afresh, since {}{}", key,
                                   record.error().message,
                                   world.set_data(aside, bytes) ? ". It is kept as " + aside : ""));
    return std::nullopt;
}

std::optional<std::string> Host::State::load_game() {
    std::optional<GameRecord> record = load<GameRecord>(game_key(desc));
    stored_clock = clock = record ? record->clock : GameClock{.hour = desc.first_hour};
    return record ? std::optional(std::move(record->state)) : std::nullopt;
}

std::optional<std::string> Host::State::load_player(Player& player) {
    std::optional<PlayerRecord> record = load<PlayerRecord>(player_key(desc, player));
    if (!record) {
        if (!viewpoint) viewpoint = world.viewpoint();
        stand_under(world, *viewpoint, player);
        return std::nullopt;
    }
    record->avatar.id = player.id;
    record->avatar.name = player.name;
    static_cast<Avatar&>(player) = std::move(record->avatar);
    return std::move(record->state);
}

void Host::State::follow_changes() {
    while (true) {
        const Result<std::optional<ChangeSet>> next = changes.next();
        if (next && !*next) return;
        const bool has_edits = !next || !(*next)->boxes().empty() || !(*next)->data().empty();
        is_edited = is_edited || has_edits;
        must_store = must_store || has_edits || changes_saved_entities(**next);
    }
}

Status Host::State::store_player(const Player& player) {
    const Avatar& avatar = player;
    const PlayerRecord record{avatar, rules->save_player(player)};
    // What could not be read back must not replace what can.
    std::string bytes = encode(record);
    if (!decode<PlayerRecord>(bytes))
        return tl::unexpected(Error{"a player's body is outside the world, or not a number"});
    Status stored = world.set_data(player_key(desc, player), std::move(bytes));
    // Tools such as `talus render` look from here.
    if (stored && player.is_local())
        stored = world.set_player(
            {player.body.position + Vec3d{0, player.body.eye_height, 0}, player.yaw, player.pitch});
    return unless_read_only(std::move(stored));
}

Status Host::State::store(bool is_exact, bool is_final) {
    std::string state = rules->save();
    if (is_exact || !state.empty() || std::abs(clock.hour - stored_clock.hour) > 0.2)
        stored_clock = clock;
    Status outcome = unless_read_only(
        world.set_data(game_key(desc), encode(GameRecord{stored_clock, std::move(state)})));
    for (auto& [id, seat] : seats) {
        if (seat.pacing) {
            constexpr std::int64_t seconds_between_places = 5;
            std::string now = rules->save_player(seat.player);
            if (!is_final && seat.stored_at && now == seat.stored_state &&
                clock.ticks - *seat.stored_at < seconds_between_places * desc.tick_rate)
                continue;
            seat.stored_state = std::move(now);
            seat.stored_at = clock.ticks;
        }
        Status stored = store_player(seat.player);
        if (outcome) outcome = std::move(stored);
    }
    stored_at = clock.ticks;
    must_store = false;
    return outcome;
}

Status Host::State::flush_and_store() {
    flush_all_commands();
    return store(true, true);
}

std::string Host::key_of(const Player& player, std::string_view what) const {
    return fmt::format("{}/of/{}:{}", state_->desc.name, what, player.identity);
}

Status Host::update(std::span<const Camera> viewers) {
    State& state = *state_;
    Status outcome;
    for (auto& [id, seat] : state.seats) {
        const Vec3d feet = seat.player.body.position;
        if (seat.interest) {
            std::ignore =
                seat.interest->move(feet);  // The tick reports a body that is out of range.
        } else if (auto made = Interest::create(state.world, feet, state.desc.ticking_radius)) {
            seat.interest = std::move(*made);
        }
    }
    state.follow_changes();
    if (state.must_store || state.clock.ticks - state.stored_at >= state.desc.tick_rate)
        outcome = state.store(state.must_store);
    Status updated = state.world.update(viewers);
    return outcome ? updated : outcome;
}

Status Host::save() {
    return state_->flush_and_store().and_then([&] { return state_->world.save(); });
}

Status Host::save_as(const std::filesystem::path& file) {
    // The blocks are worth keeping even if a record is not.
    Status stored = state_->flush_and_store();
    return state_->world.save_as(file).and_then([&] { return stored; });
}

bool Host::is_edited() {
    state_->flush_all_commands();
    state_->follow_changes();
    return state_->is_edited;
}

void Host::mark_edited() {
    state_->is_edited = state_->must_store = true;
}

}  // namespace talus
