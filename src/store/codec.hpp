// The bytes inside a world file, as docs/engine/world-format.md specifies them.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "blocks/section.hpp"

namespace talus {

/// From the ids of a running world to those of its file, or back. `untouched_id` maps to itself,
/// and so does every id that has no partner.
using IdMap = std::array<BlockId, 1 << 16>;

/// CRC-32 of the numbers, as 32-bit little-endian integers, and then the texts.
std::int64_t checksum(std::initializer_list<int> numbers, std::string_view first = {},
                      std::string_view second = {});

std::string compress(std::string_view plain);
/// Empty if it is not a whole zstd frame of at most `limit` bytes.
std::optional<std::string> decompress(std::string_view frame, std::size_t limit);
/// The same in two steps, into memory of the caller's own.
std::optional<std::size_t> decompressed_size(std::string_view frame, std::size_t limit);
[[nodiscard]] bool decompress_into(std::string_view frame, std::span<std::byte> plain);

/// Sets `ids`, if given, to what `ids_in_section` would find.
std::string encode_section(const Section& section, const IdMap& to_file,
                           std::vector<BlockId>* ids = nullptr);
/// Empty if the bytes are not a section, or use a block that has no name.
std::optional<Section> decode_section(std::string_view frame, const IdMap& from_file);
/// The stored ids that an encoded section uses, each once, without `untouched_id`. Empty if the
/// bytes are not a section.
std::optional<std::vector<BlockId>> ids_in_section(std::string_view frame);

/// Maps every id to itself.
std::unique_ptr<IdMap> same_ids();

}  // namespace talus
