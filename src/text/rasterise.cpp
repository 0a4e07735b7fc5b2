// Font, and text as an Image.
#include <talus/ui/text.hpp>

#include "core/error.hpp"
#include "core/file.hpp"
#include "text/font_libraries.hpp"
#include "text/text_layout.hpp"
#include "text/utf8.hpp"

namespace talus {
namespace {

void stamp_glyph(const GlyphImage& glyph, int left, int top, Colour ink, Image& image) {
    const Size size = glyph.image.size;
    for (int y = std::max(0, -top); y < std::min(size.height, image.size.height - top); ++y) {
        for (int x = std::max(0, -left); x < std::min(size.width, image.size.width - left); ++x) {
            const Colour from = glyph.image.at(x, y);
            Colour& to = image.at(left + x, top + y);
            const auto alpha =
                static_cast<std::uint8_t>(std::min<int>(to.a + from.a * ink.a / 255, ink.a));
            if (from.a > to.a) to = glyph.is_coloured ? from : ink;
            to.a = alpha;
        }
    }
}

}  // namespace

Result<Font> Font::read(const std::filesystem::path& file) {
    return read_file(file, max_bytes).and_then([&](const Bytes& bytes) {
        return decode({bytes.begin(), bytes.end()}, display_name(file));
    });
}

Result<Font> Font::decode(std::string bytes, std::string_view name) {
    if (bytes.size() > max_bytes)
        return fail(ErrorCode::too_large, "{}: a font may have up to {} MiB", name,
                    max_bytes >> 20);
    auto face = decode_face(std::move(bytes));
    if (!face) return fail(face.error().code, "{}: {}", name, face.error().message);
    return Face::as_font(std::move(*face));
}

Result<Image> rasterise_text(std::string_view text, const TextDesc& desc) {
    constexpr std::size_t max_text_bytes = 16 << 10;
    constexpr float max_side = 4096;
    if (const Status loaded = check_font_libraries(); !loaded) return fail(loaded.error());
    if (!(desc.size >= 4) || desc.size > 256)
        return fail("text must be from 4 to 256 pixels high, not {}", desc.size);
    if (!(desc.wrap >= 0) || !(desc.align >= 0) || desc.align > 1)
        return fail("text cannot wrap at {} and align at {}", desc.wrap, desc.align);
    if (text.size() > max_text_bytes)
        return fail(ErrorCode::too_large, "text may have up to {} bytes, not {}", max_text_bytes,
                    text.size());

    const auto em = static_cast<float>(desc.size);
    const TextLayout layout =
        lay_out_text(decode_utf8(text), {Face::of(desc.font).get(), em, std::round(1.4F * em),
                                         static_cast<float>(std::min(desc.wrap, 1e6)),
                                         static_cast<float>(desc.align)});
    // Some glyphs overhang their advance.
    const float margin = std::ceil(em / 10);
    const float width = std::ceil(layout.width) + 2 * margin;
    if (std::max(width, layout.height) > max_side) {
        return fail(ErrorCode::too_large,
                    "the text would be {}x{} pixels, and may be up to {} a side", width,
                    layout.height, max_side);
    }
    Image image{{static_cast<int>(width), static_cast<int>(layout.height)}, {}};
    image.pixels.assign(static_cast<std::size_t>(image.size.width) * image.size.height,
                        {desc.colour.r, desc.colour.g, desc.colour.b, 0});
    for (const Glyph& glyph : layout.glyphs) {
        const float x = std::floor(glyph.x);
        const GlyphImage pixels = glyph.face->render(glyph.index, em, glyph.x - x);
        stamp_glyph(pixels, static_cast<int>(x + margin) + pixels.left,
                    static_cast<int>(std::lround(glyph.y)) + pixels.top, desc.colour, image);
    }
    return image;
}

}  // namespace talus
