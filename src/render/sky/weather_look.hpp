#pragma once

#include <talus/render_settings.hpp>

#include "render/sky/daylight.hpp"

namespace talus {

/// How much there is of each part of the weather, from 0 to 1.
struct WeatherLook {
    float overcast = 0, rain = 0, snow = 0, storm = 0, fog = 0;
    float wetness = 0, snow_cover = 0;  ///< Of the ground.

    [[nodiscard]] static WeatherLook of(Weather weather);
    /// The sky changes over in a few seconds, and the ground follows more slowly.
    void approach(const WeatherLook& target, double seconds);

    [[nodiscard]] bool has_precipitation() const { return rain + snow > 0; }
    /// Whether surfaces need the shaders' option EXTRAS.
    [[nodiscard]] bool marks_the_land() const { return wetness + snow_cover + fog > 0; }
    /// Greys and dims the light, and adds lightning, which is a function of the time.
    void dim(Daylight& day, double seconds) const;
    /// Thickens the air and the clouds, and raises the wind.
    void stir(RenderSettings& settings) const;
};

}  // namespace talus
