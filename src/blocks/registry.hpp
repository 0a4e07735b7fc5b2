#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <talus/block.hpp>
#include <talus/image.hpp>
#include <vector>

#include "blocks/block_kinds.hpp"
#include "blocks/optics.hpp"

namespace talus {

inline constexpr int no_texture = -1;

struct BlockType {
    std::string name;
    BlockKind kind = BlockKind::empty;
    /// West, east, bottom, top, north, south.
    std::array<int, 6> textures{no_texture, no_texture, no_texture,
                                no_texture, no_texture, no_texture};
    Colour colour;
    std::array<std::uint8_t, colour_channels> glow{};
    bool liquid = false;
    /// The wind moves it.
    bool sways = false;
    /// Grass and snow lie on top of their block, and from afar they are all that one sees of it.
    bool covered = false;
    /// A bit for each face whose texture lies on its side.
    std::uint8_t turned_faces = 0;
    /// A file names it, and this program has not defined it.
    bool unknown = false;
    /// The state that it has after a quarter turn about y, if that is another.
    std::optional<BlockId> turned = {};
};

/// The blocks and textures of one world. Only `kinds` and `optics` may be used from other threads.
class BlockRegistry {
public:
    static constexpr int texture_size = 16;
    static constexpr std::size_t max_textures = 2048;  // the layers that OpenGL 4.5 guarantees
    static constexpr std::size_t max_blocks = untouched_id;

    /// Knows only air.
    BlockRegistry();

    [[nodiscard]] Status add_texture(std::string_view name, Image image);
    /// Cuts an atlas into tiles, and names them in reading order.
    [[nodiscard]] Status add_atlas(const Image& atlas, std::span<const std::string_view> names);

    /// Checks the description and looks up its textures.
    [[nodiscard]] Result<BlockType> describe(const BlockDesc& desc) const;
    /// Defining an unknown block keeps its id and changes its kind, so no job may be running.
    [[nodiscard]] Result<BlockId> add(BlockType type);
    /// Adds the states `[axis=x]` and `[axis=z]` of an upright block. `[axis=y]` is the block
    /// itself.
    void add_axis_states(BlockId upright);
    [[nodiscard]] Result<BlockId> find_or_add_unknown(std::string_view name);
    /// What a typed name matches: every state if it is bare, and otherwise just the one.
    [[nodiscard]] Result<std::vector<BlockId>> matching(std::string_view typed);
    /// Counts the unknown blocks that have been defined since.
    [[nodiscard]] int redefinitions() const { return redefinitions_; }

    /// A plain colour block, which is added on first use. Translucent unless alpha is 255.
    [[nodiscard]] Result<BlockId> colour(Colour colour);
    /// A name as someone typed it, or `#rrggbb`. The error suggests the nearest name.
    [[nodiscard]] Result<BlockId> resolve(std::string_view typed);
    [[nodiscard]] std::optional<BlockId> find(std::string_view name) const;
    /// For a name that is known to be there.
    [[nodiscard]] BlockId builtin(const char* name) const { return ids_.at(name); }

    [[nodiscard]] const BlockType& type(BlockId id) const { return types_[id]; }
    [[nodiscard]] std::size_t size() const { return types_.size(); }
    [[nodiscard]] std::span<const Image> textures() const { return textures_; }

    /// Above level 0 leaves are solid and plants are gone, as they are to the eye.
    [[nodiscard]] const BlockKinds& kinds(int level = 0) const {
        return (*kinds_)[level == 0 ? 0 : 1];
    }

    /// Once trees are only a canopy on the ground, leaves and water shade nothing that can be seen.
    [[nodiscard]] const BlockOptics& optics(int level = 0) const {
        return (*optics_)[level < 3 ? 0 : 1];
    }

private:
    std::vector<BlockType> types_;
    absl::flat_hash_map<std::string, BlockId> ids_;
    std::vector<Image> textures_;
    absl::flat_hash_map<std::string, int> texture_ids_;
    std::unique_ptr<std::array<BlockKinds, 2>> kinds_;
    std::unique_ptr<std::array<BlockOptics, 2>> optics_;
    int redefinitions_ = 0;
};

}  // namespace talus
