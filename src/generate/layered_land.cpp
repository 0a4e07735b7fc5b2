#include "generate/layered_land.hpp"

#include "core/error.hpp"
#include "generate/chunk_painter.hpp"

namespace talus {
namespace {

/// A game's code may throw anything, also on a worker, where nobody could catch it.
template <class Call>
auto guarded(Call call) -> decltype(call()) {
    try {
        return call();
    } catch (const std::exception& thrown) {
        return fail(ErrorCode::generator, "the generator failed: {}", thrown.what());
    } catch (...) {
        return fail(ErrorCode::generator, "the generator failed");
    }
}

}  // namespace

Result<std::string> name_of(const Generator& generator) {
    return guarded([&]() -> Result<std::string> {
        std::string name = generator.name();
        if (name.empty() || name.size() > 64 ||
            std::ranges::any_of(name, [](char c) { return c < ' ' || c > '~'; }))
            return fail("a generator's name must be from 1 to 64 printable ASCII characters");
        return name;
    });
}

Status LayeredLand::prepare(World& world, const BlockRegistry& blocks) {
    return guarded([&] {
        return layer_->prepare(world).map([&] {
            gives_data_ = layer_->gives_data();
            known_blocks_ = blocks.size();
        });
    });
}

Land LayeredLand::generate(NodeKey key, Range buried) const {
    if (known_blocks_ == 0)
        return {Column(), INT_MIN, fail("a world cannot be used until its generator is prepared")};
    Land land = preset_->generate(key, buried);
    // Empty land is never refined, and a generator may leave small things out of coarse chunks.
    if (land.cells == Column()) land.unseen_top = 0;
    land.made = guarded([&]() -> Status {
        ChunkPainter painter(*preset_, key, land, known_blocks_);
        Chunk chunk = painter.chunk();
        layer_->generate(chunk);
        if (!land.data.empty() && !gives_data_)
            return fail(
                "the generator set a block's data, and its `gives_data` says that it does not");
        return painter.finish();
    });
    if (!land.made) land.made.error().code = ErrorCode::generator;
    return land;
}

int LayeredLand::ground_at(int x, int z) const {
    const auto own = known_blocks_ > 0 ? layer_->own_ground(x, z) : std::nullopt;
    return own ? std::clamp(*own, -max_vertical - 1, max_vertical) : preset_->ground_at(x, z);
}

/// The preset's, lifted out of anything that the layer has put there.
Viewpoint LayeredLand::viewpoint() const {
    const Viewpoint view = preset_->viewpoint();
    const BlockPos eye = block_at(view.eye);
    const Column cells = generate(node_at(eye), {}).cells;
    const auto is_open = [&](int y) { return cells.get({eye.x, y, eye.z}) == air_id; };
    const auto own = known_blocks_ > 0 ? layer_->own_ground(eye.x, eye.z) : std::nullopt;
    int y = own && std::abs(*own) < max_vertical ? *own + 2 : eye.y;
    while (y < max_vertical && !(is_open(y) && is_open(y - 1))) ++y;
    const Vec3d lift{0, static_cast<double>(y - eye.y), 0};
    return {view.eye + lift, view.target + lift};
}

}  // namespace talus
