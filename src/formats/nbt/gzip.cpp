#include "formats/nbt/gzip.hpp"

#include <absl/cleanup/cleanup.h>
#include <zlib.h>

#include <new>

#include "core/error.hpp"

namespace talus {
namespace {

z_stream zlib_stream_over(ByteSpan input) {
    z_stream stream{};
    stream.next_in = const_cast<Bytef*>(input.data());
    stream.avail_in = static_cast<uInt>(input.size());
    return stream;
}

}  // namespace

Result<Bytes> gunzip(ByteSpan packed, std::size_t limit) {
    constexpr int either_header = 32 + MAX_WBITS;
    z_stream stream = zlib_stream_over(packed);
    if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
    const absl::Cleanup close = [&] { inflateEnd(&stream); };
    Bytes plain;
    for (int state = Z_OK; state != Z_STREAM_END;) {
        const std::size_t done = stream.total_out;
        if (done == plain.size())
            plain.resize(std::min(std::max(4 * done, 4 * packed.size() + 64), limit + 1));
        stream.next_out = plain.data() + done;
        stream.avail_out = static_cast<uInt>(plain.size() - done);
        state = inflate(&stream, Z_NO_FLUSH);
        if (stream.total_out > limit)
            return fail(ErrorCode::too_large, "it unpacks to over {} bytes", limit);
        if (state != Z_OK && state != Z_STREAM_END)
            return fail("its compressed data is {}",
                        state == Z_BUF_ERROR ? "cut short" : "damaged");
    }
    plain.resize(stream.total_out);
    return plain;
}

Bytes gzip(ByteSpan plain) {
    constexpr int gzip_header = 16 + MAX_WBITS, memory_level = 8;
    z_stream stream = zlib_stream_over(plain);
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_header, memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const absl::Cleanup close = [&] { deflateEnd(&stream); };
    Bytes packed(deflateBound(&stream, stream.avail_in));
    stream.next_out = packed.data();
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    return packed;
}

}  // namespace talus
