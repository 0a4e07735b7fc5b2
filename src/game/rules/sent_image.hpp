#pragma once

#include <memory>
#include <string>
#include <talus/image.hpp>

namespace talus {

/// A picture, or none, in a form that `encode` takes.
struct SentImage {
    int width = 0;
    std::string rgba = {};

    [[nodiscard]] static SentImage of(const std::shared_ptr<const Image>& image) {
        if (!image) return {};
        SentImage sent{image->size.width};
        for (const Colour pixel : image->pixels) {
            for (const std::uint8_t channel : {pixel.r, pixel.g, pixel.b, pixel.a})
                sent.rgba += static_cast<char>(channel);
        }
        return sent;
    }

    /// Null unless the bytes make whole rows.
    [[nodiscard]] std::shared_ptr<const Image> image() const {
        const std::size_t row = 4 * static_cast<std::size_t>(width);
        if (width < 1 || rgba.empty() || rgba.size() % row != 0) return nullptr;
        Image whole{{width, static_cast<int>(rgba.size() / row)}, {}};
        const auto channel = [&](std::size_t at) { return static_cast<std::uint8_t>(rgba[at]); };
        for (std::size_t at = 0; at < rgba.size(); at += 4)
            whole.pixels.push_back(
                {channel(at), channel(at + 1), channel(at + 2), channel(at + 3)});
        return std::make_shared<const Image>(std::move(whole));
    }

    void fields(auto& f) { f(width, rgba); }
};

}  // namespace talus
