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

#include "blocks/block_type.hpp"
#include "blocks/texture_set.hpp"

namespace talus {

/// The blocks and textures of one world. Only `kinds` and `optics` may be used from other threads.
class BlockRegistry {
public:
    static constexpr std::size_t max_blocks = untouched_id;

    /// Knows only air.
    BlockRegistry();

    [[nodiscard]] Status add_texture(std::string_view name, Image image);

    /// Checks the description and looks up its textures.
    [[nodiscard]] Result<BlockType> describe(const BlockDesc& desc) const;
    /// Adds all its states or none, and returns the default one. Defining an unknown block keeps
    /// its id and changes its kind, so no job may be running if it `would_redefine`.
    [[nodiscard]] Result<BlockId> add(const BlockType& block);
    [[nodiscard]] bool would_redefine(const BlockType& block) const;
    /// Adds a pack's block, or redefines the one of that name under the ids that it has. No job may
    /// be running.
    [[nodiscard]] Status put(const BlockDesc& desc);
    /// As it was last `put`. Null if it has not been.
    [[nodiscard]] const BlockDesc* description(const std::string& name) const;
    /// Before packs are read again. Blocks and textures stay as they are until they are replaced.
    void forget_packs();
    /// Another state of the same block, or the default one if it has no such state.
    [[nodiscard]] BlockId in_state(BlockId id, const BlockState& state) const;
    [[nodiscard]] Result<BlockId> find_or_add_unknown(std::string_view name);
    /// What a typed name matches: every state if it is bare, and otherwise just the one.
    [[nodiscard]] Result<std::vector<BlockId>> matching(std::string_view typed);
    /// Counts the times that a block has been given a new meaning.
    [[nodiscard]] int redefinitions() const { return redefinitions_; }

    /// A plain colour block, which is added on first use. Translucent unless alpha is 255.
    [[nodiscard]] Result<BlockId> colour(Colour colour, int light = 0);
    /// A name as someone typed it, or `#rrggbb`. The error suggests the nearest name.
    [[nodiscard]] Result<BlockId> resolve(std::string_view typed);
    [[nodiscard]] std::optional<BlockId> find(std::string_view name) const;
    /// For a name that is known to be there.
    [[nodiscard]] BlockId builtin(const char* name) const { return ids_.at(name); }

    [[nodiscard]] const BlockType& type(BlockId id) const { return types_[id]; }
    [[nodiscard]] std::size_t size() const { return types_.size(); }
    [[nodiscard]] const TextureSet& textures() const { return textures_; }
    [[nodiscard]] TextureSet& textures() { return textures_; }

    /// Above LOD 0 leaves and stairs are solid and plants are gone, as they are to the eye.
    [[nodiscard]] const BlockKinds& kinds(int lod = 0) const { return (*kinds_)[lod == 0 ? 0 : 1]; }

    /// Once trees are only a canopy on the ground, leaves and water shade nothing that can be seen.
    [[nodiscard]] const BlockOptics& optics(int lod = 0) const {
        return (*optics_)[lod < 3 ? 0 : 1];
    }

private:
    BlockId define(BlockType type);
    [[nodiscard]] Result<BlockId> define_states(std::vector<BlockType> states);
    [[nodiscard]] Result<BlockId> resolve_state(BlockId base, std::string_view properties) const;

    std::vector<BlockType> types_;
    absl::flat_hash_map<std::string, BlockId> ids_;
    TextureSet textures_;
    absl::flat_hash_map<std::string, BlockDesc> descriptions_;
    std::unique_ptr<std::array<BlockKinds, 2>> kinds_;
    std::unique_ptr<std::array<BlockOptics, 2>> optics_;
    int redefinitions_ = 0;
};

}  // namespace talus
