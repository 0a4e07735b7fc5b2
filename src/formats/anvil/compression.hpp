// The ways in which a chunk may be compressed.
#pragma once

#include <memory>

#include "core/file.hpp"

struct libdeflate_decompressor;

namespace talus {

/// Packed or unpacked.
inline constexpr std::size_t max_chunk_bytes = std::size_t{32} << 20;

/// Numbered as in region files.
enum class ChunkCompression : std::uint8_t { gzip = 1, zlib, none, lz4 };

/// Keeps its buffer from one chunk to the next. One for each thread.
class ChunkInflater {
public:
    /// The result is good until the next call, and while `packed` is. Bytes after the end of the
    /// stream are ignored.
    [[nodiscard]] Result<ByteSpan> unpack(ChunkCompression method, ByteSpan packed);

private:
    Result<ByteSpan> inflate(ChunkCompression method, ByteSpan packed);
    Result<ByteSpan> unpack_lz4_blocks(ByteSpan packed);

    Bytes plain_;
    std::shared_ptr<libdeflate_decompressor> decompressor_;
};

}  // namespace talus
