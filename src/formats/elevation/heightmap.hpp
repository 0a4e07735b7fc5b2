#pragma once

#include <talus/heightmap.hpp>
#include <variant>
#include <vector>

#include "core/file.hpp"

namespace talus {

inline constexpr int max_heightmap_side = 16'384;

/// How large a map is on the ground, as far as its file says. Zero is unknown.
struct Geography {
    double metres_per_unit = 0;
    double metres_per_column = 0, metres_per_row = 0;
    double latitude = 40;  ///< In degrees. Temperate, unless the file knows better.
    bool has_latitude = false;
};

struct HeightSamples {
    /// Each file's own type, so that memory follows the file and no height is rounded.
    using Values = std::variant<std::vector<std::uint16_t>, std::vector<std::int16_t>,
                                std::vector<std::int32_t>, std::vector<float>, std::vector<double>>;

    Size size;
    Values values;  ///< Row by row from the north-west.
    double min = 0, max = 0;
    int steps_per_unit = 1;  ///< Divides `values`, for encodings that count fractions of a metre.
    std::size_t voids = 0;   ///< They have been filled.
    Geography geography = {};
    std::vector<std::string> notices = {};

    [[nodiscard]] std::size_t count() const {
        return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
    }
    [[nodiscard]] double at(std::size_t index) const {
        const double stored =
            std::visit([&](const auto& all) -> double { return all[index]; }, values);
        return steps_per_unit == 1 ? stored : stored / steps_per_unit;
    }
    /// Sets `min` and `max`. False if a value is not finite.
    bool measure();
};

/// PNG and TIFF are told by their contents, and files with no header by their names. A TIFF of a
/// few bytes may hold the largest map, so a caller short of memory can lower `max_tiff_side`.
Result<HeightSamples> read_heights(const std::filesystem::path& file,
                                   const HeightmapFormat& format = {},
                                   int max_tiff_side = max_heightmap_side);

}  // namespace talus
