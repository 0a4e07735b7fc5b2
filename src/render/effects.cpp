#include "render/effects.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"

namespace talus {

Effects::Effects(const RenderSettings& settings) : lit(settings.view == View::lit) {
    const bool medium = settings.quality != Quality::low;
    const bool high = settings.quality == Quality::high;
    shadows = lit && settings.shadows.value_or(medium);
    soft_shadows = shadows && medium;
    ssao = lit && settings.ssao.value_or(high);
    bloom = lit && settings.bloom.value_or(high);
    clouds = lit && settings.clouds.value_or(high);
    fine_water = lit && settings.fine_water.value_or(high);
    sway = lit && settings.sway.value_or(high);
    sun_shafts = shadows && settings.fog && settings.sun_shafts.value_or(high);
    Antialiasing usual = high ? Antialiasing::taa : Antialiasing::none;
    if (settings.msaa) usual = *settings.msaa ? Antialiasing::msaa : Antialiasing::none;
    const bool is_exact = settings.view == View::mask || settings.view == View::normals;
    const Antialiasing chosen =
        is_exact ? Antialiasing::none : settings.antialiasing.value_or(usual);
    msaa = chosen == Antialiasing::msaa;
    taa = chosen == Antialiasing::taa;
    filtered = leaf_backs = medium;
    shadow_size = settings.shadow_size.value_or(high ? 4096 : (medium ? 2048 : 1024));
}

Effects Effects::limited_to(Quality limit) const {
    const Effects allowed(RenderSettings{.quality = limit});
    Effects limited = *this;
    for (const Switch& effect : switches)
        limited.*effect.enabled = this->*effect.enabled && allowed.*effect.enabled;
    limited.soft_shadows = soft_shadows && limited.shadows;
    limited.taa = taa && allowed.taa;
    if (limit == Quality::high) limited.msaa = msaa;
    if (limit != Quality::high) limited.shadow_size = std::min(shadow_size, allowed.shadow_size);
    return limited;
}

Status check_settings(const RenderSettings& settings) {
    const auto check = [](const char* name, double value, double low, double high) -> Status {
        if (value >= low && value <= high) return {};
        return fail("{} is {}, and must be from {} to {}", name, value, low, high);
    };
    for (const NumericSetting& setting : numeric_settings) {
        if (Status valid = check(setting.name, settings.*setting.value, setting.low, setting.high);
            !valid)
            return valid;
    }
    if (!std::isfinite(settings.animation_time.value_or(0)))
        return fail("animation_time must be a number");
    if (const auto& sun = settings.sky.sun; sun && !(std::isnormal(length(*sun))))
        return fail("the sky's sun must be a direction");
    if (Status valid = check("render_scale", settings.render_scale.value_or(1), min_render_scale,
                             max_render_scale);
        !valid)
        return valid;
    return check("the time of day", settings.time_of_day, 0, 24).and_then([&] {
        return check("shadow_size", Effects(settings).shadow_size, min_shadow_size,
                     max_shadow_size);
    });
}

}  // namespace talus
