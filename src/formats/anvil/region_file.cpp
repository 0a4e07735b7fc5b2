#include "formats/anvil/region_file.hpp"

#include <array>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/nbt/nbt.hpp"

namespace talus {
namespace {

constexpr std::size_t sector_bytes = 4096;

}  // namespace

std::string region_name(GridPos region) {
    return fmt::format("r.{}.{}.mca", region.x, region.z);
}

std::optional<GridPos> region_named(std::string_view name) {
    const std::vector<std::string_view> words = split(name, ".");
    if (words.size() != 4) return std::nullopt;
    const GridPos region{static_cast<int>(parse_integer(words[1]).value_or(0)),
                         static_cast<int>(parse_integer(words[2]).value_or(0))};
    return region_name(region) == name ? std::optional(region) : std::nullopt;
}

RegionFile::RegionFile(const std::filesystem::path& folder, GridPos region) : folder_(folder) {
    // A buffer would be refilled after every seek, and could hide the game's writes.
    file_.rdbuf()->pubsetbuf(nullptr, 0);
    const std::filesystem::path path = folder / region_name(region);
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored))
        file_.open(path, std::ios::binary);
}

std::size_t RegionFile::read_at(std::uint64_t offset, std::span<std::uint8_t> out) {
    file_.clear();
    file_.seekg(static_cast<std::streamoff>(offset));
    file_.read(reinterpret_cast<char*>(out.data()), std::ssize(out));
    return static_cast<std::size_t>(file_.gcount());
}

Result<std::bitset<1024>> RegionFile::stored_chunks() {
    std::array<std::uint8_t, sector_bytes> table{};
    const std::size_t size = read_at(0, table);
    if (!file_.is_open() || file_.bad()) return fail(ErrorCode::io, "it cannot be read");
    if (size != 0 && size < table.size()) return fail("it is cut short, within its table");
    std::bitset<1024> stored;
    for (std::size_t slot = 0; slot < stored.size(); ++slot)
        stored[slot] = big_endian_32(&table[4 * slot]) != 0;
    return stored;
}

std::uint32_t RegionFile::location_of(GridPos chunk) {
    std::array<std::uint8_t, 4> entry{};
    read_at(entry.size() * slot_of_chunk(chunk), entry);
    return big_endian_32(entry.data());
}

Status RegionFile::read_sectors(std::uint64_t first, GridPos chunk, PackedChunk& packed) {
    constexpr int in_own_file = 128;
    std::array<std::uint8_t, 5> header{};
    if (first < 2) return fail("the region's table puts it inside that table");
    if (read_at(first * sector_bytes, header) < header.size())
        return fail("it lies past the end of the file");
    packed.method = static_cast<ChunkCompression>(header[4] & ~in_own_file);
    if ((header[4] & in_own_file) != 0) {
        auto bytes =
            read_file(folder_ / fmt::format("c.{}.{}.mcc", chunk.x, chunk.z), max_chunk_bytes);
        if (!bytes) return fail(bytes.error());
        packed.bytes = std::move(*bytes);
        return {};
    }
    // The length counts the byte of the method, but some writers leave that out: so one more is
    // read.
    const std::size_t length = big_endian_32(header.data());
    if (length > max_chunk_bytes)
        return fail(ErrorCode::too_large, "its length is over {} MiB", max_chunk_bytes >> 20);
    packed.bytes.resize(length);
    packed.bytes.resize(read_at(first * sector_bytes + header.size(), packed.bytes));
    return {};
}

Result<bool> RegionFile::read(GridPos chunk, PackedChunk& packed) {
    if (!file_.is_open()) return fail(ErrorCode::io, "its region cannot be read");
    // The game saves a chunk in new sectors, and then gives its old ones to another.
    constexpr int attempts = 8;
    std::uint32_t location = location_of(chunk);
    for (int attempt = 0; attempt < attempts; ++attempt) {
        if (file_.bad()) return fail(ErrorCode::io, "its region cannot be read");
        if (location == 0) return false;
        const Status done = read_sectors(location >> 8, chunk, packed);
        const std::uint32_t before = std::exchange(location, location_of(chunk));
        if (location == before) return done.map([] { return true; });
    }
    return fail("it kept changing while it was read");
}

}  // namespace talus
