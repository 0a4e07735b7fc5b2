#include "blocks/paint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace talus {

std::string name_of(Paint paint) {
    const Colour colour = paint.colour;
    std::string name = fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
    if (colour.a != 255) name += fmt::format("{:02x}", colour.a);
    if (paint.light > 0) name += fmt::format("[light={}]", paint.light);
    return name;
}

std::optional<Paint> parse_paint(std::string_view name) {
    constexpr std::string_view opening = "[light=";
    const std::size_t open = name.find(opening);
    const auto colour = parse_colour(name.substr(0, open));
    if (!colour) return std::nullopt;
    if (open == std::string_view::npos) return Paint{*colour};
    if (!name.ends_with(']')) return std::nullopt;
    name.remove_suffix(1);
    const long long light = parse_integer(name.substr(open + opening.size())).value_or(-1);
    if (light < 0 || light > full_light) return std::nullopt;
    return Paint{*colour, static_cast<int>(light)};
}

BlockType block_of(Paint paint) {
    BlockType type = plain_cube(name_of(paint), paint.colour);
    const std::array<int, colour_channels> tint{paint.colour.r, paint.colour.g, paint.colour.b};
    const int strongest = std::ranges::max(tint);
    for (int channel = 0; channel < colour_channels; ++channel) {
        type.glow[channel] = static_cast<std::uint8_t>(
            strongest == 0 ? paint.light
                           : (paint.light * tint[channel] + strongest / 2) / strongest);
    }
    return type;
}

}  // namespace talus
