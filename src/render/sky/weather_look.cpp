#include "render/sky/weather_look.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "core/hash.hpp"

namespace talus {
namespace {

/// About every third stretch of three seconds has a stroke, which flickers twice. Time 0 has none.
float lightning_at(double seconds) {
    const double stretch = std::floor(std::abs(seconds) / 3);
    const auto age = static_cast<float>(std::abs(seconds) - 3 * stretch) - 1;
    if (age < 0 || hash_position(7, static_cast<int>(std::fmod(stretch, 1e6)), 0) % 3 != 0)
        return 0;
    return std::exp(-14 * age) + (age > 0.4F ? 0.6F * std::exp(-9 * (age - 0.4F)) : 0);
}

}  // namespace

WeatherLook WeatherLook::of(Weather weather) {
    switch (weather) {
        case Weather::overcast: return {.overcast = 0.85F};
        case Weather::rain: return {.overcast = 1, .rain = 0.55F, .wetness = 1};
        case Weather::storm: return {.overcast = 1, .rain = 1, .storm = 1, .wetness = 1};
        case Weather::snow: return {.overcast = 0.9F, .snow = 1, .snow_cover = 1};
        case Weather::fog: return {.overcast = 0.1F, .fog = 1};
        case Weather::clear: break;
    }
    return {};
}

void WeatherLook::approach(const WeatherLook& target, double seconds) {
    using W = WeatherLook;
    for (const auto part :
         {&W::overcast, &W::rain, &W::snow, &W::storm, &W::fog, &W::wetness, &W::snow_cover}) {
        const auto step =
            static_cast<float>(seconds / (part == &W::wetness || part == &W::snow_cover ? 12 : 5));
        this->*part = std::clamp(target.*part, this->*part - step, this->*part + step);
    }
}

void WeatherLook::dim(Daylight& day, double seconds) const {
    if (overcast == 0) return;
    SkyColours& colours = day.colours;
    const float gloom = 1 - 0.3F * rain - 0.25F * storm;
    const auto grey = [](glm::vec3 colour) {
        return glm::dot(colour, {0.3F, 0.55F, 0.15F}) * glm::vec3(0.95F, 1, 1.07F);
    };
    const auto cloud_over = [&](glm::vec3& colour, glm::vec3 under_cloud) {
        colour = glm::mix(colour, under_cloud, overcast);
    };
    // The clouds spread some of the sun's light over the whole sky.
    const glm::vec3 spread = 0.2F * static_cast<float>(day.to_light.y) * colours.direct;
    cloud_over(colours.sky, grey(colours.sky + spread) * gloom * (1 + 0.35F * snow));
    cloud_over(colours.ground, grey(colours.ground) * gloom * (1 + 0.7F * snow_cover));
    cloud_over(colours.direct, grey(colours.direct) * 0.05F * gloom);
    cloud_over(colours.cloud, grey(colours.cloud) * 0.2F * gloom * gloom);
    cloud_over(colours.zenith, grey(colours.horizon) * 0.78F * gloom);
    cloud_over(colours.horizon,
               grey(colours.horizon) * 0.92F * std::sqrt(gloom) * (1 - 0.12F * storm));
    cloud_over(colours.glow, colours.glow * 0.1F);

    const glm::vec3 flash = storm * lightning_at(seconds) * glm::vec3(0.55F, 0.6F, 0.8F);
    colours.sky += flash;
    colours.cloud += flash;
    colours.zenith += 0.4F * flash;
    colours.horizon += 0.25F * flash;
}

void WeatherLook::stir(RenderSettings& settings) const {
    settings.cloud_cover = std::lerp(settings.cloud_cover, 1.0, double{overcast});
    settings.haze *= 1 + 1.2 * overcast + 9 * rain + 16 * snow;
    settings.wind = std::min(settings.wind * (1 + 0.6 * rain + 1.4 * storm), 3.0);
}

}  // namespace talus
