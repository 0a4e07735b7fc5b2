#include "scene/effects/lettering.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

/// In pixels, and in ems.
constexpr double lettering_size = 48, line_spacing = 1.4;

/// White text, on a dark plate with round corners.
Image on_a_plate(const Image& text) {
    constexpr int margin = 14;
    constexpr double radius = 16, opacity = 0.65;
    const Size size{text.size.width + 2 * margin, text.size.height};
    Image plate{size, std::vector<Colour>(static_cast<std::size_t>(size.width) * size.height)};
    const auto past_corner = [](int at, int side) {
        return std::max(std::abs(at + 0.5 - side / 2.0) - (side / 2.0 - radius), 0.0);
    };
    const auto byte = [](double share) {
        return static_cast<std::uint8_t>(std::lround(255 * share));
    };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const bool has_text = x >= margin && x < size.width - margin;
            const double ink = has_text ? text.at(x - margin, y).a / 255.0 : 0;
            const double inside =
                radius - std::hypot(past_corner(x, size.width), past_corner(y, size.height));
            const double alpha = std::lerp(opacity * std::clamp(inside, 0.0, 1.0), 1.0, ink);
            const std::uint8_t grey = byte(ink > 0 ? ink / alpha : 0);
            plate.at(x, y) = {grey, grey, grey, byte(alpha)};
        }
    }
    return plate;
}

/// Thickens strokes by a pixel each way, or the grain of a block would swallow them.
Image emboldened(const Image& text) {
    Image bold = text;
    for (int y = 1; y + 1 < text.size.height; ++y) {
        for (int x = 1; x + 1 < text.size.width; ++x) {
            bold.at(x, y).a = std::max({text.at(x, y).a, text.at(x - 1, y).a, text.at(x + 1, y).a,
                                        text.at(x, y - 1).a, text.at(x, y + 1).a});
        }
    }
    return bold;
}

}  // namespace

Result<Decal> decal_of(const Sign& sign) {
    constexpr double most_pixels = 1024;
    constexpr int attempts = 8;
    double line_height = std::min(sign.line_height, sign.height);
    for (int attempt = 1;; ++attempt) {
        const double widest = most_pixels / std::max(sign.width, sign.height);
        const double size = std::clamp(widest * line_height / line_spacing, 4.0, lettering_size);
        const double pixels_a_block = size * line_spacing / line_height;
        Result<Image> text = rasterise_text(
            sign.text,
            {.font = sign.font, .size = size, .wrap = sign.width * pixels_a_block, .align = 0.5});
        if (!text && (text.error().code != ErrorCode::too_large || attempt == attempts))
            return fail(text.error());
        const double excess =
            !text ? 16
                  : std::max(text->size.width / sign.width, text->size.height / sign.height) /
                        pixels_a_block;
        if (excess > 1.05 && attempt < attempts) {
            // Smaller lines also hold more, so the height falls with the square.
            line_height /= std::max(std::sqrt(excess), 1.08);
            continue;
        }
        const double scale = 1 / (pixels_a_block * std::max(excess, 1.0));
        const double width = std::clamp(text->size.width * scale, 0.01, sign.width);
        const double height = std::clamp(text->size.height * scale, 0.01, sign.height);
        if (size == lettering_size) text = emboldened(*text);
        return EffectImage::from(std::move(*text), ImageFilter::linear).map([&](const auto& image) {
            return Decal{.image = image,
                         .position = sign.position,
                         .normal = sign.normal,
                         .width = width,
                         .height = height,
                         .depth = 0.1,
                         .tint = sign.colour,
                         .glows = sign.glows};
        });
    }
}

Result<Label> NameTagCache::label_of(const NameTag& tag) {
    auto [entry, end] = entries_.equal_range(tag.text);
    while (entry != end && entry->second.font != tag.font) ++entry;
    if (entry == end) {
        const TextDesc desc{
            .font = tag.font, .size = lettering_size, .wrap = 20 * lettering_size, .align = 0.5};
        entry = entries_.emplace(
            tag.text,
            Entry{tag.font, rasterise_text(tag.text, desc).and_then([](const Image& text) {
                      return EffectImage::from(on_a_plate(text), ImageFilter::linear);
                  })});
    }
    entry->second.idle_frames = 0;
    return entry->second.image.map([&](const EffectImage& image) {
        const double lines = image.size().height / (lettering_size * line_spacing);
        return Label{.image = image,
                     .position = tag.position,
                     .height = std::min(tag.line_height * lines, 64.0),
                     .min_screen_height = std::min(0.03 * lines, 0.2),
                     .reach = tag.reach,
                     .tint = tag.colour};
    });
}

void NameTagCache::age() {
    const int patience = entries_.size() > 512 ? 1 : 120;
    for (auto& [text, entry] : entries_) ++entry.idle_frames;
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.idle_frames > patience; });
}

}  // namespace talus
