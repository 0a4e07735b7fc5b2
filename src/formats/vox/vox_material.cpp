#include "formats/vox/vox_material.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace talus {

void VoxProperties::set(std::string_view key, std::string_view value) {
    if (key == "_type") type = value;
    if (key == "_weight") weight = parse_number(value);
    if (key == "_trans" || (key == "_alpha" && !transparency)) transparency = parse_number(value);
    if (key == "_emit") emission = parse_number(value);
    if (key == "_flux") power = parse_number(value);
}

VoxMaterial material_of(const VoxProperties& properties) {
    // The editor keeps the properties of types that a colour no longer has.
    const auto strength = [&](std::string_view type, std::optional<double> own) {
        if (properties.type == "_blend") return own.value_or(0);
        return properties.type == type ? own.value_or(properties.weight.value_or(0.5)) : 0;
    };
    VoxMaterial material;
    if (const double clearness = strength("_glass", properties.transparency); clearness > 0) {
        // With no refraction to show it, quite clear glass would not be seen at all.
        constexpr double faintest = 32;
        material.opacity = static_cast<std::uint8_t>(
            std::clamp(std::round(255 * (1 - clearness)), faintest, 254.0));
    }
    if (const double emission = strength("_emit", properties.emission); emission > 0) {
        const double light = full_light * std::sqrt(emission) + properties.power.value_or(0);
        material.light =
            static_cast<std::uint8_t>(std::clamp<double>(std::round(light), 1, full_light));
    }
    return material;
}

VoxProperties properties_of(Paint paint) {
    VoxProperties properties;
    if (paint.colour.a != 255) {
        properties.type = "_glass";
        properties.transparency = 1 - paint.colour.a / 255.0;
    }
    if (paint.light > 0) {
        const double share = static_cast<double>(paint.light) / full_light;
        properties.type = properties.transparency ? "_blend" : "_emit";
        properties.emission = share * share;
    }
    return properties;
}

}  // namespace talus
