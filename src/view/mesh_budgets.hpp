#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace talus {

/// The bytes of meshes that each renderer has room for. A renderer owns its figure, and may lower
/// it; the view reads them all when it is updated.
class MeshBudgets {
public:
    /// The budget counts for as long as its owner keeps it.
    void add(const std::shared_ptr<const std::size_t>& budget) { budgets_.emplace_back(budget); }

    /// Returns whether `least` has changed.
    bool refresh() {
        std::erase_if(budgets_, [](const auto& budget) { return budget.expired(); });
        const std::size_t before = least_;
        least_ = SIZE_MAX;
        for (const auto& budget : budgets_) least_ = std::min(least_, *budget.lock());
        return least_ != before;
    }
    [[nodiscard]] std::size_t least() const { return least_; }

private:
    std::vector<std::weak_ptr<const std::size_t>> budgets_;
    std::size_t least_ = SIZE_MAX;
};

}  // namespace talus
