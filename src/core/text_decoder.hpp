// The one place where the bytes of a text file become UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace talus {

/// Converts from the encoding that a byte-order mark names, and drops the mark. Text
/// with no mark is UTF-8, and passes unchanged. A code unit that means nothing becomes U+FFFD.
class TextDecoder {
public:
    /// Appends to `text` all that is complete once `bytes` have been added to the input.
    void decode(std::string_view bytes, std::string& text);
    /// Appends what is left at the end of the input.
    void finish(std::string& text);

private:
    void choose_encoding();
    void convert(std::string& text);

    std::string pending_;
    std::size_t unit_bytes_ = 0;  ///< 0 until the encoding is known.
    bool is_big_endian_ = false;
};

/// A whole file's contents through a TextDecoder.
std::string as_utf8(std::string_view contents);

}  // namespace talus
