// Any bytes as text, which is shaped, wrapped and drawn, and also as a font.
#include "fuzz.hpp"
#include "text/text_layout.hpp"
#include "text/utf8.hpp"

namespace talus {
namespace {

std::vector<Bytes> text_seeds() {
    return {bytes_in("Fit (אב 12) مرحبا\nक्षि 北京。\t👍🏽\u200d\xff"),
            bytes_in({"\0\1\0\0\0\1\0\0\0\0\0\0head", 16})};
}

void run_text(ByteSpan input) {
    const std::u32string text = decode_utf8(text_in(input));
    insist(decode_utf8(encode_utf8(text)) == text, "characters survive encoding");
    const TextLayout layout = lay_out_text(text, {.wrap = 60});
    insist(layout.caret_at(9) <= text.size() && std::isfinite(layout.width), "it has a place");
    const Result<Font> font = Font::decode(std::string(text_in(input)), "fuzz.ttf");
    succeeded(rasterise_text(succeeded(font) ? "Ab" : text_in(input).substr(0, 64),
                             {font.value_or(Font()), 9}));
}

}  // namespace

const FuzzTarget text_target{text_seeds, run_text};

}  // namespace talus
