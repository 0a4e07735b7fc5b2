#include "physics/footing.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

int rounded_up(double value) {
    return static_cast<int>(std::ceil(value - 1e-6));
}

}  // namespace

Footing::Footing(BlockReader& reader, const BlockRegistry& blocks, const Character& walker,
                 const RouteDesc& desc)
    : reader_(reader),
      blocks_(blocks),
      kinds_(blocks.kinds()),
      width_(rounded_up(walker.width)),
      height_(rounded_up(2 * walker.height)),
      climb_(static_cast<int>(2 * std::max(walker.step_height, walker.jump_height - 0.1))),
      drop_(static_cast<int>(2 * desc.drop)),
      swims_(desc.swims) {}

void Footing::load(Cached& cached, BlockPos section) {
    auto column = reader_.column({0, section.x, section.z}, {section.y, section.y + 1});
    if (!column && status_) status_ = fail(column.error());
    cached.column = column ? std::move(*column) : std::make_shared<const Column>();
    cached.cells = &cached.column->section(section.y);
    cached.section = section;
}

inline Footing::Fill Footing::fill_of(BlockPos cell) {
    if (!world_box.contains(cell)) return Fill::open;
    const BlockPos section = cell >> section_shift;
    Cached& cached = cache_[(section.x & 3) | (section.z & 3) << 2 | (section.y & 1) << 4];
    if (cached.section != section) [[unlikely]]
        load(cached, section);
    const BlockId id = cached.cells->get(cell & section_mask);
    const BlockKind kind = kinds_[id];
    if (kind == BlockKind::opaque) return Fill::whole;
    if (kind == BlockKind::empty || kind == BlockKind::plant) return Fill::open;
    const BlockType& type = blocks_.type(id);
    if (!type.is_solid()) return type.liquid_height() > 0.5 ? Fill::liquid : Fill::open;
    const auto is_low = [](const Bounds& box) { return box.max.y <= 0.5; };
    return std::ranges::all_of(type.collision, is_low) ? Fill::lower_half : Fill::whole;
}

int Footing::obstacle(BlockPos place, int end) {
    for (int y = (end - 1) >> 1; y >= place.y >> 1; --y) {
        Fill fullest = fill_of({place.x, y, place.z});
        for (int i = 1; i < width_ * width_; ++i)
            fullest = std::max(fullest, fill_of({place.x + i % width_, y, place.z + i / width_}));
        if (fullest == Fill::whole) return 2 * y + 2;
        if (fullest == Fill::lower_half && 2 * y >= place.y) return 2 * y + 1;
    }
    return nothing;
}

bool Footing::is_afloat(BlockPos place) {
    return fill_of({place.x, (place.y - 1) >> 1, place.z}) == Fill::liquid;
}

bool Footing::holds(BlockPos place) {
    return obstacle(place, place.y + height_) == nothing &&
           (has_floor(place) || (swims_ && is_afloat(place)));
}

std::optional<int> Footing::step(BlockPos from, int dx, int dz) {
    BlockPos to = from + BlockPos{dx, 0, dz};
    for (int top = obstacle(to, to.y + height_); top != nothing;
         top = obstacle(to, to.y + height_)) {
        if (top - from.y > climb_) return std::nullopt;
        to.y = top;
    }
    if (to.y > from.y) {
        const bool has_headroom = obstacle(from, to.y + height_) == nothing;
        return has_headroom ? std::optional(to.y) : std::nullopt;
    }
    for (; !has_floor(to); --to.y) {
        if (is_afloat(to)) return swims_ ? std::optional(to.y) : std::nullopt;
        if (from.y - to.y >= drop_) return std::nullopt;
    }
    return to.y;
}

BlockPos Footing::place_at(Vec3d feet) const {
    const double inset = (width_ - 1) / 2.0;
    return block_at({feet.x - inset, 2 * feet.y + 0.1, feet.z - inset});
}

Vec3d Footing::feet_at(BlockPos place) const {
    return {place.x + width_ / 2.0, place.y / 2.0, place.z + width_ / 2.0};
}

BlockPos Footing::place_under(Vec3d feet) {
    constexpr int furthest = 16;
    BlockPos place = place_at(feet);
    // It may be on the lower step of some stairs, or under water.
    if (obstacle(place, place.y + 1) == place.y + 1) ++place.y;
    for (int i = 0; i < furthest && is_afloat(place + BlockPos{0, 1, 0}); ++i) ++place.y;
    if (holds(place)) return place;
    // Or it stands on an edge, with its middle over the drop.
    for (const double dz : {0.0, -0.45, 0.45}) {
        for (const double dx : {0.0, -0.45, 0.45}) {
            const BlockPos beside = place_at(feet + Vec3d{dx, 0, dz});
            if (holds(beside)) return beside;
        }
    }
    for (int i = 0; i < furthest && !has_floor(place) && !is_afloat(place); ++i) --place.y;
    return place;
}

}  // namespace talus
