// A Recipe, and the player, as the records of a world file.
#pragma once

#include <talus/camera.hpp>

#include "generate/recipe.hpp"
#include "store/store.hpp"

namespace talus {

Records to_records(const Recipe& recipe);
/// The error says what is wrong, without naming the file.
Result<Recipe> recipe_from(const Records& records);
Result<Recipe> read_recipe(const Store& store);

/// Only its position, yaw and pitch.
std::string player_record(const Camera& player);
std::optional<Camera> player_from(std::string_view record);

}  // namespace talus
