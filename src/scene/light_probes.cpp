#include "scene/light_probes.hpp"

#include <algorithm>
#include <utility>

namespace talus {
namespace {

constexpr Light open_sky_light{.sky = full_light};

bool stops_all_light(const SceneSource& source, BlockId block) {
    return (source.blocks.optics()[block].flags & Optics::blocks) != 0;
}

}  // namespace

void LightProbes::begin_frame(const SceneSource& source, int floods) {
    constexpr std::size_t spare_entries = 512;
    const int redefinitions = source.blocks.redefinitions();
    if (std::exchange(redefinitions_, redefinitions) != redefinitions) sections_.clear();
    if (sections_.size() > spare_entries + props_in_frame_) {
        absl::erase_if(sections_,
                       [&](const auto& entry) { return entry.second.asked_in + 4 < frame_; });
    }
    if (props_.size() > spare_entries + 2 * props_in_frame_)
        absl::erase_if(props_, [&](const auto& entry) { return entry.second.frame != frame_; });
    // Each term only ever grows.
    epoch_ =
        1 + source.revision + source.tree.version() + static_cast<std::uint64_t>(redefinitions);
    floods_left_ = floods;
    props_in_frame_ = 0;
    ++frame_;
}

std::optional<Light> LightProbes::sample(const SceneSource& source, BlockPos cell,
                                         int& floods_left) {
    const std::pair key{node_at(cell), cell.y >> section_shift};
    const auto cached = sections_.find(key);
    if (cached != sections_.end() && cached->second.epoch == epoch_)
        return cached->second.light.at(cell & section_mask);

    Surroundings around{{}, source.blocks.optics()};
    LitSection fresh{.epoch = epoch_, .asked_in = frame_};
    bool is_current = cached != sections_.end();
    for (int i = 0; i < 9; ++i) {
        const ColumnSlot* slot = source.tree.columns().find(key.first.beside(i % 3 - 1, i / 3 - 1));
        if (slot == nullptr || !slot->cells) return open_sky_light;
        around.cells[i] = slot->cells.get();
        fresh.columns[i] = slot->version;
        is_current = is_current && cached->second.columns[i] == slot->version;
    }
    if (is_current) {
        cached->second.epoch = epoch_;
        return cached->second.light.at(cell & section_mask);
    }
    if (floods_left == 0) return std::nullopt;
    --floods_left;
    fresh.light = SectionLight(around, key.second, scratch_);
    return sections_.insert_or_assign(key, std::move(fresh))
        .first->second.light.at(cell & section_mask);
}

Light LightProbes::at(const SceneSource& source, BlockPos cell) {
    int floods = 1;
    return sample(source, cell, floods).value_or(open_sky_light);
}

Light LightProbes::within_limit(const SceneSource& source, BlockPos cell) {
    const auto old = sections_.find(std::pair{node_at(cell), cell.y >> section_shift});
    if (old == sections_.end()) return at(source, cell);
    // One that is still out of date after being asked for in this frame has had to wait.
    if (std::exchange(old->second.asked_in, frame_) != frame_) {
        if (const auto light = sample(source, cell, floods_left_)) return *light;
    }
    return old->second.light.at(cell & section_mask);
}

Light LightProbes::of_prop(const SceneSource& source, const PlacedProp& prop) {
    LitProp& lit = props_[prop.id];
    lit.frame = frame_;
    ++props_in_frame_;
    if (lit.epoch == epoch_ && lit.version == prop.version) return lit.light;

    const Bounds at_rest = prop.animator ? prop.transform * prop.model->bounds : prop.bounds;
    BlockPos cell = block_at((at_rest.min + at_rest.max) * 0.5);
    auto block = source.block(cell);
    // A prop that is half sunk in the ground takes the light at its top.
    if (block && stops_all_light(source, *block)) {
        cell.y = std::max(cell.y + 1, block_at(at_rest.max).y);
        block = source.block(cell);
    }
    std::optional<Light> light = lit.light;
    if (block && stops_all_light(source, *block)) {
        const auto [red, green, blue] = source.blocks.optics()[*block].glow;
        light = Light{0, red, green, blue};
    } else if (block) {
        light = sample(source, cell, floods_left_);
    }
    if (light) lit = {*light, prop.version, epoch_, frame_};
    return lit.light;
}

}  // namespace talus
