#include "edit/parcel.hpp"

#include "blocks/paint.hpp"
#include "core/error.hpp"
#include "store/codec.hpp"

namespace talus {
namespace {

constexpr std::string_view commit_magic = "TalusChanges1", region_magic = "TalusBlocks1";
constexpr std::size_t largest_parcel = std::size_t{256} << 20;
constexpr std::size_t longest_parcel_name = 1024;
/// A few bytes can stand for a section of 64 KiB, so what a parcel would take is bounded too.
constexpr std::size_t most_parcel_memory = std::size_t{1} << 30;
/// Unlike colours, unknown blocks keep their ids for as long as the world is open.
constexpr std::size_t most_new_parcel_names = 4096;

/// What a parcel would take once it is decoded. Its writer and its reader both keep count, so that
/// nothing is written that could not be read.
class ParcelMemory {
public:
    /// `runs` leaves out those that are left alone.
    void add_section(std::size_t runs) {
        bytes_ += std::min(runs * bytes_of_a_run, sizeof(DenseSection));
    }
    void add_data(std::size_t entries) { bytes_ += entries * bytes_of_an_entry; }
    [[nodiscard]] bool is_too_much() const { return bytes_ > most_parcel_memory; }

private:
    static constexpr std::size_t bytes_of_a_run = 512, bytes_of_an_entry = 1024;
    std::size_t bytes_ = 0;
};

/// What a run of cells holds. Greater codes are names, in order.
enum RunCode : std::uint8_t { left_alone, as_generated, first_name };

class ParcelWriter {
public:
    explicit ParcelWriter(const BlockRegistry& blocks) : blocks_(blocks) {}

    void position(BlockPos at) {
        for (const int value : {at.x, at.y, at.z})
            number(static_cast<std::uint32_t>(value) << 1 ^
                   static_cast<std::uint32_t>(value >> 31));
    }
    void number(std::size_t value) { append_number(body_, value); }

    void text(std::string_view bytes) { body_ += bytes; }

    void begin_section(SectionKey key) {
        position({key.node.x, key.y, key.node.z});
        next_ = 0;
    }
    /// In rising order.
    void cell(int index, BlockId id) {
        if (index > next_) extend_run(left_alone, index - next_);
        if (id != last_id_) last_code_ = code_of(last_id_ = id);
        extend_run(last_code_, 1);
    }
    void whole_section(BlockId id) { extend_run(code_of(id), section_volume); }
    void end_section() {
        if (next_ < section_volume) extend_run(left_alone, section_volume - next_);
        end_run();
        memory_.add_section(std::exchange(runs_, 0));
    }

    void data(BlockPos at, const std::optional<std::string>& value) {
        memory_.add_data(1);
        position(at);
        number(value ? value->size() + 1 : 0);
        if (value) body_ += *value;
    }

    [[nodiscard]] bool is_too_large() const {
        return body_.size() > largest_parcel || memory_.is_too_much();
    }

    [[nodiscard]] Result<std::string> finish(std::string_view magic) const {
        if (memory_.is_too_much()) {
            return fail(ErrorCode::too_large,
                        "that is too large to encode: decoding it would take over 1 GiB");
        }
        std::string plain;
        append_number(plain, named_.size());
        for (const BlockId id : named_) {
            append_number(plain, blocks_.type(id).name.size());
            plain += blocks_.type(id).name;
        }
        if (plain.size() + body_.size() > largest_parcel)
            return fail(ErrorCode::too_large, "that is too large to encode: the limit is 256 MiB");
        return std::string(magic) + compress(plain + body_);
    }

private:
    static void append_number(std::string& out, std::size_t value) {
        for (; value >= 0x80; value >>= 7) out.push_back(static_cast<char>(value | 0x80));
        out.push_back(static_cast<char>(value));
    }

    std::size_t code_of(BlockId id) {
        if (id == untouched_id) return as_generated;
        const auto [place, is_new] = codes_.try_emplace(id, first_name + named_.size());
        if (is_new) named_.push_back(id);
        return place->second;
    }

    void extend_run(std::size_t code, int count) {
        if (code != run_code_) end_run();
        run_code_ = code;
        run_length_ += count;
        next_ += count;
    }
    void end_run() {
        if (run_length_ == 0) return;
        number(std::exchange(run_length_, 0));
        number(run_code_);
        if (run_code_ != left_alone) ++runs_;
    }

    const BlockRegistry& blocks_;
    std::string body_;
    absl::flat_hash_map<BlockId, std::size_t> codes_;
    std::vector<BlockId> named_;
    BlockId last_id_ = untouched_id;
    std::size_t last_code_ = as_generated, run_code_ = left_alone;
    int run_length_ = 0, next_ = 0;
    std::size_t runs_ = 0;  ///< Of this section.
    ParcelMemory memory_;
};

/// Past a fault it gives zeros, and is no longer sound.
struct ParcelCursor {
    std::string_view bytes;
    bool is_sound = true;

    std::uint32_t number(std::size_t most = UINT32_MAX) {
        std::uint64_t value = 0;
        for (int shift = 0; is_sound; shift += 7) {
            is_sound = !bytes.empty() && shift <= 28;
            if (!is_sound) break;
            const auto byte = static_cast<std::uint8_t>(bytes.front());
            bytes.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) break;
        }
        is_sound = is_sound && value <= most;
        return is_sound ? static_cast<std::uint32_t>(value) : 0;
    }
    BlockPos position(const Box& within) {
        BlockPos at;
        for (int axis = 0; axis < 3; ++axis) {
            const std::uint32_t value = number();
            at[axis] = static_cast<int>(value >> 1 ^ (0U - (value & 1)));
        }
        is_sound = is_sound && within.contains(at);
        return is_sound ? at : BlockPos{};
    }
    std::string_view text(std::size_t size) {
        is_sound = is_sound && size <= bytes.size();
        const std::string_view taken = bytes.substr(0, is_sound ? size : 0);
        bytes.remove_prefix(taken.size());
        return taken;
    }
    /// Calls `visit(first, count, code)` for each run of one section that is not left alone.
    template <class Visit>
    void runs(std::size_t names, Visit visit) {
        for (int first = 0; first < section_volume && is_sound;) {
            const auto count = static_cast<int>(number(section_volume - first));
            const std::uint32_t code = number(first_name + names - 1);
            is_sound = is_sound && count > 0;
            if (is_sound && code != left_alone) visit(first, count, code);
            first += count;
        }
    }
};

/// Around a run of cells.
Box run_bounds(int first, int count) {
    Box box = Box::spanning(cell_at(first), cell_at(first + count - 1));
    if (box.max.y - box.min.y > 1) box = {{0, box.min.y, 0}, {1, box.max.y, section_size}};
    if (box.max.z - box.min.z > 1)
        box = {{0, box.min.y, box.min.z}, {section_size, box.max.y, box.max.z}};
    return box;
}

/// Checked from end to end before any of it is used.
class Parcel {
public:
    struct Cells {
        SectionKey key;
        std::string_view runs;
        Box bounds = {};
        int count = 0;
    };

    Status open(std::string_view bytes, std::string_view magic, const char* what) {
        what_ = what;
        if (!bytes.starts_with(magic)) return fail("those bytes are not {} of this Talus", what);
        auto plain = decompress(bytes.substr(magic.size()), largest_parcel);
        if (!plain) return unsound();
        plain_ = std::move(*plain);
        in = {plain_};
        for (auto left = in.number(untouched_id); left > 0 && in.is_sound; --left) {
            const std::string_view name = in.text(in.number(longest_parcel_name));
            in.is_sound = in.is_sound && !name.empty() &&
                          std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
            names_.push_back(name);
        }
        return {};
    }

    /// Reads the rest, all of which must lie in the box, and then looks up its names.
    Status read(const Box& box, BlockRegistry& blocks, MakeRoom make_room) {
        std::vector<bool> is_used(first_name + names_.size());
        ParcelMemory memory;
        const Box places = box.empty() ? Box{} : coarsened(box, section_shift);
        for (auto left = in.number(Draft::max_sections); left > 0 && in.is_sound; --left) {
            const BlockPos place = in.position(places);
            Cells cells{{{0, place.x, place.z}, place.y}, in.bytes};
            std::size_t runs = 0;
            in.runs(names_.size(), [&](int first, int count, std::uint32_t code) {
                ++runs;
                is_used[code] = true;
                cells.bounds = enclosing(cells.bounds, run_bounds(first, count));
                cells.count += count;
            });
            memory.add_section(runs);
            if (cells.count == 0) continue;
            in.is_sound = in.is_sound && contains(box, moved(cells.bounds, cells.key.corner())) &&
                          (sections.empty() || sections.back().key < cells.key);
            sections.push_back(cells);
        }
        const std::size_t entries = in.number(in.bytes.size());
        memory.add_data(entries);
        if (memory.is_too_much())
            return fail(ErrorCode::too_large, "those bytes are {} that would take over 1 GiB",
                        what_);
        for (std::size_t left = entries; left > 0 && in.is_sound; --left) {
            DataChange& change = data.emplace_back(DataChange{in.position(box)});
            if (const std::size_t size = in.number(Draft::max_data_bytes + 1); size > 0)
                change.after.emplace(in.text(size - 1));
        }
        shows_land = is_used[as_generated];
        const bool has_idle_name =
            std::find(is_used.begin() + first_name, is_used.end(), false) != is_used.end();
        if (!in.is_sound || (!in.bytes.empty() && !ends_in_entities) || has_idle_name)
            return unsound();
        return look_up_names(blocks, make_room);
    }

    /// Calls `visit(first, count, id)`.
    template <class Visit>
    void for_each_run(const Cells& cells, Visit visit) const {
        ParcelCursor{cells.runs}.runs(names_.size(), [&](int first, int count, std::uint32_t code) {
            visit(first, count, ids_[code]);
        });
    }

    [[nodiscard]] Section laid_on(Section section, const Cells& cells) const {
        if (cells.count <= cells_set_one_by_one) {
            for_each_run(cells, [&](int first, int count, BlockId id) {
                for (int i = first; i < first + count; ++i) section.set(cell_at(i), id);
            });
            return section;
        }
        DenseSection dense;
        section.unpack(dense);
        for_each_run(cells, [&](int first, int count, BlockId id) {
            std::fill_n(dense.begin() + first, count, id);
        });
        return Section::pack(dense);
    }

    [[nodiscard]] tl::unexpected<Error> unsound() const {
        return fail(ErrorCode::damaged, "those bytes are {} that is damaged or cut short", what_);
    }

    static constexpr int cells_set_one_by_one = SectionDelta::max_listed;

    ParcelCursor in;
    std::vector<Cells> sections;
    std::vector<DataChange> data;
    bool shows_land = false;
    bool ends_in_entities = false;  ///< `read` then leaves them in `in`.

private:
    Status look_up_names(BlockRegistry& blocks, MakeRoom make_room) {
        std::size_t colours = 0;
        std::size_t unknown = 0;
        for (const std::string_view name : names_) {
            // Making room may free a colour that is there now, so all of them are counted.
            colours += parse_paint(name) ? 1 : 0;
            unknown += parse_paint(name) || blocks.find(name) ? 0 : 1;
        }
        if (unknown > most_new_parcel_names) {
            return fail(ErrorCode::too_large,
                        "those bytes name {} unknown blocks, and the limit is {}", unknown,
                        most_new_parcel_names);
        }
        const auto missing = std::ranges::count_if(
            names_, [&](std::string_view name) { return !blocks.find(name); });
        if (std::cmp_greater(missing, blocks.room())) make_room(colours + unknown);
        for (const std::string_view name : names_) {
            const auto id = blocks.find_or_add_unknown(name);
            if (!id) return fail(id.error());
            ids_.push_back(*id);
        }
        return {};
    }

    const char* what_ = "";
    std::string plain_;
    std::vector<std::string_view> names_;
    std::vector<BlockId> ids_{untouched_id, untouched_id};  ///< By code.
};

Status write_parcel_cells(const Parcel& parcel, const Parcel::Cells& cells, Draft& draft) {
    if (cells.count > Parcel::cells_set_one_by_one) {
        auto old = draft.section(cells.key);
        if (!old) return fail(old.error());
        return draft.put(cells.key, cells.bounds, parcel.laid_on(std::move(*old), cells));
    }
    Status set;
    parcel.for_each_run(cells, [&](int first, int count, BlockId id) {
        for (int i = first; i < first + count && set; ++i)
            set = draft.set(cells.key.corner() + cell_at(i), id);
    });
    return set;
}

}  // namespace

Result<std::string> encode_commit(const Commit& commit, const BlockRegistry& blocks,
                                  std::string_view entities) {
    ParcelWriter out(blocks);
    out.number(commit.sections.size());
    for (const SectionDelta& delta : commit.sections) {
        if (out.is_too_large()) break;
        out.begin_section(delta.key());
        if (!delta.is_listed() && delta.before().is_uniform() && delta.after().is_uniform()) {
            out.whole_section(delta.after().floor());
        } else {
            delta.for_each_cell([&](CellDelta cell) { out.cell(cell.index, cell.after); });
        }
        out.end_section();
    }
    out.number(commit.data.size());
    for (const DataChange& change : commit.data) out.data(change.position, change.after);
    out.text(entities);
    return out.finish(commit_magic);
}

Result<std::string> decode_commit(std::string_view bytes, BlockRegistry& blocks, MakeRoom make_room,
                                  Draft& draft) {
    Parcel parcel;
    Status done = parcel.open(bytes, commit_magic, "a change set");
    parcel.ends_in_entities = true;
    if (done) done = parcel.read(world_box, blocks, make_room);
    for (const Parcel::Cells& cells : parcel.sections) {
        if (done) done = write_parcel_cells(parcel, cells, draft);
    }
    for (DataChange& change : parcel.data) {
        if (done) done = draft.set_data(change.position, std::move(change.after));
    }
    return done.map([&] { return std::string(parcel.in.bytes); });
}

Result<std::string> encode_region(const Region& region, bool is_mirrored,
                                  const BlockRegistry& blocks) {
    ParcelWriter out(blocks);
    out.position(region.box.min);
    out.position(region.box.max);
    out.number(is_mirrored ? 1 : 0);
    std::vector<SectionKey> keys;
    if (!region.box.empty()) {
        for_each_cell(coarsened(region.box, section_shift), [&](BlockPos place) {
            const SectionKey key = section_at(place * section_size);
            const Section& section = region.columns.at(key.node)->section(key.y);
            // A section that is left out is read as air.
            if (!section.is_uniform() || section.floor() != air_id) keys.push_back(key);
        });
    }
    std::ranges::sort(keys);
    out.number(keys.size());
    for (const SectionKey key : keys) {
        if (out.is_too_large()) break;
        const Section& section = region.columns.at(key.node)->section(key.y);
        const Box cells = intersection(moved(region.box, key.corner() * -1), section_box);
        out.begin_section(key);
        if (cells == section_box && section.is_uniform()) {
            out.whole_section(section.floor());
        } else {
            DenseSection dense;
            section.unpack(dense);
            for_each_cell(
                cells, [&](BlockPos cell) { out.cell(cell_index(cell), dense[cell_index(cell)]); });
        }
        out.end_section();
    }
    out.number(region.data.size());
    for (const auto& [position, value] : region.data) out.data(position, value);
    return out.finish(region_magic);
}

Result<DecodedRegion> decode_region(std::string_view bytes, BlockRegistry& blocks,
                                    MakeRoom make_room, const Box& within) {
    Parcel parcel;
    if (const Status opened = parcel.open(bytes, region_magic, "a clipboard"); !opened)
        return fail(opened.error());
    const BlockPos min = parcel.in.position(within);
    const Box box{min, parcel.in.position(grown(within, 1))};
    const bool is_mirrored = parcel.in.number(1) != 0;

    std::map<NodeKey, Column> columns;
    Status done = for_each_column(box, no_progress, [&](const ColumnPart& part) {
        columns.try_emplace(part.key);
        return Status();
    });
    if (done) done = parcel.read(box, blocks, make_room);
    if (!done) return fail(done.error());
    if (parcel.shows_land) return parcel.unsound();

    for (const Parcel::Cells& cells : parcel.sections)
        columns.at(cells.key.node).put(cells.key.y, parcel.laid_on(Section(), cells));
    Region region{.box = box.empty() ? Box{} : box};
    for (auto& [key, column] : columns) region.columns[key] = share(std::move(column));
    for (DataChange& change : parcel.data) {
        if (change.after) region.data.emplace_back(change.position, std::move(*change.after));
    }
    return DecodedRegion{std::move(region), is_mirrored};
}

}  // namespace talus
