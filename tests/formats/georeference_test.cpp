#include "formats/elevation/georeference.hpp"
#include "formats/elevation/crs.hpp"

#include <gmock/gmock.h>

#include "support/maps.hpp"
#include "support/tiff_writer.hpp"

namespace talus {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The figures that these tests expect are GDAL's and PROJ's, from `gdalinfo` and `gdaltransform`.
class Georeferenced : public testing::Test {
protected:
    static constexpr Size size{48, 32};
    static constexpr double survey_foot = 1200.0 / 3937;

    static double ramp(int x, int y) { return 1000 + 10 * x + y * y; }

    /// With its middle at a point. `keys` are pairs of a key and its value.
    static TiffVariant around(MapPoint middle, double step,
                              const std::vector<std::pair<int, int>>& keys) {
        TiffVariant variant{.pixel_scale = {step, step, 0},
                            .tie_point = {24, 16, 0, middle.x, middle.y, 0},
                            .geo_keys = {1, 1, 0, static_cast<std::uint16_t>(keys.size())}};
        for (const auto& [key, value] : keys)
            variant.geo_keys.insert(variant.geo_keys.end(), {static_cast<std::uint16_t>(key), 0, 1,
                                                             static_cast<std::uint16_t>(value)});
        return variant;
    }
    static TiffVariant projected(int code, MapPoint middle) {
        return around(middle, 10, {{1024, 1}, {3072, code}});
    }
    static TiffVariant utm() { return projected(32'632, {5e5, 52e5}); }
    static std::string item(const std::string& role, const std::string& value) {
        return R"(<Item name="A" sample="0" role=")" + role + "\">" + value + "</Item>\n";
    }

    template <class T = std::int32_t, class Value = double (*)(int, int)>
    HeightSamples read(const TiffVariant& variant, Value value = ramp, Size shape = size) {
        return must(read_heights(write_tiff<T>(folder / "a.tif", shape, value, variant)));
    }

    TempFolder folder;
};

TEST_F(Georeferenced, LatitudeAndSpacingHoldInAnyProjection) {
    struct Case {
        int code;
        MapPoint middle;
        double latitude, per_column, per_row;
    };
    for (const Case& known : {Case{25'832, {461'280, 6'833'720}, 61.635, 10, 10},
                              {32'719, {5e5, 6e6}, -36.145, 10, 10},
                              {2056, {26e5, 12e5}, 46.952, 10, 10},
                              {3035, {4'321'000, 3'210'000}, 52, 10, 10},  // north comes first
                              {27'572, {6e5, 22e5}, 46.8, 10, 10},         // in grads
                              {2264, {2'001'575, 698'425}, 35.669, 3.048, 3.048},
                              {3031, {0, 0}, -90, 10.28, 10.28},
                              {4087, {0, 6'679'169}, 60, 5.013, 10.008}}) {
        const Geography real = read(projected(known.code, known.middle)).geography;
        EXPECT_TRUE(real.has_latitude) << known.code;
        EXPECT_NEAR(real.latitude, known.latitude, 0.002) << known.code;
        EXPECT_NEAR(real.metres_per_column, known.per_column, 0.002) << known.code;
        EXPECT_NEAR(real.metres_per_row, known.per_row, 0.002) << known.code;
    }
    EXPECT_NEAR(read(around({0, 50}, 0.001, {{1024, 2}, {2048, 4807}})).geography.latitude, 45,
                1e-6);
}

TEST_F(Georeferenced, AProjectionWithNoCodeIsReadFromItsParametersOrItsText) {
    TiffVariant by_keys =
        around({0, 0}, 10, {{1024, 1}, {2048, 4326}, {3072, 32'767}, {3075, 1}, {3076, 9001}});
    by_keys.geo_keys.insert(by_keys.geo_keys.end(), {3081, 34'736, 1, 0, 3092, 34'736, 1, 1});
    by_keys.geo_doubles = {-44.5, 1};
    EXPECT_NEAR(read(by_keys).geography.latitude, -44.5, 1e-6);

    TiffVariant by_text = around({0, 5'873'472}, 10, {{1024, 32'767}});
    by_text.geo_text =
        R"(ESRI PE String = PROJCS["World_Mollweide",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",)"
        R"(SPHEROID["WGS_1984",6378137,298.257223563]],PRIMEM["Greenwich",0],)"
        R"(UNIT["Degree",0.0174532925199433]],PROJECTION["Mollweide"],UNIT["Meter",1]]|)";
    EXPECT_NEAR(read(by_text).geography.latitude, 50, 0.01);
}

TEST_F(Georeferenced, WhatTheFileDoesNotTellIsNotMadeUp) {
    const HeightSamples no_unit = read(around({7, 46}, 1.0 / 60, {}));
    EXPECT_EQ(no_unit.geography.metres_per_column + no_unit.geography.metres_per_unit, 0);
    EXPECT_THAT(no_unit.notices, ElementsAre(HasSubstr("not georeferenced")));
    for (const TiffVariant& unplaced :
         {around({0, 0}, 10, {{3076, 9001}}), projected(12, {0, 0})}) {
        const HeightSamples map = read(unplaced);
        EXPECT_EQ(map.geography.metres_per_column, 10);
        EXPECT_FALSE(map.geography.has_latitude);
        EXPECT_THAT(map.notices, ElementsAre(HasSubstr("latitude")));
    }
}

TEST(Crs, WithoutProjOnlyMetresAndDegreesAreAssumed) {
    const auto assumed = [](std::uint16_t model, std::uint16_t key, std::uint16_t value) {
        return assume_crs({.keys = {1024, 0, 1, model, key, 0, 1, value}});
    };
    EXPECT_EQ(assumed(1, 3072, 32'632).value().metres_per_unit, 1);
    EXPECT_EQ(assumed(2, 2048, 4269).value().degrees_per_unit, 1);
    EXPECT_FALSE(assumed(1, 3076, 9002));
    EXPECT_FALSE(assumed(2, 4099, 9002));
}

TEST_F(Georeferenced, FeetAreToldByACodeAUnitOrThePlan) {
    const MapPoint raleigh{2e6, 7e5};
    const HeightSamples by_code =
        read(around(raleigh, 10, {{1024, 1}, {3072, 2264}, {4096, 6360}}));
    EXPECT_NEAR(by_code.geography.metres_per_unit, survey_foot, 1e-12);
    EXPECT_THAT(by_code.notices, IsEmpty());
    EXPECT_EQ(read(around(raleigh, 10, {{1024, 1}, {3072, 2264}, {4096, 5703}}))
                  .geography.metres_per_unit,
              1);

    TiffVariant plan = projected(2264, raleigh);
    const HeightSamples assumed = read(plan);
    EXPECT_NEAR(assumed.geography.metres_per_unit, survey_foot, 1e-12);
    EXPECT_THAT(assumed.notices, ElementsAre(HasSubstr("assumed to be in feet")));
    for (const auto& [name, metres] : {std::pair{"US survey foot", survey_foot},
                                       {"Foot_US", survey_foot},
                                       {"ft", 0.3048},
                                       {"Feet", 0.3048},
                                       {"meters", 1},
                                       {"cm", 0.01}}) {
        plan.metadata = item("unittype", name);
        const HeightSamples named = read(plan);
        EXPECT_NEAR(named.geography.metres_per_unit, metres, 1e-12) << name;
        EXPECT_THAT(named.notices, IsEmpty());
    }
}

TEST_F(Georeferenced, ScaleAndOffsetApplyWhereverGdalPutsThem) {
    TiffVariant variant = utm();
    variant.metadata = item("offset", "0") + item("scale", "0.100000000000000006");
    EXPECT_EQ(read(variant).min, 100);
    variant.metadata = item("offset", "-30") + item("scale", "2.5");
    EXPECT_EQ(read(variant).min, 2470);

    variant = around({5e5, 52e5}, 10, {{1024, 1}, {3072, 32'632}, {4096, 5773}});
    variant.pixel_scale[2] = 0.5;
    variant.tie_point[5] = 7;
    EXPECT_EQ(read(variant).min, 507);
    const HeightSamples depths =
        read(around({5e5, 52e5}, 10, {{1024, 1}, {3072, 32'632}, {4096, 5715}}));
    EXPECT_EQ(depths.max, -1000);

    const std::string sidecar =
        R"(<PAMDataset><PAMRasterBand band="1"><NoDataValue>1.0E+03</NoDataValue>)"
        "<Offset>1</Offset><Scale>3</Scale></PAMRasterBand></PAMDataset>";
    must(write_file(folder / "a.tif.aux.xml", Bytes(sidecar.begin(), sidecar.end())));
    EXPECT_EQ(read(utm()).min, 3004);
}

TEST_F(Georeferenced, EveryOrderOfRowsAndColumnsGivesTheSameMap) {
    const HeightSamples plain = read(utm());
    for (int order = 0; order < 8; ++order) {
        const bool westwards = (order & 1) != 0, northwards = (order & 2) != 0;
        const bool transposed = (order & 4) != 0;
        TiffVariant variant{.geo_keys = utm().geo_keys, .matrix = std::vector<double>(16)};
        variant.matrix[transposed ? 1 : 0] = westwards ? -10 : 10;
        variant.matrix[transposed ? 4 : 5] = northwards ? 20 : -20;
        variant.matrix[3] = 5e5;
        const auto value = [&](int x, int y) {
            if (transposed) std::swap(x, y);
            return ramp(westwards ? size.width - 1 - x : x, northwards ? size.height - 1 - y : y);
        };
        const HeightSamples map =
            read(variant, value, transposed ? Size{size.height, size.width} : size);
        EXPECT_TRUE(map.size == size && map.values == plain.values) << order;
        EXPECT_EQ(map.geography.metres_per_row, 20) << order;
    }
    // South Africa's grid counts west and south, so the usual order of rows starts in the
    // south-east.
    EXPECT_EQ(read(projected(2053, {0, 29e5})).at(0), ramp(size.width - 1, size.height - 1));
}

TEST_F(Georeferenced, VoidsAreTheSameHoweverTheyAreMarked) {
    const auto is_there = [](int /*x*/, int y) { return y >= 16; };
    const auto with_holes_of = [&](double mark) {
        return [=](int x, int y) { return is_there(x, y) ? ramp(x, y) : mark; };
    };
    const auto omits = [](int /*left*/, int top) { return top == 0; };
    const HeightSamples declared = read<float>({.no_data = "-9999"}, with_holes_of(-9999));
    EXPECT_EQ(declared.voids, 16 * size.width);
    EXPECT_THAT(declared.notices, IsEmpty());
    for (const bool tiled : {false, true}) {
        for (const TiffVariant& variant :
             {TiffVariant{.tiled = tiled, .alpha = is_there},
              {.tiled = tiled, .mask = is_there},
              {.compression = COMPRESSION_LZW, .tiled = tiled, .no_data = "5", .omits = omits},
              {.tiled = tiled, .no_data = "nan", .omits = omits}})
            EXPECT_EQ(read<float>(variant, with_holes_of(0)).values, declared.values);
        const HeightSamples zeros = read({.tiled = tiled, .omits = omits});
        EXPECT_TRUE(zeros.voids == 0 && zeros.at(0) == 0);
    }
    for (const double mark : {-9999, -32'768, 65'535}) {
        const HeightSamples undeclared = read<float>(utm(), with_holes_of(mark));
        EXPECT_EQ(undeclared.values, declared.values);
        EXPECT_THAT(undeclared.notices, ElementsAre(HasSubstr("void")));
    }
    write_tiff<std::uint8_t>(folder / "a.tif.msk", size, is_there);
    EXPECT_EQ(read<float>({}, with_holes_of(0)).values, declared.values);
}

TEST_F(Georeferenced, AUsualMarkAmongRealHeightsIsAHeight) {
    EXPECT_EQ(read(utm(), [](int x, int) { return -9999 + 20 * x; }).voids, 0);
    EXPECT_EQ(read(utm(), [](int x, int) { return 65'535 - 900 * x; }).voids, 0);
    EXPECT_EQ(read({}, [](int x, int) { return x == 0 ? 65'535 : x; }).voids, 0);
}

TEST_F(Georeferenced, AFileThatPacksVeryWellIsNotCutShort) {
    const auto file = write_tiff<double>(folder / "a.tif", {8192, 32}, [](int, int) { return 0; },
                                         {.compression = COMPRESSION_ZSTD});
    ASSERT_LT(std::filesystem::file_size(file), 8192 * 32 * 8 / 4096);
    EXPECT_EQ(must(read_heights(file)).size, (Size{8192, 32}));
}

TEST_F(Georeferenced, AHillInScaledFeetHasItsTrueHeightAlsoFromAWorldFile) {
    TiffVariant variant = projected(2264, {2e6, 7e5});
    for (const std::string offset : {"0", "100"}) {
        variant.metadata = item("scale", "0.1") + item("offset", offset);
        const Heightmap map = must(Heightmap::read(write_tiff<std::int16_t>(
            folder / "a.tif", size, [](int, int) { return 13'000; }, variant)));
        EXPECT_NEAR(map.latitude().value(), 35.67, 0.01);
        EXPECT_NEAR(map.spacing().value().metres_per_row, 10 * map.metres_per_unit().value(), 1e-9);
        EXPECT_THAT(map.notices(), ElementsAre(HasSubstr("feet")));
        const WorldDesc desc{.file = folder / (offset + ".talus"),
                             .heightmap = HeightmapDesc{.map = map, .bare = true}};
        World world = must(World::open(desc));
        reopen(world, {.file = desc.file});
        EXPECT_EQ(must(world.height(20, 20)), offset == "0" ? 396 : 426);
    }
}

}  // namespace
}  // namespace talus
