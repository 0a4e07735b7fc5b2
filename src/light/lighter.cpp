#include "light/lighter.hpp"

#include <vector>

#include "core/hash.hpp"
#include "core/per_thread.hpp"
#include "light/beam.hpp"

namespace talus {
namespace {

// The volume, in bricks: the column, light's reach around it, and a border that stays closed.
constexpr int margin_bricks = 4;
constexpr int volume_side = ColumnSlice::bricks_a_side + 2 * (margin_bricks + 1);
constexpr int volume_height = 4 * ColumnSlice::bricks_a_side + 2 * (margin_bricks + 2);
constexpr int volume_bricks = volume_side * volume_side * volume_height;
constexpr int next_x = volume_height;
constexpr int next_z = volume_height * volume_side;

constexpr Box rimmed_column(Range heights) {
    return {{-1, heights.begin, -1}, {section_size + 1, heights.end, section_size + 1}};
}

constexpr int column_of(int brick_x, int brick_z) {
    return (brick_x >> 3) + 1 + 3 * ((brick_z >> 3) + 1);
}

}  // namespace

class Lighter::Flood {
public:
    void light(const Surroundings& around, Range heights) {
        around_ = &around;
        step_ = light_step(around.lod);
        target_ = coarsened(rimmed_column(heights), brick_shift);
        const int margin = (light_reach(around.lod) + brick_size - 2) / brick_size;
        const Box widest =
            intersection(grown(target_, margin), {{-margin_bricks, INT_MIN, -margin_bricks},
                                                  {8 + margin_bricks, INT_MAX, 8 + margin_bricks}});
        volume_ =
            has_lamps(widest) ? widest : intersection(widest, shade_grown_by(margin, heights));
        records_.clear();
        if (volume_.empty()) return;
        read_blocks();
        flood_sky();
        for (int colour = 0; colour < colour_channels && !emitters_.empty(); ++colour)
            flood_colour(colour);
    }

    void for_each_brick(const Box& cells,
                        absl::FunctionRef<void(BlockPos, const LitBrick&)> visit) const {
        const Box inside = grown(coarsened(cells, brick_shift), -1);
        for_each_cell(intersection(coarsened(cells, brick_shift), volume_), [&](BlockPos brick) {
            const int at = index(brick);
            if (record_of_[at] < 0) return;
            const Record& record = records_[record_of_[at]];
            const BrickMask wanted =
                inside.contains(brick) ? whole_brick : brick_mask(cells, brick * brick_size);
            LitBrick lit;
            BrickMask any = 0;
            for (int bit = 0; bit < 4; ++bit) {
                any |= lit[0][bit] = ~record.levels[0][bit] & record.shaded & wanted;
                for (int channel = 1; channel < light_channels; ++channel)
                    any |= lit[channel][bit] = record.levels[channel][bit] & wanted;
            }
            if (any != 0) visit(brick * brick_size, lit);
        });
    }

private:
    static constexpr std::int16_t no_record = -1, not_wanted = -2;

    /// Some cells of a brick.
    struct Cells {
        int brick;
        BrickMask mask;
    };
    struct Special {
        Cells cells;
        Optics optics;
    };
    struct Record {
        BrickMask shaded;  ///< Light can enter, and the whole sky is not overhead.
        LitBrick levels;
    };

    [[nodiscard]] int index(BlockPos brick) const {
        return (brick.y - volume_.min.y + 1) + next_x * (brick.x + margin_bricks + 1) +
               next_z * (brick.z + margin_bricks + 1);
    }

    [[nodiscard]] bool has_lamps(const Box& bricks) const {
        const Range sections =
            coarsened(Range{bricks.min.y, bricks.max.y}, section_shift - brick_shift);
        unsigned flags = 0;
        for (const ColumnNeighbourhood* columns : {&around_->cells, &around_->lamps}) {
            for (const Column* column : *columns) {
                for (int y = sections.begin; column != nullptr && y < sections.end; ++y)
                    column->section(y).for_each_id(
                        [&](BlockId id) { flags |= around_->optics[id].flags; });
            }
        }
        return (flags & Optics::glows) != 0;
    }

    /// Calls `visit(slice, x, z)` for each stack of a box of bricks, in the columns that `wants`.
    template <class Wants, class Visit>
    void for_each_stack(const Box& bricks, Wants wants, Visit visit) {
        constexpr int side = ColumnSlice::bricks_a_side;
        for (int i = 0; i < 9; ++i) {
            const BlockPos corner{(i % 3 - 1) * side, 0, (i / 3 - 1) * side};
            const Box stacks =
                intersection({{bricks.min.x, 0, bricks.min.z}, {bricks.max.x, 1, bricks.max.z}},
                             {corner, corner + BlockPos{side, 1, side}});
            if (stacks.empty()) continue;
            slice_.assign(*around_->cells[i], {bricks.min.y, bricks.max.y});
            if (wants(slice_))
                for_each_cell(stacks, [&](BlockPos stack) { visit(slice_, stack.x, stack.z); });
        }
    }

    /// Open land has no shade at all, and this look at it is all that its light costs.
    Box shade_grown_by(int margin, Range heights) {
        Box shade;
        const auto may_have_shade = [&](const ColumnSlice& slice) {
            return !slice.is_open_land(around_->optics);
        };
        for_each_stack(target_, may_have_shade, [&](const ColumnSlice& slice, int x, int z) {
            slice.descend(
                x * brick_size & section_mask, z * brick_size & section_mask, around_->optics,
                [&](int y, const BrickOptics& brick, Beam::Reach beam) {
                    const BrickMask shaded = ~(brick.blocks | beam.open);
                    const BlockPos at{x, y, z};
                    if (shaded != 0 && !shade.contains(at) &&
                        (shaded & brick_mask(rimmed_column(heights), at * brick_size)) != 0)
                        shade = enclosing(shade, Box::spanning(at, at));
                });
        });
        return shade.empty() ? shade : grown(shade, margin);
    }

    void list_special(const Section& section, BlockPos brick, unsigned flags) {
        section.for_each_part((brick * brick_size) & section_mask,
                              [&](BrickMask cells, BlockId id) {
                                  const Optics optics = around_->optics[id];
                                  if (cells == 0) return;
                                  if ((optics.flags & flags & Optics::glows) != 0)
                                      emitters_.push_back({{index(brick), cells}, optics});
                                  if ((optics.flags & flags & Optics::stops_a_colour) != 0)
                                      filters_.push_back({{index(brick), cells}, optics});
                              });
    }

    void read_brick(const ColumnSlice& slice, BlockPos at, const BrickOptics& brick,
                    Beam::Reach beam) {
        const int i = index(at);
        blocks_[i] = brick.blocks;
        absorbs_[i] = brick.absorbs;
        open_[i] = beam.open;
        closed_[i] = brick.blocks | beam.open;
        record_of_[i] = target_.contains(at) ? no_record : not_wanted;
        if (closed_[i] != whole_brick) {
            shaded_layers_ = enclosing(shaded_layers_, {at.y - 1, at.y + 2});
            if (Record* record = record_for(i)) record->shaded = ~closed_[i];
            arrive(dappled_light, i, beam.lit);
        }
        if ((brick.all_flags & (Optics::glows | Optics::stops_a_colour)) != 0)
            list_special(slice.section_of(at.y), at, brick.all_flags);
    }

    void read_blocks() {
        closed_.fill(whole_brick);
        emitters_.clear();
        filters_.clear();
        shaded_layers_ = {};
        const auto every_column = [](const ColumnSlice& /*slice*/) { return true; };
        for_each_stack(volume_, every_column, [&](const ColumnSlice& slice, int x, int z) {
            slice.descend(x * brick_size & section_mask, z * brick_size & section_mask,
                          around_->optics, [&](int y, const BrickOptics& brick, Beam::Reach beam) {
                              read_brick(slice, {x, y, z}, brick, beam);
                          });
            const Column* lamps = around_->lamps[column_of(x, z)];
            for (int y = volume_.min.y; lamps != nullptr && y < volume_.max.y; ++y)
                list_special(lamps->section(y >> (section_shift - brick_shift)), {x, y, z},
                             Optics::glows);
        });
    }

    Record* record_for(int brick) {
        if (record_of_[brick] == not_wanted) return nullptr;
        if (record_of_[brick] == no_record) {
            record_of_[brick] = static_cast<std::int16_t>(records_.size());
            records_.emplace_back();
        }
        return &records_[record_of_[brick]];
    }

    void arrive(int level, int brick, BrickMask cells) {
        cells &= ~closed_[brick];
        if (cells != 0) arrivals_[level].push_back({brick, cells});
    }

    /// Sends light from cells at `level` to those that touch them.
    void spread(int level, int brick, BrickMask cells) {
        level -= step_;
        if (level <= 0 || cells == 0) return;
        constexpr BrickMask west = 0x1111'1111'1111'1111, east = west << 3;
        constexpr BrickMask north = 0x000f'000f'000f'000f, south = north << 12;
        arrive(level, brick,
               (cells & ~east) << 1 | (cells & ~west) >> 1 | (cells & ~south) << 4 |
                   (cells & ~north) >> 4 | cells << 16 | cells >> 16);
        arrive(level, brick + next_x, (cells & east) >> 3);
        arrive(level, brick - next_x, (cells & west) << 3);
        arrive(level, brick + next_z, (cells & south) >> 12);
        arrive(level, brick - next_z, (cells & north) << 12);
        arrive(level, brick + 1, cells >> 48);
        arrive(level, brick - 1, cells << 48);
    }

    /// Brightest first, so the first light to reach a cell is the one that it keeps.
    void settle(int channel) {
        for (int level = full_light; level > 0; --level) {
            front_.clear();
            for (const auto [brick, cells] : arrivals_[level]) {
                const BrickMask fresh = cells & ~closed_[brick];
                if (fresh != 0 && fresh_[brick] == 0) front_.push_back(brick);
                fresh_[brick] |= fresh;
                closed_[brick] |= fresh;
            }
            arrivals_[level].clear();
            for (const int brick : front_) {
                const BrickMask fresh = std::exchange(fresh_[brick], 0);
                if (Record* record = record_for(brick)) {
                    for (int bit = 0; bit < 4; ++bit)
                        record->levels[channel][bit] |= (level >> bit & 1) != 0 ? fresh : 0;
                }
                spread(level, brick, fresh & ~absorbs_[brick]);
            }
        }
    }

    /// Calls `visit(index)` for the volume's bricks in some layers.
    template <class Visit>
    void for_each_index(Range layers, Visit visit) const {
        layers = intersection(layers, {volume_.min.y, volume_.max.y});
        for (int z = volume_.min.z; z < volume_.max.z; ++z) {
            for (int x = volume_.min.x; x < volume_.max.x; ++x) {
                for (int y = layers.begin; y < layers.end; ++y) visit(index({x, y, z}));
            }
        }
    }

    void flood_sky() {
        for_each_index(shaded_layers_, [&](int brick) { spread(full_light, brick, open_[brick]); });
        settle(0);
    }

    void flood_colour(int colour) {
        for_each_index({INT_MIN, INT_MAX}, [&](int brick) { closed_[brick] = blocks_[brick]; });
        for (const auto& [cells, optics] : filters_) {
            if ((optics.flags & Optics::stops_red << colour) != 0)
                closed_[cells.brick] |= cells.mask;
        }
        for (const auto& [cells, optics] : emitters_) {
            if (optics.glow[colour] == 0) continue;
            arrive(optics.glow[colour], cells.brick, cells.mask);
            spread(optics.glow[colour], cells.brick, cells.mask);
        }
        settle(1 + colour);
    }

    const Surroundings* around_ = nullptr;
    int step_ = 1;
    Box target_, volume_;  ///< In bricks.
    Range shaded_layers_;
    ColumnSlice slice_;

    using Volume = std::array<BrickMask, volume_bricks>;
    Volume blocks_{}, absorbs_{}, open_{};
    Volume closed_{};  ///< Already lit, or proof against this channel.
    Volume fresh_{};
    std::array<std::int16_t, volume_bricks> record_of_{};
    std::vector<Record> records_;
    std::vector<Special> emitters_, filters_;
    std::array<std::vector<Cells>, full_light + 1> arrivals_;
    std::vector<int> front_;
};

Lighter::Lighter() : flood_(std::make_unique<Flood>()) {}
Lighter::~Lighter() = default;

Lighter& Lighter::for_this_thread() {
    return per_thread<Lighter>();
}

void Lighter::light(const Surroundings& around, Range heights) {
    flood_->light(around, heights);
}

void Lighter::for_each_brick(const Box& cells,
                             absl::FunctionRef<void(BlockPos, const LitBrick&)> visit) const {
    flood_->for_each_brick(cells, visit);
}

std::uint64_t Lighter::digest(const Box& cells) const {
    std::uint64_t digest = 0;
    for_each_brick(cells, [&](BlockPos corner, const LitBrick& brick) {
        digest = mix64(digest + hash_position(0, corner.x, corner.y, corner.z));
        for (const auto& [ones, twos, fours, eights] : brick) {
            if ((ones | twos | fours | eights) == 0) {
                ++digest;
                continue;
            }
            digest = mix64(mix64(mix64(mix64(digest + ones) + twos) + fours) + eights);
        }
    });
    return digest;
}

}  // namespace talus
