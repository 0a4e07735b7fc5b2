#pragma once

#include <zlib.h>

#include <string>
#include <utility>
#include <vector>

#include "core/file.hpp"

namespace talus {

struct ZipEntry {
    std::string name;
    std::string contents = {};
    std::uint32_t claimed_size = 0;  ///< What the zip says that it unpacks to. 0: the truth.
};

/// Every entry is deflated, and its name is stored as it is given.
inline Bytes zip_of(const std::vector<ZipEntry>& entries) {
    const auto numbers = [](std::string& out, int width,
                            std::initializer_list<std::size_t> values) {
        for (const std::size_t value : values) {
            for (int byte = 0; byte < width; ++byte) out += static_cast<char>(value >> (8 * byte));
        }
    };
    std::string file, directory;
    for (const auto& [name, contents, claimed_size] : entries) {
        const auto* plain = reinterpret_cast<const Bytef*>(contents.data());
        const auto size = static_cast<uLong>(contents.size());
        uLongf length = compressBound(size);
        std::string packed(length, '\0');
        ::compress(reinterpret_cast<Bytef*>(packed.data()), &length, plain, size);
        packed = packed.substr(2, length - 6);  // less zlib's header and checksum
        std::string common;
        numbers(common, 2, {20, 0, Z_DEFLATED, 0, 33});
        numbers(common, 4,
                {crc32_z(0, plain, size), packed.size(), claimed_size > 0 ? claimed_size : size});
        numbers(common, 2, {name.size(), 0});
        directory.append("PK\1\2\24\3").append(common).append(10, '\0');
        numbers(directory, 4, {file.size()});
        directory += name;
        file.append("PK\3\4").append(common).append(name).append(packed);
    }
    directory.append("PK\5\6");
    const std::size_t directory_size = directory.size() - 4;
    numbers(directory, 2, {0, 0, entries.size(), entries.size()});
    numbers(directory, 4, {directory_size, file.size()});
    numbers(directory, 2, {0});
    file += directory;
    return {file.begin(), file.end()};
}

}  // namespace talus
