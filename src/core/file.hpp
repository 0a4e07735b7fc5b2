#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <system_error>
#include <talus/files.hpp>
#include <vector>

namespace talus {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

/// Puts the file's name in front of an error about its contents.
Error about_file(const std::filesystem::path& file, const Error& error);

/// The kind of a failure that the system has reported.
ErrorCode code_of(const std::error_code& error);

/// Refuses a file of more than `limit` bytes without reading it.
Result<Bytes> read_file(const std::filesystem::path& file, std::uintmax_t limit);

/// Up to `count` bytes from the start, for telling formats apart.
Result<Bytes> read_file_start(const std::filesystem::path& file, std::size_t count);

/// The file appears whole or not at all, even if the power fails. A failure leaves an earlier one
/// as it was, and success keeps that one's permissions.
Status write_file(const std::filesystem::path& file, ByteSpan contents);

/// The same for a secret, which only its owner may read. It never replaces anything.
Status create_private_file(const std::filesystem::path& file, ByteSpan contents);

/// An unused, hidden name in the same folder, under which to write a file until it is whole.
std::filesystem::path draft_beside(const std::filesystem::path& file);
/// Returns once a file's contents and its name are on the disk.
Status sync_file(const std::filesystem::path& file);
/// Never replaces anything. Returns once the new name is on the disk.
Status rename_file(const std::filesystem::path& file, const std::filesystem::path& new_file);

}  // namespace talus
