// A patch is the new length, and then pairs of a count of bytes to keep and a string to write.
#include "net/wire/patch.hpp"

#include <talus/encoding.hpp>

#include "core/error.hpp"

namespace talus::net {

std::string make_patch(std::string_view before, std::string_view after) {
    if (before == after) return {};
    const auto is_kept = [&](std::size_t at) {
        return at >= after.size() || (at < before.size() && before[at] == after[at]);
    };
    Encoder patch;
    patch(after.size());
    for (std::size_t written = 0, first = 0; first < after.size(); ++first) {
        if (is_kept(first)) continue;
        // A pair costs two bytes, so a shorter gap is written out.
        std::size_t end = first + 1;
        while (end < after.size() && !(is_kept(end) && is_kept(end + 1) && is_kept(end + 2))) ++end;
        patch(first - written, std::string(after.substr(first, end - first)));
        first = written = end;
    }
    return std::move(patch.bytes);
}

Status apply_patch(std::string& text, std::string_view patch, std::size_t most_bytes) {
    if (patch.empty()) return {};
    Decoder reader(patch);
    std::size_t size = 0;
    reader(size);
    if (size > most_bytes) return fail(ErrorCode::too_large, "it sent too long a value");
    text.resize(size);
    for (std::size_t at = 0; !reader.is_at_end();) {
        std::size_t kept = 0;
        std::string fresh;
        reader(kept, fresh);
        if (kept > size - at || fresh.size() > size - at - kept)
            return fail("it sent a malformed patch");
        text.replace(at + kept, fresh.size(), fresh);
        at += kept + fresh.size();
    }
    return reader.finish();
}

}  // namespace talus::net
