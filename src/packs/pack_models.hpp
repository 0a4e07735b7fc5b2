#pragma once

#include <map>

#include "formats/block_json/block_json.hpp"
#include "packs/pack_textures.hpp"

namespace talus {

/// Reads the model files of one pack, and loads their textures.
class PackModels {
public:
    /// Over all the blocks of a pack, each use of a model counting again.
    static constexpr std::size_t max_elements = std::size_t{1} << 18;

    /// One block's use of models: what it tells them, and what they suggest for it.
    struct Use {
        int line = 0;
        std::vector<Colour> tints = {};
        std::optional<BlockStyle> style = {};
        PackValues::Light light = {};
        std::string particle = {};  ///< A texture for a model that has no elements.
    };

    PackModels(const PackFiles& files, PackTextures& textures, PackWarnings& warnings);

    /// By the path of a .json or a .vox, or as `namespace:block/name`.
    [[nodiscard]] Result<BlockModel> model(const std::string& name, Use& use);
    /// Returns a description that has only properties and parts.
    [[nodiscard]] Result<BlockDesc> blockstates(const std::string& file, Use& use);
    /// Counts elements against `max_elements`.
    [[nodiscard]] Status spend(std::size_t elements);

private:
    [[nodiscard]] Result<std::string> read_json_model(const std::string& resource) const;
    [[nodiscard]] Result<BlockModel> json_model(const std::string& name, Use& use);
    [[nodiscard]] Result<BlockModel> vox_model(const std::string& file, Use& use);

    const PackFiles& files_;
    PackTextures& textures_;
    PackWarnings& warnings_;
    JsonModelResolver resolver_;
    std::size_t elements_ = 0;
};

/// The blocks that `assets/NAMESPACE/blockstates/NAME.json` define, with those files.
std::map<std::string, std::string> blockstates_files(const PackFiles& files);

}  // namespace talus
