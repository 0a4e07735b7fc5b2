// An encoded change set or clipboard, before it is compressed.
#include <talus/behaviour.hpp>
#include <talus/changes.hpp>
#include <talus/edits.hpp>
#include <talus/entity.hpp>

#include "fuzz.hpp"
#include "store/codec.hpp"

namespace talus {
namespace {

World empty_world() {
    return must(World::open({.preset = "void", .workers = 0}));
}

std::vector<Bytes> changes_seeds() {
    World world = empty_world();
    ChangeReader reader(world);
    must(Editor(world).transact([&] {
        must(world.sphere({0, 0, 31}, 2, must(world.block("#804020"))));
        must(world.fill({{32, 32, 32}, {64, 64, 64}}, must(world.block("log[axis=x]"))));
        const auto box = PropModel::from_boxes(std::array{PropBox{{{0, 0, 0}, {1, 1, 1}}, {}}});
        const Entity sheep = must(Entities(world).spawn({.kind = "sheep", .body = Character{}}));
        must(Entities(world).spawn({.kind = "bell", .parent = sheep, .model = must(box)}));
        return set_block_data(world, {0, 0, 31}, "data");
    }));
    const auto unpacked = [](const std::string& bytes) {
        return bytes_in(decompress(bytes.substr(bytes.find('1') + 1), 1 << 20).value());
    };
    return {unpacked(must(must(reader.next())->encode())),
            unpacked(must(must(world.copy({{-2, -2, 29}, {3, 3, 34}})).encode()))};
}

void run_changes(ByteSpan input) {
    const std::string frame = compress(text_in(input));
    // Opening a world costs far more than most inputs, so it is kept until one has changed it.
    static std::optional<World> unchanged;
    World world = unchanged ? std::move(*unchanged) : empty_world();
    unchanged.reset();
    ChangeReader reader(world);
    if (const auto clipboard = Clipboard::decode(world, "TalusBlocks1" + frame);
        succeeded(clipboard))
        insist(succeeded(Clipboard::decode(world, must(clipboard->encode()))), "it encodes again");
    const bool is_applied = succeeded(apply_changes(world, "TalusChanges1" + frame));
    const auto applied = must(reader.next());
    insist(is_applied || !applied, "a failure changes nothing");
    if (!applied) {
        unchanged = std::move(world);
        return;
    }
    World replica = empty_world();
    insist(succeeded(apply_changes(replica, must(applied->encode()))), "it can be passed on");
}

}  // namespace

const FuzzTarget changes_target{changes_seeds, run_changes};

}  // namespace talus
