// The operations that a client sends, to a server that has secrets.
#include "fuzz.hpp"
#include "support/replicating.hpp"

namespace talus {
namespace {

constexpr BlockPos distant_base{3'000, 0, 0};

std::vector<Bytes> subscriber_seeds() {
    std::string asked;
    for (const wire::ClientOp& op : std::vector<wire::ClientOp>{
             wire::WantAsset{1}, wire::Offer{{}, 3}, wire::Ready{}, wire::Want{{1, 2, 0}},
             wire::Want{node_at(distant_base)}, wire::Want{node_at(distant_base), true},
             wire::Release{{1, 2, 0}}})
        asked += wire::client_op(op);
    return {bytes_in(asked)};
}

World world_with_secrets() {
    World world = must(World::open({.preset = "void", .workers = 0}));
    for (const BlockPos at : {BlockPos{}, BlockPos{140, 0, 0}, distant_base})
        must(world.fill(grown(box_of(at), 2), must(world.block("bricks"))));
    must(set_block_data(world, distant_base, "secret"));
    must(Entities(world).spawn({.kind = "secret", .transform = {to_vec3d(distant_base)}}));
    must(world.set_data("invitations", "secret"));
    return world;
}

void run_subscriber(ByteSpan input) {
    static World world = world_with_secrets();
    static Publisher publisher = must(Publisher::create(world));
    Subscriber subscriber = publisher.subscribe({}, {.detail = 32, .radius = 16});
    std::string said;
    const auto ops = wire::split_structs(text_in(input), input.size());
    for (const std::string_view op : ops.value_or(std::vector{text_in(input)})) {
        const bool is_sound = succeeded(subscriber.receive(op));
        insist(succeeded(publisher.update()), "the server goes on");
        said += plain_batches(subscriber.take(1 << 20));
        if (!is_sound) break;
    }
    insist(said.find("\6secret") == std::string::npos, "no secret is sent");
    for (const wire::ServerOp& op :
         wire::parse_server_ops(said).value_or(std::vector<wire::ServerOp>())) {
        const auto* node = std::get_if<wire::WholeNode>(&op);
        if (node == nullptr || node->header.key.lod > 3) continue;
        insist(horizontal_distance(node->header.key, {}) < 2'000, "no distant detail is sent");
    }
}

}  // namespace

const FuzzTarget subscriber_target{subscriber_seeds, run_subscriber};

}  // namespace talus
