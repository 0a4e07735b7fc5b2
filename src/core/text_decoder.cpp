#include "core/text_decoder.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>
#include <utility>

namespace talus {
namespace {

struct ByteOrderMark {
    std::string_view bytes;
    const char* encoding;
    std::size_t unit_bytes;
};

/// UTF-32LE's mark begins with UTF-16LE's, so it comes first.
constexpr auto byte_order_marks = std::to_array<ByteOrderMark>({
    {{"\xff\xfe\0\0", 4}, "UTF-32LE", 4},
    {{"\0\0\xfe\xff", 4}, "UTF-32BE", 4},
    {"\xff\xfe", "UTF-16LE", 2},
    {"\xfe\xff", "UTF-16BE", 2},
    {"\xef\xbb\xbf", "UTF-8", 1},
    {"", "UTF-8", 1},
});
constexpr std::string_view replacement_character = "\xef\xbf\xbd";

}  // namespace

void TextDecoder::CloseConverter::operator()(void* converter) const {
    iconv_close(static_cast<iconv_t>(converter));
}

void TextDecoder::choose_encoding() {
    const ByteOrderMark& mark = *std::ranges::find_if(
        byte_order_marks, [&](const ByteOrderMark& m) { return pending_.starts_with(m.bytes); });
    pending_.erase(0, mark.bytes.size());
    unit_bytes_ = mark.unit_bytes;
    if (unit_bytes_ == 1) return;
    iconv_t converter = iconv_open("UTF-8", mark.encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::system_error(errno, std::generic_category(),
                                std::string("this system's iconv cannot read ") + mark.encoding);
    }
    converter_.reset(converter);
}

void TextDecoder::convert(std::string& text) {
    char* in = pending_.data();
    std::size_t left = pending_.size();
    if (!converter_) text.append(in, std::exchange(left, 0));
    while (left > 0) {
        std::array<char, 256> piece{};
        char* out = piece.data();
        std::size_t room = piece.size();
        errno = 0;
        iconv(static_cast<iconv_t>(converter_.get()), &in, &left, &out, &room);
        const int stop = errno;
        text.append(piece.data(), out);
        if (stop == EINVAL) break;  // the rest of this character is still to come
        if (stop == EILSEQ) {
            text += replacement_character;
            in += unit_bytes_;
            left -= unit_bytes_;
        }
    }
    pending_.erase(0, pending_.size() - left);
}

void TextDecoder::decode(std::string_view bytes, std::string& text) {
    pending_ += bytes;
    if (unit_bytes_ == 0) {
        const auto may_become = [&](const ByteOrderMark& mark) {
            return mark.bytes.size() > pending_.size() && mark.bytes.starts_with(pending_);
        };
        if (std::ranges::any_of(byte_order_marks, may_become)) return;
        choose_encoding();
    }
    convert(text);
}

void TextDecoder::finish(std::string& text) {
    if (unit_bytes_ == 0) choose_encoding();
    convert(text);
    if (!pending_.empty()) text += replacement_character;
    pending_.clear();
}

std::string as_utf8(std::string_view contents) {
    std::string text;
    TextDecoder decoder;
    decoder.decode(contents, text);
    decoder.finish(text);
    return text;
}

}  // namespace talus
