// Keeping copies of a world up to date over a link. Each copy makes the land from the recipe, and
// is sent only edits, at the LOD at which it sees them. docs/engine/replication.md has the
// protocol.
//
//     auto publisher = must(talus::Publisher::create(world));
//     talus::Subscriber ada = publisher.subscribe(position);
//     // On the server, after each tick:
//     must(publisher.update());
//     for (const std::string& message : ada.take(room_in_link)) send(message);
//
//     auto replica = must(talus::Replica::create({.wake = [&] { link.poke(); }}));
//     replica.connect();
//     // On the client's network thread:
//     must(replica.receive(message));
//     for (const std::string& message : replica.take()) send(message);
//     // On its main thread, once `replica.is_ready()`:
//     talus::World copy = must(replica.open());
//
// There are no sockets here. The link must deliver whole messages, in order. Neither side trusts
// the other: when `receive` fails, close the link. Lengths are in blocks.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <talus/prop_model.hpp>
#include <talus/world.hpp>
#include <vector>

namespace talus {

/// No message in either direction is longer.
inline constexpr std::size_t max_replication_message = 16 << 10;

/// What one subscriber may see.
struct Access {
    /// As `Camera::detail`, measured from the subscriber's place: from 16 to 1,024.
    double detail = 256;
    /// Block data and entities are sent this far, and edits without being asked for: from 16 to
    /// `detail`.
    double radius = 128;
    /// It may also ask for any place in full, as an operator may.
    bool sees_everywhere = false;

    friend bool operator==(const Access&, const Access&) = default;
};

/// The server's end of one link. Use it on the world's thread. It may outlive its publisher.
class Subscriber {
public:
    Subscriber(Subscriber&&) noexcept;
    Subscriber& operator=(Subscriber&&) noexcept;
    ~Subscriber();

    /// Says where its player is. It costs almost nothing until that has changed by a few blocks.
    void move(Vec3d position);
    /// Numbers that are out of range are brought into it.
    void set_access(const Access& access);
    /// Also sends it the `World::data` whose keys start with this, such as its own inventory.
    void share_data(std::string_view prefix);
    /// Says that the world now shows the outcome of its commands up to this one. The replica drops
    /// its predictions of them together with the arrival of that outcome.
    void acknowledge(std::uint64_t sequence);

    /// Fails for good on a message that is malformed, or past the limits on requests.
    [[nodiscard]] Status receive(std::string_view message);
    /// The next messages, nearest first: none for an allowance of 0, and otherwise up to that many
    /// bytes or 512, whichever is more. What has to wait is merged with later changes, so ask only
    /// for what the link has room for. It is cheap when there is nothing to send.
    [[nodiscard]] std::vector<std::string> take(std::size_t allowance);
    /// Whether it had been given everything at the end of the last `take`.
    [[nodiscard]] bool is_caught_up() const;

private:
    friend class Publisher;
    class State;
    explicit Subscriber(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

struct PublisherDesc {
    /// Every subscriber is sent the `World::data` whose keys start with one of these. No other data
    /// leaves the server, but by `Subscriber::share_data`.
    std::vector<std::string> shared_data = {"shared/"};
};

struct Publication;

/// Follows a world's changes for all its subscribers. It reads the disk on a thread of its own,
/// unless the world has no workers. Use it on the world's thread, outside transactions.
class Publisher {
public:
    [[nodiscard]] static Result<Publisher> create(World& world, const PublisherDesc& desc = {});

    /// For a new link. A client that connects again gets a new subscriber, and is not sent again
    /// what it still has.
    [[nodiscard]] Subscriber subscribe(Vec3d position, const Access& access = {});
    /// Call it once a tick, before the subscribers' `take`. It never waits. Fails once for each
    /// batch of things that could not be read or sent, and goes on without them.
    Status update();

private:
    explicit Publisher(std::shared_ptr<Publication> state) : state_(std::move(state)) {}
    std::shared_ptr<Publication> state_;
};

struct ReplicaDesc {
    /// Its workers and budgets, and the generator if the server's world has one. The rest is
    /// ignored.
    WorldDesc world = {};
    /// A folder for this server alone, in which assets and edits are kept between runs. Empty:
    /// they are kept only while the replica lives.
    std::filesystem::path cache = {};
    /// Entities' models that this program has too. The server sends only those that differ.
    std::vector<PropModel> models = {};
    /// How long a read waits for its answer, or `settle` for the next of its answers, before it
    /// fails with `ErrorCode::io`. With zero they never wait, but still ask.
    std::chrono::milliseconds patience{10'000};
    /// Called on any thread when `take` has something new to give, for as long as the replica or
    /// its World lives. It must use neither.
    std::function<void()> wake = {};
};

/// The client's end. It is a handle, so copies are the same replica, and its World keeps it alive.
///
/// That World takes in what has arrived during each `update` and `settle`. It refuses edits with
/// `ErrorCode::read_only`, but for predictions and local entities. A read of a place that has not
/// arrived waits for it, so `receive` and `take` need a thread other than the world's. A read of a
/// place that the server withholds fails with `ErrorCode::not_found`. It has only the entities near
/// the player and those of `Scope::world`. It plays them back an eighth of a second late by a clock
/// of its own, so `Entities::set_blend` does nothing there.
class Replica {
public:
    [[nodiscard]] static Result<Replica> create(ReplicaDesc desc = {});
    // Moving copies, so that it is never left empty.
    Replica(const Replica&) = default;
    Replica& operator=(const Replica&) = default;

    // For the link. These may be called on any one thread at a time.

    /// Call it for each new link, before its first message. It drops all predictions.
    void connect();
    /// The World keeps what it has. Reads of anything else fail until the next `connect`.
    void disconnect();
    /// Fails on a message that is malformed or past the limits, and on a server that has another
    /// version, or another world than before. The link then counts as disconnected.
    [[nodiscard]] Status receive(std::string_view message);
    /// All that it has to say, which is never much.
    [[nodiscard]] std::vector<std::string> take();

    // On any thread.

    /// Whether the recipe, the assets and the player's surroundings have come over this link.
    [[nodiscard]] bool is_ready() const;
    /// The share of the assets' bytes that it has, from 0 to 1, for a progress bar.
    [[nodiscard]] double progress() const;
    /// Asks for all the edits that such a camera would see, from now on. A World asks for what its
    /// own cameras need, so this is for a client that has none, such as a bot.
    void watch(const Camera& camera);
    /// Whether it is ready, and has had an answer to all that it has asked for.
    [[nodiscard]] bool is_caught_up() const;

    // On the world's thread.

    /// Call it once, when it `is_ready`. Fails with `ErrorCode::generator` if this program does not
    /// make the same land as the server's.
    [[nodiscard]] Result<World> open();
    /// Takes in what has arrived now, in place of the next `World::update`. So a camera can be put
    /// on a ship where that is about to be drawn.
    Status apply();
    /// Whether the blocks within 16 of a place can be read without waiting. After a teleport they
    /// cannot, for a moment.
    [[nodiscard]] bool has_arrived(Vec3d position) const;
    /// Calls `writes` as a transaction in which the World takes up to 4,096 blocks, with block data
    /// and `World::data`. They lie over what the server sends until it acknowledges that sequence
    /// number. It never waits, and after a failure nothing has changed.
    [[nodiscard]] Status predict(std::uint64_t sequence, const std::function<Status()>& writes);

private:
    struct State;
    explicit Replica(std::shared_ptr<State> state) : state_(std::move(state)) {}
    std::shared_ptr<State> state_;
};

}  // namespace talus
