#include "formats/elevation/raw_heights.hpp"

#include <gmock/gmock.h>

#include "support/testing.hpp"

namespace talus {
namespace {

class RawHeights : public testing::Test {
protected:
    static constexpr Size square{40, 40};

    static double hills(int x, int y) {
        return std::round(120 + 100 * std::sin(x * 0.2) * std::cos(y * 0.15));
    }
    static double mountains(int x, int y) { return 37 * hills(x, y) + x; }
    static double coast(int x, int y) { return mountains(x, y) - 3000; }

    template <class T, class Value>
    static Bytes samples_of(Size size, const Value& value,
                            std::endian order = std::endian::little) {
        Bytes bytes;
        for (int i = 0; i < size.width * size.height; ++i) {
            auto sample = std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(
                static_cast<T>(value(i % size.width, i / size.width)));
            if (order != std::endian::native) std::ranges::reverse(sample);
            bytes.insert(bytes.end(), sample.begin(), sample.end());
        }
        return bytes;
    }

    template <class Value>
    HeightSamples expect_read(const std::string& name, const Bytes& bytes, Size size,
                              const Value& value, const HeightmapFormat& format = {}) {
        HeightSamples map = must(read_heights(folder.write(name, bytes), format));
        EXPECT_EQ(map.size, size) << name;
        int wrong = 0;
        for (int i = 0; map.size == size && i < size.width * size.height; ++i)
            wrong += map.at(i) != value(i % size.width, i / size.width) ? 1 : 0;
        EXPECT_EQ(wrong, 0) << name;
        return map;
    }

    void write_text(const std::string& name, const std::string& text) const {
        must(write_file(folder / name, Bytes(text.begin(), text.end())));
    }

    TempFolder folder;
};

TEST_F(RawHeights, EachLayoutIsToldByWhichReadingLooksLikeLand) {
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        const HeightSamples map = expect_read(
            "u16.raw", samples_of<std::uint16_t>(square, mountains, order), square, mountains);
        EXPECT_EQ(map.notices.size(), order == std::endian::big ? 1 : 0);
        expect_read("i16.r16", samples_of<std::int16_t>(square, coast, order), square, coast);
        expect_read("f32.r32", samples_of<float>(square, coast, order), square, coast);
        expect_read("f32.raw", samples_of<float>(square, coast, order), square, coast);
        expect_read("f64.raw", samples_of<double>({50, 30}, coast, order), {50, 30}, coast,
                    {.raw_size = Size{50, 30}});
    }
    for (const char* name : {"u8.raw", "u8.r8"})
        expect_read(name, samples_of<std::uint8_t>(square, hills), square, hills);
    // As many bytes as a square of floats, or of bytes.
    EXPECT_TRUE(fails_with(
        read_heights(folder.write("wide.raw", samples_of<std::uint16_t>({80, 40}, mountains))),
        "--raw-size"));
}

TEST_F(RawHeights, UnsignedLittleEndianMapsStayAsTheyAre) {
    Random random(1);
    std::vector<int> noise(std::size_t{square.width} * square.height);
    for (int& value : noise) value = random.between(0, 65'535);
    const std::vector<std::function<double(int, int)>> maps{
        [&](int x, int y) { return noise[y * square.width + x]; },
        [](int x, int y) { return 256 * hills(x, y); },
        [](int x, int y) { return 257 * hills(x, y); },
        [](int x, int y) { return (x + y) % 13 == 0 ? 65'535 : hills(x, y); },
        [](int x, int y) { return (x + y) % 13 == 0 ? 60'000 : hills(x, y); },
        [](int x, int /*y*/) { return x < 20 ? 256 : 4097; },
        [](int x, int /*y*/) { return x < 20 ? 0 : 32'768; },
        [](int /*x*/, int /*y*/) { return 65'000; }};
    for (const auto& value : maps)
        EXPECT_TRUE(expect_read("a.raw", samples_of<std::uint16_t>(square, value), square, value)
                        .notices.empty());
}

TEST_F(RawHeights, OptionsOverruleTheGuess) {
    const Bytes big = samples_of<std::int32_t>(square, coast, std::endian::big);
    expect_read("a.bin", big, square, coast,
                {.raw_type = RawType::int32, .byte_order = std::endian::big});
    EXPECT_TRUE(
        fails_with(read_heights(folder.write("a.raw", samples_of<std::int32_t>({3, 2}, mountains)),
                                {.raw_size = Size{3, 2}}),
                   "--raw-type"));
    const auto file = folder.write("a.r16", samples_of<std::int16_t>(square, coast));
    EXPECT_GT(
        must(read_heights(file, {.raw_type = RawType::uint16, .byte_order = std::endian::little}))
            .max,
        65'000);
}

TEST_F(RawHeights, ANarrowSrtmTileHasHalfAsManyColumns) {
    const auto slope = [](int x, int y) { return 2 * x - y; };
    const Size size{181, 361};
    const Geography real =
        expect_read("N60E010.hgt", samples_of<std::int16_t>(size, slope, std::endian::big), size,
                    slope)
            .geography;
    EXPECT_NEAR(real.metres_per_column, 54'956.0 / 180, 0.1);
    EXPECT_NEAR(real.metres_per_row, 111'421.0 / 360, 0.1);
}

TEST_F(RawHeights, AHeaderBesideTheFileDescribesIt) {
    const Size size{30, 20};
    const auto two_bands = [](int x, int y) { return y % 2 == 0 ? coast(x, y / 2) : 0; };
    const Bytes lines = samples_of<std::int16_t>({30, 40}, two_bands, std::endian::big);
    write_text("envi.hdr",
               "ENVI\ndescription = {\nlines = 3}\nsamples = 30\nlines   = 20\nbands = 2\n"
               "data type = 2\ninterleave = bil\nbyte order = 1\n"
               "map info = {UTM, 1, 1, 500000, 6000100, 10, 10, 19, South,WGS-84}\n");
    EXPECT_NEAR(expect_read("envi.dat", lines, size, coast).geography.latitude, -36.145, 0.001);

    write_text("esri.hdr",
               "BYTEORDER M\r\nLAYOUT BIL\r\nNROWS 20\r\nNCOLS 30\r\nNBANDS 2\r\nNBITS 16\r\n"
               "NODATA -9999\r\nULXMAP 7.05\r\nULYMAP 46.95\r\nXDIM 0.1\r\nYDIM 0.1\r\n");
    write_text("esri.prj", "Projection    GEOGRAPHIC\r\nDatum         WGS84\r\n");
    EXPECT_NEAR(expect_read("esri.bil", lines, size, coast).geography.latitude, 46, 1e-9);
    EXPECT_TRUE(fails_with(read_heights(folder.write("esri.bil", Bytes(100))), "cut short"));
    EXPECT_TRUE(fails_with(read_heights(folder / "esri.hdr"), "only describes"));
}

}  // namespace
}  // namespace talus
