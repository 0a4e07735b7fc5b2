// What is written on a sign is the member "text" of the JSON object that is its block's data.
#pragma once

#include <talus/game/protocol.hpp>

namespace sandbox {

inline constexpr std::size_t longest_sign = 1'024;

/// A command, and the data of the screen "sign".
struct WriteSign {
    static constexpr std::string_view topic = "write_sign";
    talus::BlockPos position;
    std::string text;
    void fields(auto& f) { f(position, text); }
};

/// A block with the tag `sign`, or an imported one whose name ends in `_sign`.
[[nodiscard]] bool is_sign(const talus::World& world, talus::Block block);
/// Empty if its data is anything else.
[[nodiscard]] std::string sign_text(const talus::World& world, talus::BlockPos position);
/// Keeps the other members of its data.
[[nodiscard]] talus::Status write_sign(talus::World& world, const WriteSign& sign);

}  // namespace sandbox
