#include <cerrno>
#include <system_error>
#include <talus/lines.hpp>
#include <utility>

#include "core/error.hpp"
#include "core/text_decoder.hpp"

namespace talus {

struct LineReader::State {
    std::FILE* stream = nullptr;
    TextDecoder decoder = {};
    std::string text = {};  ///< Decoded, and not yet returned.
    bool after_return = false, has_ended = false;

    /// Reads one byte, since a pipe's writer may be waiting for an answer.
    Status read_more() {
        const int byte = std::fgetc(stream);
        if (byte != EOF) {
            const auto c = static_cast<char>(byte);
            decoder.decode({&c, 1}, text);
            return {};
        }
        if (std::ferror(stream) != 0)
            return fail(ErrorCode::io, "{}", std::generic_category().message(errno));
        decoder.finish(text);
        has_ended = true;
        return {};
    }
};

LineReader::LineReader(std::FILE* stream) : state_(std::make_unique<State>()) {
    state_->stream = stream;
}
LineReader::LineReader(LineReader&&) noexcept = default;
LineReader& LineReader::operator=(LineReader&&) noexcept = default;
LineReader::~LineReader() = default;

Result<std::optional<std::string>> LineReader::next() {
    std::string& text = state_->text;
    for (std::size_t at = 0; at <= max_line_bytes;) {
        if (at == text.size()) {
            if (state_->has_ended)
                return text.empty() ? std::nullopt : std::optional(std::exchange(text, {}));
            if (const Status read = state_->read_more(); !read) return fail(read.error());
        } else if (std::exchange(state_->after_return, text[at] == '\r') && text[at] == '\n') {
            text.erase(0, 1);
        } else if (text[at] == '\n' || text[at] == '\r') {
            std::string line = text.substr(0, at);
            text.erase(0, at + 1);
            return line;
        } else {
            ++at;
        }
    }
    return fail(ErrorCode::too_large, "it is longer than {} characters", max_line_bytes);
}

}  // namespace talus
