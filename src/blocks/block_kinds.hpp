#pragma once

#include <array>
#include <cstdint>

#include "blocks/brick.hpp"

namespace talus {

/// How the kernels treat a block. A `shaped` one is left to its Form.
enum class BlockKind : std::uint8_t { empty, opaque, cutout, translucent, plant, shaped };

/// What a block fills of its cell.
struct Form {
    enum Type : std::uint8_t {
        cube,
        octants,  ///< `detail` has bit x + 2y + 4z set for each eighth that is filled.
        torch,    ///< `detail` is the Facing that points away from its support.
        liquid,   ///< `detail` is its depth in eighths.
    };
    static constexpr int full_depth = 8;

    Type type = cube;
    std::uint8_t detail = 0;
    bool is_slight = false;  ///< It is too slight to stand for a coarse cell.
    std::uint8_t depth = 0;  ///< Of the liquid in its cell, in eighths.

    friend bool operator==(Form, Form) = default;
};

/// A kind and a form for every possible id. Its size is fixed, so that workers can read the ids
/// they were given while the registry writes new ones.
struct BlockKinds : std::array<BlockKind, 1 << 16> {
    std::array<Form, 1 << 16> forms{};

    /// Plants, torches and shallow flows are too slight to stand for a coarse cell.
    [[nodiscard]] bool is_slight(BlockId id) const { return forms[id].is_slight; }
};

}  // namespace talus
