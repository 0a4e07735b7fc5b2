#pragma once

#include <talus/world.hpp>

namespace sandbox {

/// Gives a new world the land of the last of its packs that has a `land.toml`, if any has.
inline talus::Status take_land_of(const std::vector<std::filesystem::path>& packs,
                                  talus::WorldDesc& desc) {
    for (const std::filesystem::path& pack : packs) {
        auto recipe = talus::LandRecipe::read(pack);
        if (recipe) desc.recipe = std::move(*recipe);
        if (!recipe && recipe.error().code != talus::ErrorCode::not_found)
            return tl::unexpected(recipe.error());
    }
    return {};
}

}  // namespace sandbox
