#include "replicate/wire.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"

namespace talus::wire {
namespace {

template <class Op, std::size_t Index = 0>
bool become(Op& op, std::size_t index) {
    if constexpr (Index < std::variant_size_v<Op>) {
        if (index != Index) return become<Op, Index + 1>(op, index);
        op.template emplace<Index>();
        return true;
    }
    return false;
}

template <class Op>
struct Tagged {
    Op op = {};

    void fields(auto& f) {
        std::size_t tag = op.index();
        f(tag);
        f.require(tag == op.index() || become(op, tag));
        std::visit([&](auto& known) { known.fields(f); }, op);
    }
};

template <class Op>
Result<std::vector<Op>> parse_ops(std::string_view bytes, const char* sender) {
    const auto pieces = split_structs(bytes, max_batch_ops);
    if (!pieces) return fail("the {} sent a message that is cut short, or holds too much", sender);
    std::vector<Op> ops;
    ops.reserve(pieces->size());
    for (const std::string_view piece : *pieces) {
        auto tagged = decode<Tagged<Op>>(piece);
        if (!tagged) return fail("the {} sent a bad message: {}", sender, tagged.error().message);
        ops.push_back(std::move(tagged->op));
    }
    return ops;
}

}  // namespace

std::uint64_t hash_of(std::string_view bytes) {
    return hash_bytes(bytes) | 1;
}

std::string server_op(ServerOp op) {
    return encode(Tagged<ServerOp>{std::move(op)});
}

std::string client_op(ClientOp op) {
    return encode(Tagged<ClientOp>{op});
}

Result<std::vector<ServerOp>> parse_server_ops(std::string_view batch) {
    return parse_ops<ServerOp>(batch, "server");
}

Result<std::vector<ClientOp>> parse_client_ops(std::string_view message) {
    return parse_ops<ClientOp>(message, "client");
}

std::optional<std::vector<std::string_view>> split_structs(std::string_view bytes,
                                                           std::size_t most) {
    constexpr std::size_t longest_prefix = 5;
    std::vector<std::string_view> pieces;
    while (!bytes.empty()) {
        std::uint64_t size = 0;
        std::size_t prefix = 0;
        for (bool goes_on = true; goes_on; ++prefix) {
            if (prefix == std::min(bytes.size(), longest_prefix)) return std::nullopt;
            const auto byte = static_cast<std::uint8_t>(bytes[prefix]);
            size |= std::uint64_t{byte & 0x7fU} << (7 * prefix);
            goes_on = byte >= 0x80;
        }
        if (pieces.size() == most || size > bytes.size() - prefix) return std::nullopt;
        pieces.push_back(bytes.substr(0, prefix + size));
        bytes.remove_prefix(pieces.back().size());
    }
    return pieces;
}

}  // namespace talus::wire
