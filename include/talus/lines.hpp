// Lines of text from a file or a pipe, such as a script for `run_command`.
//
//     talus::LineReader script(stdin);
//     while (const auto line = must(script.next())) must(talus::run_command(world, *line));
//
// Use a reader from one thread at a time.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <talus/types.hpp>

namespace talus {

/// Takes UTF-8, or UTF-16 or UTF-32 with a byte-order mark, with LF, CRLF or CR line endings.
class LineReader {
public:
    static constexpr std::size_t max_line_bytes = 65'536;

    /// The stream is open in binary mode, outlives the reader and stays the caller's to close.
    explicit LineReader(std::FILE* stream);
    LineReader(LineReader&&) noexcept;
    LineReader& operator=(LineReader&&) noexcept;
    ~LineReader();

    /// The next line as UTF-8, without its ending, or nothing at the end of the stream. It waits
    /// for no more input than that line. Fails if reading does, or if the line is too long.
    [[nodiscard]] Result<std::optional<std::string>> next();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace talus
