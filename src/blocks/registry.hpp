#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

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
#include "blocks/stand_ins.hpp"
#include "blocks/texture_set.hpp"

namespace talus {

/// The blocks and textures of one world. Only `kinds` and `optics` may be used from other threads.
class BlockRegistry {
public:
    static constexpr std::size_t max_blocks = untouched_id;

    /// Knows only air.
    BlockRegistry();

    [[nodiscard]] Status add_texture(std::string_view name, Image image);

    /// Adds all the states of a program's block or none, and returns the default one. It takes the
    /// place, and the ids, of an unknown block or a default of that name, so no job may be running
    /// if it `would_redefine`.
    [[nodiscard]] Result<BlockId> add(const BlockDesc& desc);
    [[nodiscard]] bool would_redefine(const std::string& name) const;
    /// Adds a pack's block, or redefines the one of that name under the ids that it has. No job may
    /// be running.
    [[nodiscard]] Status put(const BlockDesc& desc);
    /// As `put`, for a built-in block that any other of its name replaces wholly. It has no
    /// `description`, and this does nothing once the name has been added or withdrawn.
    [[nodiscard]] Status put_default(const BlockDesc& desc);
    /// Removes a default of which no state is in use, so that a file's own block may have its name.
    /// Does nothing for any other name.
    void withdraw_default(const std::string& name);
    /// As it was last `put`. Null if it has not been.
    [[nodiscard]] const BlockDesc* description(const std::string& name) const;
    /// Before packs are read again. Blocks and textures stay as they are until they are replaced.
    void forget_packs();
    /// Another state of the same block, by its number in the block's StateSpace. An imported state
    /// stays as it is unless the other has been added.
    [[nodiscard]] BlockId in_state(BlockId id, int state) const {
        if (types_[id].imported) return find(stand_ins_->in_state(types_[id], state)).value_or(id);
        const BlockId base = types_[id].base;
        return state == 0 ? base : types_[base].states[state];
    }
    /// The same block with one property changed, if it has that property and value.
    [[nodiscard]] std::optional<BlockId> with(BlockId id, std::string_view property,
                                              std::string_view value) const;
    /// A liquid that has spread so far from its source. Empty beyond its reach.
    [[nodiscard]] std::optional<BlockId> flow_of(BlockId liquid, int level) const;
    /// A liquid as it is when it falls.
    [[nodiscard]] BlockId fall_of(BlockId liquid) const;

    // Imported states get ids one at a time, since a game has far more than a build uses. These
    // may be called while jobs run.

    /// By a file's name for it. One with a namespace is imported, unless a program defines it.
    [[nodiscard]] Result<BlockId> find_or_add_unknown(std::string_view name);
    /// As `in_state`, but adds an imported state that is not there yet.
    [[nodiscard]] Result<BlockId> add_state(BlockId id, int state);
    /// Makes `turned` and `mirrored` valid for a state, and for all that they lead to.
    [[nodiscard]] Status add_symmetries(BlockId id);
    /// Adds every state in which a click could place a block, and returns the one to start from.
    [[nodiscard]] Result<BlockId> add_placements(BlockId held);

    /// Without one, imported names are unknown cubes.
    void set_stand_ins(std::unique_ptr<StandInProvider> source) { stand_ins_ = std::move(source); }
    [[nodiscard]] StandInProvider* stand_ins() { return stand_ins_.get(); }
    /// False where a name is all that another player gets, or may get, of a block.
    [[nodiscard]] bool is_sendable(BlockId id) const {
        return !types_[id].imported && !types_[id].unknown;
    }
    [[nodiscard]] bool is_from_resource_pack(BlockId id) const {
        return stand_ins_ && stand_ins_->has_blockstates(bare_name(types_[id].name));
    }
    /// Gives imported states their looks again, if the packs have changed. No job may be running.
    void refresh_imported();

    /// What a typed name matches: every state if it is bare, and otherwise just the one. It is
    /// empty for a colour that has not been added.
    [[nodiscard]] Result<std::vector<BlockId>> matching(std::string_view typed) const;
    /// Counts the times that a block has been given a new meaning.
    [[nodiscard]] int redefinitions() const { return redefinitions_; }

    /// A plain colour block, which is added on first use. Translucent unless alpha is 255.
    [[nodiscard]] Result<BlockId> colour(Colour colour, int light = 0);
    /// Frees the id of a plain colour for another. No cell, clipboard or running job may hold it.
    /// Until it is given out again its name is empty. Does nothing for any other block.
    void release_colour(BlockId id);
    /// A name as someone typed it, or `#rrggbb`. The error suggests the nearest name.
    [[nodiscard]] Result<BlockId> resolve(std::string_view typed);
    /// The same, but a colour that has not been added is `not_found`.
    [[nodiscard]] Result<BlockId> look_up(std::string_view typed) const;
    /// By the exact name.
    [[nodiscard]] std::optional<BlockId> find(std::string_view name) const;
    /// For a name that is known to be there.
    [[nodiscard]] BlockId builtin(const char* name) const { return ids_.at(name); }

    [[nodiscard]] const BlockType& type(BlockId id) const { return types_[id]; }
    [[nodiscard]] std::size_t size() const { return types_.size(); }
    /// Encloses the cell, and every collision box that any block has had, from the cell's corner.
    [[nodiscard]] const Bounds& collision_extent() const { return collision_extent_; }
    /// From now on, adding a block leaves references to the others good.
    void reserve_all() { types_.reserve(max_blocks); }
    /// How many more ids it can give out.
    [[nodiscard]] std::size_t room() const { return max_blocks - size() + released_.size(); }
    [[nodiscard]] const TextureSet& textures() const { return textures_; }
    [[nodiscard]] TextureSet& textures() { return textures_; }

    /// Above LOD 0 leaves and stairs are solid and plants are gone, as they are to the eye.
    [[nodiscard]] const BlockKinds& kinds(int lod = 0) const { return (*kinds_)[lod == 0 ? 0 : 1]; }

    /// Once trees are only a canopy on the ground, leaves and water shade nothing that can be seen.
    [[nodiscard]] const BlockOptics& optics(int lod = 0) const {
        return (*optics_)[lod < 3 ? 0 : 1];
    }

private:
    [[nodiscard]] Result<std::vector<BlockType>> describe(const BlockDesc& desc) const;
    [[nodiscard]] Result<BlockId> define_block(const BlockDesc& desc);
    /// Gives a block that has no description an id.
    [[nodiscard]] Result<BlockId> add_plain(BlockType type);
    void define(BlockId id, BlockType type);
    [[nodiscard]] Result<BlockId> resolve_state(BlockId base, std::string_view properties) const;

    /// The default state, if a program or a pack has defined a block of that bare name.
    [[nodiscard]] std::optional<BlockId> definition_of(std::string_view name) const;
    [[nodiscard]] bool would_import(std::string_view name) const;
    [[nodiscard]] BlockType imported_type(std::string name, BlockId id);
    [[nodiscard]] Result<BlockId> add_imported(std::string_view name);
    /// Adds the states that use gives, and the other half of a pair.
    void link_imported(BlockId id);
    void redefine_imported(BlockId id);

    std::vector<BlockType> types_;
    absl::flat_hash_map<std::string, BlockId> ids_;
    /// By bare name, every id but those of colours. Some may be states that the block has lost.
    absl::flat_hash_map<std::string, std::vector<BlockId>> families_;
    absl::flat_hash_set<std::string> defaults_, own_names_;
    std::vector<BlockId> released_;
    TextureSet textures_;
    std::unique_ptr<StandInProvider> stand_ins_;
    absl::flat_hash_map<std::string, BlockDesc> descriptions_;
    std::vector<const BakedModel*> models_ = std::vector<const BakedModel*>(max_blocks + 1);
    std::unique_ptr<std::array<BlockKinds, 2>> kinds_;
    std::unique_ptr<std::array<BlockOptics, 2>> optics_;
    Bounds collision_extent_{{0, 0, 0}, {1, 1, 1}};
    int redefinitions_ = 0;
};

}  // namespace talus
