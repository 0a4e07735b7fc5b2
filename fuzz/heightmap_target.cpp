// The first byte says how the file is named and read, and the rest is the file.
#include "formats/image/png.hpp"
#include "fuzz.hpp"
#include "generate/map_relief.hpp"
#include "support/tiff_writer.hpp"

namespace talus {
namespace {

struct MapReading {
    const char* name;
    HeightmapFormat format = {};
};
constexpr auto map_readings = std::to_array<MapReading>({{"map.r16"},
                                                         {"n42e001.hgt"},
                                                         {"map.raw", {.raw_size = Size{3, 2}}},
                                                         {"map.png", {HeightEncoding::terrarium}},
                                                         {"map.png", {HeightEncoding::terrain_rgb}},
                                                         {"map.r32"},
                                                         {"map.raw"}});

std::vector<Bytes> heightmap_seeds() {
    std::vector<Bytes> seeds;
    const auto add = [&](int reading, Bytes file) {
        file.insert(file.begin(), static_cast<std::uint8_t>(reading));
        seeds.push_back(std::move(file));
    };
    const Image picture{{2, 2}, {{9, 9, 9}, {128, 128, 128}, {0, 0, 0, 0}, {130, 130, 130}}};
    for (const int reading : {0, 3, 4}) add(reading, must(encode_png(picture)));
    for (const int reading : {0, 1}) add(reading, {1, 0, 128, 0, 3, 2, 0, 0});
    for (const std::size_t length : {6, 12, 24}) add(2, Bytes(length, 65));

    const auto add_tiff = [&]<class T>(T /*type*/, const TiffVariant& variant) {
        const auto slope = [](int x, int y) { return 3 * x + y; };
        add(0, must(read_file(write_tiff<T>(scratch_file("seed"), {5, 4}, slope, variant), 4096)));
    };
    add(5, Bytes(16, 65));
    add(6, Bytes(std::size_t{18} * 18, 65));
    add_tiff(std::uint8_t{}, {.tiled = true});
    add_tiff(std::int16_t{}, {.metadata = R"(<Item sample="0" role="scale">0.3</Item>)",
                              .alpha = [](int x, int) { return x > 0; }});
    add_tiff(std::int16_t{}, {.compression = COMPRESSION_LZW, .predictor = 2, .mode = "wb"});
    add_tiff(std::uint32_t{}, {.compression = COMPRESSION_ADOBE_DEFLATE, .mode = "w8"});
    add_tiff(float{}, {.no_data = "4",
                       .pixel_scale = {0.001, 0.001, 0},
                       .tie_point = {0, 0, 0, 7, 46, 0},
                       .geo_keys = {1, 1, 0, 1, 1024, 0, 1, 2}});
    add_tiff(double{}, {.pixel_scale = {30, 30, 0},
                        .tie_point = {0, 0, 0, 5e5, 5e6, 0},
                        .geo_keys = {1, 1, 0, 2, 3072, 0, 1, 32'632, 4099, 0, 1, 9002}});
    return seeds;
}

void run_heightmap(ByteSpan input) {
    if (input.empty()) return;
    const auto& [name, format] = map_readings[input[0] % map_readings.size()];
    constexpr int max_tiff_side = 1024;
    auto map = read_heights(scratch_file(name, with_png_checksums(input.subspan(1))), format,
                            max_tiff_side);
    if (!succeeded(map)) return;
    insist(std::visit([](const auto& all) { return all.size(); }, map->values) == map->count(),
           "a map has a sample for each place");
    insist(map->measure() && map->voids < map->count(), "every void is filled with a number");

    const auto scale = MapRelief::choose_scale(*map, {}, {});
    if (!succeeded(scale)) return;
    const MapRelief relief(std::make_shared<const HeightSamples>(std::move(*map)), *scale, false,
                           1);
    if (const auto view = relief.overview())
        insist(is_finite(view->eye) && is_finite(view->target), "a map can be looked at");
}

}  // namespace

const FuzzTarget heightmap_target{heightmap_seeds, run_heightmap};

}  // namespace talus
