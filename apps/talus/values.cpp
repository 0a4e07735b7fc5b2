#include "values.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <optional>
#include <talus/camera.hpp>

namespace cli {
namespace {

tl::unexpected<talus::Error> is_not(std::string_view text, std::string_view wanted) {
    return tl::unexpected(talus::Error{fmt::format("'{}' is not {}", text, wanted)});
}

/// Exactly N numbers, with one of the separators between them and any blanks around them.
template <class T, std::size_t N>
std::optional<std::array<T, N>> numbers(std::string_view text, std::string_view separators = "") {
    const auto skip_blanks = [&] {
        text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    };
    std::array<T, N> values{};
    for (std::size_t i = 0; i < N; ++i) {
        if (i > 0) {
            if (text.find_first_of(separators) != 0) return std::nullopt;
            text.remove_prefix(1);
        }
        skip_blanks();
        if (text.starts_with('+')) text.remove_prefix(1);
        const auto [stop, error] =
            std::from_chars(text.data(), text.data() + text.size(), values[i]);
        if (error != std::errc{}) return std::nullopt;
        text.remove_prefix(static_cast<std::size_t>(stop - text.data()));
        skip_blanks();
    }
    return text.empty() ? std::optional(values) : std::nullopt;
}

std::string in_lower_case(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

template <class T>
Parser<T> within(T low, T high, const char* kind) {
    return [=](const std::string& text) -> talus::Result<T> {
        const auto value = numbers<T, 1>(text);
        if (value && (*value)[0] >= low && (*value)[0] <= high) return (*value)[0];
        return is_not(text, fmt::format("{} from {} to {}", kind, low, high));
    };
}

}  // namespace

talus::Result<std::filesystem::path> parse_path(const std::string& text) {
    if (text.empty()) return is_not(text, "a file name");
    return std::u8string(text.begin(), text.end());
}

talus::Result<std::string> parse_preset(const std::string& text) {
    std::string name = in_lower_case(text);
    for (const char* known : {"wilds", "frontier", "hills", "flat", "void"}) {
        if (name == known) return name;
    }
    return is_not(text, "one of wilds, frontier, hills, flat, void");
}

talus::Result<std::uint64_t> parse_seed(const std::string& text) {
    if (const auto seed = numbers<std::uint64_t, 1>(text)) return (*seed)[0];
    if (const auto seed = numbers<std::int64_t, 1>(text))
        return static_cast<std::uint64_t>((*seed)[0]);
    return is_not(text, "a whole number that fits in 64 bits");
}

talus::Result<talus::Vec3d> parse_point(const std::string& text) {
    const auto values = numbers<double, 3>(text, ",");
    if (!values) return is_not(text, "three numbers with commas between them, such as -5,80,-5");
    const talus::Vec3d point{(*values)[0], (*values)[1], (*values)[2]};
    return talus::Camera{.position = point}.check().map([&] { return point; });
}

talus::Result<talus::Size> parse_size(const std::string& text) {
    constexpr int max_side = 16'384;
    const auto sides = numbers<int, 2>(text, "xX");
    if (!sides || std::ranges::min(*sides) < 1 || std::ranges::max(*sides) > max_side) {
        return is_not(
            text, fmt::format("WIDTHxHEIGHT with sides from 1 to {}, such as 1280x720", max_side));
    }
    return talus::Size{(*sides)[0], (*sides)[1]};
}

talus::Result<talus::BlockPos> parse_block(const std::string& text) {
    const auto values = numbers<int, 3>(text, ",");
    if (!values)
        return is_not(text, "three whole numbers with commas between them, such as -5,80,-5");
    return talus::BlockPos{(*values)[0], (*values)[1], (*values)[2]};
}

talus::Result<talus::Box> parse_box(const std::string& text) {
    const auto values = numbers<int, 6>(text, ",");
    if (!values)
        return is_not(text, "six whole numbers with commas between them, such as -8,0,-8,7,40,7");
    const auto [x0, y0, z0, x1, y1, z1] = *values;
    return talus::Box::spanning({x0, y0, z0}, {x1, y1, z1});
}

talus::Result<talus::HeightEncoding> parse_encoding(const std::string& text) {
    const std::string name = in_lower_case(text);
    if (name == "terrarium") return talus::HeightEncoding::terrarium;
    if (name == "terrain-rgb") return talus::HeightEncoding::terrain_rgb;
    return is_not(text, "terrarium or terrain-rgb");
}

talus::Result<talus::RawType> parse_raw_type(const std::string& text) {
    using enum talus::RawType;
    for (const auto& [name, type] : {std::pair{"uint8", uint8},
                                     {"int16", int16},
                                     {"uint16", uint16},
                                     {"int32", int32},
                                     {"float32", float32},
                                     {"float64", float64}}) {
        if (in_lower_case(text) == name) return type;
    }
    return is_not(text, "one of uint8, int16, uint16, int32, float32, float64");
}

talus::Result<std::endian> parse_byte_order(const std::string& text) {
    const std::string name = in_lower_case(text);
    if (name == "little") return std::endian::little;
    if (name == "big") return std::endian::big;
    return is_not(text, "little or big");
}

talus::Result<std::filesystem::path> parse_output_model(const std::string& text) {
    const std::string name = in_lower_case(text);
    if (name.ends_with(".schem") || name.ends_with(".vox") || name.ends_with(".glb"))
        return parse_path(text);
    return is_not(text, "a file name that ends in .schem, .vox or .glb");
}

talus::Result<std::filesystem::path> parse_output_picture(const std::string& text) {
    const std::filesystem::path ending = parse_path(in_lower_case(text)).value_or("").extension();
    return ending.empty() || ending == ".png" ? parse_path(text)
                                              : is_not(text, "a file name that ends in .png");
}

Parser<double> number_from(double low, double high) {
    return within(low, high, "a number");
}

Parser<int> integer_from(int low, int high) {
    return within(low, high, "a whole number");
}

}  // namespace cli
