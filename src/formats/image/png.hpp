#pragma once

#include <talus/image.hpp>

#include "core/file.hpp"

namespace talus {

inline constexpr int max_png_side = 16'384;
inline constexpr std::uintmax_t max_png_file_bytes = std::uintmax_t{1} << 30;

bool is_png(ByteSpan start);

Result<Image> decode_png(ByteSpan file);
/// From its header alone.
Result<Size> png_size(ByteSpan file);

struct GreyImage {
    Size size;
    std::vector<std::uint16_t> values;  ///< As stored, at whatever depth that is.
    std::vector<bool> clear = {};       ///< Wholly transparent, by alpha or by `tRNS`.
};
/// Takes grey saved as colour too, but not a picture that is plainly coloured.
Result<GreyImage> decode_grey_png(ByteSpan file);

Result<Bytes> encode_png(const Image& image);

}  // namespace talus
