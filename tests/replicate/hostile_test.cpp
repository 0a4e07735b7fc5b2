// Each side against messages that the other would never send.
#include "replicate/node_codec.hpp"
#include "support/replicating.hpp"

namespace talus {
namespace {

class ChangedClient : public ReplicationTest {
protected:
    /// All that the server says in answer.
    std::vector<wire::ServerOp> ask(const std::vector<wire::ClientOp>& ops) {
        for (const wire::ClientOp& op : ops) must(subscriber.receive(wire::client_op(op)));
        std::string said;
        for (int round = 0; round < 30; ++round) {
            step();
            said += plain_batches(subscriber.take(1 << 20));
        }
        return must(wire::parse_server_ops(said));
    }

    Subscriber subscriber = publisher->subscribe({0, 10, 0});
};

TEST_F(ChangedClient, CannotReadADistantBaseAndTheRestPlayOn) {
    const BlockPos vault{4'000, -5, 0};
    set(vault, "bricks");
    must(set_block_data(server, vault, "gold"));
    must(Entities(server).spawn({.kind = "guard", .transform = {{4'000, 0, 0}}}));
    Guest& ada = join();
    std::vector<wire::ClientOp> asks{wire::Ready{}, wire::Want{node_at(vault), true},
                                     wire::WantAsset{wire::hash_of("a guess")}};
    for (int lod = 0; lod <= 3; ++lod)
        asks.emplace_back(wire::Want{ancestor_of(node_at(vault), lod)});
    // Nor can it search the world for what has been edited.
    asks.emplace_back(wire::Want{{max_lod, 20, 0}});
    int refusals = 0;
    for (const wire::ServerOp& op : ask(asks)) {
        if (const auto* node = std::get_if<wire::WholeNode>(&op)) {
            EXPECT_GT(node->header.key.lod, 3);
        } else if (const auto* answer = std::get_if<wire::Answer>(&op)) {
            refusals += answer->outcome == wire::Outcome::withheld ? 1 : 0;
        } else if (const auto* piece = std::get_if<wire::AssetPiece>(&op)) {
            EXPECT_EQ(piece->asset.size, 0U);
        }
        EXPECT_FALSE(std::holds_alternative<wire::PutValue>(op) ||
                     std::holds_alternative<wire::PutEntity>(op));
    }
    EXPECT_EQ(refusals, 6);
    set({1, 1, 1}, "glass");
    settle();
    EXPECT_EQ(ada.at({1, 1, 1}), "glass");
}

TEST_F(ChangedClient, IsDroppedPastEachLimit) {
    const auto repeat = [&](const wire::ClientOp& op, int times) {
        Subscriber own = publisher->subscribe({});
        Status status;
        for (int i = 0; i < times && status; ++i) status = own.receive(wire::client_op(op));
        EXPECT_TRUE(status || (own.take(1'000).empty() && !own.receive({})));
        return status;
    };
    EXPECT_TRUE(repeat(wire::Want{}, wire::max_wants));
    EXPECT_TRUE(fails_with(repeat(wire::Want{}, wire::max_wants + 1), "too many requests"));
    EXPECT_TRUE(fails_with(repeat(wire::WantAsset{1}, 257), "too many requests"));
    EXPECT_TRUE(fails_with(repeat(wire::Release{}, 40'000), "too quickly"));
    EXPECT_TRUE(fails_with(repeat(wire::Want{{11, 0, 0}}, 1), "out of range"));
    EXPECT_TRUE(fails_with(repeat(wire::Want{{0, INT_MAX, 0}}, 1), "out of range"));
    EXPECT_TRUE(fails_with(publisher->subscribe({}).receive("\x7f\1"), "cut short"));
    EXPECT_TRUE(
        fails_with(subscriber.receive(std::string(max_replication_message + 1, 0)), "too long"));
}

/// What a new replica says to a welcome and then these.
Status tell_replica(const std::vector<wire::ServerOp>& ops, std::uint32_t version = wire::version) {
    Replica replica = must(Replica::create(impatient_replica()));
    replica.connect();
    std::string message = '\0' + wire::server_op(wire::Welcome{version});
    for (const wire::ServerOp& op : ops) message += wire::server_op(op);
    Status status = replica.receive(message);
    EXPECT_TRUE(status || fails_with(replica.receive(message), ""));
    return status;
}

TEST(ChangedServer, IsRefused) {
    using wire::UseTopic;
    const wire::NodeHeader root{{max_lod, 0, 0}};
    const auto records = [](const char* prefix) {
        return UseTopic{UseTopic::open, wire::TopicKey::of(prefix)};
    };
    EXPECT_TRUE(
        tell_replica({wire::WholeNode{root}, records("data/a"), wire::PutValue{"data/ab", "x"}}));
    EXPECT_TRUE(fails_with(tell_replica({}, wire::version + 1), "version 2"));
    EXPECT_TRUE(fails_with(tell_replica({records("packs")}), "not for clients"));
    EXPECT_TRUE(
        fails_with(tell_replica({records("data/a"), wire::PutValue{"packs", "x"}}), "belong"));
    EXPECT_TRUE(fails_with(tell_replica({wire::WholeNode{{{3, 0, 0}}}}), "before its parent"));
    EXPECT_TRUE(fails_with(tell_replica({wire::WholeNode{root, 7}}), "cannot be decoded"));
    EXPECT_TRUE(fails_with(tell_replica({wire::WholeNode{root, 7, "junk"}}), "cannot be decoded"));
    EXPECT_TRUE(fails_with(tell_replica({wire::PatchNode{root}}), "had not sent"));
    for (const wire::PatchNode& patch :
         {wire::PatchNode{root, "", {0, 0}}, wire::PatchNode{root, "", {cell_place({}, 0), 1}},
          wire::PatchNode{root, "a\x1b[2J\n", {cell_place({}, 0), 1}}})
        EXPECT_TRUE(fails_with(tell_replica({wire::WholeNode{root}, patch}), "no sense"));
    EXPECT_TRUE(fails_with(tell_replica({wire::AssetPiece{{5, 1}, "x"}}), "not asked for"));
    EXPECT_TRUE(fails_with(tell_replica({wire::Answer{}}), "not asked"));
    EXPECT_TRUE(fails_with(tell_replica({wire::UseCatalogue{{5, SIZE_MAX}}}), "out of range"));
}

TEST(ChangedServer, CannotSendABatchWithoutEnd) {
    Replica replica = must(Replica::create());
    replica.connect();
    const std::string piece(max_replication_message, wire::has_more);
    std::size_t sent = 0;
    while (sent <= 2 * wire::max_batch_bytes && replica.receive(piece)) sent += piece.size();
    EXPECT_LT(sent, wire::max_batch_bytes + (1 << 20));
}

}  // namespace
}  // namespace talus
