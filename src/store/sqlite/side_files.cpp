#include "store/sqlite/side_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/file.hpp"
#include "store/sqlite/format_1.hpp"
#include "store/sqlite/inspection.hpp"
#include "store/sqlite/tables.hpp"

namespace talus {
namespace fs = std::filesystem;

namespace {

/// Runs some reads on a connection to an image. Gives nothing if they meet damage.
template <class Read>
auto ask_image(const PageImage& image, Read read)
    -> std::optional<std::invoke_result_t<Read, const Database&>> {
    try {
        return read(image.connect());
    } catch (const StoreError& error) {
        if (!error.is_damage() && error.kind() != ErrorCode::unsupported) throw;
        return std::nullopt;
    }
}

bool is_sound_image(const PageImage& image) {
    return ask_image(image, is_sound_world).value_or(false);
}

std::optional<std::uint64_t> stamp_of_file(const PageImage& file) {
    if (const auto head = FileHead::find_in(file.page(FileHead::page))) return head->stamp;
    return ask_image(
        file, [](const Database& database) { return Format1Directory(database).fingerprint(); });
}

/// The stamps that a file may have under this log: the one before it, and each one in it. Empty if
/// the log does not start with a transaction of format 2.
std::set<std::uint64_t> stamps_of_log(const WriteAheadLog& log) {
    std::set<std::uint64_t> stamps;
    for (std::size_t index = 0; index < log.frames().size(); ++index) {
        const WriteAheadLog::Frame& frame = log.frames()[index];
        if (frame.page == FileHead::page) {
            if (const auto head = FileHead::find_in(log.read_frame(index)))
                stamps.insert({head->previous, head->stamp});
        }
        if (frame.pages_after_commit != 0 && stamps.empty()) break;
    }
    return stamps;
}

bool holds_whole_log(const PageImage& file, const PageImage& replayed) {
    return file.page_count() == replayed.page_count() &&
           std::ranges::all_of(replayed.log().newest(), [&](const auto& newest) {
               return newest.first > replayed.page_count() ||
                      file.page(newest.first) == replayed.page(newest.first);
           });
}

/// What the saves of format 1 never take back: the recipe stays, block names are only appended, and
/// nodes are only added and raised.
struct Format1Growth {
    std::string recipe, names;
    std::map<NodeKey, int> tops;

    static Format1Growth read(const Database& database) {
        const Format1Directory directory(database);
        const TableReader reader(database, directory);
        Format1Growth growth{reader.record(record_key::world).value_or(""),
                             reader.record(record_key::blocks).value_or(""),
                             {}};
        for (const NodeKey key : reader.columns(0).keys)
            growth.tops[key] = reader.entry(key).summary.top;
        return growth;
    }

    [[nodiscard]] bool can_follow(const Format1Growth& earlier) const {
        return recipe == earlier.recipe && names.starts_with(earlier.names) &&
               std::ranges::all_of(earlier.tops, [&](const auto& old) {
                   return tops.contains(old.first) && tops.at(old.first) >= old.second;
               });
    }
};

/// For a log without stamps, the evidence is what replaying it would give.
bool replay_goes_wrong(const PageImage& file, const PageImage& replayed) {
    if (!is_sound_image(replayed)) return is_sound_image(file);
    const auto after = ask_image(replayed, Format1Growth::read);
    if (!after) return false;
    const auto before = ask_image(file, Format1Growth::read);
    return before ? !after->can_follow(*before) : ask_image(file, check_format) > 1;
}

bool is_present(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(file, ignored));
}

/// Returns the log's new name, or nothing if it cannot be renamed.
std::optional<fs::path> set_log_aside(const fs::path& log) {
    fs::path aside = fs::path(log) += ".foreign";
    for (int number = 2; is_present(aside); ++number)
        aside = fs::path(log) += fmt::format(".foreign-{}", number);
    return rename_file(log, aside) ? std::optional(aside) : std::nullopt;
}

}  // namespace

bool is_foreign_log(const fs::path& file) {
    const PageImage replayed(file, WriteAheadLog(side_file(file, "-wal")));
    const WriteAheadLog& log = replayed.log();
    if (log.frames().empty()) return false;
    const PageImage alone(file);
    if (holds_whole_log(alone, replayed)) return false;

    const std::set<std::uint64_t> stamps = stamps_of_log(log);
    const auto stamp = stamps.empty() ? std::nullopt : stamp_of_file(alone);
    if (stamp && !stamps.contains(*stamp)) return true;
    // The log's own file had every page of it, so this one is a copy that was put back.
    if (log.was_checkpointed(side_file(file, "-shm")) && is_sound_image(alone)) return true;
    return !stamp && replay_goes_wrong(alone, replayed);
}

SideFiles prepare_side_files(const fs::path& file) {
    // Two programs that open a world at once each get in the other's way for an instant.
    constexpr std::chrono::milliseconds patience(12);
    const fs::path log = side_file(file, "-wal");
    const fs::path index = side_file(file, "-shm");
    RawFile raw(file);
    const bool is_open_elsewhere =
        raw.is_writable() ? !raw.lock(SQLITE_LOCK_EXCLUSIVE, patience) : raw.is_reserved();
    SideFiles sides;
    if (is_open_elsewhere) {
        if (!is_present(index)) sides.state = SideFiles::State::other_names;
        return sides;
    }
    sides.has_foreign_log = is_present(log) && is_foreign_log(file);
    if (sides.has_foreign_log) {
        const auto aside = raw.is_writable() ? set_log_aside(log) : std::nullopt;
        sides.has_foreign_log = !aside;
        sides.notice =
            fmt::format("{} was written for another version of {}, so it was not applied{}",
                        display_name(log.filename()), display_name(file),
                        aside ? ". It is kept as " + display_name(aside->filename()) : "");
    }
    if (!raw.is_writable() || sides.has_foreign_log) {
        sides.state = SideFiles::State::read_only;
        return sides;
    }
    // Side files take the mode that the world had when they were made, which may be read-only.
    std::error_code ignored;
    fs::remove(index, ignored);
    if (fs::file_size(log, ignored) == 0) fs::remove(log, ignored);
    fs::permissions(log, fs::perms::owner_write, fs::perm_options::add, ignored);
    return sides;
}

Snapshot::Snapshot(const fs::path& file, const SideFiles& sides)
    : file_(side_file(file, "")), log_(side_file(file, "-wal")) {
    if (sides.state == SideFiles::State::ready) {
        try {
            // Writable where that is allowed, because only such a connection tidies up on closing.
            database_.emplace(file, SQLITE_OPEN_READWRITE)
                .run("PRAGMA query_only = ON; BEGIN; PRAGMA schema_version");
            return;
        } catch (const StoreError& error) {
            if (error.is_damage() || error.code == SQLITE_BUSY) throw;
            database_.reset();  // there is no room or no right to make side files
        }
    }
    times_ = write_times();
    image_.emplace(file, sides.has_foreign_log ? WriteAheadLog() : WriteAheadLog(log_));
    database_.emplace(image_->connect());
}

std::pair<fs::file_time_type, fs::file_time_type> Snapshot::write_times() const {
    std::error_code ignored;
    const bool reads_log = !image_ || !image_->log().frames().empty();
    return {fs::last_write_time(file_, ignored),
            reads_log ? fs::last_write_time(log_, ignored) : times_.second};
}

void Snapshot::check_unchanged() const {
    // A file that has only been moved or deleted can still be read.
    if (image_ && write_times() != times_ && is_present(file_))
        throw StoreError(SQLITE_BUSY, "another program has changed it meanwhile: open it again");
}

}  // namespace talus
