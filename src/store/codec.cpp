#include "store/codec.hpp"

#include <zlib.h>
#include <zstd.h>

#include <bitset>
#include <cstring>
#include <numeric>
#include <vector>

#include "core/per_thread.hpp"

namespace talus {
namespace {

constexpr int bricks_across = section_size / brick_size;
constexpr std::size_t brick_count = std::size_t{bricks_across} * bricks_across * bricks_across;
constexpr std::size_t longest_section =
    brick_count * (1 + brick_volume * (sizeof(BlockId) + sizeof(BrickMask)));

// brick.cpp asserts that the machine is little-endian, as the file is.
template <class T>
char* put(char* out, T value) {
    std::memcpy(out, &value, sizeof(value));
    return out + sizeof(value);
}

template <class T>
bool take(std::string_view& in, T& value) {
    if (in.size() < sizeof(value)) return false;
    in.copy(reinterpret_cast<char*>(&value), sizeof(value));
    in.remove_prefix(sizeof(value));
    return true;
}

bool take_id(std::string_view& in, const IdMap& from_file, BlockId& id) {
    BlockId stored = 0;
    if (!take(in, stored)) return false;
    id = from_file[stored];
    return id != untouched_id || stored == untouched_id;
}

bool take_brick(std::string_view& in, const IdMap& from_file, Brick& brick) {
    std::uint8_t parts = 0;
    if (!take(in, parts) || parts == 0) return false;
    BrickMask left = whole_brick;
    for (; parts > 0; --parts) {
        BlockId id = 0;
        BrickMask cells = left;
        if (!take_id(in, from_file, id) || (parts > 1 && !take(in, cells))) return false;
        if (cells == 0 || (cells & ~left) != 0) return false;
        brick.paint(cells, id);
        left &= ~cells;
    }
    return true;
}

std::optional<std::vector<BlockId>> ids_in_bricks(std::string_view in) {
    std::vector<BlockId> ids;
    BlockId id = 0;
    if (in.size() == sizeof(id)) {
        if (take(in, id) && id != untouched_id) ids.push_back(id);
        return ids;
    }
    std::bitset<1 << 16> seen;
    seen.set(untouched_id);
    for (std::uint8_t parts = 0; take(in, parts);) {
        for (BrickMask cells = 0; parts > 0; --parts) {
            if (!take(in, id) || (parts > 1 && !take(in, cells))) return std::nullopt;
            if (!seen[id]) ids.push_back(id);
            seen[id] = true;
        }
    }
    return ids;
}

struct Compressor {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::vector<char> piece = std::vector<char>(ZSTD_CStreamOutSize());
};
struct Decompressor {
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

std::int64_t checksum(std::initializer_list<int> numbers, std::string_view first,
                      std::string_view second) {
    uLong crc = 0;
    const auto add = [&](const void* data, std::size_t size) {
        if (size > 0) crc = crc32_z(crc, static_cast<const Bytef*>(data), size);
    };
    add(numbers.begin(), numbers.size() * sizeof(int));
    add(first.data(), first.size());
    add(second.data(), second.size());
    return static_cast<std::int64_t>(crc);
}

std::string compress(std::string_view plain) {
    ZSTD_CCtx* const context = per_thread<Compressor>().context.get();
    ZSTD_CCtx_reset(context, ZSTD_reset_session_only);
    // A piece at a time, since room for the worst case would be as large as a whole heightmap.
    auto& piece = per_thread<Compressor>().piece;
    std::string frame;
    ZSTD_inBuffer in{plain.data(), plain.size(), 0};
    for (std::size_t left = 1; left != 0;) {
        ZSTD_outBuffer out{piece.data(), piece.size(), 0};
        left = ZSTD_compressStream2(context, &out, &in, ZSTD_e_end);
        if (ZSTD_isError(left) != 0) throw std::bad_alloc();  // nothing else can fail
        frame.append(piece.data(), out.pos);
    }
    return frame;
}

bool decompress_into(std::string_view frame, std::span<std::byte> plain) {
    return ZSTD_decompressDCtx(per_thread<Decompressor>().context.get(), plain.data(), plain.size(),
                               frame.data(), frame.size()) == plain.size();
}

std::optional<std::size_t> decompressed_size(std::string_view frame, std::size_t limit) {
    // "Unknown" and "error" are both larger than any limit.
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    return size <= limit ? std::optional<std::size_t>(size) : std::nullopt;
}

std::optional<std::string> decompress(std::string_view frame, std::size_t limit) {
    const auto size = decompressed_size(frame, limit);
    if (!size) return std::nullopt;
    std::string plain(*size, '\0');
    if (!decompress_into(frame, std::as_writable_bytes(std::span(plain)))) return std::nullopt;
    return plain;
}

std::string encode_section(const Section& section, const IdMap& to_file,
                           std::vector<BlockId>* ids) {
    char* const first = per_thread<std::array<char, longest_section>>().data();
    char* out = first;
    if (section.is_uniform()) {
        out = put(out, to_file[section.floor()]);
    } else {
        for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos position) {
            char& parts = *out++ = 0;
            section.for_each_part(position * brick_size, [&](BrickMask cells, BlockId id) {
                if (cells == 0) return;
                out = put(put(out, to_file[id]), cells);
                ++parts;
            });
            out -= sizeof(BrickMask);  // the last part is whatever remains
        });
    }
    const std::string_view plain(first, out);
    if (ids != nullptr) *ids = ids_in_bricks(plain).value_or(std::vector<BlockId>());
    return compress(plain);
}

std::optional<Section> decode_section(std::string_view frame, const IdMap& from_file) {
    const auto plain = decompress(frame, longest_section);
    if (!plain) return std::nullopt;
    std::string_view in = *plain;
    if (in.size() == sizeof(BlockId)) {
        BlockId id = 0;
        return take_id(in, from_file, id) ? std::optional(Section(id)) : std::nullopt;
    }
    std::array<std::string_view, brick_count> starts;
    for (std::string_view& start : starts) {
        start = in;
        Brick brick;
        if (!take_brick(in, from_file, brick)) return std::nullopt;
    }
    if (!in.empty()) return std::nullopt;
    return Section::build([&](BlockPos corner) {
        const BlockPos at = corner >> brick_shift;
        std::string_view bytes = starts[at.x + bricks_across * (at.z + bricks_across * at.y)];
        Brick brick;
        take_brick(bytes, from_file, brick);
        return brick;
    });
}

std::optional<std::vector<BlockId>> ids_in_section(std::string_view frame) {
    const auto plain = decompress(frame, longest_section);
    return plain ? ids_in_bricks(*plain) : std::nullopt;
}

std::unique_ptr<IdMap> same_ids() {
    auto ids = std::make_unique<IdMap>();
    std::iota(ids->begin(), ids->end(), BlockId{0});
    return ids;
}

}  // namespace talus
