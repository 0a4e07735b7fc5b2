#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <talus/block.hpp>
#include <vector>

#include "blocks/baked_model.hpp"
#include "blocks/block_kinds.hpp"
#include "blocks/optics.hpp"
#include "blocks/properties.hpp"
#include "core/facing.hpp"

namespace talus {

/// The description of air, plain colours and unknown blocks.
const std::shared_ptr<const BlockDesc>& blank_description();

/// One state of one block, with all that its description says of that state worked out.
struct BlockType {
    /// A rule of `desc->support` that applies to this state.
    struct Support {
        Facing side;  ///< Turned as the state is.
        const BlockSupport* rule;
    };
    struct OtherHalf {
        Facing side;
        BlockId id;
        bool is_second;  ///< Whether the other is the second block, such as the top of a door.
    };

    std::string name;
    BlockKind kind = BlockKind::empty;
    /// Shared by all its states, with its shorthand expanded. Never null.
    std::shared_ptr<const BlockDesc> desc = blank_description();
    /// A file names it, and this program has not defined it.
    bool unknown = false;
    /// Another game's state. Its name is spelt as a file gave it, and may have properties that
    /// `desc` lacks. Its relatives are added when they are wanted, and no tick moves it.
    bool imported = false;

    // Its look. A model has textures and tints here too, which stand for it from afar.

    BlockStyle style = BlockStyle::opaque;
    /// By Facing.
    std::array<int, cube_facings> textures{no_texture, no_texture, no_texture,
                                           no_texture, no_texture, no_texture};
    std::array<Colour, cube_facings> tints{no_tint, no_tint, no_tint, no_tint, no_tint, no_tint};
    std::array<std::uint8_t, cube_facings> orientations{};  ///< Bits of UvOrientation.
    Colour colour = {};
    std::shared_ptr<const BakedModel> model = {};  ///< Null for a cube, a plain plant or a liquid.
    Form form = {};
    bool sways = false;
    /// Grass and snow lie on top of their block, and from afar they are all that one sees of it.
    bool covered = false;
    std::array<std::uint8_t, colour_channels> glow{};
    BlockOpacity opacity = BlockOpacity::clear;

    // Its body. Boxes are in blocks, from its cell's corner.

    std::vector<Bounds> collision = {};  ///< From -1 to 2.
    std::vector<Bounds> selection = {};  ///< Within the cell. A liquid's reaches its surface.
    std::uint8_t full_faces = 0;         ///< A bit for each Facing that is solid all over.
    bool climbable = false;
    double friction = 1, route_cost = 1;
    bool replaceable = true;
    bool washes_away = false;

    // Its behaviour. `desc` has the rest.

    bool falls = false;
    bool liquid = false;
    /// How far a liquid has spread from its source, or from the foot of a fall: 0 to 7.
    int level = 0;
    bool falling = false;
    BlockId holds = air_id;  ///< If it is waterlogged, the source of the liquid in its cell.
    std::vector<Support> supports = {};  ///< One must hold, unless there are none.

    // Its relatives. Each is unset where there is no such other state.

    int state = 0;          ///< Its number in `space()`.
    BlockId base = air_id;  ///< The default state.
    /// In a default state, the id of each state by its number, if there are several.
    std::vector<BlockId> states = {};
    std::optional<BlockId> turned = {};    ///< After a quarter turn clockwise, as seen from above.
    std::optional<BlockId> mirrored = {};  ///< With east and west swapped.
    std::optional<BlockId> toggled = {};   ///< After use.
    std::optional<BlockId> grown = {};     ///< After a step of growth.
    std::optional<BlockId> wet = {};       ///< Of a dry state, with `desc->holds` in its cell.
    std::optional<BlockId> dry = {};       ///< Of a wet one.
    std::optional<OtherHalf> other_half = {};

    [[nodiscard]] bool is_replaceable() const { return replaceable; }
    [[nodiscard]] bool is_solid() const { return !collision.empty(); }
    [[nodiscard]] bool is_source() const { return liquid && level == 0 && !falling; }
    [[nodiscard]] bool needs_support() const { return !supports.empty(); }
    [[nodiscard]] bool has_full_face(int facing) const { return (full_faces >> facing & 1) != 0; }
    /// How high liquid stands in its cell, from 0 to 1.
    [[nodiscard]] double liquid_height() const { return double{1} * form.depth / Form::full_depth; }

    [[nodiscard]] StateSpace space() const { return StateSpace(desc->properties); }
    /// Empty if it has no such property.
    [[nodiscard]] std::string_view property(std::string_view property_name) const;
    /// Its name, without properties, counts as a tag.
    [[nodiscard]] bool has_tag(std::string_view tag) const;
    [[nodiscard]] bool has_any_tag(std::span<const std::string> tags) const;
};

/// A solid cube of one colour, with no description.
BlockType plain_cube(std::string name, Colour colour);

/// An imported state's name may end with a biome's tint, such as `@swamp`.
constexpr std::string_view without_tint(std::string_view name) {
    return name.substr(0, name.find('@'));
}

/// A name without its properties.
constexpr std::string_view bare_name(std::string_view name) {
    return without_tint(name.substr(0, name.find('[')));
}

/// What is between the brackets of `name[...]`.
constexpr std::string_view properties_in(std::string_view name) {
    name = without_tint(name).substr(bare_name(name).size());
    return name.size() < 2 ? std::string_view() : name.substr(1, name.size() - 2);
}

}  // namespace talus
