// The history is a log in the world's data, cut into numbered pages. Writing only appends, so an
// edit costs no read. `who` and `rollback` go through it from the newest.
#include <fmt/format.h>

#include <bitset>
#include <chrono>
#include <cmath>
#include <map>
#include <set>
#include <talus/behaviour.hpp>
#include <talus/changes.hpp>
#include <talus/game/moderation.hpp>

#include "game/rules/moderation/blame.hpp"
#include "game/rules/moderation/words.hpp"

namespace talus {
namespace {

/// A builder's largest edit has 729. Of a larger one than this, only the boxes are recorded.
constexpr std::size_t most_recorded_cubes = 1'024;

/// What one commit did within a cube of 32³ blocks, or within a box if it has no runs and no data.
struct HistoryEntry {
    enum class Kind : std::uint8_t {
        edit,
        rollback,
        side_effect,  ///< A block only changed its state, or a tick followed on from an edit.
    };
    /// Cells in a row, x fastest and then z, that all had one block.
    struct Run {
        int first = 0, length = 0;
        std::uint32_t before = 0;
        void fields(auto& f) {
            f(first, length, before);
            f.require(first >= 0 && length > 0 && first <= cube_cells - length);
        }
    };
    struct Data {
        int cell = 0;
        std::optional<std::string> before;
        void fields(auto& f) {
            f(cell, before);
            f.require(cell >= 0 && cell < cube_cells);
        }
    };

    std::int64_t time = 0;  ///< Seconds since 1970.
    std::string editor;
    Kind kind = Kind::edit;
    Box box;
    std::vector<std::string> names = {};
    std::vector<Run> runs = {};
    std::vector<Data> data = {};

    void fields(auto& f) {
        f(time, editor, kind, box, names, runs, data);
        f.require(kind <= Kind::side_effect);
        f.require(
            std::ranges::all_of(runs, [&](const Run& run) { return run.before < names.size(); }));
    }
    [[nodiscard]] bool is_detailed() const { return !runs.empty() || !data.empty(); }
    [[nodiscard]] std::bitset<cube_cells> cells() const {
        std::bitset<cube_cells> all;
        for (const Run& run : runs) {
            for (int cell = run.first; cell < run.first + run.length; ++cell) all.set(cell);
        }
        for (const Data& item : data) all.set(item.cell);
        return all;
    }
};

/// It stops once there are too many.
std::set<Cube> cubes_touched(const ChangeSet& change) {
    std::set<Cube> cubes;
    for (const DataChange& item : change.data()) cubes.insert(cube_of(item.position));
    for (const Box& box : change.boxes()) {
        const Cube low = cube_of(box.min), high = cube_of(box.max - BlockPos{1, 1, 1});
        for (Cube at = low; at[0] <= high[0] && cubes.size() <= most_recorded_cubes;) {
            cubes.insert(at);
            for (int axis = 2; ++at[axis] > high[axis] && axis > 0; --axis) at[axis] = low[axis];
        }
    }
    return cubes;
}

std::int64_t seconds_now() {
    return std::chrono::duration_cast<std::chrono::seconds>(
               std::chrono::system_clock::now().time_since_epoch())
        .count();
}

/// What a rollback will write in one cube.
struct Restoration {
    std::bitset<cube_cells> kept;               ///< Others have changed these since.
    std::vector<std::pair<int, Block>> blocks;  ///< The newest first.
    std::map<int, std::optional<std::string>> data;
};

}  // namespace

struct EditHistory::State {
    using Kind = HistoryEntry::Kind;
    struct Pages {
        std::uint64_t first = 0, open = 0, bytes = 0;  ///< The bytes are those of the closed pages.
        void fields(auto& f) { f(first, open, bytes); }
    };
    static constexpr std::string_view pages_key = "moderation/history";
    static std::string page_key(std::uint64_t number) {
        return fmt::format("history/{:012}", number);
    }

    State(Host& its_host, std::size_t its_budget) : host(its_host), budget(its_budget) {
        pages = decode<Pages>(world.data(pages_key).value_or("")).value_or(Pages{});
        open_page = world.data(page_key(pages.open)).value_or("");
    }

    void append(const HistoryEntry& entry) {
        constexpr std::size_t page_bytes = 16 << 10;
        open_page += encode(entry);
        has_news = true;
        if (open_page.size() < page_bytes) return;
        pages.bytes += open_page.size();
        std::ignore = world.set_data(page_key(pages.open++), std::exchange(open_page, {}));
        for (; pages.bytes > budget && pages.first + 1 < pages.open; ++pages.first) {
            pages.bytes -= std::min<std::uint64_t>(
                world.data(page_key(pages.first)).value_or("").size(), pages.bytes);
            std::ignore = world.set_data(page_key(pages.first), std::nullopt);
        }
        std::ignore = world.set_data(pages_key, encode(pages));
    }

    void add_runs(std::vector<BlockChange> blocks, HistoryEntry& entry) const {
        std::ranges::sort(blocks, {},
                          [](const BlockChange& block) { return cell_in_cube(block.position); });
        std::map<Block, std::uint32_t> numbers;
        for (const BlockChange& block : blocks) {
            const auto [number, is_new] = numbers.try_emplace(block.before, numbers.size());
            if (is_new) entry.names.push_back(world.name(block.before));
            const int cell = cell_in_cube(block.position);
            HistoryEntry::Run* last = entry.runs.empty() ? nullptr : &entry.runs.back();
            if (last != nullptr && last->before == number->second &&
                last->first + last->length == cell) {
                ++last->length;
            } else {
                entry.runs.push_back({cell, 1, number->second});
            }
        }
    }

    std::vector<BlockChange> take_changes_of_state(std::vector<BlockChange>& blocks) const {
        std::map<Block, std::string> stems;
        const auto stem_of = [&](Block block) -> const std::string& {
            const auto [stem, is_new] = stems.try_emplace(block);
            if (is_new) stem->second = world.name(block).substr(0, world.name(block).find('['));
            return stem->second;
        };
        const auto rest = std::ranges::partition(blocks, [&](const BlockChange& block) {
            return stem_of(block.before) != stem_of(block.after);
        });
        std::vector<BlockChange> taken(rest.begin(), rest.end());
        blocks.erase(rest.begin(), rest.end());
        return taken;
    }

    void record(const ChangeSet& change) {
        const auto known = names.find(change.editor());
        const HistoryEntry blank{seconds_now(),
                                 known != names.end() ? known->second : "console",
                                 is_rolling_back ? Kind::rollback : Kind::edit,
                                 {}};
        const std::set<Cube> cubes = cubes_touched(change);
        if (cubes.size() > most_recorded_cubes) {
            for (const Box& box : change.boxes())
                append({blank.time, blank.editor, blank.kind, box});
            return;
        }
        for (const Cube& cube : cubes) {
            HistoryEntry entry = blank;
            entry.box = blocks_of(cube);
            auto blocks = change.blocks(entry.box).value_or(std::vector<BlockChange>());
            if (!is_rolling_back) {
                HistoryEntry adjusted = entry;
                adjusted.kind = Kind::side_effect;
                add_runs(take_changes_of_state(blocks), adjusted);
                // The rules themselves raise a chest's lid, and are nobody to name.
                if (adjusted.is_detailed() && known != names.end()) append(adjusted);
            }
            add_runs(std::move(blocks), entry);
            append_with_data(std::move(entry), change, [](int /*cell*/) { return true; });
        }
    }

    void record_tick(const ChangeSet& change) {
        std::map<std::pair<Cube, Blame::Culprit>, std::vector<BlockChange>> effects;
        for (const Cube& cube : cubes_touched(change)) {
            if (!blame.is_near(cube)) continue;
            auto blocks = change.blocks(blocks_of(cube)).value_or(std::vector<BlockChange>());
            take_changes_of_state(blocks);
            for (const BlockChange& block : blocks) {
                if (const Blame::Culprit* culprit = blame.find(block.position))
                    effects[{cube, *culprit}].push_back(block);
            }
        }
        for (auto& [where_and_who, blocks] : effects) {
            const auto& [cube, culprit] = where_and_who;
            HistoryEntry entry{seconds_now(), culprit.name, Kind::side_effect, blocks_of(cube)};
            add_runs(std::move(blocks), entry);
            const std::bitset<cube_cells> cells = entry.cells();
            append_with_data(
                std::move(entry), change, [&](int cell) { return cells[cell]; }, culprit.steps + 1);
        }
    }

    void append_with_data(HistoryEntry entry, const ChangeSet& change,
                          const std::function<bool(int)>& takes_cell, int steps = 0) {
        Blame::Runs runs;
        for (const HistoryEntry::Run& run : entry.runs) runs.emplace_back(run.first, run.length);
        if (!runs.empty())
            blame.note(cube_of(entry.box.min), {entry.editor, steps}, std::move(runs));
        std::size_t data_bytes = 0;
        for (const DataChange& item : change.data()) {
            const int cell = cell_in_cube(item.position);
            if (!entry.box.contains(item.position) || !takes_cell(cell)) continue;
            entry.data.push_back({cell, item.before});
            // A page is one value, which has a limit.
            data_bytes += item.before.value_or("").size();
            if (data_bytes < 4 << 20) continue;
            append(entry);
            entry.data.clear();
            data_bytes = 0;
        }
        if (entry.is_detailed()) append(entry);
    }

    void catch_up() {
        for (auto next = changes.next(); !next || *next; next = changes.next()) {
            if (next) (*next)->cause() == Cause::tick ? record_tick(**next) : record(**next);
        }
        if (std::exchange(has_news, false))
            std::ignore = world.set_data(page_key(pages.open), open_page);
    }

    /// From the newest, until `visit` returns false.
    Status for_each_entry(const std::function<bool(const HistoryEntry&)>& visit) {
        catch_up();
        for (std::uint64_t number = pages.open + 1; number-- > pages.first;) {
            const std::optional<std::string> page =
                number == pages.open ? open_page : world.data(page_key(number));
            if (!page)
                return tl::unexpected(Error{"a part of the history cannot be read", ErrorCode::io});
            const auto entries = decode_sequence(*page);
            if (!entries) return tl::unexpected(entries.error());
            if (!std::all_of(entries->rbegin(), entries->rend(), visit)) break;
        }
        return {};
    }

    /// An encoded struct starts with its length, so entries need nothing between them.
    static Result<std::vector<HistoryEntry>> decode_sequence(std::string_view page) {
        std::vector<HistoryEntry> entries;
        while (!page.empty()) {
            std::size_t size = 0, used = 0;
            for (bool goes_on = true; goes_on && used < std::min<std::size_t>(page.size(), 5);
                 ++used) {
                size |= static_cast<std::size_t>(page[used] & 0x7f) << (7 * used);
                goes_on = (page[used] & 0x80) != 0;
            }
            auto entry = decode<HistoryEntry>(page.substr(0, used + size));
            if (!entry)
                return tl::unexpected(
                    Error{"a part of the history is damaged", ErrorCode::damaged});
            entries.push_back(std::move(*entry));
            page.remove_prefix(used + size);
        }
        return entries;
    }

    Status plan(const HistoryEntry& entry, const std::vector<Box>& kept_boxes,
                Restoration& cube) const {
        const auto is_kept = [&](int cell) {
            const BlockPos at = entry.box.min + offset_of_cell(cell);
            return cube.kept[cell] || std::ranges::any_of(kept_boxes, [&](const Box& box) {
                       return box.contains(at);
                   });
        };
        for (const HistoryEntry::Run& run : entry.runs) {
            const Result<Block> before = world.block(entry.names[run.before]);
            if (!before) return tl::unexpected(before.error());
            for (int cell = run.first; cell < run.first + run.length; ++cell) {
                if (!is_kept(cell)) cube.blocks.emplace_back(cell, *before);
            }
        }
        for (const HistoryEntry::Data& item : entry.data) {
            if (!is_kept(item.cell)) cube.data[item.cell] = item.before;
        }
        return {};
    }

    /// Counts the blocks that it changes.
    [[nodiscard]] Status restore(const std::map<Cube, Restoration>& cubes,
                                 std::int64_t& count) const {
        Status done;
        for (const auto& [cube, restoration] : cubes) {
            const auto place = [corner = blocks_of(cube).min](int cell) {
                return corner + offset_of_cell(cell);
            };
            std::bitset<cube_cells> written;
            for (auto block = restoration.blocks.rbegin();
                 done && block != restoration.blocks.rend(); ++block) {
                if (!written[block->first] && world.get(place(block->first)) != block->second) {
                    done = world.set(place(block->first), block->second);
                    ++count;
                }
                written.set(block->first);
            }
            for (const auto& [cell, value] : restoration.data) {
                if (done && world.get(place(cell)) != Block::air)
                    done = set_block_data(world, place(cell), value);
            }
        }
        return done;
    }

    Host& host;
    World& world = host.world();
    std::size_t budget;
    ChangeReader changes{world};
    std::map<std::uint32_t, std::string> names;  ///< Of editors.
    Blame blame;
    Pages pages;
    std::string open_page;
    bool has_news = false, is_rolling_back = false;
};

EditHistory::EditHistory(Host& host, std::size_t budget)
    : state_(std::make_shared<State>(host, budget)) {
    for (const Player* player : host.players()) state_->names[player->editor.id()] = player->name;
    host.add_hooks(
        {.on_join = [state = state_](
                        const Player& player) { state->names[player.editor.id()] = player.name; },
         .after_tick =
             [state = state_] {
                 state->catch_up();
                 return Status();
             }});
    host.on_line(
        "who", Role::guest,
        [self = *this, &host](Player* from, std::string_view rest) -> Result<std::string> {
            const auto at = position_in(words_in(rest));
            if (!at) return tl::unexpected(Error{"who takes X Y Z"});
            return (from != nullptr ? host.check_reach(*from, Box::spanning(*at, *at)) : Status())
                .and_then([&] { return self.who(*at); })
                .map([](const std::optional<std::string>& name) { return name.value_or("none"); });
        });
    host.on_line("rollback", Role::operator_,
                 [self = *this, &host](Player* from, std::string_view rest) -> Result<std::string> {
                     const std::vector<std::string> words = words_in(rest);
                     double minutes = 0;
                     if (words.size() != 2 || !absl::SimpleAtod(words[1], &minutes))
                         return tl::unexpected(Error{"rollback takes NAME MINUTES"});
                     return self
                         .roll_back(words[0], minutes,
                                    from != nullptr ? from->editor : Editor(host.world()))
                         .map([](std::int64_t count) {
                             return fmt::format("{} blocks are as they were", count);
                         });
                 });
}

void EditHistory::catch_up() const {
    state_->catch_up();
}

Result<std::optional<std::string>> EditHistory::who(BlockPos position) const {
    std::optional<std::string> name;
    return state_
        ->for_each_entry([&](const HistoryEntry& entry) {
            if (entry.box.contains(position) &&
                (!entry.is_detailed() || entry.cells()[cell_in_cube(position)]))
                name = entry.editor;
            return !name;
        })
        .map([&] { return name; });
}

Result<std::int64_t> EditHistory::roll_back(std::string_view name, double minutes,
                                            Editor editor) const {
    if (std::isnan(minutes) || minutes <= 0 || minutes > 1e8)
        return tl::unexpected(Error{"a rollback's minutes must be over 0"});
    const double since = static_cast<double>(seconds_now()) - 60 * minutes - 1;
    std::map<Cube, Restoration> cubes;
    std::vector<Box> kept_boxes;
    Status planned;
    bool has_edited = false;
    Status read = state_->for_each_entry([&](const HistoryEntry& entry) {
        if (static_cast<double>(entry.time) < since) return false;
        const bool is_theirs = absl::EqualsIgnoreCase(entry.editor, std::string(name));
        has_edited = has_edited || is_theirs;
        // Neither an earlier rollback nor another's side effect has built anything to keep.
        if (entry.kind == State::Kind::rollback) return true;
        if (entry.kind == State::Kind::side_effect && !is_theirs) return true;
        if (!entry.is_detailed() && is_theirs) {
            planned =
                tl::unexpected(Error{"one of their edits in that time was too large to be "
                                     "recorded: give fewer minutes, or use a backup",
                                     ErrorCode::too_large});
        } else if (!entry.is_detailed()) {
            kept_boxes.push_back(entry.box);
        } else if (is_theirs) {
            planned = state_->plan(entry, kept_boxes, cubes[cube_of(entry.box.min)]);
        } else {
            cubes[cube_of(entry.box.min)].kept |= entry.cells();
        }
        return planned.has_value();
    });
    if (!read || !planned) return tl::unexpected((read ? planned : read).error());
    if (!has_edited)
        return tl::unexpected(
            Error{fmt::format("nobody named '{:.40}' has changed a block in that time", name),
                  ErrorCode::not_found});
    std::int64_t count = 0;
    const Status restored = editor.transact([&] { return state_->restore(cubes, count); });
    state_->is_rolling_back = true;
    state_->catch_up();
    state_->is_rolling_back = false;
    return restored.map([&] { return count; });
}

}  // namespace talus
