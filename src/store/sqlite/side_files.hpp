// Getting a world's side files in order before SQLite sees them. It applies any well-formed log to
// whichever file has the matching name.
#pragma once

#include <optional>

#include "store/sqlite/page_image.hpp"

namespace talus {

/// Whether a log was written for other contents than the file has now. It says so only on evidence.
bool is_foreign_log(const std::filesystem::path& file);

struct SideFiles {
    enum class State : std::uint8_t {
        ready,        ///< A connection can use them, or make them.
        read_only,    ///< The file or its folder may not be changed, and nobody is writing to it.
        other_names,  ///< The file is open elsewhere, with side files of another name.
    };
    State state = State::ready;
    bool has_foreign_log = false;  ///< It is still in place, and must not be applied.
    std::optional<std::string> notice;
};

/// Unless the world is open elsewhere, sets a foreign log aside and clears what a crash or a reader
/// has left.
SideFiles prepare_side_files(const std::filesystem::path& file);

/// A connection that changes nothing, and sees the world as it was on opening.
class Snapshot {
public:
    /// Throws if the file cannot be opened, which includes damage to its first page.
    Snapshot(const std::filesystem::path& file, const SideFiles& sides);

    [[nodiscard]] Database& database() { return *database_; }
    /// Whether it is in a transaction that keeps a writer from reusing the log.
    [[nodiscard]] bool pins_log() const { return !image_; }
    /// One that pins no log has no protection from a writer. This throws if one has been at work.
    void check_unchanged() const;

private:
    [[nodiscard]] std::pair<std::filesystem::file_time_type, std::filesystem::file_time_type>
    write_times() const;

    std::filesystem::path file_, log_;
    std::pair<std::filesystem::file_time_type, std::filesystem::file_time_type> times_;
    std::optional<PageImage> image_;
    std::optional<Database> database_;
};

}  // namespace talus
