#pragma once

#include <array>
#include <utility>
#include <vector>

#include "edit/commit.hpp"

namespace talus {

/// Roughly where blocks have changed: for `World::take_changes`, and for routes that may have been
/// closed.
class ChangedBoxes {
public:
    void follow(const Commit& commit);

    [[nodiscard]] std::vector<Box> take() { return std::exchange(untaken_, {}); }
    [[nodiscard]] std::uint64_t count() const { return count_; }

    /// Also true if it has forgotten some of the changes since it had that `count`.
    [[nodiscard]] bool may_have_changed(const Box& box, std::uint64_t since) const;

private:
    void join_neighbours();

    std::vector<Box> untaken_;
    std::array<Box, 256> recent_{};
    std::uint64_t count_ = 0;
};

}  // namespace talus
