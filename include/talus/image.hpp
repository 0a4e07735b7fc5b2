// Pictures in memory, for textures and screenshots.
//
//     auto tile = must(talus::read_png("marble.png"));
//     must(talus::write_png("shot.png", must(renderer.capture(camera, {1280, 720}))));
//
// An Image owns its pixels. The functions are safe on any thread.
#pragma once

#include <filesystem>
#include <talus/types.hpp>
#include <vector>

namespace talus {

struct Image {
    Size size;
    std::vector<Colour> pixels;  ///< Row by row from the top left.

    /// As with `std::vector::at`, a place outside it throws `std::out_of_range`.
    [[nodiscard]] Colour& at(int x, int y) { return pixels.at(index(x, y)); }
    [[nodiscard]] Colour at(int x, int y) const { return pixels.at(index(x, y)); }

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        if (x < 0 || y < 0 || x >= size.width) return pixels.size();
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size.width) +
               static_cast<std::size_t>(x);
    }
};

/// Reads any kind of PNG of up to 16,384 pixels a side.
[[nodiscard]] Result<Image> read_png(const std::filesystem::path& file);

/// Writes 8-bit RGB, or RGBA if any pixel is not opaque. The file appears whole or not at all.
[[nodiscard]] Status write_png(const std::filesystem::path& file, const Image& image);

}  // namespace talus
