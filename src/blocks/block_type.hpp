#pragma once

#include <array>
#include <optional>
#include <string>
#include <talus/block.hpp>
#include <vector>

#include "blocks/block_kinds.hpp"
#include "blocks/optics.hpp"
#include "core/facing.hpp"

namespace talus {

inline constexpr int no_texture = -1;

/// What tells the states of one block apart. Each shape uses only some of it.
struct BlockState {
    enum class Half : std::uint8_t { bottom, top, both };
    static constexpr int last_level = 7;

    /// A pillar lies along it, stairs rise towards it, and a torch has its support behind it.
    Facing facing = up;
    Half half = Half::bottom;
    int level = 0;  ///< How far a liquid has spread from its source, or from the foot of a fall.
    bool falling = false;

    friend bool operator==(const BlockState&, const BlockState&) = default;
};

/// One state of one block.
struct BlockType {
    std::string name;
    BlockKind kind = BlockKind::empty;
    /// West, east, bottom, top, north, south.
    std::array<int, 6> textures{no_texture, no_texture, no_texture,
                                no_texture, no_texture, no_texture};
    Colour colour;
    std::array<std::uint8_t, colour_channels> glow{};
    BlockShape shape = BlockShape::cube;
    bool falls = false;
    bool liquid = false;
    /// The wind moves it.
    bool sways = false;
    /// Grass and snow lie on top of their block, and from afar they are all that one sees of it.
    bool covered = false;
    /// A file names it, and this program has not defined it.
    bool unknown = false;

    BlockState state = {};
    Form form = {};
    /// A bit for each face whose texture lies on its side.
    std::uint8_t turned_faces = 0;
    /// The state that it has after a quarter turn about y, if that is another.
    std::optional<BlockId> turned = {};
    BlockId base = air_id;  ///< The default state.
    /// In a default state, all the block's states if it has several.
    std::vector<BlockId> states = {};

    [[nodiscard]] bool is_replaceable() const {
        return kind == BlockKind::empty || kind == BlockKind::plant || liquid;
    }
    [[nodiscard]] bool is_solid() const { return !is_replaceable() && shape != BlockShape::torch; }
    [[nodiscard]] bool is_source() const { return liquid && state == BlockState{}; }
    /// Plants and torches rest against the cell behind `state.facing`.
    [[nodiscard]] bool needs_support() const {
        return kind == BlockKind::plant || shape == BlockShape::torch;
    }
};

}  // namespace talus
