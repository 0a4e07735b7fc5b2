// The operations that a server sends, before they are compressed. Each is given as a batch of its
// own, so that the replica can ask for assets in between.
#include <talus/block_body.hpp>

#include "fuzz.hpp"
#include "replicate/block_codec.hpp"
#include "replicate/catalogue.hpp"
#include "support/packs.hpp"
#include "support/replicating.hpp"

namespace talus {
namespace {

std::vector<Bytes> replica_seeds() {
    World world = must(World::open({.preset = "void", .workers = 0}));
    must(world.add_texture("veined", strip_of(16, {{200, 200, 210}})));
    const BlockDesc step{.name = "step", .textures = {"veined"}, .shape = BlockShape::stairs};
    must(world.fill({{0, 0, 0}, {6, 2, 6}}, must(world.add_block(step))));
    must(set_block_data(world, {5, 0, 5}, "data"));
    must(world.set_data("shared/news", "none"));
    const Entity raft = must(BlockBodies(world).lift({.box = {{0, 0, 0}, {2, 1, 2}}}));
    const auto box = PropModel::from_boxes(std::array{PropBox{{{0, 0, 0}, {1, 1, 1}}, {}}});
    must(Entities(world).spawn({.kind = "bell", .parent = raft, .model = must(box)}));

    Publisher publisher = must(Publisher::create(world));
    Subscriber subscriber = publisher.subscribe({}, {.detail = 16, .radius = 16});
    Replica replica = must(Replica::create(impatient_replica()));
    replica.connect();
    std::string said;
    for (int round = 0; round < 8; ++round) {
        if (round == 6) {
            must(world.set({3, 3, 3}, must(world.block("torch"))));
            must(Entities(world).glide(raft, {{1, 2, 3}}));
            subscriber.acknowledge(1);
        }
        must(publisher.update());
        const std::vector<std::string> messages = subscriber.take(1 << 20);
        for (const std::string& message : messages) must(replica.receive(message));
        for (const std::string& message : replica.take()) must(subscriber.receive(message));
        said += plain_batches(messages);
    }
    return {bytes_in(said), bytes_in(encode_block(step))};
}

void use_replicas_world(Replica& replica, World& world) {
    succeeded(replica.predict(1, [&] { return world.set({3, 2, 3}, Block::air); }));
    succeeded(world.update({.distance = 16, .detail = 16}));
    succeeded(world.settle());
    succeeded(world.get({1, 1, 1}));
    succeeded(block_data(world, {5, 0, 5}));
    succeeded(Character{.position = {1, 2, 1}}.step(world, {}, 0.05));
}

void run_replica(ByteSpan input) {
    // These two arrive compressed, where a mutation seldom leaves them whole.
    succeeded(decode_catalogue(compress(text_in(input))));
    if (const auto desc = decode_block(text_in(input)); succeeded(desc))
        succeeded(BlockRegistry().put(*desc));

    Replica replica = must(Replica::create(impatient_replica()));
    replica.connect();
    std::optional<Result<World>> world;
    const auto ops = wire::split_structs(text_in(input), input.size());
    for (const std::string_view op : ops.value_or(std::vector{text_in(input)})) {
        if (!succeeded(replica.receive('\0' + std::string(op)))) break;
        for (const std::string& message : replica.take())
            insist(succeeded(wire::parse_client_ops(message)), "its answers are sound");
        if (!world && replica.is_ready()) world = replica.open();
        if (world && succeeded(*world)) succeeded(replica.apply());
    }
    if (!world || !*world) return;
    use_replicas_world(replica, **world);
    replica.connect();
    use_replicas_world(replica, **world);
}

}  // namespace

const FuzzTarget replica_target{replica_seeds, run_replica};

}  // namespace talus
