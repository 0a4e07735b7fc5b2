#include "packs/stand_ins/stand_in_textures.hpp"

#include <algorithm>
#include <cmath>

#include "core/assets.hpp"
#include "core/text.hpp"
#include "formats/image/png.hpp"
#include "packs/pack_textures.hpp"

namespace talus {
namespace {

const std::map<std::string_view, Image>& stand_in_tiles() {
    static const auto tiles = [] {
        constexpr int side = 16;
        const Image atlas = must(decode_png(bytes_of_text(asset("stand_ins.png"))));
        const int across = atlas.size.width / side;
        std::map<std::string_view, Image> cut;
        for (int index = 0; const std::string_view name : split(asset("stand_ins.txt"), " \r\n")) {
            cut[name] = square_of(atlas, index % across * side, index / across * side, side, side);
            ++index;
        }
        return cut;
    }();
    return tiles;
}

double luma_of(Colour pixel) {
    return 0.3 * pixel.r + 0.59 * pixel.g + 0.11 * pixel.b;
}

/// Keeps each pixel's brightness relative to the mean.
void recolour(Image& image, Colour colour, bool only_greys) {
    const auto takes_it = [&](Colour pixel) {
        return !only_greys || (pixel.r == pixel.g && pixel.g == pixel.b);
    };
    double sum = 0;
    double weight = 0;
    for (const Colour pixel : image.pixels) {
        sum += takes_it(pixel) ? luma_of(pixel) * pixel.a : 0;
        weight += takes_it(pixel) ? pixel.a : 0;
    }
    for (Colour& pixel : image.pixels) {
        if (!takes_it(pixel)) continue;
        const double scale = sum > 0 ? luma_of(pixel) * weight / sum : 1;
        const auto channel = [&](std::uint8_t value) {
            return static_cast<std::uint8_t>(std::lround(std::min(value * scale, 255.0)));
        };
        pixel = {channel(colour.r), channel(colour.g), channel(colour.b), pixel.a};
    }
}

Texture painted_layer(std::string_view layer, const TextureSet& textures) {
    const std::string name(layer.substr(0, layer.find('#')));
    const auto tile = stand_in_tiles().find(name);
    const bool is_tile = tile != stand_in_tiles().end();
    const std::optional<int> number = is_tile ? std::nullopt : textures.find(name);
    Texture texture =
        number ? textures[*number] : Texture{is_tile ? tile->second : stand_in_tiles().at("plain")};
    texture.origin = Texture::Origin::host;
    texture.is_private = true;
    if (const auto colour = parse_colour(layer.substr(name.size())))
        recolour(texture.strip, *colour, is_tile);
    return texture;
}

}  // namespace

std::string StandInTextures::paint(const std::string& layers, TextureSet& textures) {
    if (layers.empty() || (!stand_in_tiles().contains(layers) && textures.has(layers)))
        return layers;
    const auto [entry, is_new] = painted_.try_emplace(layers, "stand_in:" + layers);
    if (!is_new) return entry->second;
    const std::vector<std::string_view> stack = split(layers, "+");
    Texture texture = painted_layer(stack.front(), textures);
    for (const std::string_view layer : std::span(stack).subspan(1))
        paint_over(texture.strip, painted_layer(layer, textures));
    if (!textures.put(entry->second, std::move(texture))) {
        // There is no room, so it makes do with what it would have been made from.
        const std::string source(stack.back().substr(0, stack.back().find('#')));
        entry->second = textures.has(source) ? source : "stone";
    }
    return entry->second;
}

Colour mean_colour(const Image& image) {
    std::array<double, 3> sum{};
    double weight = 0;
    for (const Colour pixel : image.pixels) {
        sum = {sum[0] + pixel.r * pixel.a, sum[1] + pixel.g * pixel.a, sum[2] + pixel.b * pixel.a};
        weight += pixel.a;
    }
    const auto mean = [&](double total) {
        return static_cast<std::uint8_t>(std::lround(total / std::max(weight, 1.0)));
    };
    return {mean(sum[0]), mean(sum[1]), mean(sum[2])};
}

bool is_grey(const Image& image) {
    const Colour mean = mean_colour(image);
    const auto [least, most] = std::minmax({mean.r, mean.g, mean.b});
    return most - least < 16;
}

}  // namespace talus
