#include "replicate/node_codec.hpp"

#include <absl/container/flat_hash_map.h>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "store/codec.hpp"

namespace talus {
namespace {

constexpr std::size_t longest_block_name = 1'024, most_name_bytes = 4 << 20;
/// Sections lie within half this of 0.
constexpr int place_sections = 1'024;

/// Sections from `first` on that are all alike.
struct SectionRun {
    bool is_of_lamps = false;
    int first = 0, count = 0;
    std::string frame = {};
    void fields(auto& f) { f(is_of_lamps, first, count, frame); }
};

struct NameFrame {
    std::string frame = {};
    void fields(auto& f) { f(frame); }
};

Range sections_of_world(int lod) {
    return coarsened(Range{world_box.min.y, world_box.max.y}, section_shift + lod);
}

/// Views into `lines`. Empty if there are too many, or one is not a name.
std::optional<std::vector<std::string_view>> parse_names(std::string_view lines, std::size_t most) {
    if (std::cmp_greater(std::ranges::count(lines, '\n'), most) ||
        !std::ranges::all_of(lines, [](char c) { return c == '\n' || (c > ' ' && c <= '~'); }))
        return std::nullopt;
    std::vector<std::string_view> names = split(lines, "\n");
    const auto is_long = [](std::string_view name) { return name.size() > longest_block_name; };
    if (names.size() > most || std::ranges::any_of(names, is_long)) return std::nullopt;
    return names;
}

/// Numbers ids in the order in which it meets them.
class Palette {
public:
    struct Entry {
        BlockId number;
        std::uint64_t hash;
    };

    explicit Palette(const std::vector<std::string>& names) : names_(names) {}

    const Entry& entry(BlockId id) {
        const auto [place, is_new] = entries_.try_emplace(id);
        if (!is_new) return place->second;
        // A read may see a later save than the names are from. A patch then follows.
        const std::string_view name =
            id < names_.size() && !names_[id].empty() ? std::string_view(names_[id]) : "air";
        lines.append(name).push_back('\n');
        return place->second = {static_cast<BlockId>(entries_.size() - 1), hash_bytes(name)};
    }

    /// A sum, so that the order of a brick's parts does not matter.
    std::uint64_t hash_of(const Section& section) {
        std::uint64_t sum = 0;
        for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos position) {
            const Brick brick = section.brick(position * brick_size);
            for (const auto [cells, id] : brick.parts()) {
                if (id != untouched_id)
                    sum += mix64(mix64(entry(id).hash + cell_index(position)) ^ cells);
            }
        });
        return sum;
    }

    void write_numbers(IdMap& numbers) const {
        for (const auto& [id, known] : entries_) numbers[id] = known.number;
    }

    std::string lines;

private:
    const std::vector<std::string>& names_;
    absl::flat_hash_map<BlockId, Entry> entries_;
};

/// Gives a patch's names the ids that they have in a node, which gains those that it lacks.
std::optional<std::vector<BlockId>> ids_for_patch(std::span<const std::string_view> names,
                                                  NamedCells& node) {
    absl::flat_hash_map<std::string_view, BlockId> ids;
    for (const std::string_view name : names) ids[name] = untouched_id;
    const std::vector<std::string> none;
    const std::vector<std::string>& old = node.names ? *node.names : none;
    for (std::size_t id = 0; id < old.size(); ++id) {
        if (const auto found = ids.find(old[id]); found != ids.end())
            found->second = static_cast<BlockId>(id);
    }
    std::shared_ptr<std::vector<std::string>> grown;
    std::vector<BlockId> by_number{untouched_id};
    for (const std::string_view name : names) {
        BlockId& id = ids[name];
        if (id == untouched_id) {
            if (!grown) grown = std::make_shared<std::vector<std::string>>(old);
            if (grown->size() == untouched_id) return std::nullopt;
            id = static_cast<BlockId>(grown->size());
            grown->emplace_back(name);
        }
        by_number.push_back(id);
    }
    if (grown) node.names = std::move(grown);
    return by_number;
}

}  // namespace

const SharedColumn& no_edits() {
    static const SharedColumn column = share(Column(untouched_id));
    return column;
}

std::size_t NamedCells::bytes() const {
    std::size_t total = cells->bytes() + lamps->bytes();
    if (!names) return total;
    for (const std::string& name : *names) total += sizeof(std::string) + name.size();
    return total;
}

EncodedNode encode_node(const NamedCells& node) {
    if (node.cells->runs().empty() && node.lamps->runs().empty()) return {};
    Palette palette(*node.names);
    const auto numbers = std::make_unique<IdMap>();
    numbers->back() = untouched_id;
    std::string runs;
    std::uint64_t hash = 0;
    for (const bool is_of_lamps : {false, true}) {
        const auto& all = (is_of_lamps ? node.lamps : node.cells)->runs();
        for (std::size_t index = 1; index < all.size(); ++index) {
            const auto& [first, section] = all[index - 1];
            const std::uint64_t own = section.is_all(untouched_id) ? 0 : palette.hash_of(section);
            if (own == 0) continue;
            for (int y = first; y < all[index].first; ++y)
                hash += mix64(own + cell_place({{is_of_lamps ? -1 : 0}, y}, 0));
            palette.write_numbers(*numbers);
            runs += encode(SectionRun{is_of_lamps, first, all[index].first - first,
                                      encode_section(section, *numbers)});
        }
    }
    if (runs.empty()) return {};
    return {hash | 1, wire::share_bytes(encode(NameFrame{compress(palette.lines)}) + runs)};
}

std::optional<NamedCells> decode_node(std::string_view payload, int lod) {
    const auto pieces = wire::split_structs(payload, 2 * place_sections + 1);
    if (!pieces || pieces->empty()) return std::nullopt;
    const auto name_frame = decode<NameFrame>(pieces->front());
    const auto lines = name_frame ? decompress(name_frame->frame, most_name_bytes) : std::nullopt;
    const auto names = lines ? parse_names(*lines, untouched_id) : std::nullopt;
    if (!names) return std::nullopt;
    const auto ids = same_ids();
    std::fill(ids->begin() + std::ssize(*names), ids->end(), untouched_id);

    std::array columns{Column(untouched_id), Column(untouched_id)};
    std::array next{INT_MIN, INT_MIN};
    std::size_t bytes = 0;
    const Range world = sections_of_world(lod);
    for (const std::string_view piece : std::span(*pieces).subspan(1)) {
        const auto run = decode<SectionRun>(piece);
        if (!run || !world.contains(run->first) ||
            !is_between(run->count, 1, world.end - run->first) ||
            run->first < next[run->is_of_lamps ? 1 : 0] || (run->is_of_lamps && lod == 0))
            return std::nullopt;
        const auto section = decode_section(run->frame, *ids);
        if (!section || (run->count > 1 && !section->is_uniform())) return std::nullopt;
        bytes += section->heap_bytes();
        if (bytes > wire::max_node_bytes) return std::nullopt;
        const std::size_t layer = run->is_of_lamps ? 1 : 0;
        next[layer] = run->first + run->count;
        for (int y = run->first; y < next[layer]; ++y) columns[layer].put(y, *section);
    }
    return NamedCells{std::make_shared<std::vector<std::string>>(names->begin(), names->end()),
                      share(std::move(columns[0])), share(std::move(columns[1]))};
}

std::uint32_t cell_place(SectionKey section, int index) {
    const int row = section.y + place_sections / 2 + (section.node.lod < 0 ? place_sections : 0);
    return static_cast<std::uint32_t>(row * section_volume + index);
}

wire::PatchNode make_patch(const wire::NodeHeader& header, std::span<const PlacedCell> cells,
                           const std::vector<std::string>& names) {
    wire::PatchNode patch{header};
    Palette palette(names);
    std::uint32_t last = 0;
    for (const auto [place, id] : cells) {
        patch.cells.push_back(place - std::exchange(last, place));
        patch.cells.push_back(id == untouched_id ? 0 : palette.entry(id).number + 1U);
    }
    patch.names = std::move(palette.lines);
    return patch;
}

std::optional<Range> apply_patch(const wire::PatchNode& patch, NamedCells& node) {
    const auto names = parse_names(patch.names, patch.cells.size() / 2);
    const auto ids = names ? ids_for_patch(*names, node) : std::nullopt;
    if (!ids) return std::nullopt;
    const int lod = patch.header.key.lod;
    Range written;
    std::uint64_t place = 0;
    for (std::size_t at = 0; at < patch.cells.size(); at += 2) {
        place += patch.cells[at];
        const std::uint64_t row = place / section_volume;
        const int y = static_cast<int>(row % place_sections) - place_sections / 2;
        if (row >= std::uint64_t{lod == 0 ? 1U : 2U} * place_sections ||
            !sections_of_world(lod).contains(y) || patch.cells[at + 1] >= ids->size())
            return std::nullopt;
        const BlockPos cell = cell_at(static_cast<int>(place % section_volume));
        unshared(row >= place_sections ? node.lamps : node.cells)
            .set(cell + BlockPos{0, y * section_size, 0}, (*ids)[patch.cells[at + 1]]);
        written = enclosing(written, {y, y + 1});
    }
    return written;
}

Section translated(const Section& section, std::span<const BlockId> ids) {
    const auto id_of = [&](BlockId id) { return id == untouched_id ? id : ids[id]; };
    if (section.is_uniform()) return Section(id_of(section.floor()));
    return Section::build([&](BlockPos corner) {
        const Brick from = section.brick(corner);
        Brick to;
        for (const auto [cells, id] : from.parts()) to.paint(cells, id_of(id));
        return to;
    });
}

}  // namespace talus
