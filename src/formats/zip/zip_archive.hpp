// A zip or a jar, read through libzip, which is loaded on first use. Its names are only names:
// nothing is unpacked to the disk, and no other file is ever opened. Safe on any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/file.hpp"

namespace talus {

class ZipArchive {
public:
    static constexpr std::uint64_t max_entries = 1 << 17;
    static constexpr std::uint64_t max_directory_bytes = std::uint64_t{32} << 20;
    /// What all its entries say that they unpack to.
    static constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{2} << 30;

    struct Entry {
        std::string name;  ///< As stored, so it may have `..` in it. A folder's ends with `/`.
        std::uint64_t size;
        std::uint32_t crc;
    };

    /// These read only the directory. Their errors do not name the file.
    [[nodiscard]] static Result<ZipArchive> open(const std::filesystem::path& file);
    [[nodiscard]] static Result<ZipArchive> of_bytes(Bytes bytes);

    [[nodiscard]] const std::vector<Entry>& entries() const;
    /// Fails unless it unpacks to the size and the checksum that the directory gives.
    [[nodiscard]] Result<Bytes> read(std::size_t index, std::uint64_t limit) const;

private:
    struct State;

    explicit ZipArchive(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

}  // namespace talus
