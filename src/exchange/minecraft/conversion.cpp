// Converts tiles on every core, and takes them in order on the calling thread.
#include <bit>
#include <talus/files.hpp>
#include <talus/minecraft.hpp>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/jobs.hpp"
#include "exchange/minecraft/converted_file.hpp"
#include "exchange/minecraft/spawn.hpp"
#include "store/recipe_records.hpp"

namespace talus {
namespace fs = std::filesystem;

namespace {

/// Converts a list of tiles, a bounded number ahead of the one that is wanted.
class TileStream {
public:
    TileStream(std::span<const Tile> tiles, const fs::path& region_folder, StateTable& states,
               bool only_counts, int workers)
        : tiles_(tiles), pool_(workers) {
        for (int i = 0; i < std::max(workers, 1); ++i)
            idle_.push_back(std::make_unique<TileConverter>(region_folder, states, only_counts));
    }

    ConvertedTile next() {
        // Enough to keep the workers busy while a transaction reaches the disk.
        const std::size_t ahead = 1 + 6 * static_cast<std::size_t>(pool_.workers());
        std::vector<std::unique_ptr<Job>> jobs;
        for (; submitted_ < std::min(taken_ + ahead, tiles_.size()); ++submitted_)
            jobs.push_back(std::make_unique<TileJob>(*this, submitted_));
        pool_.submit(std::move(jobs), JobPool::queued);
        while (!finished_.contains(taken_)) {
            if (pool_.workers() > 0 || !pool_.help()) pool_.wait();
            pool_.deliver();
        }
        return std::move(finished_.extract(taken_++).mapped());
    }

private:
    struct TileJob final : Job {
        TileJob(TileStream& its_stream, std::size_t its_index)
            : stream(its_stream), index(its_index) {}

        void run() override {
            std::unique_lock lock(stream.mutex_);
            // Another job has thrown, and taken its converter along. That ends the conversion.
            if (stream.idle_.empty()) throw std::bad_alloc();
            std::unique_ptr<TileConverter> converter = std::move(stream.idle_.back());
            stream.idle_.pop_back();
            lock.unlock();
            result = converter->convert(stream.tiles_[index]);
            lock.lock();
            stream.idle_.push_back(std::move(converter));
        }
        void deliver() override { stream.finished_[index] = std::move(result); }
        void abandon() override {}

        TileStream& stream;
        std::size_t index;
        ConvertedTile result;
    };

    std::span<const Tile> tiles_;
    std::size_t submitted_ = 0, taken_ = 0;
    std::map<std::size_t, ConvertedTile> finished_;
    std::mutex mutex_;  ///< For `idle_`.
    std::vector<std::unique_ptr<TileConverter>> idle_;
    JobPool pool_;  // last, so that its workers stop before the rest goes
};

class Conversion {
public:
    Conversion(const MinecraftSource& source, JavaWorld world)
        : source_(source), world_(std::move(world)), plan_(plan_tiles(world_, source.area)) {
        tell(world_.notices);
        tell(plan_.notices);
    }

    /// With no file, it only counts.
    Status read_tiles(ConvertedFile* file) {
        constexpr int max_workers = 256;
        const int cores = static_cast<int>(std::thread::hardware_concurrency());
        const int workers = std::clamp(source_.workers.value_or(cores), 0, max_workers);
        const std::span<const Tile> tiles = tiles_left();
        const double total = chunks_in(plan_.tiles);
        double done = total - chunks_in(tiles);
        TileStream stream(tiles, world_.region_folder, states_, file == nullptr, workers);
        for (const Tile& tile : tiles) {
            if (source_.on_progress && !source_.on_progress(done / total)) return stop(file);
            ConvertedTile converted = stream.next();
            if (const Status roomy = states_.status(); !roomy)
                return fail(about_file(source_.folder, roomy.error()));
            tell(converted.notices);
            record_.last_tile = tile.key;
            record_.tally.add(converted.tally);
            if (contains(plan_.main_land, converted.tally.bounds))
                record_.overview = enclosing(record_.overview, converted.tally.bounds);
            if (file != nullptr) {
                if (Status added = file->add(std::move(converted), record_); !added) return added;
            }
            done += std::popcount(tile.chunks);
        }
        if (record_.tally.chunks == 0) tell({"it has no chunk that the game has finished"});
        return {};
    }

    Status write(const fs::path& path) {
        auto file = ConvertedFile::open(path, source_hash(), states_);
        if (!file) return fail(file.error());
        record_ = file->record();
        record_.has_roof = world_.dimension == JavaWorld::nether;
        if (record_.last_tile.lod == tile_lod)
            tell({fmt::format("going on with {}, which has {} chunks", display_name(path),
                              record_.tally.chunks)});
        if (Status read = read_tiles(&*file); !read) return read;
        file->finish();
        if (Status saved = file->commit(); !saved) return saved;
        const auto start = find_start(world_, record_.overview, file->store(), states_);
        if (!start) return fail(start.error());
        return *start ? file->commit({{record_key::player, player_record(**start)}}) : Status();
    }

    [[nodiscard]] MinecraftSummary summary() const {
        const ChunkTally& tally = record_.tally;
        return {.name = world_.name,
                .dimension = world_.dimension,
                .dimensions = world_.dimensions,
                .chunks = tally.chunks,
                .unfinished_chunks = tally.unfinished,
                .damaged_chunks = tally.damaged,
                .blocks = tally.blocks,
                .bounds = tally.bounds,
                .spawn = world_.spawn ? std::optional(world_.spawn->block) : std::nullopt,
                .states = states_.states()};
    }

private:
    static double chunks_in(std::span<const Tile> tiles) {
        double chunks = 0;
        for (const Tile& tile : tiles) chunks += std::popcount(tile.chunks);
        return chunks;
    }

    static Status stop(ConvertedFile* file) {
        if (file == nullptr) return fail(ErrorCode::cancelled, "it was stopped");
        if (Status saved = file->commit(); !saved) return saved;
        return fail(ErrorCode::cancelled, "it was stopped, and can go on from {}",
                    file->store().name());
    }

    [[nodiscard]] std::span<const Tile> tiles_left() const {
        if (record_.is_finished) return {};
        if (record_.last_tile.lod != tile_lod) return plan_.tiles;
        return {std::ranges::upper_bound(plan_.tiles, Tile{record_.last_tile}.order(), {},
                                         &Tile::order),
                plan_.tiles.end()};
    }

    [[nodiscard]] std::uint64_t source_hash() const {
        std::error_code ignored;
        const Box area = source_.area.value_or(Box{});
        const bool is_one_region = source_.folder.extension() == ".mca";
        const fs::path place =
            fs::canonical(is_one_region ? source_.folder : world_.region_folder, ignored);
        std::uint64_t hash = 0;
        for (const char c : fmt::format("{} {} {} {} {}", display_name(place), area.min.x,
                                        area.min.z, area.max.x, area.max.z))
            hash = mix64(hash + static_cast<std::uint8_t>(c));
        return hash;
    }

    void tell(const std::vector<std::string>& notices) const {
        if (source_.on_notice) std::ranges::for_each(notices, std::cref(source_.on_notice));
    }

    const MinecraftSource& source_;
    JavaWorld world_;
    TilePlan plan_;
    StateTable states_;
    ConversionRecord record_;
};

}  // namespace

fs::path unfinished_conversion(const fs::path& file) {
    return fs::path(file) += ".partial";
}

Result<MinecraftSummary> inspect_minecraft_world(const MinecraftSource& source) {
    auto world = find_java_world(source.folder, source.dimension);
    if (!world) return fail(world.error());
    Conversion conversion(source, std::move(*world));
    return conversion.read_tiles(nullptr).map([&] { return conversion.summary(); });
}

Result<MinecraftSummary> convert_minecraft_world(const MinecraftSource& source,
                                                 const fs::path& file) {
    auto world = find_java_world(source.folder, source.dimension);
    if (!world) return fail(world.error());
    for (const fs::path& taken : {file, fs::path(file) += "-wal"}) {
        if (std::error_code ignored; fs::exists(fs::symlink_status(taken, ignored))) {
            return fail(ErrorCode::already_exists,
                        "{} already exists, and a new world never replaces anything",
                        display_name(taken));
        }
    }
    Conversion conversion(source, std::move(*world));
    Status done = conversion.write(unfinished_conversion(file));
    if (done) done = rename_world(unfinished_conversion(file), file);
    return done.map([&] { return conversion.summary(); });
}

}  // namespace talus
