#pragma once

#include <memory>
#include <string>
#include <talus/world.hpp>

#include "blocks/registry.hpp"
#include "generate/map_relief.hpp"

namespace talus {

/// A saved world is its generator plus its edits, so any change to what a released generator makes
/// needs a new version, beside the old one.
inline constexpr int generator_version = 1;
inline constexpr const char* heightmap_preset = "heightmap";
inline constexpr const char* recipe_preset = "recipe";
inline constexpr std::size_t most_recipe_file_bytes = 32 << 20;

/// Everything that decides a world's generated land.
struct Recipe {
    std::string preset;
    std::uint64_t seed = 1;
    int version = generator_version;

    // For `heightmap_preset` only.
    std::shared_ptr<const HeightSamples> map = {};
    MapRelief::Scale scale = {1, 1};
    bool bare = false;
    bool smooth = false;  ///< Only a way of looking at it, which is never saved.
    bool arid = false;

    std::string generator = {};  ///< The name of a game's own, which is laid over the rest.
    std::shared_ptr<const LandRecipe> land = {};  ///< For `recipe_preset` only.
};

/// The registry must hold the built-in blocks. A land recipe adds its own.
Result<std::unique_ptr<LandMaker>> make_preset(const Recipe& recipe, BlockRegistry& blocks);

}  // namespace talus
