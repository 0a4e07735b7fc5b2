#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/elevation/gdal_metadata.hpp"
#include "formats/elevation/raw_layout.hpp"

namespace talus {
namespace {

/// Lines of a name, a separator and a value, which may be a list in braces over several lines.
class HeaderFields {
public:
    HeaderFields(std::string_view text, std::string_view separators) {
        while (!text.empty()) {
            std::size_t end = text.find('\n');
            if (text.substr(0, end).find('{') != std::string_view::npos) end = text.find('}');
            const std::string_view line = trimmed(text.substr(0, end));
            text.remove_prefix(std::min(end, text.size() - 1) + 1);
            const std::size_t cut = line.find_first_of(separators);
            if (cut == std::string_view::npos) continue;
            std::string_view value = trimmed(line.substr(cut + 1));
            if (value.starts_with('{')) value = trimmed(value.substr(1));
            values_[lower_case(trimmed(line.substr(0, cut)))] = value;
        }
    }

    [[nodiscard]] std::string_view text(const std::string& name) const {
        const auto found = values_.find(name);
        return found != values_.end() ? found->second : std::string_view();
    }
    [[nodiscard]] std::string word(const std::string& name) const { return lower_case(text(name)); }
    /// Of a list, the first.
    [[nodiscard]] std::optional<double> number(const std::string& name) const {
        const std::string_view list = text(name);
        return parse_number(trimmed(list.substr(0, list.find(','))));
    }
    [[nodiscard]] int count(const std::string& name, int fallback = 0) const {
        return static_cast<int>(std::clamp(number(name).value_or(fallback), 0.0, 1e9));
    }

private:
    std::map<std::string, std::string_view> values_;
};

void interleave_bands(const std::string& order, int bands, RawLayout& layout) {
    const auto count = static_cast<std::size_t>(std::clamp(bands, 1, 65'535));
    if (order == "bip") layout.sample_stride = count;
    if (order == "bil") layout.row_stride = count;
}

/// `map info` is a projection's name, a sample counted from 1, its place, and the size of a sample.
void read_envi_map_info(std::string_view list, Georeference& reference) {
    const std::string info = lower_case(list);
    const auto items = split(info, ",");
    if (items.size() < 7) return;
    const auto number = [&](std::size_t i) { return parse_number(trimmed(items[i])).value_or(0); };
    const double degrees = HeaderFields(items.back(), "=").number("rotation").value_or(0);
    const double cosine = std::cos(degrees * radians_per_degree);
    const double sine = std::sin(degrees * radians_per_degree);
    GeoTransform grid{{number(3), number(4)},
                      {cosine * number(5), sine * number(6)},
                      {sine * number(5), -cosine * number(6)}};
    // GDAL writes a half turn for rows that run from the south.
    if (std::abs(degrees) == 180) grid = {grid.corner, {number(5), 0}, {0, number(6)}};
    grid.corner = grid.at(1 - number(1), 1 - number(2));
    reference.transform = grid;
    if (info.starts_with("geographic")) reference.crs.text = "EPSG:4326";
    if (info.starts_with("utm") && items.size() > 8)
        reference.crs.text = fmt::format("+proj=utm +zone={}{} +datum=WGS84 +type=crs", number(7),
                                         trimmed(items[8]) == "south" ? " +south" : "");
}

RawHeader parse_envi_header(const HeaderFields& fields) {
    using enum SampleType::Kind;
    static const std::map<int, SampleType> types{
        {1, {unsigned_integer, 8}},   {2, {signed_integer, 16}},  {3, {signed_integer, 32}},
        {4, {floating, 32}},          {5, {floating, 64}},        {12, {unsigned_integer, 16}},
        {13, {unsigned_integer, 32}}, {14, {signed_integer, 64}}, {15, {unsigned_integer, 64}}};
    const auto type = types.find(fields.count("data type", 1));
    RawLayout layout{{fields.count("samples"), fields.count("lines")},
                     type != types.end() ? type->second : SampleType{.bits = 0},
                     static_cast<std::uintmax_t>(fields.count("header offset"))};
    if (fields.count("byte order") == 1) layout.type.byte_order = std::endian::big;
    interleave_bands(fields.word("interleave"), fields.count("bands"), layout);

    Georeference reference{.scale = fields.number("data gain values").value_or(1),
                           .offset = fields.number("data offset values").value_or(0),
                           .no_data = parse_no_data(fields.text("data ignore value"))};
    read_envi_map_info(fields.text("map info"), reference);
    if (const auto wkt = fields.text("coordinate system string"); wkt.ends_with(']'))
        reference.crs.text = wkt;
    return {layout, reference};
}

std::optional<GeoTransform> esri_transform(const HeaderFields& fields, int rows) {
    const double width = fields.number("xdim").value_or(fields.number("cellsize").value_or(0));
    const double height = fields.number("ydim").value_or(width);
    if (width == 0) return std::nullopt;
    // The place of the first sample's middle, the last row's outer corner, or that corner's sample.
    const auto placed = [&](const char* x, const char* y, double column, double row) {
        GeoTransform grid{
            {fields.number(x).value_or(0), fields.number(y).value_or(0)}, {width, 0}, {0, -height}};
        grid.corner = grid.at(-column, -row);
        return grid;
    };
    if (fields.number("xllcorner")) return placed("xllcorner", "yllcorner", 0, rows);
    if (fields.number("xllcenter")) return placed("xllcenter", "yllcenter", 0.5, rows - 0.5);
    return placed("ulxmap", "ulymap", 0.5, 0.5);
}

RawHeader parse_esri_header(const HeaderFields& fields, const std::filesystem::path& file) {
    Georeference reference{.transform = esri_transform(fields, fields.count("nrows")),
                           .no_data = parse_no_data(fields.text("nodata"))};
    if (!reference.no_data) reference.no_data = parse_no_data(fields.text("nodata_value"));
    const std::string projection =
        read_sidecar_text(std::filesystem::path(file).replace_extension(".prj"));
    if (trimmed(projection).ends_with(']')) reference.crs.text = trimmed(projection);
    if (HeaderFields(projection, " \t").word("projection") == "geographic")
        reference.crs.text = "EPSG:4326";

    const std::string kind = fields.word("pixeltype");
    const bool is_flt = lower_case(display_name(file.extension())) == ".flt";
    SampleType type{.bits = fields.count("nbits", is_flt ? 32 : 8)};
    if (kind.starts_with('s') || (kind.empty() && reference.no_data.value_or(0) < 0))
        type.kind = SampleType::signed_integer;
    if (kind.starts_with('f') || (kind.empty() && is_flt)) type.kind = SampleType::floating;
    const std::string order = fields.word("byteorder");
    if (!order.starts_with('i') && !order.starts_with('l')) type.byte_order = std::endian::big;
    RawLayout layout{{fields.count("ncols"), fields.count("nrows")},
                     type,
                     static_cast<std::uintmax_t>(fields.count("skipbytes"))};
    const std::string interleave = fields.word("layout");
    interleave_bands(interleave.empty() ? "bil" : interleave, fields.count("nbands"), layout);
    return {layout, reference};
}

}  // namespace

Result<std::optional<RawHeader>> read_raw_header(const std::filesystem::path& file) {
    using Path = std::filesystem::path;
    for (const Path& name : {Path(file).replace_extension(".hdr"), Path(Path(file) += ".hdr"),
                             Path(file).replace_extension(".HDR")}) {
        const std::string text = read_sidecar_text(name);
        const bool is_envi = text.starts_with("ENVI");
        const HeaderFields fields(text, is_envi ? "=" : " \t");
        if (!is_envi && !fields.number("nrows")) continue;
        if (name == file)
            return fail("{} only describes a heightmap: name the file of samples beside it",
                        display_name(file));
        RawHeader header = is_envi ? parse_envi_header(fields) : parse_esri_header(fields, file);
        if (!header.layout.type.is_readable() || header.layout.type.bits % 8 != 0)
            return fail(ErrorCode::unsupported,
                        "{} names a type of sample that cannot be read: save it with integers of "
                        "8, 16 or 32 bits, or floats of 32 or 64",
                        display_name(name));
        read_gdal_sidecar(file, header.reference);
        return header;
    }
    return std::nullopt;
}

}  // namespace talus
