#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace talus {

/// A reference-counted array of 16-bit words, one pointer wide. Copies may be used and dropped on
/// different threads. Write to it only while it is not shared.
class SharedWords {
public:
    static constexpr std::size_t header_bytes = sizeof(std::atomic<std::uint32_t>);

    SharedWords() = default;
    /// The words are left uninitialised.
    explicit SharedWords(int count) {
        void* memory = ::operator new(header_bytes + sizeof(std::uint16_t) * count);
        auto* owners = new (memory) Count(1);
        words_ = reinterpret_cast<std::uint16_t*>(&owners[1]);
    }
    SharedWords(const SharedWords& other) : words_(other.words_) {
        if (words_ != nullptr) owners().fetch_add(1, std::memory_order_relaxed);
    }
    SharedWords(SharedWords&& other) noexcept : words_(std::exchange(other.words_, nullptr)) {}
    SharedWords& operator=(SharedWords other) noexcept {
        std::swap(words_, other.words_);
        return *this;
    }
    ~SharedWords() {
        if (words_ != nullptr && owners().fetch_sub(1, std::memory_order_acq_rel) == 1)
            ::operator delete(&owners());
    }

    [[nodiscard]] bool is_shared() const { return owners().load(std::memory_order_acquire) > 1; }
    [[nodiscard]] std::uint16_t* get() const { return words_; }
    std::uint16_t& operator[](std::ptrdiff_t index) const { return words_[index]; }
    explicit operator bool() const { return words_ != nullptr; }

private:
    using Count = std::atomic<std::uint32_t>;

    [[nodiscard]] Count& owners() const { return reinterpret_cast<Count*>(words_)[-1]; }

    std::uint16_t* words_ = nullptr;
};

}  // namespace talus
