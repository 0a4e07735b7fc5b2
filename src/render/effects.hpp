#pragma once

#include <array>
#include <talus/render_settings.hpp>

namespace talus {

/// What a frame does, once the quality level has filled in whatever the settings leave open.
struct Effects {
    bool lit;  ///< Not a debug view.
    bool shadows, soft_shadows, ssao, bloom, clouds, fine_water, sway, sun_shafts, msaa, taa;
    /// Blended mipmaps, anisotropic filtering, slopes in place of distant steps, and LODs that
    /// fade.
    bool filtered;
    bool leaf_backs;  ///< The far side of a tree shows through the holes in its near side.
    int shadow_size;

    explicit Effects(const RenderSettings& settings);
    /// Without the effects that lie above a quality level, even those that the settings force on.
    [[nodiscard]] Effects limited_to(Quality limit) const;
    friend bool operator==(const Effects&, const Effects&) = default;

    /// Visibility buffer: rasterise quad ids, then shade each pixel once.
    [[nodiscard]] bool uses_visibility_buffer() const { return lit && !msaa; }
    /// Light goes into a floating-point buffer, and is tone mapped in a pass of its own.
    [[nodiscard]] bool hdr() const { return ssao || bloom || fine_water || sun_shafts; }
};

/// Names the first number that is out of range.
[[nodiscard]] Status check_settings(const RenderSettings& settings);

/// A setting that is a plain number.
struct NumericSetting {
    const char* name;
    double RenderSettings::* value;
    double low, high;
};
inline constexpr auto numeric_settings = std::to_array<NumericSetting>({
    {"latitude", &RenderSettings::latitude, -80, 80},
    {"exposure", &RenderSettings::exposure, 0.1, 10},
    {"haze", &RenderSettings::haze, 0, 20},
    {"cloud_cover", &RenderSettings::cloud_cover, 0, 1},
    {"wind", &RenderSettings::wind, 0, 3},
    {"shadow_distance", &RenderSettings::shadow_distance, 16, 65'536},
    {"shadow_softness", &RenderSettings::shadow_softness, 0, 3},
    {"ssao_strength", &RenderSettings::ssao_strength, 0, 3},
    {"bloom_strength", &RenderSettings::bloom_strength, 0, 5},
    {"frame_rate", &RenderSettings::frame_rate, 0, 1000},
});

/// An effect that the quality level decides unless it is set.
struct Switch {
    const char* name;
    std::optional<bool> RenderSettings::* requested;
    bool Effects::* enabled;
};
inline constexpr auto switches = std::to_array<Switch>({
    {"shadows", &RenderSettings::shadows, &Effects::shadows},
    {"ssao", &RenderSettings::ssao, &Effects::ssao},
    {"bloom", &RenderSettings::bloom, &Effects::bloom},
    {"clouds", &RenderSettings::clouds, &Effects::clouds},
    {"fine_water", &RenderSettings::fine_water, &Effects::fine_water},
    {"sway", &RenderSettings::sway, &Effects::sway},
    {"sun_shafts", &RenderSettings::sun_shafts, &Effects::sun_shafts},
    {"msaa", &RenderSettings::msaa, &Effects::msaa},
});

inline constexpr int min_shadow_size = 256, max_shadow_size = 4096;
inline constexpr double min_render_scale = 0.25, max_render_scale = 2;

}  // namespace talus
