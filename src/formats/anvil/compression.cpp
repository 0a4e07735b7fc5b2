#include "formats/anvil/compression.hpp"

#ifdef TALUS_HAS_DEFLATE
#include <libdeflate.h>
#endif
#ifdef TALUS_HAS_LZ4
#include <lz4.h>
#endif

#include <cstring>
#include <new>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/nbt/gzip.hpp"

namespace talus {
namespace {

tl::unexpected<Error> chunk_is_too_large() {
    return fail(ErrorCode::too_large, "it unpacks to over {} MiB", max_chunk_bytes >> 20);
}

tl::unexpected<Error> stream_is_damaged() {
    return fail("its compressed data is damaged or cut short");
}

Status unpack_lz4_block([[maybe_unused]] ByteSpan packed,
                        [[maybe_unused]] std::span<std::uint8_t> plain) {
#ifdef TALUS_HAS_LZ4
    const int size = LZ4_decompress_safe(
        reinterpret_cast<const char*>(packed.data()), reinterpret_cast<char*>(plain.data()),
        static_cast<int>(packed.size()), static_cast<int>(plain.size()));
    if (size != std::ssize(plain)) return stream_is_damaged();
    return {};
#else
    return fail(ErrorCode::unsupported, "this Talus was built without LZ4, which it needs");
#endif
}

}  // namespace

#ifdef TALUS_HAS_DEFLATE

Result<ByteSpan> ChunkInflater::inflate(ChunkCompression method, ByteSpan packed) {
    if (!decompressor_)
        decompressor_ = {libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
    if (!decompressor_) throw std::bad_alloc();
    const auto decompress = method == ChunkCompression::gzip ? libdeflate_gzip_decompress_ex
                                                             : libdeflate_zlib_decompress_ex;
    constexpr std::size_t usual_bytes = 128 << 10;
    for (plain_.resize(std::max(plain_.size(), usual_bytes));;) {
        std::size_t taken = 0, size = 0;
        const libdeflate_result result =
            decompress(decompressor_.get(), packed.data(), packed.size(), plain_.data(),
                       plain_.size(), &taken, &size);
        if (result == LIBDEFLATE_SUCCESS) return ByteSpan(plain_).first(size);
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) return stream_is_damaged();
        if (plain_.size() >= max_chunk_bytes) return chunk_is_too_large();
        plain_.resize(std::min(4 * plain_.size(), max_chunk_bytes));
    }
}

#else

Result<ByteSpan> ChunkInflater::inflate(ChunkCompression /*method*/, ByteSpan packed) {
    auto plain = gunzip(packed, max_chunk_bytes);
    if (!plain) return fail(plain.error());
    plain_ = std::move(*plain);
    return ByteSpan(plain_);
}

#endif

/// This is lz4-java's stream of blocks, and not the standard frame.
Result<ByteSpan> ChunkInflater::unpack_lz4_blocks(ByteSpan packed) {
    constexpr std::size_t header_bytes = 21, method_at = 8, packed_size_at = 9, plain_size_at = 13;
    constexpr int stored = 1;
    std::size_t size = 0;
    while (packed.size() >= header_bytes && text_of_bytes(packed).starts_with("LZ4Block")) {
        std::uint32_t packed_size = 0, plain_size = 0;
        std::memcpy(&packed_size, &packed[packed_size_at], sizeof(packed_size));
        std::memcpy(&plain_size, &packed[plain_size_at], sizeof(plain_size));
        if (plain_size == 0) break;
        if (packed_size > packed.size() - header_bytes) return stream_is_damaged();
        if (plain_size > max_chunk_bytes - size) return chunk_is_too_large();
        plain_.resize(std::max(plain_.size(), size + plain_size));
        const ByteSpan block = packed.subspan(header_bytes, packed_size);
        const auto out = std::span(plain_).subspan(size, plain_size);
        if (packed[method_at] >> 4 == stored && packed_size == plain_size) {
            std::ranges::copy(block, out.begin());
        } else if (const Status unpacked = unpack_lz4_block(block, out); !unpacked) {
            return fail(unpacked.error());
        }
        size += plain_size;
        packed = packed.subspan(header_bytes + packed_size);
    }
    if (size == 0) return stream_is_damaged();
    return ByteSpan(plain_).first(size);
}

Result<ByteSpan> ChunkInflater::unpack(ChunkCompression method, ByteSpan packed) {
    switch (method) {
        case ChunkCompression::gzip:
        case ChunkCompression::zlib: return inflate(method, packed);
        case ChunkCompression::none: return packed;
        case ChunkCompression::lz4: return unpack_lz4_blocks(packed);
    }
    return fail("its compression is of the unknown kind {}", static_cast<int>(method));
}

}  // namespace talus
