// Host: its players, their commands, and the tick.
#include <fmt/format.h>

#include <utility>

#include "game/rules/host_state.hpp"

namespace talus {
namespace {

constexpr std::size_t max_waiting_events = 4'096, max_identity_bytes = 128;

tl::unexpected<Error> host_error(std::string message, ErrorCode code = ErrorCode::invalid) {
    return tl::unexpected(Error{std::move(message), code});
}

tl::unexpected<Error> no_such_player(PlayerId id) {
    return host_error(fmt::format("there is no player {}", id), ErrorCode::not_found);
}

Status check_movement(const Movement& movement) {
    const Intent& intent = movement.intent;
    if (std::abs(intent.forward) <= 1 && std::abs(intent.right) <= 1 &&
        std::abs(intent.yaw) <= 1e9 && std::abs(intent.pitch) <= 90)
        return {};
    return host_error("a movement's forward and right are from -1 to 1, and its pitch -90 to 90");
}

bool has_button(const RulesDesc& desc, std::uint32_t bits, std::string_view button) {
    const auto found = std::ranges::find(desc.buttons, button);
    return found != desc.buttons.end() && (bits >> (found - desc.buttons.begin()) & 1) != 0;
}

double wrapped_hour(double hour) {
    return std::clamp(hour - 24 * std::floor(hour / 24), 0.0, 24.0);
}

/// Gives a variable a value until the end of a scope.
template <class T>
class ScopedValue {
public:
    ScopedValue(T& variable, T value)
        : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;
    ~ScopedValue() { variable_ = std::move(before_); }

private:
    T& variable_;
    T before_;
};

}  // namespace

Status RulesDesc::check() const {
    if (name.empty() || name.size() > 64 ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
        return host_error("a game's name is 1 to 64 lower-case letters, digits and underscores");
    if (tick_rate < 1 || tick_rate > 120 || tick_rate % world_tick_rate != 0)
        return host_error("a game's tick_rate must be 20, 40, 60, 80, 100 or 120");
    if (buttons.size() > 32) return host_error("a game may have up to 32 buttons");
    const bool has_clock = day_seconds >= 1 && first_hour >= 0 && first_hour <= 24;
    if (!has_clock)
        return host_error("a game's day_seconds must be at least 1, and its first_hour 0 to 24");
    const bool has_radius = ticking_radius >= 0 && ticking_radius <= Interest::max_radius;
    if (!has_radius)
        return host_error(fmt::format("ticking_radius must be 0 to {}", Interest::max_radius));
    const bool has_reach = reach >= 0 && reach <= 1'024;
    if (!has_reach) return host_error("a game's reach must be 0 to 1,024");
    return {};
}

Command Seat::next_command() {
    Command command = std::move(commands.front());
    commands.pop_front();
    command_bytes -= command.message.topic.size() + command.message.data.size();
    waiting_movements -= int{command.message.topic == Movement::topic};
    acknowledged = command.sequence;
    return command;
}

void Seat::take(Movement movement) {
    if (player.role == Role::guest) movement.held = movement.pressed = 0;
    movement.held |= movement.pressed;
    movement.pauses = movement.pauses && !pacing;
    player.movement = movement;
}

Status Avatar::move(const World& world, Intent intent, double seconds) {
    yaw = intent.yaw;
    pitch = intent.pitch;
    if (!can_move) intent = {.yaw = yaw, .pitch = pitch};
    intent.sprint = intent.sprint && can_sprint;
    if (body.gait != Gait::ghost) {
        if (Status freed = body.climb_out(world); !freed) return freed;
    }
    return body.step(world, intent, seconds);
}

Status Player::act(const std::function<Status()>& work, Writes writes) {
    if (writes == Writes::by_itself) return work();
    bool has_begun = false;
    Status done = editor.transact(
        [&] {
            has_begun = true;
            return work();
        },
        writes == Writes::undoable ? Undoable::if_written : Undoable::no);
    return has_begun ? done : work();
}

void Host::State::emit(Message event, std::optional<PlayerId> to) {
    if (held_events) return held_events->push_back({std::move(event), to});
    const auto [first, last] = to ? seats.equal_range(*to) : std::pair(seats.begin(), seats.end());
    const Sound sound = event.as<PlaySound>().value_or(PlaySound{}).sound;
    const auto is_out_of_earshot = [&](const Player& player) {
        constexpr double camera_leeway = 16;
        return sound.position &&
               length(*sound.position - player.body.position) > sound.range + camera_leeway;
    };
    for (auto seat = first; seat != last; ++seat) {
        if (!to && is_out_of_earshot(seat->second.player)) continue;
        std::deque<Message>& events = seat->second.events;
        if (events.size() == max_waiting_events) events.pop_front();
        events.push_back(event);
    }
}

void Host::State::apply(Seat& seat, const Message& message) {
    Player& player = seat.player;
    const auto found = routes.find(message.topic);
    Status done = host_error("this game has no such command", ErrorCode::not_found);
    std::vector<HeldEvent> events;
    if (found != routes.end()) {
        const std::shared_ptr<const Route> route = found->second;  // A handler may replace itself.
        const ScopedValue holding(held_events, std::optional(events));
        must_store = true;
        const auto least = least_roles.find(message.topic);
        done = run_for(player, least == least_roles.end() ? Role::builder : least->second, [&] {
            return player.act([&] { return route->handler(player, message.data); }, route->writes);
        });
        events = std::move(*held_events);
    }
    if (!done) return emit(Message::of(Notice{done.error().message}), player.id);
    for (HeldEvent& held : events) emit(std::move(held.event), held.to);
}

void Host::State::take_commands(Seat& seat) {
    Player& player = seat.player;
    const bool was_paused = player.movement.pauses;
    for (int taken = 0; taken < max_commands_a_tick && !seat.commands.empty(); ++taken) {
        const Command command = seat.next_command();
        if (const auto movement = command.message.as<Movement>()) return seat.take(*movement);
        apply(seat, command.message);
    }
    player.movement = {.intent = {.yaw = player.yaw, .pitch = player.pitch}, .pauses = was_paused};
}

void Host::State::flush_commands(Seat& seat) {
    const ScopedValue busy(is_busy, true);
    while (!seat.commands.empty()) {
        const bool moves = seat.commands.front().message.topic == Movement::topic;
        if (moves && !seat.is_leaving) return;
        const Command command = seat.next_command();
        if (!moves) apply(seat, command.message);
    }
}

void Host::State::flush_all_commands() {
    if (is_busy) return;
    for (auto& [id, seat] : seats) flush_commands(seat);
}

Status Host::State::tick(int ticks_left, int& world_ticks_left) {
    if (is_busy) return host_error("the rules cannot run a tick of their own host");
    const ScopedValue busy(is_busy, true);
    is_paused = !seats.empty();
    for (auto& [id, seat] : seats) {
        if (!seat.pacing) take_commands(seat);
        is_paused = is_paused && seat.player.movement.pauses;
    }
    if (is_paused) {
        for (auto& [id, seat] : seats) {
            seat.player.yaw = seat.player.movement.intent.yaw;
            seat.player.pitch = seat.player.movement.intent.pitch;
        }
        must_store = must_store || stored_at != clock.ticks;
        return {};
    }

    const double seconds = 1.0 / desc.tick_rate;
    ++clock.ticks;
    if (!held_hour)
        clock.hour = wrapped_hour(clock.hour + clock.pace * seconds * 24 / desc.day_seconds);
    Status outcome;
    const auto keep_first = [&](Status status) {
        if (outcome) outcome = std::move(status);
    };
    for (auto& [id, seat] : seats)
        keep_first(seat.pacing ? run_remote(seat, ticks_left)
                               : seat.player.move(world, seat.player.movement.intent, seconds));
    keep_first(rules->tick());
    if (clock.ticks % (desc.tick_rate / world_tick_rate) == 0 && world_ticks_left-- > 0) {
        keep_first(world.tick());
        keep_first(rules->after_world_tick());
    }
    return outcome;
}

Status Host::State::run_tick_hooks() {
    if (is_busy) return {};
    const ScopedValue busy(is_busy, true);
    Status outcome;
    for (const HostHooks& added : hooks) {
        Status done = added.after_tick ? added.after_tick() : Status();
        if (outcome) outcome = std::move(done);
    }
    return outcome;
}

void Host::State::remove_leavers() {
    while (!is_busy) {
        const auto found =
            std::ranges::find_if(seats, [](const auto& entry) { return entry.second.is_leaving; });
        if (found == seats.end()) return;
        Seat& seat = found->second;
        flush_commands(seat);
        const ScopedValue busy(is_busy, true);
        if (const Status stored = store_player(seat.player); !stored)
            emit(Message::of(Notice{stored.error().message, true}), {});
        rules->leave(seat.player);
        for (const HostHooks& added : hooks) {
            if (added.on_leave) added.on_leave(seat.player);
        }
        seats.erase(found);
        must_store = true;
    }
}

Result<std::unique_ptr<Host>> Host::open(World world, std::shared_ptr<Rules> rules) {
    if (!rules) return host_error("a host needs rules");
    if (rules->host_ != nullptr) return host_error("these rules already have a host");
    std::unique_ptr<Host> host(new Host(std::make_unique<State>(std::move(world), rules)));
    State& state = *host->state_;
    rules->host_ = host.get();
    const Status started =
        state.desc.check().and_then([&] { return rules->start(state.load_game()); });
    if (!started) return tl::unexpected(started.error());
    state.follow_changes();
    state.is_edited = false;
    state.has_started = true;
    return host;
}

Host::Host(std::unique_ptr<State> state) : state_(std::move(state)) {}

Host::~Host() {
    try {
        for (auto& [id, seat] : state_->seats) seat.is_leaving = true;
        if (state_->has_started) std::ignore = state_->flush_and_store();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "talus: the game could not be saved: %s\n", error.what());
    }
    state_->rules->host_ = nullptr;
}

World& Host::world() {
    return state_->world;
}

const RulesDesc& Host::desc() const {
    return state_->desc;
}

std::vector<Player*> Host::players() {
    std::vector<Player*> all;
    all.reserve(state_->seats.size());
    for (auto& [id, seat] : state_->seats) all.push_back(&seat.player);
    return all;
}

std::vector<PlayerId> Host::players_near(Vec3d place, double range) const {
    std::vector<PlayerId> found;
    for (const auto& [id, seat] : state_->seats) {
        if (length(seat.player.body.position - place) <= range) found.push_back(id);
    }
    return found;
}

Player* Host::player(PlayerId id) {
    const auto found = state_->seats.find(id);
    return found == state_->seats.end() ? nullptr : &found->second.player;
}

bool Host::is_held(const Player& player, std::string_view button) const {
    return has_button(state_->desc, player.movement.held, button);
}

bool Host::is_pressed(const Player& player, std::string_view button) const {
    return has_button(state_->desc, player.movement.pressed, button);
}

void Host::on(std::string_view topic, Handler handler, Writes writes) {
    state_->routes.erase(std::string(topic));
    if (handler)
        state_->routes.emplace(
            topic, std::make_shared<const State::Route>(State::Route{std::move(handler), writes}));
}

void Host::add_hooks(HostHooks hooks) {
    state_->hooks.push_back(std::move(hooks));
}

bool Host::lets_chat(Player& player, std::string_view text) {
    return std::ranges::all_of(state_->hooks, [&](const HostHooks& added) {
        return !added.on_chat || added.on_chat(player, text);
    });
}

void Host::emit(Message event, std::optional<PlayerId> to) {
    state_->emit(std::move(event), to);
}

Status Host::teleport(Player& player, Vec3d feet) {
    if (Status valid = Camera{.position = feet}.check(); !valid) return valid;
    Character moved = player.body;
    moved.position = feet;
    moved.velocity = moved.last_move = {};
    moved.ride = {};
    if (moved.gait != Gait::ghost) {
        if (Status freed = moved.climb_out(state_->world); !freed) return freed;
    }
    player.body = moved;
    return {};
}

void Host::turn(Player& player, double yaw, double pitch) {
    if (!std::isfinite(yaw + pitch)) return;
    player.yaw = std::fmod(yaw, 360);
    player.pitch = std::clamp(pitch, -90.0, 90.0);
    emit(TurnCamera{player.yaw, player.pitch}, player.id);
}

std::int64_t Host::ticks() const {
    return state_->clock.ticks;
}

double Host::hour() const {
    return state_->held_hour.value_or(state_->clock.hour);
}

void Host::set_hour(double hour) {
    if (!std::isfinite(hour)) return;
    (state_->held_hour ? *state_->held_hour : state_->clock.hour) = wrapped_hour(hour);
    state_->must_store = true;
}

void Host::set_pace(double pace) {
    if (std::isfinite(pace)) state_->clock.pace = std::clamp(pace, 0.0, 1'000.0);
}

void Host::hold_hour(double hour) {
    if (std::isfinite(hour)) state_->held_hour = wrapped_hour(hour);
}

bool Host::is_paused() const {
    return state_->is_paused;
}

Result<PlayerId> Host::join(std::string_view identity, std::string_view name,
                            const JoinDesc& desc) {
    State& state = *state_;
    if (identity.empty() || std::max(identity.size(), name.size()) > max_identity_bytes)
        return host_error(fmt::format("an identity has 1 to {0} bytes, and a name up to {0}",
                                      max_identity_bytes));
    const PlayerId id =
        state.ids.emplace(identity, static_cast<PlayerId>(state.ids.size() + 1)).first->second;
    if (state.seats.contains(id))
        return host_error("that player is already in the game", ErrorCode::already_exists);

    Player player{{.id = id, .name = std::string(name.empty() ? identity : name)},
                  std::string(identity),
                  Editor(state.world, id)};
    player.role = desc.role;
    const std::optional<std::string> saved = state.load_player(player);
    Seat& seat = state.seats.emplace(id, Seat{std::move(player)}).first->second;
    if (desc.is_remote) seat.pacing = Pacing{.credit = state.desc.tick_rate / 4};
    // A player whom the rules have not taken in must never be saved over their own record.
    Status joined;
    try {
        const ScopedValue busy(state.is_busy, true);
        joined = state.rules->join(seat.player, saved);
        for (const HostHooks& added : state.hooks) {
            if (joined && added.on_join) added.on_join(seat.player);
        }
    } catch (...) {
        state.seats.erase(id);
        throw;
    }
    if (!joined) {
        state.seats.erase(id);
        return tl::unexpected(joined.error());
    }
    for (std::string& warning : std::exchange(state.warnings, {}))
        emit(Notice{std::move(warning), true}, id);
    state.must_store = true;
    return id;
}

void Host::leave(PlayerId id) {
    if (const auto found = state_->seats.find(id); found != state_->seats.end())
        found->second.is_leaving = true;
    state_->remove_leavers();
}

std::uint64_t Host::last_sequence(PlayerId id) const {
    const auto found = state_->seats.find(id);
    return found == state_->seats.end() ? 0 : found->second.submitted;
}

Status Host::submit(PlayerId from, Command command) {
    const auto found = state_->seats.find(from);
    if (found == state_->seats.end()) return no_such_player(from);
    Seat& seat = found->second;
    if (command.sequence <= seat.submitted) return {};
    const std::size_t bytes = command.message.topic.size() + command.message.data.size();
    if (seat.commands.size() == max_waiting_commands ||
        seat.command_bytes + bytes > max_waiting_bytes)
        return host_error("too many commands are waiting, or too large", ErrorCode::too_large);
    if (command.message.topic == Movement::topic) {
        if (Status sound = decode<Movement>(command.message.data).and_then(check_movement); !sound)
            return sound;
        ++seat.waiting_movements;
    }
    seat.submitted = command.sequence;
    seat.command_bytes += bytes;
    seat.commands.push_back(std::move(command));
    return {};
}

Status Host::tick() {
    return catch_up(1);
}

Status Host::catch_up(int ticks) {
    Status outcome;
    for (int world_ticks_left = 4; ticks > 0; --ticks) {
        Status ticked = state_->tick(ticks - 1, world_ticks_left);
        Status followed = state_->run_tick_hooks();
        if (outcome) outcome = std::move(ticked ? followed : ticked);
        state_->remove_leavers();
    }
    return outcome;
}

Result<GameSnapshot> Host::snapshot(PlayerId id, bool with_others) {
    State& state = *state_;
    const auto found = state.seats.find(id);
    if (found == state.seats.end()) return no_such_player(id);
    Seat& own = found->second;
    GameSnapshot snapshot{.tick = state.clock.ticks,
                          .acknowledged = own.acknowledged,
                          .hour = hour(),
                          .is_paused = state.is_paused,
                          .self = public_state(own.player),
                          .private_state = state.rules->private_state(own.player)};
    if (with_others) {
        for (const auto& [other, seat] : state.seats) {
            if (other != id) snapshot.others.push_back(public_state(seat.player));
        }
    }
    for (Message& event : own.events) snapshot.events.push_back(std::move(event));
    own.events.clear();
    return snapshot;
}

PlayerState Host::public_state(const Player& player) const {
    const Avatar& avatar = player;
    return {avatar, state_->rules->public_state(player)};
}

bool Host::has_events(PlayerId id) const {
    const auto found = state_->seats.find(id);
    return found != state_->seats.end() && !found->second.events.empty();
}

std::uint64_t Host::acknowledged(PlayerId id) const {
    const auto found = state_->seats.find(id);
    return found == state_->seats.end() ? 0 : found->second.acknowledged;
}

}  // namespace talus
