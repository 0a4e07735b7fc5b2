// A server and its clients in one thread, joined by links whose delay and speed a test sets.
#pragma once

#include <deque>
#include <list>
#include <talus/behaviour.hpp>
#include <talus/entity.hpp>
#include <talus/net/replication.hpp>

#include "replicate/wire.hpp"
#include "support/testing.hpp"
#include "world/world_state.hpp"

namespace talus {

/// The operations in a server's messages, which must end with a whole batch.
inline std::string plain_batches(const std::vector<std::string>& messages) {
    std::string plain;
    std::string batch;
    for (const std::string& message : messages) {
        batch += message.substr(1);
        if ((message[0] & wire::has_more) != 0) continue;
        if ((message[0] & wire::is_compressed) != 0)
            batch = decompress(batch, wire::max_compressed_batch).value();
        plain += std::exchange(batch, {});
    }
    return plain;
}

/// One direction of a link. Time is in steps.
class Pipe {
public:
    void send(std::vector<std::string> messages, int due) {
        for (std::string& message : messages) {
            EXPECT_LE(message.size(), max_replication_message);
            bytes += message.size();
            waiting_.emplace_back(due, std::move(message));
        }
    }
    template <class End>
    void deliver(End& end, int now) {
        for (; !waiting_.empty() && waiting_.front().first <= now; waiting_.pop_front())
            must(end.receive(waiting_.front().second));
    }
    [[nodiscard]] bool empty() const { return waiting_.empty(); }
    void lose_all() { waiting_.clear(); }

    std::size_t bytes = 0;

private:
    std::deque<std::pair<int, std::string>> waiting_;
};

struct Guest {
    explicit Guest(ReplicaDesc desc) : replica(must(Replica::create(std::move(desc)))) {}

    void connect(Publisher& publisher) {
        disconnect();
        subscriber = publisher.subscribe(place, access);
        replica.connect();
    }
    void disconnect() {
        subscriber.reset();
        replica.disconnect();
        up.lose_all();
        down.lose_all();
    }
    void exchange(int now) {
        if (!subscriber) return;
        subscriber->move(place);
        up.deliver(*subscriber, now);
        down.send(subscriber->take(bytes_in_a_step), now + delay);
        down.deliver(replica, now);
        up.send(replica.take(), now + delay);
    }
    void go_to(Vec3d position) {
        place = position;
        for (Camera& camera : cameras) camera.position = position;
    }
    std::string at(BlockPos cell) { return world->name(must(world->get(cell))); }

    Replica replica;
    Vec3d place = {0, 10, 0};
    Access access = {.detail = 32, .radius = 32};
    std::vector<Camera> cameras;
    int delay = 0;
    std::size_t bytes_in_a_step = 1 << 20;
    std::optional<Subscriber> subscriber;
    std::optional<World> world;
    Pipe up, down;
};

inline ReplicaDesc impatient_replica() {
    return {.world = {.workers = 0}, .patience = std::chrono::milliseconds(0)};
}

/// Cell by cell, and by name.
inline bool have_same_blocks(const Column& a, const BlockRegistry& blocks_of_a, const Column& b,
                             const BlockRegistry& blocks_of_b) {
    const auto name = [](const BlockRegistry& blocks, BlockId id) {
        return id == untouched_id ? std::string_view() : std::string_view(blocks.type(id).name);
    };
    const Range all = enclosing(a.extent(), b.extent());
    const auto cells = std::make_unique<std::array<DenseSection, 2>>();
    auto& [of_a, of_b] = *cells;
    for (int y = all.begin; y < all.end; ++y) {
        const bool are_uniform = a.section(y).is_uniform() && b.section(y).is_uniform();
        a.section(y).unpack(of_a);
        b.section(y).unpack(of_b);
        for (std::size_t i = 0; i < (are_uniform ? 1 : of_a.size()); ++i) {
            const bool is_as_before = i > 0 && of_a[i] == of_a[i - 1] && of_b[i] == of_b[i - 1];
            if (!is_as_before && name(blocks_of_a, of_a[i]) != name(blocks_of_b, of_b[i]))
                return false;
        }
    }
    return true;
}

/// Every node of edits that the client holds, with its lamps, and every column that it draws.
inline testing::AssertionResult holds_the_same(World& client, World& server) {
    WorldState& ours = *WorldState::of(client);
    WorldState& theirs = *WorldState::of(server);
    for (const NodeKey key : ours.edits.keys()) {
        const NodeEdits& truth = *must(theirs.edits.node(key));
        const NodeEdits& held = *ours.edits.find(key);
        if (!have_same_blocks(*held.cells, ours.blocks, *truth.cells, theirs.blocks) ||
            held.summary.top < truth.summary.top)
            return testing::AssertionFailure()
                   << "edits " << key.lod << " " << key.x << " " << key.z;
    }
    std::optional<NodeKey> wrong;
    ours.streamer.tree().for_each_node([&](const Node& node) {
        if (!node.is_drawn) return;
        const ColumnSlot& slot = node.column();
        const NodeEdits* held = ours.edits.find(node.key);
        Column expected = *slot.land;
        if (held != nullptr) lay_over(*slot.land, *held->cells, held->cells->extent(), expected);
        if (held == nullptr || slot.unreadable || !(expected == *slot.cells)) wrong = node.key;
    });
    if (!wrong) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "column " << wrong->lod << " " << wrong->x << " " << wrong->z;
}

class ReplicationTest : public testing::Test {
protected:
    ReplicationTest() { publisher = must(Publisher::create(server)); }

    void serve(const WorldDesc& desc) {
        for (Guest& guest : guests) guest.disconnect();
        publisher.reset();
        reopen(server, desc);
        publisher = must(Publisher::create(server));
    }
    /// It has not been sent anything yet.
    Guest& invite(ReplicaDesc desc = impatient_replica()) {
        return guests.emplace_back(std::move(desc));
    }
    void admit(Guest& guest) {
        guest.connect(*publisher);
        for (int steps = 0; !guest.replica.is_ready() && steps < patience; ++steps) step();
    }
    void join(Guest& guest) {
        admit(guest);
        guest.world = must(guest.replica.open());
        settle();
    }
    Guest& join() {
        join(invite());
        return guests.back();
    }

    /// The server's part of a step, and the links'.
    void step() {
        ++now;
        must(server.update());
        must(publisher->update());
        for (Guest& guest : guests) guest.exchange(now);
    }
    void settle() {
        for (int steps = 0, quiet = 0; quiet < 2; ++steps) {
            ASSERT_LT(steps, patience) << "it never settles";
            step();
            ++quiet;
            for (Guest& guest : guests) {
                if (!guest.subscriber) continue;
                const Status settled = guest.world ? guest.world->settle(guest.cameras) : Status();
                ASSERT_TRUE(settled || settled.error().code == ErrorCode::io)
                    << settled.error().message;
                if (!settled || !guest.up.empty() || !guest.down.empty() ||
                    !guest.subscriber->is_caught_up())
                    quiet = 0;
            }
        }
    }
    /// Repeats a read for as long as it fails only because the answer has yet to come.
    template <class Read>
    auto patiently(Read read) {
        auto result = read();
        for (int steps = 0; !result && result.error().code == ErrorCode::io && steps < patience;
             ++steps) {
            step();
            result = read();
        }
        return result;
    }

    Block block(std::string_view name) { return must(server.block(name)); }
    void set(BlockPos at, std::string_view name) { must(server.set(at, block(name))); }
    void fill(BlockPos a, BlockPos b, std::string_view name) {
        must(server.fill(Box::spanning(a, b), block(name)));
    }

    static constexpr int patience = 3'000;
    World server = must(World::open({.preset = "flat", .workers = 0}));
    std::optional<Publisher> publisher;
    std::list<Guest> guests;
    int now = 0;
};

}  // namespace talus
