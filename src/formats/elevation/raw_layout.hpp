// How the samples of a file with no header lie in it, and the two ways of finding that out.
#pragma once

#include "formats/elevation/georeference.hpp"
#include "formats/elevation/sample_types.hpp"

namespace talus {

struct RawLayout {
    Size size;
    SampleType type;
    std::uintmax_t first_byte = 0;
    /// In samples. These are more than 1 where other bands are interleaved with the first.
    std::size_t sample_stride = 1, row_stride = 1;

    [[nodiscard]] std::size_t row_bytes() const {
        return sample_stride * row_stride * size.width * type.bits / 8;
    }
};

struct RawHeader {
    RawLayout layout;
    Georeference reference;
};

/// From an ENVI or Esri `.hdr` beside the file, and its `.prj`. Nothing if there is neither kind.
Result<std::optional<RawHeader>> read_raw_header(const std::filesystem::path& file);

/// From the options, the file's name and length, and which reading looks like land. It says in
/// `notices` where it has departed from the usual.
Result<RawLayout> guess_raw_layout(const std::filesystem::path& file, std::uintmax_t bytes,
                                   const HeightmapFormat& format,
                                   std::vector<std::string>& notices);

}  // namespace talus
