#include "render/range_allocator.hpp"

#include <iterator>

namespace talus {

void RangeAllocator::add_gap(std::size_t offset, std::size_t size) {
    if (size == 0) return;
    gap_at_.emplace(offset, size);
    gaps_by_size_.emplace(size, offset);
}

void RangeAllocator::remove_gap(std::size_t offset, std::size_t size) {
    gap_at_.erase(offset);
    gaps_by_size_.erase({size, offset});
}

std::optional<std::size_t> RangeAllocator::allocate(std::size_t size) {
    const auto tightest = gaps_by_size_.lower_bound({size, 0});
    if (tightest == gaps_by_size_.end()) return std::nullopt;
    const auto [gap, offset] = *tightest;
    remove_gap(offset, gap);
    add_gap(offset + size, gap - size);
    used_ += size;
    return offset;
}

void RangeAllocator::grow_to(std::size_t capacity) {
    const std::size_t added = capacity - capacity_;
    used_ += added;
    release(capacity_, added);
    capacity_ = capacity;
}

void RangeAllocator::release(std::size_t offset, std::size_t size) {
    used_ -= size;
    if (const auto after = gap_at_.find(offset + size); after != gap_at_.end()) {
        size += after->second;
        remove_gap(after->first, after->second);
    }
    if (const auto next = gap_at_.lower_bound(offset); next != gap_at_.begin()) {
        const auto [before, before_size] = *std::prev(next);
        if (before + before_size == offset) {
            remove_gap(before, before_size);
            offset = before;
            size += before_size;
        }
    }
    add_gap(offset, size);
}

}  // namespace talus
