#pragma once

#include "core/file.hpp"

namespace talus {

inline bool is_gzip(ByteSpan bytes) {
    return bytes.size() >= 2 && bytes[0] == 0x1f && bytes[1] == 0x8b;
}

/// Unpacks gzip or zlib. Fails as soon as there is more than `limit` bytes.
Result<Bytes> gunzip(ByteSpan packed, std::size_t limit);
/// The same bytes always give the same result.
Bytes gzip(ByteSpan plain);

}  // namespace talus
