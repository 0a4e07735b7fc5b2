#include "formats/elevation/geotiff_tags.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "formats/elevation/gdal_metadata.hpp"
#include "formats/elevation/libtiff.hpp"

namespace talus {
namespace {

namespace geo_tag {
constexpr std::uint32_t pixel_scale = 33'550, tie_point = 33'922, transformation = 34'264,
                        key_directory = 34'735, key_doubles = 34'736, key_text = 34'737,
                        gdal_metadata = 42'112, no_data = 42'113;
}

/// How libtiff hands a tag over depends on whether anything in the process has registered it.
template <class T>
std::span<const T> tag_values(TIFF* tiff, std::uint32_t tag, TIFFDataType type) {
    const TIFFField* field = libtiff().TIFFFindField(tiff, tag, TIFF_ANY);
    if (field == nullptr || libtiff().TIFFFieldDataType(field) != type) return {};
    const T* values = nullptr;
    if (libtiff().TIFFFieldPassCount(field) == 0) {
        if (type != TIFF_ASCII || libtiff().TIFFGetField(tiff, tag, &values) != 1) return {};
        return {values, std::strlen(reinterpret_cast<const char*>(values))};
    }
    std::uint32_t count = 0;
    std::uint16_t short_count = 0;
    const int found = libtiff().TIFFFieldReadCount(field) == TIFF_VARIABLE2
                          ? libtiff().TIFFGetField(tiff, tag, &count, &values)
                          : libtiff().TIFFGetField(tiff, tag, &short_count, &values);
    if (found != 1 || values == nullptr) return {};
    return {values, std::size_t{count} + short_count};
}

std::string_view tag_text(TIFF* tiff, std::uint32_t tag) {
    const auto letters = tag_values<char>(tiff, tag, TIFF_ASCII);
    const std::string_view text(letters.data(), letters.size());
    return text.substr(0, text.find('\0'));
}

/// Only the sound keys with numbers are kept, since libgeotiff trusts their counts and prints the
/// numbers into a buffer of fixed size.
CrsDefinition crs_definition_of(TIFF* tiff) {
    constexpr std::size_t most_values = 400;
    CrsDefinition crs;
    for (const double value : tag_values<double>(tiff, geo_tag::key_doubles, TIFF_DOUBLE)) {
        if (crs.doubles.size() < most_values)
            crs.doubles.push_back(std::abs(value) < 1e10 ? value : 0);
    }
    const auto words = tag_values<std::uint16_t>(tiff, geo_tag::key_directory, TIFF_SHORT);
    for (std::size_t i = 4; i + 4 <= std::min(words.size(), most_values); i += 4) {
        const auto key = words.subspan(i, 4);
        const bool holds_its_value = key[1] == 0 && key[2] == 1;
        const bool points_to_doubles = key[1] == geo_tag::key_doubles && key[2] > 0 &&
                                       std::size_t{key[3]} + key[2] <= crs.doubles.size();
        if (key[0] != 0 && (holds_its_value || points_to_doubles))
            crs.keys.insert(crs.keys.end(), key.begin(), key.end());
    }
    // A projection for which GeoTIFF has no keys is written as WKT, in a citation.
    constexpr std::string_view label = "ESRI PE String = ";
    constexpr int user_defined = 32'767;
    const std::string_view citations = tag_text(tiff, geo_tag::key_text);
    const std::size_t at = citations.find(label);
    if (at != std::string_view::npos && crs.key(geo_key::projected_crs) % user_defined == 0) {
        const std::string_view rest = citations.substr(at + label.size());
        if (const auto wkt = rest.substr(0, rest.find('|')); wkt.ends_with(']')) crs.text = wkt;
    }
    return crs;
}

std::optional<GeoTransform> transform_of(TIFF* tiff) {
    const auto scale = tag_values<double>(tiff, geo_tag::pixel_scale, TIFF_DOUBLE);
    const auto tie = tag_values<double>(tiff, geo_tag::tie_point, TIFF_DOUBLE);
    if (scale.size() >= 2 && scale[0] != 0 && scale[1] != 0) {
        // Some programs write north-up files with a negative scale, so GDAL ignores its sign.
        GeoTransform grid{{}, {scale[0], 0}, {0, -std::abs(scale[1])}};
        if (tie.size() >= 6) {
            grid.corner = {tie[3], tie[4]};
            grid.corner = grid.at(-tie[0], -tie[1]);
        }
        return grid;
    }
    const auto matrix = tag_values<double>(tiff, geo_tag::transformation, TIFF_DOUBLE);
    if (matrix.size() < 16) return std::nullopt;
    return GeoTransform{{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
}

}  // namespace

Georeference georeference_of(TIFF* tiff) {
    Georeference reference{.transform = transform_of(tiff),
                           .crs = crs_definition_of(tiff),
                           .no_data = parse_no_data(tag_text(tiff, geo_tag::no_data))};
    constexpr int pixel_is_point = 2;
    if (auto& grid = reference.transform;
        grid && reference.crs.key(geo_key::raster_type) == pixel_is_point)
        grid->corner = grid->at(-0.5, -0.5);

    // With a vertical CRS, the third coordinates of the transform scale the heights.
    const auto scale = tag_values<double>(tiff, geo_tag::pixel_scale, TIFF_DOUBLE);
    const auto tie = tag_values<double>(tiff, geo_tag::tie_point, TIFF_DOUBLE);
    if (reference.crs.key(geo_key::vertical_crs) != 0 && scale.size() >= 3 && tie.size() >= 6 &&
        scale[2] != 0) {
        reference.scale = scale[2];
        reference.offset = tie[5] - tie[2] * scale[2];
    }
    read_gdal_metadata(tag_text(tiff, geo_tag::gdal_metadata), reference);
    return reference;
}

}  // namespace talus
