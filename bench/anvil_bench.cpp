// Converting Minecraft's worlds. These need the sample regions, and report nothing without them.
#include <fmt/format.h>
#include <zlib.h>

#include <fstream>
#include <map>
#include <random>
#include <talus/files.hpp>
#include <talus/minecraft.hpp>
#include <talus/world.hpp>

#include "bench.hpp"
#include "exchange/minecraft/state_table.hpp"
#include "formats/anvil/chunk_reader.hpp"
#include "formats/anvil/java_world.hpp"
#include "formats/nbt/nbt_writer.hpp"

namespace talus::bench {
namespace {

namespace fs = std::filesystem;

struct SampleRegion {
    fs::path file;
    std::vector<PackedChunk> stored;
    std::map<GridPos, std::size_t> finished;  ///< Indices into `stored`.
};

/// Those with finished chunks, which are all packed with zlib or gzip.
std::vector<SampleRegion> sample_regions() {
    const char* chosen =
        std::getenv("TALUS_SAMPLES");  // NOLINT(concurrency-mt-unsafe): never set here
    const fs::path builds = fs::path(chosen != nullptr ? chosen : TALUS_DEFAULT_SAMPLES) / "builds";
    std::vector<SampleRegion> samples;
    StateTable states;
    std::error_code absent;
    for (const auto& entry : fs::recursive_directory_iterator(builds, absent)) {
        const auto region = region_named(entry.path().filename().string());
        if (!region) continue;
        SampleRegion sample{entry.path(), {}, {}};
        RegionFile file(sample.file.parent_path(), *region);
        ChunkReader reader(sample.file.parent_path(), states);
        for (int slot = 0; slot < region_chunks * region_chunks; ++slot) {
            const GridPos chunk{region->x * region_chunks + slot % region_chunks,
                                region->z * region_chunks + slot / region_chunks};
            PackedChunk packed;
            if (!must(file.read(chunk, packed))) continue;
            if (must(reader.read(chunk))->is_finished)
                sample.finished[chunk] = sample.stored.size();
            sample.stored.push_back(std::move(packed));
        }
        if (!sample.finished.empty()) samples.push_back(std::move(sample));
    }
    if (samples.empty()) fmt::print(stderr, "talus_bench: {} has no regions\n", builds.string());
    std::ranges::sort(samples, {}, &SampleRegion::file);
    return samples;
}

struct AnvilFolder {
    AnvilFolder() { fs::create_directories(path / "region"); }
    AnvilFolder(const AnvilFolder&) = delete;
    AnvilFolder& operator=(const AnvilFolder&) = delete;
    ~AnvilFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    fs::path path =
        fs::temp_directory_path() / ("talus-anvil-" + std::to_string(std::random_device()()));
    fs::path world = path / "world.talus";
};

/// Of every thread, with the kernel's share.
template <class Work>
double process_seconds(Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// With one stream and one buffer for all, which is the least that zlib can do.
void inflate_all(const std::vector<SampleRegion>& samples, Bytes& plain) {
    z_stream stream{};
    require(inflateInit2(&stream, 32 + MAX_WBITS) == Z_OK, "zlib did not start");
    for (const SampleRegion& sample : samples) {
        for (const PackedChunk& chunk : sample.stored) {
            inflateReset(&stream);
            stream.next_in = const_cast<Bytef*>(chunk.bytes.data());
            stream.avail_in = static_cast<uInt>(chunk.bytes.size());
            stream.next_out = plain.data();
            stream.avail_out = static_cast<uInt>(plain.size());
            require(inflate(&stream, Z_FINISH) == Z_STREAM_END, "a chunk did not inflate");
        }
    }
    inflateEnd(&stream);
}

/// A full region, tiled from the largest square of a sample's finished chunks.
Bytes tiled_region(const SampleRegion& sample) {
    GridPos corner;
    int side = 0;
    for (const auto& [first, index] : sample.finished) {
        const auto is_whole = [&, start = first](int across) {
            int found = 0;
            for (int i = 0; i < across * across; ++i)
                found +=
                    int{sample.finished.contains({start.x + i % across, start.z + i / across})};
            return found == across * across;
        };
        for (; is_whole(side + 1); ++side) corner = first;
    }
    NbtWriter table, sectors;
    for (int slot = 0; slot < region_chunks * region_chunks; ++slot) {
        const PackedChunk& chunk = sample.stored[sample.finished.at(
            {corner.x + slot % region_chunks % side, corner.z + slot / region_chunks % side})];
        const std::size_t first = sectors.bytes.size() / 4096,
                          count = (chunk.bytes.size() + 5 + 4095) / 4096;
        table.put_count((2 + first) << 8 | count);
        sectors.put_count(chunk.bytes.size() + 1)
            .put_integer(NbtType::int8, static_cast<int>(chunk.method));
        sectors.bytes.insert(sectors.bytes.end(), chunk.bytes.begin(), chunk.bytes.end());
        sectors.bytes.resize((first + count) * 4096);
    }
    table.bytes.resize(8192);
    table.bytes.insert(table.bytes.end(), sectors.bytes.begin(), sectors.bytes.end());
    return table.bytes;
}

/// Regions around the origin, which take the samples by turns. Returns CPU seconds a chunk.
double convert_tiled(const std::vector<SampleRegion>& samples, int regions,
                     const AnvilFolder& folder) {
    const int across = static_cast<int>(std::ceil(std::sqrt(regions)));
    for (int i = 0; i < regions; ++i) {
        const std::size_t kind = (i % across + 2 * (i / across)) % samples.size();
        const fs::path original = folder.path / std::to_string(kind);
        if (!fs::exists(original)) require(write_file(original, tiled_region(samples[kind])));
        fs::create_hard_link(original,
                             folder.path / "region" /
                                 region_name({i % across - across / 2, i / across - across / 2}));
    }
    const std::uint64_t chunks = std::uint64_t{1024} * regions;
    return process_seconds([&] {
               require(must(convert_minecraft_world({folder.path}, folder.world)).chunks == chunks,
                       "chunks were left out");
           }) /
           static_cast<double>(chunks);
}

/// Since it was last reset.
double peak_resident_mib() {
    std::ifstream status("/proc/self/status");
    std::string word;
    double kib = 0;
    while (status >> word && word != "VmHWM:") continue;
    status >> kib;
    return kib / 1024;
}

}  // namespace

void measure_anvil(Report& report) {
    const std::vector<SampleRegion> samples = sample_regions();
    if (samples.empty()) return;
    const AnvilFolder folder;
    std::uint64_t chunks = 0;
    for (int x = 0; const SampleRegion& sample : samples) {
        fs::copy_file(sample.file, folder.path / "region" / region_name({x++, 0}));
        chunks += sample.finished.size();
    }
    Bytes plain(1 << 20);
    double inflating = 1e30, converting = 1e30;
    for (int round = 0; round < 5; ++round) {
        inflating = std::min(inflating, process_seconds([&] { inflate_all(samples, plain); }));
        converting = std::min(
            converting, process_seconds([&] {
                require(must(convert_minecraft_world({folder.path}, folder.world)).chunks == chunks,
                        "chunks were left out");
            }));
        require(remove_world(folder.world));
    }
    report.push_back({"anvil_inflate_ms", 1000 * inflating});
    report.push_back({"anvil_import_ms", 1000 * converting});
    report.push_back({"anvil_chunks_per_core_second", static_cast<double>(chunks) / converting});
    report.push_back({"anvil_import_vs_inflate", converting / inflating});
}

void measure_large_anvil(Report& report) {
    constexpr int regions = 245;
    const std::vector<SampleRegion> samples = sample_regions();
    if (samples.empty()) return;
    const double tenth = convert_tiled(samples, (regions + 9) / 10, AnvilFolder());
    const AnvilFolder folder;
    std::ofstream("/proc/self/clear_refs") << "5";
    const double whole = convert_tiled(samples, regions, folder);
    report.push_back({"anvil_large_peak_mib", peak_resident_mib()});
    report.push_back(
        {"anvil_large_file_mib", static_cast<double>(fs::file_size(folder.world)) / (1 << 20)});
    report.push_back({"anvil_large_chunks_per_core_second", 1 / whole});
    report.push_back({"anvil_large_rate_vs_tenth", tenth / whole});

    // From a player's height in the middle, at the default distance and detail.
    const auto seconds_to_full_view = [](const WorldDesc& desc) {
        return process_seconds([&] {
            World world = must(World::open(desc));
            const double ground = must(world.height(0, 0)).value_or(0);
            require(world.settle(desc.file.empty() ? world.viewpoint()
                                                   : Camera{.position = {0, ground + 3, 0}}));
        });
    };
    double converted = 1e30, wilds = 1e30;
    for (int round = 0; round < 2; ++round) {
        converted = std::min(converted, seconds_to_full_view({.file = folder.world}));
        wilds = std::min(wilds, seconds_to_full_view({}));
    }
    report.push_back({"anvil_large_view_cpu_ms", 1000 * converted});
    report.push_back({"anvil_large_view_vs_wilds", converted / wilds});
}

}  // namespace talus::bench
