#include "formats/elevation/crs.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "formats/elevation/proj_queries.hpp"

namespace talus {
namespace {

// Values of GeoTIFF's keys.
constexpr int projected_model = 1, geographic_model = 2, metre_code = 9001, degree_code = 9102;

/// The commonest kind of file, and the only one that needs no look-up.
bool is_plain_wgs84(const CrsDefinition& definition) {
    constexpr int wgs84 = 4326;
    if (!definition.text.empty()) return definition.text == "EPSG:4326";
    const int unit = definition.key(geo_key::angular_unit);
    return definition.key(geo_key::model_type) == geographic_model &&
           definition.key(geo_key::geographic_crs) == wgs84 && (unit == 0 || unit == degree_code) &&
           definition.key(geo_key::vertical_crs) == 0 &&
           definition.key(geo_key::vertical_unit) == 0;
}

/// In lower case, in the singular, and spelt as the EPSG database spells it.
std::string epsg_spelling(std::string_view typed) {
    std::string name = lower_case(trimmed(typed));
    std::ranges::replace(name, '_', ' ');
    for (const auto& [other, usual] :
         {std::pair<std::string_view, std::string_view>{"meter", "metre"},
          {"metres", "metre"},
          {"feet", "foot"},
          {"foot us", "us-ft"},
          {"ftus", "us-ft"},
          {"international ", ""}}) {
        if (const std::size_t at = name.find(other); at != std::string::npos)
            name.replace(at, other.size(), usual);
    }
    return name;
}

}  // namespace

Result<Crs> look_up_crs(const CrsDefinition& definition, std::span<const MapPoint> points) {
    if (is_plain_wgs84(definition)) return Crs{.degrees_per_unit = 1};
    bool names_a_crs = !definition.text.empty();
    for (std::size_t i = 0; i < definition.keys.size(); i += 4)
        names_a_crs = names_a_crs || definition.keys[i] != geo_key::raster_type;
    return names_a_crs ? ask_proj_about_crs(definition, points) : Crs{};
}

std::optional<Crs> assume_crs(const CrsDefinition& definition) {
    const auto may_be = [&](int key, int unit) {
        return definition.key(key) == 0 || definition.key(key) == unit;
    };
    const int model = definition.key(geo_key::model_type);
    if (!may_be(geo_key::vertical_unit, metre_code)) return std::nullopt;
    if (model == projected_model && may_be(geo_key::linear_unit, metre_code))
        return Crs{.metres_per_unit = 1};
    if (model == geographic_model && may_be(geo_key::angular_unit, degree_code))
        return Crs{.degrees_per_unit = 1};
    return std::nullopt;
}

Result<std::optional<double>> look_up_length_unit(std::string_view name) {
    const std::string spelt = epsg_spelling(name);
    if (spelt == "m" || spelt == "metre") return 1.0;
    return ask_proj_about_unit(spelt);
}

}  // namespace talus
