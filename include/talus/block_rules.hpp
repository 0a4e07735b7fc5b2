// A block's properties, and what it does by itself, as data.
//
//     using talus::BlockProperty;
//     must(world.add_block({.name = "rice",
//                           .textures = {"rice"},
//                           .style = talus::BlockStyle::plant,
//                           .properties = {BlockProperty::range("age", 0, 3)},
//                           .growth = talus::BlockGrowth{.ground = {"dirt"}}}));
//
// Wherever a rule lists tags, a block's name counts as one of its tags. A `when` is a condition, as
// in BlockPart. These are plain values, safe on any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <talus/block_model.hpp>
#include <vector>

namespace talus {

/// A block has a state for every combination of its properties' values.
inline constexpr int max_block_states = 4096;

/// How `World::placement` chooses a property's value.
enum class Placing : std::uint8_t {
    as_held,
    towards_player,    ///< A facing, or a `rotation`, as of a furnace.
    away_from_player,  ///< The same, as of stairs.
    /// A facing or an axis that points out of the clicked face, as of a torch or a log. Or a flag
    /// named after a side, which is set if the clicked block lies on that side.
    out_of_face,
    /// `bottom` or `top` (for a flag, false or true), by the half that was clicked. If there is a
    /// value `both` or `double`, a second block in the same cell gives that.
    clicked_half,
    clicked_side,  ///< `left` or `right`, as of a hinge. Two doors side by side make a pair.
};

/// Names and values are lower-case letters, digits and `_`. Their words say how a state turns and
/// mirrors: `north`, `east`, `south` and `west` go round, in names too; the values `x` and `z`
/// swap; `left` and `right` swap in a mirror; and a `rotation` from 0 to 15 runs clockwise from
/// south.
struct BlockProperty {
    std::string name = {};
    std::vector<std::string> values = {};  ///< Up to 256, the default first.
    Placing placing = Placing::as_held;

    /// `false` and `true`.
    [[nodiscard]] static BlockProperty flag(std::string name, bool by_default = false);
    /// Whole numbers, both ends included.
    [[nodiscard]] static BlockProperty range(std::string name, int first, int last);
    /// `north`, `east`, `south` and `west`.
    [[nodiscard]] static BlockProperty facing(std::string name = "facing",
                                              Placing placing = Placing::towards_player);
};

/// Something that a block can rest on or hang from.
struct BlockSupport {
    BlockSide side = BlockSide::down;  ///< Where that is. It follows `BlockDesc::turns_with`.
    std::string when = {};
    bool full_face = true;  ///< Any block that is solid all over the side that it touches.
    bool itself = false;    ///< Any state of the same block, as in a stack of reeds.
    std::vector<std::string> tags = {};
};

/// Sets the properties `north`, `east`, `south` and `west` from the neighbours, to `false` or
/// `none` where nothing joins and to their first other value where something does. A flag `up`, for
/// a wall's post, is cleared in a straight run with no post or other block on top.
struct BlockConnection {
    /// Besides itself. A neighbour with a `facing`, such as a gate, joins at its left and right.
    std::vector<std::string> tags = {};
    bool full_faces = true;
};

/// A thing of two blocks, which differ only in one property of two values.
struct BlockPair {
    std::string property = "half";  ///< Its default value is the block that is placed.
    /// Where the second block is. A compass side is as for `facing=north`, and turns with `facing`.
    BlockSide side = BlockSide::up;
};

/// Random ticks take a property through its values.
struct BlockGrowth {
    std::string property = "age";
    double seconds = 60;                   ///< For each step, on average.
    std::vector<std::string> ground = {};  ///< Tags of the block under it. Empty: any.
    int light = 9;                         ///< The least that it needs, from sky or lamps.
};

/// What a liquid turns into where it touches another.
struct LiquidReaction {
    std::string with = {};  ///< A tag.
    std::string flow_becomes = {};
    std::string source_becomes = {};  ///< Empty: the same as a flow.
};

struct LiquidDesc {
    int ticks = 5;       ///< For each cell that it spreads, from 1 to 200.
    int reach = 7;       ///< In cells from a source, from 1 to 7.
    bool renews = true;  ///< Two sources make a third between them.
    double push = 1.4;   ///< The speed that its flow gives a body, in blocks a second.
    /// The colour that an eye in it sees. Unset: its own.
    std::optional<Colour> fog = {};
    double visibility = 32;  ///< About how far that eye sees, in blocks, unless it is thick.
    std::vector<LiquidReaction> reactions = {};
};

}  // namespace talus
