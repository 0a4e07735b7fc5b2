#include <spng.h>

#include "formats/elevation/heightmap.hpp"
#include "formats/image/png.hpp"
#include "support/samples.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

Bytes png_of(Size size, int depth, int colour_type, bool interlaced, const void* samples,
             std::size_t bytes, std::optional<std::uint16_t> clear_grey = {}) {
    spng_ctx* context = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_ihdr header{static_cast<std::uint32_t>(size.width),
                     static_cast<std::uint32_t>(size.height),
                     static_cast<std::uint8_t>(depth),
                     static_cast<std::uint8_t>(colour_type),
                     0,
                     0,
                     static_cast<std::uint8_t>(interlaced)};
    spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(context, &header);
    spng_trns clear{};
    clear.gray = clear_grey.value_or(0);
    if (clear_grey) spng_set_trns(context, &clear);
    int error = spng_encode_image(context, samples, bytes, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    auto* file = static_cast<std::uint8_t*>(spng_get_png_buffer(context, &bytes, &error));
    Bytes copy(file, file + bytes);
    std::free(file);
    spng_ctx_free(context);
    return copy;
}

TEST(Png, WhatIsWrittenReadsBackAndOpaqueImagesAreRgb) {
    const TempFolder folder;
    Image image{{3, 2},
                {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}, {13, 14, 15}, {16, 17, 18}}};
    must(write_png(folder / "a.png", image));
    EXPECT_EQ(must(read_png(folder / "a.png")).pixels, image.pixels);
    constexpr std::size_t colour_type_byte = 25;
    EXPECT_EQ(must(encode_png(image))[colour_type_byte], SPNG_COLOR_TYPE_TRUECOLOR);
    image.at(1, 1).a = 9;
    EXPECT_EQ(must(decode_png(must(encode_png(image)))).pixels, image.pixels);
}

TEST(Png, AFailedWriteLeavesNothingBehind) {
    const TempFolder folder;
    const Image dot{{1, 1}, {{}}};
    EXPECT_TRUE(fails_with(write_png(folder / "no/such.png", dot), "such.png: No such file"));
    EXPECT_TRUE(fails_with(write_png(folder.path(), dot), "directory"));
    EXPECT_TRUE(fails_with(write_png(folder / "bad.png", {{2, 2}, {}}), "0 pixels"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Png, SamplesDecodeToTheirHashes) {
    const auto samples = samples_of_kind("png");
    if (samples.empty()) GTEST_SKIP() << "no samples folder";
    for (const Sample& sample : samples) {
        const Image image = must(read_png(sample.file));
        EXPECT_EQ(sha256({reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                          image.pixels.size() * 4}),
                  sample.texts.at("/rgba8_sha256"))
            << sample.file;
    }
}

TEST(Heights, KeepEveryBitOfEveryKindOfGreyPng) {
    const TempFolder folder;
    constexpr Size size{37, 21};
    Random random(1);
    std::vector<std::uint16_t> wide(std::size_t{size.width} * size.height);
    for (auto& value : wide) value = static_cast<std::uint16_t>(random.between(0, 65'535));
    Bytes narrow, as_colour;
    for (const std::uint16_t value : wide) {
        narrow.push_back(static_cast<std::uint8_t>(value));
        as_colour.insert(as_colour.end(), 3, narrow.back());
    }
    const std::vector<std::uint16_t> narrow_values(narrow.begin(), narrow.end());
    for (const bool interlaced : {false, true}) {
        const auto values = [&](int depth, int type, const auto& samples) {
            const Bytes file = png_of(size, depth, type, interlaced, samples.data(),
                                      samples.size() * sizeof(samples[0]));
            return std::get<0>(must(read_heights(folder.write("misnamed.dat", file))).values);
        };
        EXPECT_EQ(values(16, SPNG_COLOR_TYPE_GRAYSCALE, wide), wide);
        EXPECT_EQ(values(8, SPNG_COLOR_TYPE_GRAYSCALE, narrow), narrow_values);
        EXPECT_EQ(values(8, SPNG_COLOR_TYPE_TRUECOLOR, as_colour), narrow_values);
    }
}

TEST(Heights, TransparentPixelsOfAPngAreVoids) {
    const TempFolder folder;
    constexpr Size size{19, 11};
    std::vector<std::uint16_t> wide;
    Bytes narrow, with_alpha;
    for (int i = 0; i < size.width * size.height; ++i) {
        const bool is_void = i % 11 == 3;
        narrow.push_back(static_cast<std::uint8_t>(is_void ? 7 : 40 + i % 50));
        wide.push_back(narrow.back());
        with_alpha.insert(with_alpha.end(),
                          {narrow.back(), static_cast<std::uint8_t>(is_void ? 0 : 9)});
    }
    for (const bool interlaced : {false, true}) {
        for (const Bytes& file : {png_of(size, 16, SPNG_COLOR_TYPE_GRAYSCALE, interlaced,
                                         wide.data(), 2 * wide.size(), 7),
                                  png_of(size, 8, SPNG_COLOR_TYPE_GRAYSCALE, interlaced,
                                         narrow.data(), narrow.size(), 7),
                                  png_of(size, 8, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, interlaced,
                                         with_alpha.data(), with_alpha.size())}) {
            const HeightSamples map = must(read_heights(folder.write("a.png", file)));
            EXPECT_EQ(map.voids, 19);
            EXPECT_EQ(map.min, 40);
        }
    }
}

TEST(Heights, ASidecarGeoreferencesAPngUnlessItIsStretched) {
    const TempFolder folder;
    const std::string sidecar =
        R"(<PAMDataset><SRS dataAxisToSRSAxisMapping="2,1">GEOGCS["WGS 84",DATUM["WGS_1984",)"
        R"(SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],)"
        R"(UNIT["degree",0.0174532925199433]]</SRS>)"
        "<GeoTransform> 7, 1e-01, 0, 46.1, 0, -1e-01</GeoTransform></PAMDataset>";
    must(write_file(folder / "a.png.aux.xml", Bytes(sidecar.begin(), sidecar.end())));
    const auto latitude_with_peak = [&](std::uint16_t peak) {
        const std::array<std::uint16_t, 4> values{10, 20, 30, peak};
        const Bytes file = png_of({2, 2}, 16, SPNG_COLOR_TYPE_GRAYSCALE, false, values.data(), 8);
        return must(Heightmap::read(folder.write("a.png", file))).latitude();
    };
    EXPECT_NEAR(latitude_with_peak(4000).value(), 46, 1e-9);
    EXPECT_FALSE(latitude_with_peak(65'535));
}

TEST(Heights, BadFilesAreRefusedWithTheCause) {
    const TempFolder folder;
    EXPECT_EQ(must(read_heights(folder.write("MAP.R16", Bytes{1, 0, 2, 0, 3, 0, 0, 1}))).max, 256);
    EXPECT_TRUE(fails_with(read_heights(folder.write("odd.r16", Bytes(12))), "not a square"));
    EXPECT_TRUE(fails_with(read_heights(folder.write("none.png", {})), "empty"));
    EXPECT_TRUE(
        fails_with(read_heights(folder.write("notes.txt", Bytes(50, 'a'))), "not a heightmap"));
    Bytes photo = must(encode_png({{4, 4}, std::vector<Colour>(16, {200, 30, 30})}));
    EXPECT_TRUE(fails_with(read_heights(folder.write("photo.png", photo)), "--encoding terrarium"));
    photo.resize(photo.size() - 24);
    EXPECT_TRUE(fails_with(read_heights(folder.write("cut.png", photo)), "cut short"));
    const Bytes row(20'000);
    EXPECT_TRUE(fails_with(read_heights(folder.write("wide.png", png_of({20'000, 1}, 8, 0, false,
                                                                        row.data(), row.size()))),
                           "16384"));
}

}  // namespace
}  // namespace talus
