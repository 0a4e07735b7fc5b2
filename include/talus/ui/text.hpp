// Fonts, and text in any script as a picture, for signs and names.
//
//     const talus::Image name = must(talus::rasterise_text("서울 Market", {.size = 32}));
//     const talus::Font runes = must(talus::Font::read("runes.ttf"));
//     const talus::Image sign = must(talus::rasterise_text("Keep out", {.font = runes}));
//
// Text is UTF-8. It is shaped by HarfBuzz, put in reading order by FriBidi and drawn by FreeType,
// which are loaded on first use. A character that the font lacks comes from any of the system's
// that has it, or else is drawn as its number in a box. All of this is safe on any thread, and
// needs no OpenGL.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <talus/image.hpp>

namespace talus {

class Face;

/// A TrueType or OpenType font. Copies share it. An empty one is the system's sans-serif.
class Font {
public:
    static constexpr std::size_t max_bytes = std::size_t{32} << 20;

    /// The error of one that is damaged or too large names it.
    [[nodiscard]] static Result<Font> read(const std::filesystem::path& file);
    [[nodiscard]] static Result<Font> decode(std::string bytes, std::string_view name);

    friend bool operator==(const Font&, const Font&) = default;

private:
    friend Face;
    std::shared_ptr<const Face> face_;
};

struct TextDesc {
    Font font = {};
    double size = 24;  ///< Of an em, in pixels, from 4 to 256. A line is 1.4 times as high.
    Colour colour = {255, 255, 255};
    double wrap = 0;   ///< The widest that a line may be, in pixels. 0: any.
    double align = 0;  ///< Of shorter lines: 0 is left, 0.5 centred and 1 right.
};

/// The lines on a clear background, whose pixels have the text's colour too, so that it can be
/// filtered. Fails past 16 KiB of text or 4,096 pixels a side, and with `ErrorCode::unsupported`
/// where the libraries are missing.
[[nodiscard]] Result<Image> rasterise_text(std::string_view text, const TextDesc& desc = {});

}  // namespace talus
