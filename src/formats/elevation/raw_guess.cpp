// Land is smooth, and the wrong reading of its bytes is not. The usual reading stands unless
// another is far smoother.
#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/elevation/raw_layout.hpp"

namespace talus {
namespace {

using enum SampleType::Kind;

/// Statistics of one reading, over pairs of rows spread through the file.
struct Roughness {
    double mean_step = 0;
    /// Geary's C: near 0 for land and near 1 for noise, whatever the scale.
    double contiguity = 1;
    double absurd_share = 0;  ///< Of floats that no survey would hold.
    bool has_depths = false;  ///< Several values are under 0, or one is a mark for voids.

    [[nodiscard]] bool looks_like_land() const { return contiguity < 0.2 && absurd_share < 0.01; }
    [[nodiscard]] bool is_far_smoother_than(const Roughness& other) const {
        return 2 * contiguity < other.contiguity && 4 * mean_step < other.mean_step;
    }
};

std::vector<double> sampled_row_pairs(const std::filesystem::path& file, const RawLayout& layout) {
    const int pairs = std::min(layout.size.height - 1, 48);
    const auto pair_samples = std::size_t{2} * layout.size.width;
    std::vector<double> samples(pair_samples * pairs);
    std::ifstream stream(file, std::ios::binary);
    Bytes rows(2 * layout.row_bytes());
    for (int pair = 0; pair < pairs; ++pair) {
        const int row = pair * (layout.size.height - 1) / pairs;
        stream.seekg(static_cast<std::streamoff>(layout.row_bytes() * row));
        stream.read(reinterpret_cast<char*>(rows.data()), std::ssize(rows));
        layout.type.decode(rows.data(), 0, 1,
                           std::span(samples).subspan(pair_samples * pair, pair_samples));
    }
    return samples;
}

Roughness roughness_of(const std::filesystem::path& file, const RawLayout& layout) {
    const std::vector<double> samples = sampled_row_pairs(file, layout);
    const auto is_mark = [](double value) {
        return value == -9999 || value == -32'767 || value == -32'768;
    };
    const auto counts = [&](double value) { return std::abs(value) < 1e30 && !is_mark(value); };
    const auto width = static_cast<std::size_t>(layout.size.width);
    double known = 0, sum = 0, squares = 0, pairs = 0, steps = 0, squared_steps = 0, absurd = 0;
    const auto compare = [&](double value, double neighbour) {
        if (!counts(neighbour)) return;
        ++pairs;
        steps += std::abs(value - neighbour);
        squared_steps += (value - neighbour) * (value - neighbour);
    };
    std::set<double> depths;
    constexpr std::size_t several = 4;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double value = samples[i];
        if (value < 0 && depths.size() < several) depths.insert(value);
        if (!counts(value)) continue;
        ++known;
        sum += value;
        squares += value * value;
        absurd += value != 0 && !is_between(std::abs(value), 1e-20, 1e10) ? 1 : 0;
        if (i % width > 0) compare(value, samples[i - 1]);
        if (i / width % 2 == 1) compare(value, samples[i - width]);
    }
    Roughness found{.absurd_share = absurd / std::max(known, 1.0),
                    .has_depths = depths.size() == several || std::ranges::any_of(depths, is_mark)};
    constexpr double fewest_to_judge = 256;
    if (pairs < fewest_to_judge) return found;
    const double variance = squares / known - (sum / known) * (sum / known);
    found.mean_step = steps / pairs;
    if (variance > 0) found.contiguity = squared_steps / pairs / (2 * variance);
    return found;
}

std::vector<std::endian> byte_orders(const HeightmapFormat& format) {
    if (format.byte_order) return {*format.byte_order};
    return {std::endian::little, std::endian::big};
}

struct JudgedLayout {
    RawLayout layout;
    Roughness roughness;
};

/// Signed samples that are read as unsigned leap by their whole range at every shore.
JudgedLayout with_smoother_sign(const std::filesystem::path& file, RawLayout layout,
                                const HeightmapFormat& format) {
    const JudgedLayout usual{layout, roughness_of(file, layout)};
    if (format.raw_type) return usual;
    layout.type.kind = signed_integer;
    const Roughness as_signed = roughness_of(file, layout);
    if (as_signed.has_depths && 2 * as_signed.contiguity < usual.roughness.contiguity)
        return {layout, as_signed};
    return usual;
}

RawLayout smoothest_integers(const std::filesystem::path& file, RawLayout layout,
                             const HeightmapFormat& format) {
    const JudgedLayout usual = with_smoother_sign(file, layout, format);
    if (format.byte_order) return usual.layout;
    layout.type.byte_order = std::endian::big;
    const JudgedLayout swapped = with_smoother_sign(file, layout, format);
    return swapped.roughness.is_far_smoother_than(usual.roughness) ? swapped.layout : usual.layout;
}

/// Nothing if the bytes are not floats in either order.
std::optional<RawLayout> sound_floats(const std::filesystem::path& file, RawLayout layout,
                                      const HeightmapFormat& format) {
    for (const std::endian order : byte_orders(format)) {
        layout.type.byte_order = order;
        if (roughness_of(file, layout).absurd_share < 0.01) return layout;
    }
    return std::nullopt;
}

/// By the option, or else by the file's name.
std::optional<SampleType> stated_raw_type(const std::filesystem::path& file,
                                          const HeightmapFormat& format) {
    // In the order of RawType.
    constexpr auto types = std::to_array<SampleType>({{unsigned_integer, 8},
                                                      {signed_integer, 16},
                                                      {unsigned_integer, 16},
                                                      {signed_integer, 32},
                                                      {floating, 32},
                                                      {floating, 64}});
    if (format.raw_type) return types.at(static_cast<std::size_t>(*format.raw_type));
    const std::string ending = lower_case(display_name(file.extension()));
    if (format.raw_size || ending == ".raw") return std::nullopt;
    if (ending == ".r32") return SampleType{floating, 32};
    return SampleType{unsigned_integer, ending == ".r8" ? 8 : 16};
}

/// Nothing unless the file is exactly that many samples, or a square of them.
std::optional<RawLayout> fitted_raw_layout(std::uintmax_t bytes, SampleType type,
                                           const HeightmapFormat& format) {
    const auto sample_bytes = static_cast<std::uintmax_t>(type.bits / 8);
    const auto side = static_cast<int>(
        std::lround(std::sqrt(static_cast<double>(bytes) / static_cast<double>(sample_bytes))));
    const Size size = format.raw_size.value_or(Size{side, side});
    if (sample_bytes * size.width * size.height != bytes) return std::nullopt;
    type.byte_order = byte_orders(format)[0];
    return RawLayout{size, type};
}

tl::unexpected<Error> no_raw_layout_fits(std::uintmax_t bytes, std::optional<SampleType> type,
                                         std::optional<Size> size) {
    if (size) {
        return fail("{} bytes are not {}x{} samples of {}; check --raw-size and --raw-type", bytes,
                    size->width, size->height,
                    type ? fmt::format("{} bits", type->bits) : "8- or 16-bit integers, or floats");
    }
    return fail(
        "{} bytes are not a square of {}-bit samples. Unless it is cut short, give its size with "
        "--raw-size WxH, or its kind of sample with --raw-type",
        bytes, type.value_or(SampleType()).bits);
}

}  // namespace

Result<RawLayout> guess_raw_layout(const std::filesystem::path& file, std::uintmax_t bytes,
                                   const HeightmapFormat& format,
                                   std::vector<std::string>& notices) {
    const auto stated = stated_raw_type(file, format);
    std::vector<SampleType> types{
        {unsigned_integer, 16}, {floating, 32}, {unsigned_integer, 8}, {floating, 64}};
    if (stated) types = {*stated};
    for (const SampleType type : types) {
        auto layout = fitted_raw_layout(bytes, type, format);
        if (!layout) continue;
        // The caller refuses a size that is out of range, unread.
        if (std::min(layout->size.width, layout->size.height) < 1 ||
            std::max(layout->size.width, layout->size.height) > max_heightmap_side)
            return *layout;
        if (type.kind == floating) {
            layout = sound_floats(file, *layout, format);
        } else if (type.bits > 8) {
            layout = smoothest_integers(file, *layout, format);
        }
        if (!layout) continue;
        const bool is_unusual = !stated && !format.raw_size && type.bits != 16;
        if (is_unusual && !roughness_of(file, *layout).looks_like_land()) continue;
        const SampleType taken = layout->type;
        if (is_unusual || taken.kind != type.kind || taken.byte_order != byte_orders(format)[0]) {
            notices.push_back(fmt::format(
                "its samples are assumed to be {}-bit {}-endian {}, which look most like land; "
                "--raw-type and --byte-order overrule that",
                taken.bits, taken.byte_order == std::endian::big ? "big" : "little",
                std::array{"integers", "signed integers", "floats"}[taken.kind]));
        }
        return *layout;
    }
    if (stated && fitted_raw_layout(bytes, *stated, format))
        return fail("its samples make no sense as floats; check --raw-type and --byte-order");
    return no_raw_layout_fits(bytes, stated, format.raw_size);
}

}  // namespace talus
