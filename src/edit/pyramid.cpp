#include "edit/pyramid.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "edit/lamp_vote.hpp"

namespace talus {
namespace {

/// Two built cells make their parent built, so a mast or a thin wall lasts to the horizon while a
/// lone block does not swell. Otherwise four dug cells make it dug. Slight blocks count as dug only
/// in a majority, or a carpet would take the ground under it away.
struct BlockVote {
    const BlockKinds& kinds;

    static NodeKey stored_at(NodeKey key) { return key; }
    [[nodiscard]] static bool is_affected_by(const SectionDelta& /*delta*/) { return true; }

    BlockId operator()(const Octet& cells, int /*lod*/) const {
        std::array<std::uint16_t, 8> votes{};
        for (const BlockId other : cells) {
            for (std::size_t i = 0; i < cells.size(); ++i)
                votes[i] += static_cast<std::uint16_t>(cells[i] == other);
        }
        int built = 0;
        int dug = 0;
        int slight = 0;
        int best = 0;
        for (int i = 0; i < 8; ++i) {
            const BlockId id = cells[i];
            if (id == untouched_id) continue;
            if (kinds[id] == BlockKind::empty || kinds.is_slight(id)) {
                ++(kinds.is_slight(id) ? slight : dug);
            } else {
                ++built;
                best = std::max(best, votes[i] << 3 | (7 - i));
            }
        }
        if (built >= 2) return cells[7 - (best & 7)];
        return dug >= 4 || dug + slight > 4 ? air_id : untouched_id;
    }
};

struct LampVote {
    const BlockOptics& optics;

    static NodeKey stored_at(NodeKey key) { return lamps_of(key); }
    [[nodiscard]] bool is_affected_by(const SectionDelta& delta) const {
        int brightness = 0;
        const auto add = [&](BlockId id) { brightness |= optics[id].brightness(); };
        if (delta.is_listed()) {
            delta.for_each_id(add);
        } else {
            delta.before().for_each_id(add);
            delta.after().for_each_id(add);
        }
        return brightness != 0;
    }

    BlockId operator()(const Octet& cells, int lod) const {
        return brightest_lamp(cells, lod, optics);
    }
};

/// `get` reads the finer section, and `cell` is within the coarser one.
template <class Get>
Octet octet_under(BlockPos cell, Get get) {
    const auto [x, y, z] = (cell * 2) & section_mask;
    return {get({x, y + 1, z}),         get({x + 1, y + 1, z}), get({x, y + 1, z + 1}),
            get({x + 1, y + 1, z + 1}), get({x, y, z}),         get({x + 1, y, z}),
            get({x, y, z + 1}),         get({x + 1, y, z + 1})};
}

SectionKey parent_section(const SectionWrite* child) {
    const auto [node, y] = child->delta.key();
    return {{std::abs(node.lod) + 1, node.x >> 1, node.z >> 1}, y >> 1};
}

/// The cells of the parent section that lie over some of a child's.
Box cells_over(const SectionWrite& child, const Box& cells) {
    return coarsened(moved(cells, child.delta.key().corner() & section_size), 1);
}

/// Votes afresh in one section, over the changes in up to eight that lie under it.
template <class Vote>
class SectionDownsampler {
public:
    using Children = std::span<const SectionWrite* const>;

    SectionDownsampler(const Vote& vote, SectionKey key, Section before)
        : vote_(vote), key_(key), before_(std::move(before)) {}

    /// Nothing if no cell changes.
    std::optional<SectionWrite> run(Children children) {
        if (const auto id = one_block_in_all(children)) {
            Octet octet;
            octet.fill(*id);
            const Section after(vote_(octet, lod()));
            if (before_ == after) return std::nullopt;
            return SectionWrite{{key_, section_box, before_, after}, after};
        }
        double work = 0;
        for (const SectionWrite* child : children) {
            work += child->delta.is_listed() ? static_cast<double>(child->delta.cells().size())
                                             : volume(cells_over(*child, child->delta.bounds()));
        }
        constexpr double worth_unpacking = 400;
        return work < worth_unpacking ? by_cells(children) : by_arrays(children);
    }

private:
    [[nodiscard]] int lod() const { return std::abs(key_.node.lod); }

    /// Only if all eight have been replaced by it, as inside a large fill.
    static std::optional<BlockId> one_block_in_all(Children children) {
        const BlockId id = children[0]->delta.after().floor();
        const auto is_filled = [&](const SectionWrite* child) {
            return !child->delta.is_listed() && child->delta.after().is_all(id);
        };
        if (children.size() < 8 || !std::ranges::all_of(children, is_filled)) return std::nullopt;
        return id;
    }

    std::optional<SectionWrite> by_cells(Children children) {
        PatchedSection after = before_;
        std::vector<CellDelta> cells;
        for (const SectionWrite* child : children) {
            const auto revote = [&](BlockPos cell) {
                const BlockId id = vote_(
                    octet_under(cell, [&](BlockPos fine) { return child->section.get(fine); }),
                    lod());
                const BlockId old = after.get(cell);
                if (id == old) return;
                after.set(cell, id);
                cells.push_back({static_cast<std::uint16_t>(cell_index(cell)), old, id});
            };
            for (const CellDelta cell : child->delta.cells())
                revote(cells_over(*child, box_of(cell_at(cell.index))).min);
            if (!child->delta.is_listed())
                for_each_cell(cells_over(*child, child->delta.bounds()), revote);
        }
        if (cells.empty()) return std::nullopt;
        std::ranges::sort(cells, {}, &CellDelta::index);
        return SectionWrite{{key_, std::move(cells)}, std::move(after)};
    }

    std::optional<SectionWrite> by_arrays(Children children) {
        DenseSection cells;
        before_.unpack(cells);
        Box bounds;
        for (const SectionWrite* child : children) {
            const Box box = cells_over(*child, child->delta.bounds());
            if (revote_box(child->section.flattened(), box, cells)) bounds = enclosing(bounds, box);
        }
        if (bounds.empty()) return std::nullopt;
        const Section after = Section::pack(cells);
        return SectionWrite{{key_, bounds, before_, after}, after};
    }

    /// Returns whether any cell changed.
    bool revote_box(const Section& child, const Box& box, DenseSection& cells) const {
        Octet last;
        last.fill(child.floor());
        BlockId winner = vote_(last, lod());
        DenseSection fine;
        if (!child.is_uniform()) child.unpack(fine);
        const auto row_under = [&](int y, int z) {
            return &fine[cell_index(BlockPos{0, 2 * y, 2 * z} & section_mask)];
        };
        // Two rows side by side, and the two over them.
        const auto are_alike = [](const BlockId* a, const BlockId* b) {
            constexpr std::size_t bytes = std::size_t{2} * section_size * sizeof(BlockId);
            return std::memcmp(a, b, bytes) == 0 &&
                   std::memcmp(a + section_area, b + section_area, bytes) == 0;
        };
        std::array<BlockId, section_size> row;
        row.fill(winner);
        const BlockId* voted = nullptr;
        bool changed = false;
        for_each_cell({box.min, {box.min.x + 1, box.max.y, box.max.z}}, [&](BlockPos first) {
            const BlockId* under = row_under(first.y, first.z);
            if (!child.is_uniform() && (voted == nullptr || !are_alike(under, voted))) {
                voted = under;
                for (BlockPos cell = first; cell.x < box.max.x; ++cell.x) {
                    const Octet octet =
                        octet_under(cell, [&](BlockPos at) { return fine[cell_index(at)]; });
                    if (std::memcmp(&octet, &last, sizeof(Octet)) != 0)
                        winner = vote_(last = octet, lod());
                    row[cell.x] = winner;
                }
            }
            const std::span winners(&row[box.min.x], box.max.x - box.min.x);
            BlockId* out = &cells[cell_index(first)];
            changed = changed || !std::equal(winners.begin(), winners.end(), out);
            std::ranges::copy(winners, out);
        });
        return changed;
    }

    const Vote& vote_;
    SectionKey key_;
    Section before_;
};

template <class Vote>
Status carry_up(const Vote& vote, std::span<const SectionWrite> writes, SectionSource stored,
                ProgressFn advance, std::vector<SectionWrite>& coarser) {
    std::vector<const SectionWrite*> changed;
    for (const SectionWrite& write : writes) {
        if (vote.is_affected_by(write.delta)) changed.push_back(&write);
    }
    const double all_parents = static_cast<double>(changed.size()) / 3;
    double done = 0;
    for (int lod = 1; lod <= max_lod && !changed.empty(); ++lod) {
        std::ranges::sort(changed, {}, parent_section);
        std::vector<SectionWrite> parents;
        for (auto first = changed.begin(), last = first; first != changed.end(); first = last) {
            const SectionKey parent = parent_section(*first);
            while (last != changed.end() && parent_section(*last) == parent) ++last;
            if (Status going = advance(std::min(++done / all_parents, 1.0)); !going) return going;
            const SectionKey key{Vote::stored_at(parent.node), parent.y};
            auto before = stored(key);
            if (!before) return fail(before.error());
            if (auto write = SectionDownsampler(vote, key, std::move(*before)).run({first, last}))
                parents.push_back(std::move(*write));
        }
        const std::size_t start = coarser.size();
        std::ranges::move(parents, std::back_inserter(coarser));
        changed.clear();
        for (const SectionWrite& write : std::span(coarser).subspan(start))
            changed.push_back(&write);
    }
    return {};
}

}  // namespace

Result<std::vector<SectionWrite>> downsample(std::span<const SectionWrite> writes,
                                             BlockTraits traits, SectionSource stored,
                                             ProgressFn advance) {
    std::vector<SectionWrite> coarser;
    Status carried = carry_up(BlockVote{traits.kinds}, writes, stored, advance, coarser);
    if (carried) {
        carried = carry_up(
            LampVote{traits.optics}, writes, stored, [&](double /*share*/) { return advance(1); },
            coarser);
    }
    if (!carried) return fail(carried.error());
    return coarser;
}

}  // namespace talus
