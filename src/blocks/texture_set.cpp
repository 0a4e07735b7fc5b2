#include "blocks/texture_set.hpp"

#include <algorithm>
#include <bit>

#include "core/error.hpp"

namespace talus {

Status TextureSet::check_room(const std::string& name, Size size) const {
    if (name.empty()) return fail("a texture needs a name");
    if (size.width < min_side || size.width > max_side || size.height < size.width ||
        size.height % size.width != 0 || size.height / size.width > max_frames) {
        return fail(
            "texture '{0}' is {1}x{2}: make it a square from {3}x{3} to {4}x{4}, or an upright "
            "strip of up to {5} of them",
            name, size.width, size.height, min_side, max_side, max_frames);
    }
    const std::optional<int> old = find(name);
    const std::size_t count = textures_.size() + (old ? 0 : 1);
    if (count > max_count)
        return fail("no room for texture '{}': a world holds at most {}", name, max_count);

    std::size_t pixels = static_cast<std::size_t>(size.width) * size.height;
    for (const Texture& texture : textures_) pixels += texture.strip.pixels.size();
    if (old) pixels -= textures_[*old].strip.pixels.size();
    const std::size_t side =
        std::bit_ceil(static_cast<unsigned>(std::max(largest_side(), size.width)));
    if (std::max(pixels, count * side * side) * sizeof(Colour) > max_bytes) {
        return fail(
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
    const auto [entry, is_new] = numbers_.try_emplace(name, static_cast<int>(textures_.size()));
    if (is_new) textures_.emplace_back();
    textures_[entry->second] = std::move(texture);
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
