#include "formats/elevation/gdal_metadata.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "core/text.hpp"

namespace talus {
namespace {

/// What is inside the first element of that name whose tag has all the attributes. GDAL's XML never
/// nests an element in one of the same name.
std::string_view gdal_element(std::string_view xml, std::string_view name,
                              std::initializer_list<std::string_view> attributes = {}) {
    const std::string opening = fmt::format("<{}", name);
    for (std::size_t at = xml.find(opening); at != std::string_view::npos;) {
        const std::size_t end = xml.find('>', at);
        if (end == std::string_view::npos) break;
        const std::string_view tag = xml.substr(at + opening.size(), end - at - opening.size());
        bool matches = (tag.empty() || tag[0] == ' ') && !tag.ends_with('/');
        for (const std::string_view attribute : attributes)
            matches = matches && tag.find(attribute) != std::string_view::npos;
        const std::string_view rest = xml.substr(end + 1);
        if (matches) return trimmed(rest.substr(0, rest.find(fmt::format("</{}>", name))));
        at = xml.find(opening, end);
    }
    return {};
}

void take_band_meaning(std::string_view scale, std::string_view offset, std::string_view unit,
                       Georeference& reference) {
    reference.scale = parse_number(scale).value_or(reference.scale);
    reference.offset = parse_number(offset).value_or(reference.offset);
    if (!unit.empty()) reference.unit = unit;
}

std::optional<GeoTransform> parse_gdal_transform(std::string_view text) {
    const auto words = split(text, ", ");
    std::array<double, 6> terms{};
    if (words.size() != terms.size()) return std::nullopt;
    for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = parse_number(words[i]).value_or(0);
    return GeoTransform{{terms[0], terms[3]}, {terms[1], terms[4]}, {terms[2], terms[5]}};
}

}  // namespace

std::optional<double> parse_no_data(std::string_view text) {
    const std::string word = lower_case(trimmed(text));
    if (word.ends_with("nan") || word.ends_with("inf"))
        return std::numeric_limits<double>::quiet_NaN();
    return parse_number(word);
}

void read_gdal_metadata(std::string_view xml, Georeference& reference) {
    const auto item = [&](std::string_view role) {
        return gdal_element(xml, "Item", {R"(sample="0")", role});
    };
    take_band_meaning(item(R"(role="scale")"), item(R"(role="offset")"), item(R"(role="unittype")"),
                      reference);
}

void read_gdal_sidecar(const std::filesystem::path& file, Georeference& reference) {
    const std::string xml = read_sidecar_text(std::filesystem::path(file) += ".aux.xml");
    const std::string_view band = gdal_element(xml, "PAMRasterBand", {R"(band="1")"});
    take_band_meaning(gdal_element(band, "Scale"), gdal_element(band, "Offset"),
                      gdal_element(band, "UnitType"), reference);
    if (const auto mark = parse_no_data(gdal_element(band, "NoDataValue")))
        reference.no_data = mark;
    if (const auto grid = parse_gdal_transform(gdal_element(xml, "GeoTransform")))
        reference.transform = grid;
    if (const std::string_view wkt = gdal_element(xml, "SRS"); wkt.ends_with(']'))
        reference.crs = {.text = std::string(wkt)};
}

std::string read_sidecar_text(const std::filesystem::path& file) {
    constexpr std::uintmax_t limit = std::uintmax_t{16} << 20;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return {};
    const Bytes bytes = read_file(file, limit).value_or(Bytes());
    return as_utf8({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace talus
