#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "blocks/block_type.hpp"
#include "packs/pack_models.hpp"
#include "packs/stand_ins/imported_name.hpp"
#include "packs/stand_ins/stand_in_rules.hpp"
#include "packs/stand_ins/stand_in_textures.hpp"

namespace talus {

/// The user's jars and resource packs as one tree of files, in which later packs win. A block's
/// models and textures are read only when a world has that block.
class ResourceLooks {
public:
    ResourceLooks();
    ~ResourceLooks();

    void add(const PackFiles& files);
    void clear();

    [[nodiscard]] bool has_blockstates(std::string_view block) const;

    /// The look of a state from the packs' models. Empty if they have none that can be read, or
    /// one with nothing to draw, as for water and chests. `holds` is the liquid in its cell.
    [[nodiscard]] std::optional<BlockType> model_of(const ImportedName& name,
                                                    const StandInRecipe& recipe, BlockId holds,
                                                    TextureSet& textures, StandInTextures& painter);
    /// Puts the packs' textures, where they have any of the block's name, in place of a stand-in's.
    void retexture(const StateName& name, StandInRecipe& recipe, TextureSet& textures);

private:
    struct Reader;

    [[nodiscard]] Reader& reader_for(TextureSet& textures);
    [[nodiscard]] const BlockDesc* blockstates(const std::string& block,
                                               const StandInRecipe& recipe, TextureSet& textures,
                                               StandInTextures& painter);

    /// Each of its paths begins with the number of one of `layers_`.
    PackFiles files_;
    std::vector<decltype(PackFiles::open)> layers_;
    std::unique_ptr<Reader> reader_;
    /// By the block's name and its tint. Empty where they could not be read.
    std::map<std::string, std::optional<BlockDesc>> blockstates_;
    /// By blockstates, the parts that apply, and the liquid.
    std::map<std::tuple<const BlockDesc*, std::vector<bool>, BlockId>, BlockType> models_;
};

}  // namespace talus
