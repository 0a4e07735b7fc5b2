#include "replicate/server/outbox.hpp"

#include <talus/net/replication.hpp>

#include "store/codec.hpp"

namespace talus {

void Outbox::add(std::string_view op, Packed packed) {
    // A batch is applied only once all of it has come, so small things do not wait behind this.
    constexpr std::size_t large = 4 << 10;
    if (op.size() > large) seal();
    batch_ += op;
    if (packed == Packed::already) packed_bytes_ += op.size();
    if (batch_.size() >= max_replication_message - large) seal();
}

void Outbox::seal() {
    if (batch_.empty()) return;
    constexpr std::size_t worth_compressing = 128;
    Sealed sealed{std::exchange(batch_, {}), false};
    if (sealed.bytes.size() - std::exchange(packed_bytes_, 0) >= worth_compressing &&
        sealed.bytes.size() <= wire::max_compressed_batch) {
        if (std::string frame = compress(sealed.bytes); frame.size() < sealed.bytes.size())
            sealed = {std::move(frame), true};
    }
    sealed_bytes_ += sealed.bytes.size();
    sealed_.push_back(std::move(sealed));
}

std::vector<std::string> Outbox::take(std::size_t allowance) {
    std::vector<std::string> messages;
    while (!sealed_.empty() && allowance > 1) {
        const Sealed& first = sealed_.front();
        const std::string_view piece =
            std::string_view(first.bytes)
                .substr(taken_of_first_, std::min(allowance, max_replication_message) - 1);
        taken_of_first_ += piece.size();
        const bool is_last = taken_of_first_ == first.bytes.size();
        const int flags =
            (is_last ? 0 : wire::has_more) | (first.is_compressed ? wire::is_compressed : 0);
        messages.emplace_back(1, static_cast<char>(flags)).append(piece);
        allowance -= messages.back().size();
        sealed_bytes_ -= piece.size();
        if (!is_last) continue;
        sealed_.pop_front();
        taken_of_first_ = 0;
    }
    return messages;
}

}  // namespace talus
