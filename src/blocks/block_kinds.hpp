#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "blocks/brick.hpp"

namespace talus {

struct BakedModel;

/// How the kernels treat a block. A `shaped` one is a model or a flowing liquid.
enum class BlockKind : std::uint8_t { empty, opaque, cutout, translucent, plant, shaped };

/// What a block fills of its cell.
struct Form {
    static constexpr int full_depth = 8;

    BlockId liquid = air_id;  ///< The source of the liquid in its cell.
    std::uint8_t depth = 0;   ///< That liquid's, in eighths.
    bool is_slight = false;   ///< It is too slight to stand for a coarse cell.
    bool is_dense = false;    ///< Light does not pass through it.

    friend bool operator==(Form, Form) = default;
};

/// A kind and a form for every possible id. Its size is fixed, so that workers can read the ids
/// they were given while the registry writes new ones.
struct BlockKinds : std::array<BlockKind, 1 << 16> {
    std::array<Form, 1 << 16> forms{};
    /// By id, and null for all but models. It may be empty if no block is shaped.
    std::span<const BakedModel* const> models = {};

    [[nodiscard]] bool is_slight(BlockId id) const { return forms[id].is_slight; }
};

}  // namespace talus
