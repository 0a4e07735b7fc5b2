#include "blocks/texture_set.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/error.hpp"

namespace talus {

namespace {

int frames_in_picture(Size size) {
    return size.height % size.width == 0 ? size.height / size.width : 1;
}

Size fitted_size(Size size) {
    const int frames = frames_in_picture(size);
    const int longest = std::max(size.width, size.height / frames);
    // A small picture grows by a whole factor, so that its pixels stay equal.
    const int side =
        std::min(longest * ((TextureSet::min_side + longest - 1) / longest), TextureSet::max_side);
    return {side, side * std::min(frames, TextureSet::max_frames)};
}

/// Box filter, weighted by alpha and in roughly linear light (gamma 2).
Colour mean_of_pixels(const Image& image, int left, int top, int right, int bottom) {
    if (right - left == 1 && bottom - top == 1) return image.at(left, top);
    double red = 0;
    double green = 0;
    double blue = 0;
    double alpha = 0;
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            const Colour pixel = image.at(x, y);
            red += pixel.a * pixel.r * pixel.r;
            green += pixel.a * pixel.g * pixel.g;
            blue += pixel.a * pixel.b * pixel.b;
            alpha += pixel.a;
        }
    }
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    const auto mean = [&](double sum) { return byte(std::sqrt(sum / std::max(alpha, 1.0))); };
    return {mean(red), mean(green), mean(blue), byte(alpha / (right - left) / (bottom - top))};
}

}  // namespace

Texture fitted(Texture texture) {
    const Size from = texture.strip.size;
    const Size to = fitted_size(from);
    if (to == from) return texture;
    const int frames = frames_in_picture(from);
    const int kept = to.height / to.width;
    const int height = from.height / frames;
    const auto share = [](int index, int whole, int parts) {
        return static_cast<int>(std::int64_t{index} * whole / parts);
    };
    Image strip{to, {}};
    strip.pixels.reserve(static_cast<std::size_t>(to.width) * to.height);
    for (int row = 0; row < to.height; ++row) {
        const int start = share(row / to.width, frames, kept) * height;
        const int top = start + share(row % to.width, height, to.width);
        const int bottom = std::max(start + share(row % to.width + 1, height, to.width), top + 1);
        for (int x = 0; x < to.width; ++x) {
            const int left = share(x, from.width, to.width);
            const int right = std::max(share(x + 1, from.width, to.width), left + 1);
            strip.pixels.push_back(mean_of_pixels(texture.strip, left, top, right, bottom));
        }
    }
    texture.strip = std::move(strip);
    texture.frames_per_second *= static_cast<double>(kept) / frames;
    return texture;
}

Status TextureSet::check_room(const std::string& name, Size size) const {
    if (name.empty()) return fail("a texture needs a name");
    if (size.width < 1 || size.height < 1)
        return fail("texture '{}' is {}x{}, which is no picture", name, size.width, size.height);
    if (static_cast<std::uint64_t>(size.width) * size.height > max_source_pixels) {
        return fail(ErrorCode::too_large,
                    "texture '{}' is {}x{}, and may have as many pixels as 8192x8192", name,
                    size.width, size.height);
    }
    size = fitted_size(size);
    const std::optional<int> old = find(name);
    const std::size_t count = textures_.size() + (old ? 0 : 1);
    if (count > max_count)
        return fail(ErrorCode::too_large, "no room for texture '{}': a world holds at most {}",
                    name, max_count);

    std::size_t pixels = static_cast<std::size_t>(size.width) * size.height;
    for (const Texture& texture : textures_) pixels += texture.strip.pixels.size();
    if (old) pixels -= textures_[*old].strip.pixels.size();
    const std::size_t side =
        std::bit_ceil(static_cast<unsigned>(std::max(largest_side(), size.width)));
    if (std::max(pixels, count * side * side) * sizeof(Colour) > max_bytes) {
        return fail(
            ErrorCode::too_large,
            "no room for texture '{}': a world's may take {} MiB, so use fewer or smaller ones",
            name, max_bytes >> 20);
    }
    return {};
}

Status TextureSet::put(const std::string& name, Texture texture) {
    const Size size = texture.strip.size;
    if (Status room = check_room(name, size); !room) return room;
    if (texture.strip.pixels.size() != static_cast<std::size_t>(size.width) * size.height) {
        return fail("texture '{}' is {}x{}, but has {} pixels", name, size.width, size.height,
                    texture.strip.pixels.size());
    }
    const std::string mask = name + std::string(emissive_suffix);
    if (texture.origin == Texture::Origin::by_default) {
        const auto is_taken = [&](const std::string& own) { return has(own) && !is_default(own); };
        const bool is_mask = name.ends_with(emissive_suffix);
        if (is_taken(name) ||
            (is_mask && is_taken(name.substr(0, name.size() - emissive_suffix.size()))))
            return {};
    } else if (is_default(mask)) {
        textures_[numbers_.at(mask)].origin = Texture::Origin::missing;
    }
    const auto [entry, is_new] = numbers_.try_emplace(name, static_cast<int>(textures_.size()));
    if (is_new) textures_.emplace_back();
    textures_[entry->second] = fitted(std::move(texture));
    ++revision_;
    return {};
}

void TextureSet::forget_packs() {
    for (Texture& texture : textures_) {
        if (texture.origin == Texture::Origin::pack) texture.origin = Texture::Origin::missing;
    }
}

std::optional<int> TextureSet::find(const std::string& name) const {
    const auto found = numbers_.find(name);
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

bool TextureSet::has(const std::string& name) const {
    const std::optional<int> number = find(name);
    return number && textures_[*number].origin != Texture::Origin::missing;
}

bool TextureSet::is_default(const std::string& name) const {
    const std::optional<int> number = find(name);
    return number && textures_[*number].origin == Texture::Origin::by_default;
}

std::vector<std::string_view> TextureSet::names() const {
    std::vector<std::string_view> in_order(textures_.size());
    for (const auto& [name, number] : numbers_) in_order[number] = name;
    return in_order;
}

int TextureSet::largest_side() const {
    int side = min_side;
    for (const Texture& texture : textures_) side = std::max(side, texture.side());
    return side;
}

Image square_of(const Image& image, int left, int top, int width, int side) {
    Image square{{side, side}, {}};
    square.pixels.reserve(static_cast<std::size_t>(side) * side);
    const auto nearest = [&](int pixel) { return (2 * pixel + 1) * width / (2 * side); };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            square.pixels.push_back(image.at(left + nearest(x), top + nearest(y)));
    }
    return square;
}

}  // namespace talus
