#include "render/sky/daylight.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "core/coords.hpp"

namespace talus {
namespace {

struct Moment {
    float sun_height;  ///< The sine of its elevation.
    SkyColours colours;
};

/// The sun hands over to the moon here, when neither gives any light.
constexpr float handover = -0.05F;

// clang-format off
const std::array<Moment, 7> moments{{
    //          direct                   sky                       ground                    cloud
    //          zenith                   horizon                   glow
    {-0.30F,  {{0.040F, 0.064F, 0.125F}, {0.016F, 0.027F, 0.066F}, {0.006F, 0.008F, 0.016F}, {0.008F, 0.011F, 0.018F},
               {0.022F, 0.036F, 0.105F}, {0.075F, 0.105F, 0.190F}, {0.000F, 0.000F, 0.000F}}},
    {-0.15F,  {{0.020F, 0.030F, 0.055F}, {0.028F, 0.036F, 0.085F}, {0.012F, 0.014F, 0.028F}, {0.015F, 0.012F, 0.022F},
               {0.050F, 0.080F, 0.230F}, {0.150F, 0.170F, 0.320F}, {0.330F, 0.100F, -0.03F}}},
    {handover,{{0.000F, 0.000F, 0.000F}, {0.150F, 0.135F, 0.260F}, {0.075F, 0.058F, 0.088F}, {0.300F, 0.075F, 0.065F},
               {0.130F, 0.190F, 0.430F}, {0.440F, 0.370F, 0.510F}, {0.640F, 0.130F, -0.27F}}},
    {0.04F,   {{1.250F, 0.440F, 0.130F}, {0.270F, 0.250F, 0.420F}, {0.170F, 0.120F, 0.130F}, {0.820F, 0.290F, 0.120F},
               {0.190F, 0.300F, 0.570F}, {0.690F, 0.560F, 0.600F}, {0.620F, 0.130F, -0.36F}}},
    {0.16F,   {{1.600F, 0.930F, 0.430F}, {0.280F, 0.310F, 0.490F}, {0.150F, 0.135F, 0.130F}, {0.800F, 0.500F, 0.250F},
               {0.220F, 0.390F, 0.720F}, {0.760F, 0.730F, 0.760F}, {0.420F, 0.170F, -0.18F}}},
    {0.36F,   {{1.260F, 1.030F, 0.720F}, {0.270F, 0.360F, 0.560F}, {0.200F, 0.200F, 0.200F}, {0.820F, 0.700F, 0.500F},
               {0.230F, 0.460F, 0.860F}, {0.720F, 0.830F, 0.970F}, {0.260F, 0.170F, 0.030F}}},
    {0.80F,   {{0.960F, 0.850F, 0.660F}, {0.290F, 0.380F, 0.580F}, {0.230F, 0.230F, 0.230F}, {0.820F, 0.720F, 0.540F},
               {0.220F, 0.460F, 0.890F}, {0.700F, 0.830F, 0.990F}, {0.200F, 0.150F, 0.050F}}},
}};
// clang-format on

SkyColours colours_at(float sun_height) {
    const auto* later = std::ranges::lower_bound(moments.begin() + 1, moments.end() - 1, sun_height,
                                                 {}, &Moment::sun_height);
    const Moment& earlier = *(later - 1);
    const float share = std::clamp(
        (sun_height - earlier.sun_height) / (later->sun_height - earlier.sun_height), 0.0F, 1.0F);
    SkyColours colours{};
    using C = SkyColours;
    for (const auto member :
         {&C::direct, &C::sky, &C::ground, &C::cloud, &C::zenith, &C::horizon, &C::glow})
        colours.*member = glm::mix(earlier.colours.*member, later->colours.*member, share);
    return colours;
}

}  // namespace

Daylight::Daylight(const RenderSettings& settings)
    : turn((settings.time_of_day - 6) * 15 * radians_per_degree) {
    const Sky& sky = settings.sky;
    const double tilt = settings.latitude * radians_per_degree;
    // The sun is raised a little, so that it is just up at 6:00 and at 18:00.
    to_sun = normalised(
        {std::cos(turn), std::cos(tilt) * std::sin(turn) + 0.06, std::sin(tilt) * std::sin(turn)});
    if (sky.sun) to_sun = normalised(*sky.sun);
    pole = {0, -std::sin(tilt), std::cos(tilt)};
    const auto height = static_cast<float>(to_sun.y);
    to_light = height > handover ? to_sun : to_sun * -1;
    to_light = normalised({to_light.x, std::max(to_light.y, 0.035), to_light.z});
    stars = glm::smoothstep(0.02F, 0.2F, -height);
    colours = colours_at(height);

    const auto shown = [](Colour colour) {
        return glm::vec3(colour.r, colour.g, colour.b) / 255.0F;
    };
    if (sky.zenith) colours.zenith = shown(*sky.zenith);
    if (sky.horizon) colours.horizon = shown(*sky.horizon);
    if (sky.sunlight)
        colours.cloud = 0.8F * (colours.direct = shown(*sky.sunlight) * shown(*sky.sunlight));
    if (sky.ambient)
        colours.ground = 0.55F * (colours.sky = 0.45F * shown(*sky.ambient) * shown(*sky.ambient));
}

}  // namespace talus
