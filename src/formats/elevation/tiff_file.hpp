// A TIFF's bands as rows of numbers, however they are cut up and packed.
#pragma once

#include <absl/functional/function_ref.h>

#include "formats/elevation/libtiff.hpp"
#include "formats/elevation/sample_types.hpp"

namespace talus {

/// Of one tile, or of anything else that libtiff would hold at once.
inline constexpr std::int64_t max_tiff_block_bytes = std::int64_t{1} << 30;
inline constexpr std::int64_t max_tiff_tile_bytes = std::int64_t{1} << 27;

struct TiffLayout {
    Size size;
    Size block;  ///< A tile, or one row of a strip.
    bool is_tiled, is_planar;
    int bands;
    SampleType type;
    std::size_t row_bytes;  ///< Of a block.
};

/// Part of one row of one band.
struct TiffRun {
    std::size_t index;  ///< Of its first sample, counted row by row.
    std::span<const double> samples;
    bool is_missing;  ///< A sparse file has left it out, and `samples` are zeros.
};

/// An open file, which keeps libtiff's first complaint instead of printing it.
class TiffFile {
public:
    explicit TiffFile(const std::filesystem::path& file);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile();

    /// Null if it could not be opened.
    [[nodiscard]] TIFF* get() const { return tiff_; }

    template <class T>
    [[nodiscard]] T field(std::uint32_t tag) const {
        T value{};
        libtiff().TIFFGetFieldDefaulted(tiff_, tag, &value);
        return value;
    }

    /// Of the current image. It is checked against the file's length before any memory is taken.
    [[nodiscard]] Result<TiffLayout> layout(int max_side) const;
    [[nodiscard]] Status read_band(const TiffLayout& layout, int band,
                                   absl::FunctionRef<void(const TiffRun&)> take) const;

private:
    [[nodiscard]] tl::unexpected<Error> damage() const;
    [[nodiscard]] Status check_blocks(const TiffLayout& layout) const;

    // libtiff writes these through its handlers.
    mutable std::string complaint_;
    mutable bool lists_too_few_blocks_ = false;
    TIFF* tiff_ = nullptr;
};

}  // namespace talus
