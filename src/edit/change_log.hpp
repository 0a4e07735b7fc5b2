#pragma once

#include <array>
#include <vector>

#include "core/coords.hpp"

namespace talus {

/// Where blocks have changed: for the host, and for routes that may have been closed.
class ChangeLog {
public:
    void add(const Box& box) {
        recent_[count_++ % recent_.size()] = box;
        // Bounded, for a host that never asks.
        constexpr std::size_t most_untaken = 4096;
        if (untaken_.size() < most_untaken) {
            untaken_.push_back(box);
        } else {
            untaken_.back() = enclosing(untaken_.back(), box);
        }
    }
    [[nodiscard]] std::vector<Box> take() { return std::exchange(untaken_, {}); }

    [[nodiscard]] std::uint64_t count() const { return count_; }
    /// Also true if it has forgotten some of the changes since it had that `count`.
    [[nodiscard]] bool may_have_changed(const Box& box, std::uint64_t since) const {
        if (count_ - since > recent_.size()) return true;
        for (; since != count_; ++since) {
            if (!intersection(recent_[since % recent_.size()], box).empty()) return true;
        }
        return false;
    }

private:
    std::vector<Box> untaken_;
    std::array<Box, 32> recent_{};
    std::uint64_t count_ = 0;
};

}  // namespace talus
