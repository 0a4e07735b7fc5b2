#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>

namespace talus {

/// Allocates ranges of a buffer by best fit, which keeps what is in use packed low.
class RangeAllocator {
public:
    explicit RangeAllocator(std::size_t capacity) : capacity_(capacity) { add_gap(0, capacity); }

    std::optional<std::size_t> allocate(std::size_t size);
    /// Adds room at the end.
    void grow_to(std::size_t capacity);
    void release(std::size_t offset, std::size_t size);

    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] std::size_t used() const { return used_; }
    [[nodiscard]] std::size_t gaps() const { return gap_at_.size(); }

private:
    void add_gap(std::size_t offset, std::size_t size);
    void remove_gap(std::size_t offset, std::size_t size);

    std::size_t capacity_;
    std::size_t used_ = 0;
    std::map<std::size_t, std::size_t> gap_at_;
    std::set<std::pair<std::size_t, std::size_t>> gaps_by_size_;
};

}  // namespace talus
