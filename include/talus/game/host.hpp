// A game's rules, and the Host that owns a world and runs them in a fixed tick.
//
//     auto host = must(talus::Host::open(std::move(world), std::make_shared<MyRules>()));
//     const talus::PlayerId ada = must(host->join("ada"));
//     must(host->submit(ada, talus::Movement{.intent = {.forward = 1}}));
//     must(host->tick());
//     must(host->update());
//
// A Game drives a Host from a window; a server or a test drives one as above. It needs no OpenGL.
// Use it on the world's thread. The same commands in the same ticks give the same game.
#pragma once

#include <functional>
#include <memory>
#include <talus/edits.hpp>
#include <talus/game/protocol.hpp>

namespace talus {

/// The identity of whoever plays at the machine that owns the world.
inline constexpr std::string_view local_identity = "local";

/// How a command's handler writes to the world.
enum class Writes : std::uint8_t {
    undoable,   ///< As one transaction, and a step of the player's undo if it writes a block.
    permanent,  ///< As one transaction, which is not.
    by_itself,  ///< Outside any transaction, as it must to undo, redo or save.
};

/// Someone who is in the game. The rules may change anything of their Avatar but its id. Their
/// body and the way that they look are saved.
struct Player : Avatar {
    std::string identity;
    Editor editor;           ///< Their own undo history.
    Movement movement = {};  ///< Of this tick. A guest's has no buttons.
    Role role = Role::operator_;

    [[nodiscard]] bool is_local() const { return identity == local_identity; }
    /// Calls `work` as a command's handler is called. In a world that takes no edits it may still
    /// read.
    [[nodiscard]] Status act(const std::function<Status()>& work, Writes writes = Writes::undoable);
};

struct JoinDesc {
    Role role = Role::operator_;
    /// Their commands cross a network, and so come unevenly. They take a step for each Movement,
    /// but never more steps than there have been ticks, and they cannot pause the game.
    bool is_remote = false;
};

class Host;

/// The half of a game that decides what happens. Only a Host calls it.
class Rules {
public:
    Rules() = default;
    Rules(const Rules&) = delete;
    Rules& operator=(const Rules&) = delete;
    virtual ~Rules() = default;

    [[nodiscard]] virtual RulesDesc describe() const { return {}; }
    /// The place to call `Host::on`. `saved` is what `save` last gave in this world, if anything.
    /// A failure leaves the world as it is, and unopened.
    virtual Status start(const std::optional<std::string>& /*saved*/) { return {}; }
    /// `saved` is what `save_player` last gave for this identity. Without it the player is new, and
    /// stands at the world's viewpoint until the rules move them. A failure turns them away.
    virtual Status join(Player& /*player*/, const std::optional<std::string>& /*saved*/) {
        return {};
    }
    /// After they have been saved.
    virtual void leave(const Player& /*player*/) {}
    /// After this tick's commands have been applied and the players have moved. Not while paused.
    virtual Status tick() { return {}; }
    /// After each of the world's ticks, of which there are 20 a second: the place to drive block
    /// bodies and glide entities, which are then drawn on their way until the next.
    virtual Status after_world_tick() { return {}; }

    // These go into the same save as the blocks, so that the two never disagree.
    [[nodiscard]] virtual std::string save() const { return {}; }
    [[nodiscard]] virtual std::string save_player(const Player& /*player*/) const { return {}; }

    /// What everyone sees of a player, such as the thing in their hand.
    [[nodiscard]] virtual std::string public_state(const Player& /*player*/) const { return {}; }
    /// What only that player sees, such as their health.
    [[nodiscard]] virtual std::string private_state(const Player& /*player*/) const { return {}; }

    /// From `start` on, while the Host is open.
    [[nodiscard]] Host& host() const { return *host_; }

private:
    friend Host;
    Host* host_ = nullptr;
};

/// For a library that works beside the rules, as Items does. Any may be empty.
struct HostHooks {
    /// After `Rules::join` and after `Rules::leave`.
    std::function<void(const Player&)> on_join = {}, on_leave = {};
    /// After every tick, paused or not, and outside any transaction.
    std::function<Status()> after_tick = {};
    /// Before a server passes a line of chat on. Returning false holds it back.
    std::function<bool(Player&, std::string_view)> on_chat = {};
    /// Adds the boxes in which a builder's command may write nothing.
    std::function<void(const Player&, std::vector<Box>&)> forbid = {};
};

class Host {
public:
    /// Of the commands that wait for one player.
    static constexpr std::size_t max_waiting_commands = 1'024, max_waiting_bytes = 4 << 20;

    /// Starts the rules, or carries on from where they were saved in this world.
    [[nodiscard]] static Result<std::unique_ptr<Host>> open(World world,
                                                            std::shared_ptr<Rules> rules);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    /// Tries to save. Call `save` first to learn whether that works.
    ~Host();

    // For the rules.

    [[nodiscard]] World& world();
    [[nodiscard]] const RulesDesc& desc() const;
    /// Those who are in the game, by id. A Player stays where it is in memory until they leave.
    [[nodiscard]] std::vector<Player*> players();
    /// Null unless they are in the game.
    [[nodiscard]] Player* player(PlayerId id);
    /// Of one of `RulesDesc::buttons`, in this tick. The shortest tap is both, for a tick at least.
    [[nodiscard]] bool is_held(const Player& player, std::string_view button) const;
    [[nodiscard]] bool is_pressed(const Player& player, std::string_view button) const;

    /// A key for `World::data` that is this player's alone, for what must change in one transaction
    /// with blocks. `what` is a word of up to 32 letters, such as "inventory".
    [[nodiscard]] std::string key_of(const Player& player, std::string_view what) const;

    using Handler = std::function<Status(Player&, std::string_view data)>;
    /// Sets what a command does, in place of any earlier handler. The player is told of a failure.
    /// A command is what a player asks for, so check its ranges. The Host checks the rest, for all
    /// but operators: it needs a builder, may write blocks only within `RulesDesc::reach`, and is
    /// refused past 100 a second, or a tenth of the host's time.
    void on(std::string_view topic, Handler handler, Writes writes = Writes::undoable);
    template <class T>
    void on(std::function<Status(Player&, const T&)> handler, Writes writes = Writes::undoable) {
        const auto decoding = [handler = std::move(handler)](Player& from, std::string_view data) {
            return decode<T>(data).and_then([&](const T& value) { return handler(from, value); });
        };
        on(T::topic, decoding, writes);
    }

    /// They stay until the Host closes.
    void add_hooks(HostHooks hooks);
    /// Asks each `HostHooks::on_chat`.
    [[nodiscard]] bool lets_chat(Player& player, std::string_view text);

    /// Sets the least role that may send a command. A guest's can write no block.
    void allow(std::string_view topic, Role least);
    template <class T>
    void allow(Role least) {
        allow(T::topic, least);
    }
    /// For a command that reads blocks, or works on something other than blocks.
    [[nodiscard]] Status check_reach(const Player& player, const Box& box) const;

    /// Runs a console line as that player, within their rights, or with null as the world's owner.
    /// Besides what `run_command` takes, there are the verbs of `on_line`.
    [[nodiscard]] Result<std::string> run_line(Player* player, std::string_view line);
    /// It is given the rest of the line. An empty handler removes the verb.
    using LineHandler = std::function<Result<std::string>(Player*, std::string_view)>;
    void on_line(std::string_view verb, Role least, LineHandler handler);
    /// Whether they have asked for so much that their next command would be refused.
    [[nodiscard]] bool is_over_rate(const Player& player) const;

    /// Sends an event to one player, or to all. Of those that a player has not taken, the newest
    /// 4,096 are kept. Those of a command that fails are not sent. A sound goes only to those in
    /// its range.
    void emit(Message event, std::optional<PlayerId> to = {});
    template <class T>
    void emit(const T& event, std::optional<PlayerId> to = {}) {
        emit(Message::of(event), to);
    }
    /// To those who are near enough to see it, which tells nobody else where it happened.
    template <class T>
    void emit_near(const T& event, Vec3d place, double range = 128) {
        const Message message = Message::of(event);
        for (const PlayerId id : players_near(place, range)) emit(message, id);
    }
    [[nodiscard]] std::vector<PlayerId> players_near(Vec3d place, double range) const;

    /// Moves a player's feet, and lifts them out of anything solid.
    [[nodiscard]] Status teleport(Player& player, Vec3d feet);
    void turn(Player& player, double yaw, double pitch);

    // The clock. It is saved. Numbers that are not finite are ignored.

    /// Those that have passed in this world, not counting pauses.
    [[nodiscard]] std::int64_t ticks() const;
    [[nodiscard]] double tick_seconds() const { return 1.0 / desc().tick_rate; }
    /// The time of day, from 0 to 24.
    [[nodiscard]] double hour() const;
    void set_hour(double hour);
    /// Multiplies how fast the day goes by, from 0 to 1,000.
    void set_pace(double pace);
    /// Holds the time of day until the Host closes. The world keeps the time that it had.
    void hold_hour(double hour);
    [[nodiscard]] bool is_paused() const;

    // For whoever drives it.

    /// An identity is 1 to 128 bytes that name a player for good, and can be in the game only once.
    /// The name is what others see, and by default is the identity.
    [[nodiscard]] Result<PlayerId> join(std::string_view identity, std::string_view name = {},
                                        const JoinDesc& desc = {});
    /// Applies their commands that still wait, and saves them. During a tick, it waits for the end.
    void leave(PlayerId id);
    /// Queues a command. One whose sequence number has been seen is passed over. Fails if there is
    /// no such player, if too much is waiting, or on a Movement that makes no sense.
    [[nodiscard]] Status submit(PlayerId from, Command command);
    /// The greatest that has been submitted since they joined.
    [[nodiscard]] std::uint64_t last_sequence(PlayerId id) const;
    /// With the next sequence number.
    template <class T>
    [[nodiscard]] Status submit(PlayerId from, const T& value) {
        return submit(from, Command{last_sequence(from) + 1, Message::of(value)});
    }
    /// Applies each player's commands up to their next Movement, and 64 at most. Unless all are
    /// paused, it then moves them, and runs the rules and the world. It goes on past a failure of
    /// these, and returns the first.
    Status tick();
    /// Several ticks, of which blocks get only four: after a slow frame water takes its time,
    /// rather than make the next frame slower still.
    Status catch_up(int ticks);
    /// Takes the player's events. Fails if there is no such player.
    [[nodiscard]] Result<GameSnapshot> snapshot(PlayerId id, bool with_others = true);
    /// What a snapshot would show of a player to the others.
    [[nodiscard]] PlayerState public_state(const Player& player) const;
    /// Whether an event waits for them.
    [[nodiscard]] bool has_events(PlayerId id) const;
    /// The sequence number of their last command to be applied.
    [[nodiscard]] std::uint64_t acknowledged(PlayerId id) const;

    /// In place of `World::update`: also keeps land loaded around the players, and has them and the
    /// rules' state saved in the background, with the blocks.
    Status update(std::span<const Camera> viewers = {});
    /// In place of the world's own. They first apply the commands that are due in the next tick.
    [[nodiscard]] Status save();
    [[nodiscard]] Status save_as(const std::filesystem::path& file);
    /// Whether a block or its data has changed since it was opened, or `mark_edited` was called. A
    /// world with no file is then worth keeping.
    [[nodiscard]] bool is_edited();
    void mark_edited();

private:
    struct State;
    explicit Host(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace talus
