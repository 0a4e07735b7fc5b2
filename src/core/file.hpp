#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

/// A path as UTF-8, for messages.
std::string display_name(const std::filesystem::path& file);

/// Puts the file's name in front of an error about its contents.
Error about_file(const std::filesystem::path& file, const Error& error);

/// Refuses a file of more than `limit` bytes without reading it.
Result<Bytes> read_file(const std::filesystem::path& file, std::uintmax_t limit);

/// Up to `count` bytes from the start, for telling formats apart.
Result<Bytes> read_file_start(const std::filesystem::path& file, std::size_t count);

/// The file appears whole or not at all, and a failure leaves an earlier one as it was.
Status write_file(const std::filesystem::path& file, ByteSpan contents);

}  // namespace talus
