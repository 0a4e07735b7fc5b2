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

/// For each stack of the volume, how many cells lie between it and the rimmed column.
constexpr auto stack_distances = [] {
    const auto along = [](int place) {
        const int first = (place - margin_bricks - 1) * brick_size;
        return std::max({0, -brick_size - first, first - section_size});
    };
    std::array<std::uint8_t, std::size_t{volume_side} * volume_side> distances{};
    for (int stack = 0; stack < std::ssize(distances); ++stack)
        distances[stack] =
            static_cast<std::uint8_t>(along(stack % volume_side) + along(stack / volume_side));
    return distances;
}();

/// Some cells of a brick.
struct Cells {
    int brick;
    BrickMask mask;
};

/// A list that is appended to without a branch, since which masks are empty cannot be predicted.
class Arrivals {
public:
    /// Room for that many calls of `add`, which `keep` ends.
    Cells* make_room(std::size_t more) {
        if (size_ + more > cells_.size()) cells_.resize(2 * (size_ + more));
        return cells_.data() + size_;
    }
    static Cells* add(Cells* end, Cells cells) {
        *end = cells;
        return end + (cells.mask != 0 ? 1 : 0);
    }
    void keep(const Cells* end) { size_ = end - cells_.data(); }
    std::span<const Cells> take() { return {cells_.data(), std::exchange(size_, 0)}; }

private:
    std::vector<Cells> cells_;
    std::size_t size_ = 0;
};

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
        has_lamps_ = has_lamps(widest);
        volume_ = has_lamps_ ? widest : intersection(widest, shade_grown_by(margin, heights));
        if (volume_.empty()) return;
        shaded_.assign(1, 0);
        read_blocks();
        channels_ = emitters_.empty() ? 1 : light_channels;
        for (int channel = 0; channel < channels_; ++channel)
            levels_[channel].assign(shaded_.size(), {});
        flood_sky();
        for (int colour = 0; colour + 1 < channels_; ++colour) flood_colour(colour);
    }

    template <class Visit>
    void for_each_brick(const Box& cells, Visit visit) const {
        const Box inside = grown(coarsened(cells, brick_shift), -1);
        for_each_cell(intersection(coarsened(cells, brick_shift), volume_), [&](BlockPos brick) {
            const int record = record_of_[index(brick)];
            if (record <= not_wanted) return;
            const BrickMask wanted =
                inside.contains(brick) ? whole_brick : brick_mask(cells, brick * brick_size);
            std::array<LightPlanes, light_channels> lit;
            BrickMask any = 0;
            for (int bit = 0; bit < 4; ++bit)
                any |= lit[0][bit] = ~levels_[0][record][bit] & shaded_[record] & wanted;
            for (int channel = 1; channel < channels_; ++channel) {
                for (int bit = 0; bit < 4; ++bit)
                    any |= lit[channel][bit] = levels_[channel][record][bit] & wanted;
            }
            if (any != 0) visit(brick * brick_size, LitBrick(lit.data(), channels_));
        });
    }

private:
    /// Bricks outside the target all write to the first record, which is never read.
    static constexpr std::int16_t no_record = -1, not_wanted = 0;

    struct Special {
        Cells cells;
        Optics optics;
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
            // In caves most stacks can add nothing to what the first few have found.
            if (shade.contains({x, target_.min.y, z}) && shade.max.y == target_.max.y) return;
            std::ignore = slice.descend(
                x * brick_size & section_mask, z * brick_size & section_mask, around_->optics,
                INT_MIN, [&](int y, const BrickOptics& brick, Beam::Reach beam) {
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
        is_unread_[i] = false;
        record_of_[i] = target_.contains(at) ? no_record : not_wanted;
        if (closed_[i] != whole_brick) {
            shaded_layers_ = enclosing(shaded_layers_, {at.y - 1, at.y + 2});
            if (record_of_[i] == no_record) {
                record_of_[i] = static_cast<std::int16_t>(shaded_.size());
                shaded_.push_back(~closed_[i]);
            }
            arrive(dappled_light, i, beam.lit);
        }
        if ((brick.all_flags & (Optics::glows | Optics::stops_a_colour)) != 0)
            list_special(slice.section_of(at.y), at, brick.all_flags);
    }

    /// Around the target, what lies under the sky's beam is read only if light gets there.
    void put_off(BlockPos stack, Range layers) {
        if (layers.empty()) return;
        const int first = index({stack.x, layers.begin, stack.z});
        std::fill_n(&open_[first], layers.size(), 0);
        std::fill_n(&closed_[first], layers.size(), 0);
        std::fill_n(&record_of_[first], layers.size(), not_wanted);
        std::fill_n(&is_unread_[first], layers.size(), true);
        shaded_layers_ = enclosing(shaded_layers_, {layers.begin, layers.end + 1});
    }

    void read_late(int i) {
        const BlockPos at{i / next_x % volume_side - margin_bricks - 1,
                          i % next_x + volume_.min.y - 1, i / next_z - margin_bricks - 1};
        const Column& column = *around_->cells[column_of(at.x, at.z)];
        const BrickOptics brick(column.section(at.y >> (section_shift - brick_shift)),
                                (at * brick_size) & section_mask, around_->optics);
        closed_[i] |= brick.blocks;
        fresh_[i] &= ~brick.blocks;
        absorbs_[i] = brick.absorbs;
        is_unread_[i] = false;
    }

    void read_blocks() {
        closed_.fill(whole_brick);
        emitters_.clear();
        filters_.clear();
        shaded_layers_ = {};
        const auto every_column = [](const ColumnSlice& /*slice*/) { return true; };
        for_each_stack(volume_, every_column, [&](const ColumnSlice& slice, int x, int z) {
            const bool is_wanted = target_.contains({x, target_.min.y, z});
            const int reads_down_to = has_lamps_ ? INT_MIN : (is_wanted ? target_.min.y : INT_MAX);
            put_off({x, 0, z},
                    slice.descend(x * brick_size & section_mask, z * brick_size & section_mask,
                                  around_->optics, reads_down_to,
                                  [&](int y, const BrickOptics& brick, Beam::Reach beam) {
                                      read_brick(slice, {x, y, z}, brick, beam);
                                  }));
            const Column* lamps = around_->lamps[column_of(x, z)];
            for (int y = volume_.min.y; lamps != nullptr && y < volume_.max.y; ++y)
                list_special(lamps->section(y >> (section_shift - brick_shift)), {x, y, z},
                             Optics::glows);
        });
    }

    /// For a brick that the sky reaches wholly, and so has had none.
    void add_record(int brick) {
        record_of_[brick] = static_cast<std::int16_t>(shaded_.size());
        shaded_.push_back(0);
        for (int channel = 0; channel < channels_; ++channel) levels_[channel].emplace_back();
    }

    void arrive(int level, int brick, BrickMask cells) {
        Arrivals& list = arrivals_[level];
        list.keep(Arrivals::add(list.make_room(1), {brick, cells & ~closed_[brick]}));
    }

    /// Lists the open cells that touch some cells, in up to `most_touched` bricks.
    Cells* touch(int brick, BrickMask cells, Cells* end) const {
        constexpr BrickMask west = 0x1111'1111'1111'1111, east = west << 3;
        constexpr BrickMask north = 0x000f'000f'000f'000f, south = north << 12;
        const auto add = [&](int next, BrickMask touched) {
            end = Arrivals::add(end, {next, touched & ~closed_[next]});
        };
        add(brick, (cells & ~east) << 1 | (cells & ~west) >> 1 | (cells & ~south) << 4 |
                       (cells & ~north) >> 4 | cells << 16 | cells >> 16);
        add(brick + next_x, (cells & east) >> 3);
        add(brick - next_x, (cells & west) << 3);
        add(brick + next_z, (cells & south) >> 12);
        add(brick - next_z, (cells & north) << 12);
        add(brick + 1, cells >> 48);
        add(brick - 1, cells << 48);
        return end;
    }
    static constexpr std::size_t most_touched = 7;

    /// Whether light at that level could still reach the target.
    [[nodiscard]] bool matters(int level, int brick) const {
        return level > step_ * stack_distances[static_cast<unsigned>(brick) / next_x];
    }

    /// Sends light from cells at `level` to those that touch them.
    void spread(int level, int brick, BrickMask cells) {
        if (level <= step_ || cells == 0) return;
        Arrivals& list = arrivals_[level - step_];
        list.keep(touch(brick, cells, list.make_room(most_touched)));
    }

    /// Gathers a level's arrivals into `fresh_`, and returns their bricks.
    std::span<const int> gather_front(int level) {
        std::size_t count = 0;
        for (const auto [brick, cells] : arrivals_[level].take()) {
            const BrickMask fresh = cells & ~closed_[brick] & -BrickMask{matters(level, brick)};
            front_[count] = brick;
            count += int{fresh != 0} & int{fresh_[brick] == 0};
            fresh_[brick] |= fresh;
            closed_[brick] |= fresh;
        }
        return {front_.data(), count};
    }

    /// Brightest first, so the first light to reach a cell is the one that it keeps.
    void settle(int channel) {
        for (int level = full_light; level > 0; --level) {
            const std::span<const int> front = gather_front(level);
            LightPlanes bits{};
            for (int bit = 0; bit < 4; ++bit) bits[bit] = (level >> bit & 1) != 0 ? whole_brick : 0;
            const bool spreads = level > step_;
            Arrivals& next = arrivals_[spreads ? level - step_ : 0];
            Cells* end = next.make_room(most_touched * front.size());
            for (const int brick : front) {
                if (is_unread_[brick]) read_late(brick);
                if (record_of_[brick] == no_record) [[unlikely]]
                    add_record(brick);
                const BrickMask fresh = std::exchange(fresh_[brick], 0);
                LightPlanes& planes = levels_[channel][record_of_[brick]];
                for (int bit = 0; bit < 4; ++bit) planes[bit] |= fresh & bits[bit];
                if (spreads) end = touch(brick, fresh & ~absorbs_[brick], end);
            }
            next.keep(end);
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
    int step_ = 1, channels_ = 1;
    bool has_lamps_ = false;
    Box target_, volume_;  ///< In bricks.
    Range shaded_layers_;
    ColumnSlice slice_;

    using Volume = std::array<BrickMask, volume_bricks>;
    Volume blocks_{}, absorbs_{}, open_{};
    Volume closed_{};  ///< Already lit, or proof against this channel.
    Volume fresh_{};
    std::array<std::int16_t, volume_bricks> record_of_{};
    std::array<bool, volume_bricks> is_unread_{};
    // By record.
    std::vector<BrickMask> shaded_;  ///< Light can enter, and the whole sky is not overhead.
    std::array<std::vector<LightPlanes>, light_channels> levels_;

    std::vector<Special> emitters_, filters_;
    std::array<Arrivals, full_light + 1> arrivals_;
    std::array<int, volume_bricks + 1> front_{};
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
                             absl::FunctionRef<void(BlockPos, LitBrick)> visit) const {
    flood_->for_each_brick(cells, visit);
}

std::uint64_t Lighter::digest(const Box& cells) const {
    std::uint64_t digest = 0;
    // A sum, so that no brick's hash waits for the last.
    flood_->for_each_brick(cells, [&](BlockPos corner, LitBrick brick) {
        std::uint64_t place = hash_position(0, corner.x, corner.y, corner.z);
        for (const auto& [ones, twos, fours, eights] : brick) {
            place += std::uint64_t{1} << 32;
            if ((ones | twos | fours | eights) != 0)
                digest += mix64(mix64(mix64(mix64(place ^ ones) + twos) + fours) + eights);
        }
    });
    return digest;
}

}  // namespace talus
