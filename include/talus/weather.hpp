// The weather, which a world keeps and sends to its players, and every renderer of it shows.
//
//     must(talus::set_weather(world, talus::Weather::rain));
//
// Use these on the world's thread. Weather is only seen and heard: no block gets wet, and
// `World::light` stays as it is.
#pragma once

#include <cstdint>
#include <string_view>
#include <talus/types.hpp>

namespace talus {

class World;

enum class Weather : std::uint8_t {
    clear,
    overcast,
    rain,   ///< It stops at roofs, and wets the ground.
    storm,  ///< Heavy rain, wind and lightning.
    snow,
    fog,  ///< It lies in the valleys.
};

[[nodiscard]] std::string_view name_of(Weather weather);
/// The error lists the names.
[[nodiscard]] Result<Weather> weather_named(std::string_view name);

/// Clear in a world that was never given any.
[[nodiscard]] Weather weather_of(const World& world);
/// It is saved as `World::data` is. `Renderer::draw` changes over in a few seconds.
[[nodiscard]] Status set_weather(World& world, Weather weather);

}  // namespace talus
