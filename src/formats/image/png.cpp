#include "formats/image/png.hpp"

#include <spng.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "core/error.hpp"

namespace talus {
namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

struct Decoder {
    Context context;
    spng_ihdr header;
};

tl::unexpected<Error> damaged(int code) {
    return fail("the PNG is damaged or cut short ({})", spng_strerror(code));
}

Result<Decoder> start_decoding(ByteSpan file) {
    if (!is_png(file)) return fail("not a PNG file");
    Decoder decoder{Context(spng_ctx_new(0), spng_ctx_free), {}};
    constexpr std::size_t max_metadata_bytes = 16 << 20;
    spng_set_chunk_limits(decoder.context.get(), max_metadata_bytes, max_metadata_bytes);
    spng_set_png_buffer(decoder.context.get(), file.data(), file.size());
    if (const int code = spng_get_ihdr(decoder.context.get(), &decoder.header))
        return damaged(code);
    const spng_ihdr& header = decoder.header;
    if (std::max(header.width, header.height) > max_png_side) {
        return fail(ErrorCode::too_large, "the PNG is {}x{}, and the limit is {} pixels a side",
                    header.width, header.height, max_png_side);
    }
    // Checked before any memory is taken for the pixels.
    constexpr std::uint64_t best_deflate_ratio = 1032;
    if (std::uint64_t{header.width} * header.height * header.bit_depth / 8 >
        file.size() * best_deflate_ratio) {
        return fail("the PNG is cut short: {} bytes cannot hold {}x{} pixels", file.size(),
                    header.width, header.height);
    }
    return decoder;
}

Size size_of(const spng_ihdr& header) {
    return {static_cast<int>(header.width), static_cast<int>(header.height)};
}

}  // namespace

bool is_png(ByteSpan start) {
    constexpr std::array<std::uint8_t, 8> signature{0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    return start.size() >= signature.size() &&
           std::equal(signature.begin(), signature.end(), start.begin());
}

Result<Size> png_size(ByteSpan file) {
    return start_decoding(file).map([](const Decoder& decoder) { return size_of(decoder.header); });
}

Result<Image> decode_png(ByteSpan file) {
    const auto decoder = start_decoding(file);
    if (!decoder) return fail(decoder.error());
    Image image{size_of(decoder->header), {}};
    image.pixels.resize(std::size_t{decoder->header.width} * decoder->header.height);
    if (const int code = spng_decode_image(decoder->context.get(), image.pixels.data(),
                                           image.pixels.size() * sizeof(Colour), SPNG_FMT_RGBA8,
                                           SPNG_DECODE_TRNS)) {
        return damaged(code);
    }
    return image;
}

Result<GreyImage> decode_grey_png(ByteSpan file) {
    const auto decoder = start_decoding(file);
    if (!decoder) return fail(decoder.error());
    spng_ctx* context = decoder->context.get();
    const spng_ihdr& header = decoder->header;
    if (const int code = spng_decode_image(context, nullptr, 0, SPNG_FMT_RGBA16,
                                           SPNG_DECODE_PROGRESSIVE | SPNG_DECODE_TRNS)) {
        return damaged(code);
    }
    // A row at a time, so that only the grey is ever held. The decoder widens samples to 16 bits.
    const int unused_bits =
        16 - (header.color_type == SPNG_COLOR_TYPE_INDEXED ? 8 : header.bit_depth);
    GreyImage image{size_of(header),
                    std::vector<std::uint16_t>(std::size_t{header.width} * header.height)};
    image.clear.resize(image.values.size());
    std::vector<std::array<std::uint16_t, 4>> row(header.width);
    std::size_t coloured = 0;
    for (int code = 0; code == 0;) {
        spng_row_info place{};
        code = spng_get_row_info(context, &place);
        if (code != 0) return damaged(code);
        const std::size_t first = std::size_t{place.row_num} * header.width;
        std::uint16_t* values = &image.values[first];
        // A pass of an interlaced file fills in only some pixels, and leaves the rest as they are.
        for (std::size_t x = 0; x < row.size(); ++x) {
            row[x].fill(static_cast<std::uint16_t>(values[x] << unused_bits));
            row[x][3] = image.clear[first + x] ? 0 : 1;
        }
        code = spng_decode_row(context, row.data(), row.size() * sizeof(row[0]));
        if (code != 0 && code != SPNG_EOI) return damaged(code);
        for (std::size_t x = 0; x < row.size(); ++x) {
            const auto [low, high] = std::minmax({row[x][0], row[x][1], row[x][2]});
            image.clear[first + x] = row[x][3] == 0;
            coloured += high - low > 0x800 && row[x][3] != 0 ? 1 : 0;
            values[x] = static_cast<std::uint16_t>(row[x][1] >> unused_bits);
        }
    }
    if (coloured > image.values.size() / 100) {
        return fail(
            "this is a colour picture, and not a grey heightmap. If it packs heights into colour, "
            "add --encoding terrarium or --encoding terrain-rgb");
    }
    return image;
}

Result<Bytes> encode_png(const Image& image) {
    const auto [width, height] = image.size;
    if (width <= 0 || height <= 0 ||
        image.pixels.size() != static_cast<std::size_t>(width) * static_cast<std::size_t>(height)) {
        return fail("an image of {}x{} with {} pixels cannot be saved", width, height,
                    image.pixels.size());
    }
    const bool opaque = std::ranges::all_of(image.pixels, [](Colour c) { return c.a == 255; });
    Bytes samples;
    samples.reserve(image.pixels.size() * 4);
    for (const Colour pixel : image.pixels) {
        samples.insert(samples.end(), {pixel.r, pixel.g, pixel.b});
        if (!opaque) samples.push_back(pixel.a);
    }

    const Context context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{};
    header.width = static_cast<std::uint32_t>(width);
    header.height = static_cast<std::uint32_t>(height);
    header.bit_depth = 8;
    header.color_type = opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 3);
    spng_set_ihdr(context.get(), &header);
    int code = spng_encode_image(context.get(), samples.data(), samples.size(), SPNG_FMT_PNG,
                                 SPNG_ENCODE_FINALIZE);
    if (code == 0) {
        std::size_t size = 0;
        const std::unique_ptr<std::uint8_t, decltype(&std::free)> buffer(
            static_cast<std::uint8_t*>(spng_get_png_buffer(context.get(), &size, &code)),
            std::free);
        if (buffer) return Bytes(buffer.get(), buffer.get() + size);
    }
    return fail("cannot encode a PNG: {}", spng_strerror(code));
}

Result<Image> read_png(const std::filesystem::path& file) {
    const auto bytes = read_file(file, max_png_file_bytes);
    if (!bytes) return fail(bytes.error());
    return decode_png(*bytes).map_error(
        [&](const Error& error) { return about_file(file, error); });
}

Status write_png(const std::filesystem::path& file, const Image& image) {
    const auto bytes = encode_png(image);
    if (!bytes) return fail(about_file(file, bytes.error()));
    return write_file(file, *bytes);
}

}  // namespace talus
