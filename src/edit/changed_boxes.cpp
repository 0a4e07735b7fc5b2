#include "edit/changed_boxes.hpp"

#include <absl/container/flat_hash_map.h>

namespace talus {
namespace {

/// Bounds the memory that a host costs by never asking.
constexpr std::size_t most_untaken_boxes = 16'384;

}  // namespace

void ChangedBoxes::follow(const Commit& commit) {
    for (const Box& box : commit.boxes()) {
        recent_[count_++ % recent_.size()] = box;
        if (untaken_.size() == most_untaken_boxes) join_neighbours();
        untaken_.push_back(box);
    }
}

/// Joins the boxes that start in one cube, with cubes as small as will halve the list.
void ChangedBoxes::join_neighbours() {
    for (int shift = section_shift; untaken_.size() > most_untaken_boxes / 2; ++shift) {
        absl::flat_hash_map<std::array<int, 3>, std::size_t> places;
        std::vector<Box> joined;
        for (const Box& box : untaken_) {
            const BlockPos cube = box.min >> shift;
            const auto [place, is_new] =
                places.try_emplace({cube.x, cube.y, cube.z}, joined.size());
            if (is_new) joined.emplace_back();
            joined[place->second] = enclosing(joined[place->second], box);
        }
        untaken_ = std::move(joined);
    }
}

bool ChangedBoxes::may_have_changed(const Box& box, std::uint64_t since) const {
    if (count_ - since > recent_.size()) return true;
    for (; since != count_; ++since) {
        if (!intersection(recent_[since % recent_.size()], box).empty()) return true;
    }
    return false;
}

}  // namespace talus
