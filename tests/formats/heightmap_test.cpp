#include "formats/elevation/heightmap.hpp"

#include "formats/image/png.hpp"
#include "support/maps.hpp"
#include "support/samples.hpp"
#include "support/tiff_writer.hpp"

namespace talus {
namespace {

double sample_at(const HeightSamples& map, int x, int y) {
    return map.at(static_cast<std::size_t>(y) * map.size.width + x);
}

TEST(Heights, SamplesGiveTheirExpectedValues) {
    const auto samples = samples_of_kind("heightmap");
    if (samples.empty()) GTEST_SKIP() << "no samples folder";
    for (const Sample& sample : samples) {
        SCOPED_TRACE(sample.file);
        const auto whole = [&](const std::string& key) {
            return static_cast<int>(sample.numbers.at(key));
        };
        const bool is_packed = sample.texts.at("/encoding") == "terrarium";
        const HeightSamples map = must(read_heights(
            sample.file, {is_packed ? HeightEncoding::terrarium : HeightEncoding::grey}));
        EXPECT_EQ(map.size, (Size{whole("/width"), whole("/height")}));
        EXPECT_EQ(map.min, sample.numbers.at("/min"));
        EXPECT_EQ(map.max, sample.numbers.at("/max"));
        EXPECT_EQ(map.voids, whole("/nodata_count"));
        EXPECT_EQ(map.geography.metres_per_unit > 0, sample.texts.at("/unit") == "metre");
        for (const std::string point :
             {"/samples/0/", "/samples/1/", "/samples/2/", "/samples/3/", "/samples/4/"}) {
            const auto value = sample.numbers.find(point + "value");
            EXPECT_TRUE(value == sample.numbers.end() ||
                        value->second == sample_at(map, whole(point + "x"), whole(point + "y")));
        }
        double sum = 0;
        for (std::size_t i = 0; i < map.count(); ++i) sum += map.at(i);
        const double void_share = static_cast<double>(map.voids) / static_cast<double>(map.count());
        EXPECT_NEAR(sum / static_cast<double>(map.count()), sample.numbers.at("/mean"),
                    1e-4 + void_share * (map.max - map.min));
    }
}

template <class T>
void check_tiff_variants() {
    const TempFolder folder;
    const auto value = [](int x, int y) {
        return static_cast<T>((x * 7 + y * 13) % 120 + (std::is_signed_v<T> ? -59.75 : 0));
    };
    const int own_predictor =
        std::is_integral_v<T> ? PREDICTOR_HORIZONTAL : PREDICTOR_FLOATINGPOINT;
    for (const bool tiled : {false, true}) {
        for (const TiffVariant& variant : {TiffVariant{.tiled = tiled, .mode = "wb"},
                                           {COMPRESSION_LZW, PREDICTOR_NONE, tiled, "w8"},
                                           {COMPRESSION_LZW, own_predictor, tiled},
                                           {COMPRESSION_ADOBE_DEFLATE, own_predictor, tiled}}) {
            const HeightSamples map = must(
                read_heights(write_tiff<T>(folder / "misnamed.dat", {37, 21}, value, variant)));
            ASSERT_EQ(map.size, (Size{37, 21}));
            for (int i = 0; i < 37 * 21; ++i)
                ASSERT_EQ(map.at(i), value(i % 37, i / 37))
                    << sizeof(T) << " bytes, " << variant.compression;
        }
    }
}

TEST(GeoTiff, EveryTypeLayoutAndCompressionReadsExactly) {
    std::apply([](auto... types) { (check_tiff_variants<decltype(types)>(), ...); },
               std::tuple<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                          std::int32_t, std::int64_t, float, double>());
}

TEST(GeoTiff, VoidsAreCountedAndFilledFromTheirSurroundings) {
    const TempFolder folder;
    const auto slope = [](int x, int y) { return 3.0 * x - 2 * y; };
    for (const auto& [text, mark] : {std::pair{"-9999", -9999.0},
                                     {"nan", std::nan("")},
                                     {"-3.40282e+38", -3.40282e38},
                                     {"-999.9", -999.9}}) {
        const auto value = [&, hole = mark](int x, int y) {
            return x >= 20 && x < 50 && y >= 9 && y < 39 ? hole : slope(x, y);
        };
        const HeightSamples map = must(
            read_heights(write_tiff<float>(folder / "a.tif", {64, 50}, value, {.no_data = text})));
        EXPECT_EQ(map.voids, 900) << text;
        for (int i = 0; i < 64 * 50; ++i) ASSERT_NEAR(map.at(i), slope(i % 64, i / 64), 3);
    }
    EXPECT_TRUE(
        fails_with(read_heights(write_tiff<std::int16_t>(
                       folder / "a.tif", {4, 4}, [](int, int) { return 7; }, {.no_data = "7"})),
                   "every sample is a void"));
}

TEST(GeoTiff, DegreesFeetAndMercatorBecomeMetres) {
    const TempFolder folder;
    const auto geography = [&](double scale, double northing, std::vector<std::uint16_t> keys) {
        keys.insert(keys.begin(), {1, 1, 0, static_cast<std::uint16_t>(keys.size() / 4)});
        return must(read_heights(write_tiff<float>(folder / "a.tif", {2, 2},
                                                   [](int, int) { return 1; },
                                                   {.pixel_scale = {scale, scale, 0},
                                                    .tie_point = {0, 0, 0, 0, northing, 0},
                                                    .geo_keys = keys})))
            .geography;
    };
    const Geography degrees = geography(0.001, -60, {1024, 0, 1, 2});
    EXPECT_NEAR(degrees.metres_per_column, 55.80, 0.01);
    EXPECT_NEAR(degrees.metres_per_row, 111.41, 0.01);
    const Geography feet = geography(10, 0, {1024, 0, 1, 1, 3076, 0, 1, 9002, 4099, 0, 1, 9002});
    EXPECT_DOUBLE_EQ(feet.metres_per_row, 3.048);
    EXPECT_DOUBLE_EQ(feet.metres_per_unit, 0.3048);
    // Web Mercator draws a degree of longitude 111,319 m wide, and at 60° it is 55,800 m.
    EXPECT_NEAR(geography(10, 8'399'738, {1024, 0, 1, 1, 3072, 0, 1, 3857}).metres_per_column,
                10 * 55'800.0 / 111'319, 0.001);
    EXPECT_EQ(geography(0, 0, {}).metres_per_unit, 0);
}

TEST(GeoTiff, DamagedAndOversizedFilesAreRefusedQuietly) {
    const TempFolder folder;
    const auto ramp = [](int x, int y) { return x * y; };
    testing::internal::CaptureStderr();
    for (const bool tiled : {false, true}) {
        const Bytes whole =
            must(read_file(write_tiff<std::int16_t>(folder / "a.tif", {9, 7}, ramp,
                                                    {COMPRESSION_LZW, PREDICTOR_HORIZONTAL, tiled}),
                           9999));
        constexpr std::size_t link_to_next_image = 4;
        for (std::size_t size = 0; size + link_to_next_image < whole.size(); ++size) {
            EXPECT_TRUE(fails_with(
                read_heights(folder.write("cut.tif", ByteSpan(whole).first(size))), "cut.tif"))
                << size;
            Bytes damaged = whole;
            damaged[size] ^= 0xff;
            const auto map = read_heights(folder.write("bad.tif", damaged));
            EXPECT_TRUE(map ? map->min <= map->max : !map.error().message.empty());
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_TRUE(fails_with(
        read_heights(write_tiff<std::uint8_t>(folder / "wide.tif", {20'000, 1}, ramp)), "16384"));
}

TEST(Heights, PackedColoursAreMetres) {
    const TempFolder folder;
    const auto file = folder.write(
        "tile.png", must(encode_png({{3, 1}, {{127, 255, 64}, {1, 139, 114}, {9, 9, 9, 0}}})));
    const HeightSamples terrarium = must(read_heights(file, {HeightEncoding::terrarium}));
    EXPECT_EQ(terrarium.at(0), -0.75);
    EXPECT_EQ(terrarium.voids, 1);
    EXPECT_EQ(must(read_heights(file, {HeightEncoding::terrain_rgb})).at(1), 123.4);
    EXPECT_TRUE(fails_with(
        read_heights(folder.write("a.r16", Bytes(8)), {HeightEncoding::terrarium}), "not a PNG"));
}

TEST(Heights, ARawSizeSettlesShapeAndDepth) {
    const TempFolder folder;
    const auto file = folder.write("a.RAW", Bytes{0, 0, 0xc0, 0xbf, 0, 0, 0, 0, 0, 0, 0, 0});
    EXPECT_TRUE(fails_with(read_heights(file), "--raw-size"));
    EXPECT_EQ(must(read_heights(file, {.raw_size = Size{4, 3}})).max, 0xc0);
    EXPECT_EQ(must(read_heights(file, {.raw_size = Size{3, 2}})).max, 0xbfc0);
    EXPECT_EQ(must(read_heights(file, {.raw_size = Size{3, 1}})).min, -1.5);
    EXPECT_TRUE(fails_with(read_heights(file, {.raw_size = Size{5, 1}}), "check --raw-size"));
    std::filesystem::resize_file(file, std::uintmax_t{2} * 20'000 * 20'000);
    EXPECT_TRUE(fails_with(read_heights(file), "16384"));
}

int ground_at(const World& world, int x, int z) {
    return must(world.height(x, z)).value();
}

TEST(RealLand, AnSrtmTileHasTrueProportionsAndItsSeaAtZero) {
    constexpr int side = 121;
    Bytes tile;
    for (int i = 0; i < side * side; ++i) {
        const int metres = i == 40 * side + 80 ? 900 : (i % side < 30 ? 0 : 100);
        tile.insert(tile.end(),
                    {static_cast<std::uint8_t>(metres >> 8), static_cast<std::uint8_t>(metres)});
    }
    const TempFolder folder;
    WorldDesc desc{
        .file = folder / "tile.talus",
        .heightmap = HeightmapDesc{must(Heightmap::read(folder.write("S61W010.HGT", tile)))}};
    World world = must(World::open(desc));
    reopen(world, {.file = desc.file});
    // At 60.5 degrees, one of longitude is 54,956 metres and one of latitude 111,421.
    EXPECT_NEAR(ground_at(world, 54'956 * 161 / 240, 111'421 / 240 * 81 + 20), 900, 2);
    EXPECT_EQ(world.name(must(world.get({500, -1, 500}))), "water");
    EXPECT_EQ(ground_at(world, 500, 500), -1);
}

TEST(RealLand, NegativeAndFractionalHeightsAreExactAlsoFromAWorldFile) {
    const TempFolder folder;
    const auto value = [](int x, int z) {
        return static_cast<float>((x * 7919 + z * 104'729) % 2001 - 1000) / 7;
    };
    WorldDesc desc = bare_world(must(Heightmap::read(
        write_tiff<float>(folder / "a.tif", {20, 20}, value, {.pixel_scale = {30, 20, 0}}))));
    desc.file = folder / "map.talus";
    desc.heightmap->vertical_scale = 3.5;
    World world = must(World::open(desc));
    reopen(world, {.file = desc.file});
    for (int i = 0; i < 400; ++i)
        ASSERT_EQ(ground_at(world, i % 20, i / 20), std::floor(value(i % 20, i / 20) * 3.5));
    desc.file.clear();
    desc.heightmap->vertical_scale = 200;
    EXPECT_TRUE(fails_with(World::open(desc), "--vertical-scale"));
}

}  // namespace
}  // namespace talus
