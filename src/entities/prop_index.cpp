#include "entities/prop_index.hpp"

#include <bit>
#include <utility>

#include "physics/bounds.hpp"

namespace talus {
namespace {

Box blocks_around(const Bounds& bounds) {
    return {cell_holding(bounds.min), cell_holding(bounds.max) + BlockPos{1, 1, 1}};
}

NodeKey smallest_node_around(const Box& blocks) {
    const BlockPos first = blocks.min >> section_shift;
    const BlockPos last = (blocks.max - BlockPos{1, 1, 1}) >> section_shift;
    const int lod = static_cast<int>(
        std::bit_width(static_cast<unsigned>((first.x ^ last.x) | (first.z ^ last.z))));
    return lod > max_lod ? NodeKey{max_lod + 1} : NodeKey{lod, first.x >> lod, first.z >> lod};
}

void mark_stale_from(PropBranch* branch) {
    while (branch != nullptr && !std::exchange(branch->is_stale, true)) branch = branch->parent;
}

void grow_branches_around(const PlacedProp& prop) {
    for (PropBranch* branch = prop.branch; branch != nullptr; branch = branch->parent) {
        const Box grown_bounds = enclosing(branch->bounds, prop.blocks);
        if (grown_bounds == branch->bounds && prop.size <= branch->largest) return;
        branch->bounds = grown_bounds;
        branch->largest = std::max(branch->largest, prop.size);
    }
}

void refit_branch(std::unique_ptr<PropBranch>& branch) {
    if (!branch || !std::exchange(branch->is_stale, false)) return;
    branch->bounds = {};
    branch->largest = 0;
    const auto include = [&](const Box& bounds, double size) {
        branch->bounds = enclosing(branch->bounds, bounds);
        branch->largest = std::max(branch->largest, size);
    };
    for (const PlacedProp* prop : branch->props) include(prop->blocks, prop->size);
    for (auto& child : branch->children) {
        refit_branch(child);
        if (child) include(child->bounds, child->largest);
    }
    if (branch->bounds.empty()) branch.reset();
}

}  // namespace

PropBranch& PropIndex::branch_for(NodeKey key) {
    if (key.lod > max_lod) return *straddlers_;
    PropBranch* parent = key.lod == max_lod ? nullptr : &branch_for(key.parent());
    auto& branch =
        parent != nullptr ? parent->children[(key.x & 1) | (key.z & 1) << 1] : roots_[key];
    if (!branch) branch = std::make_unique<PropBranch>(PropBranch{.key = key, .parent = parent});
    return *branch;
}

void PropIndex::insert(PlacedProp& prop) {
    prop.blocks = blocks_around(prop.bounds);
    prop.size = length(prop.bounds.max - prop.bounds.min);
    const NodeKey key = smallest_node_around(prop.blocks);
    if (prop.branch == nullptr || prop.branch->key != key) {
        remove(prop);
        prop.branch = &branch_for(key);
        prop.place = prop.branch->props.size();
        prop.branch->props.push_back(&prop);
    }
    grow_branches_around(prop);
    mark_stale_from(prop.branch);
    prop.version = ++version_;
    has_had_animators_ = has_had_animators_ || prop.animator;
}

void PropIndex::set_time(double seconds) {
    if (std::exchange(seconds_, seconds) != seconds && has_had_animators_) ++version_;
}

void PropIndex::remove(PlacedProp& prop) {
    PropBranch* branch = std::exchange(prop.branch, nullptr);
    if (branch == nullptr) return;
    branch->props.back()->place = prop.place;
    branch->props[prop.place] = branch->props.back();
    branch->props.pop_back();
    mark_stale_from(branch);
    ++version_;
}

void PropIndex::refit() {
    for (auto& [key, root] : roots_) refit_branch(root);
    std::erase_if(roots_, [](const auto& root) { return !root.second; });
}

}  // namespace talus
