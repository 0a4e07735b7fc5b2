// Following the sky's light straight down one stack of bricks.
#pragma once

#include <vector>

#include "blocks/column.hpp"
#include "blocks/optics.hpp"

namespace talus {

/// A brick's cells, by the flags of Optics.
struct BrickOptics {
    BrickMask dims = 0, absorbs = 0, blocks = 0;
    std::uint8_t all_flags = 0;

    BrickOptics() = default;
    [[gnu::always_inline]] BrickOptics(const Section& section, BlockPos corner,
                                       const BlockOptics& optics) {
        section.for_each_part(corner, [&](BrickMask cells, BlockId id) {
            const std::uint8_t flags = optics[id].flags;
            dims |= (flags & Optics::dims) != 0 ? cells : 0;
            absorbs |= (flags & Optics::absorbs) != 0 ? cells : 0;
            blocks |= (flags & Optics::blocks) != 0 ? cells : 0;
            all_flags |= flags;
        });
    }
};

class Beam {
public:
    /// The cells of one brick that see the whole sky, and those that get any of the beam.
    struct Reach {
        BrickMask open, lit;
    };

    Reach pass_through(const BrickOptics& brick) {
        constexpr BrickMask every_layer = 0x0001'0001'0001'0001;
        const Reach reach{open_ * every_layer & ~and_under(brick.dims),
                          lit_ * every_layer & ~and_under(brick.blocks | brick.absorbs >> 16)};
        open_ = reach.open & 0xffff;
        lit_ = reach.lit & ~brick.absorbs & 0xffff;
        return reach;
    }
    [[nodiscard]] bool has_ended() const { return lit_ == 0; }

private:
    static BrickMask and_under(BrickMask cells) {
        cells |= cells >> 16;
        return cells | cells >> 32;
    }

    BrickMask open_ = 0xffff, lit_ = 0xffff;  ///< A bit for each x and z.
};

/// One column's sections in and over some layers of bricks.
class ColumnSlice {
public:
    static constexpr int bricks_a_side = section_size / brick_size;

    void assign(const Column& column, Range layers) {
        layers_ = layers;
        const Range sections = coarsened(layers, section_shift - brick_shift);
        first_ = sections.begin;
        within_.clear();
        for (int y = sections.begin; y < sections.end; ++y) within_.push_back(&column.section(y));
        overhead_.clear();
        const auto& runs = column.runs();
        for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
            if (run != runs.rbegin() && (run - 1)->first <= sections.end) break;
            if (!run->section.is_all(air_id)) overhead_.push_back(&run->section);
        }
    }

    /// True only if all is air or opaque, with no air under anything, so that nothing is in shade.
    [[nodiscard]] bool is_open_land(const BlockOptics& optics) const {
        bool open = overhead_.empty();
        bool covered = false;
        const auto check = [&](const Section* section) {
            section->for_each_id([&](BlockId id) {
                open = open && (id == air_id || optics[id].flags == Optics::opaque);
            });
            const bool has_full_top =
                section->ceiling() != air_id && section->varied_layers().end < section_size;
            open = open && section->is_heap() && (!covered || has_full_top);
            covered = !section->is_all(air_id);
        };
        std::ranges::for_each(within_.rbegin(), within_.rend(), check);
        return open;
    }

    [[nodiscard]] const Section& section_of(int layer) const {
        return *within_[(layer >> (section_shift - brick_shift)) - first_];
    }

    /// Calls `visit(layer, BrickOptics, Beam::Reach)` for each brick of a stack, from the top down.
    /// `x` and `z` are those of its lowest cell. Under the layer `reads_down_to` it stops where the
    /// beam ends. Returns the layers that it has left out.
    template <class Visit>
    [[nodiscard]] Range descend(int x, int z, const BlockOptics& optics, int reads_down_to,
                                Visit visit) const {
        Beam beam;
        for (const Section* section : overhead_) {
            for (int y = section_size - brick_size; y >= 0 && !beam.has_ended(); y -= brick_size)
                beam.pass_through({*section, {x, y, z}, optics});
        }
        int layer = (first_ + static_cast<int>(within_.size())) * bricks_a_side - 1;
        if (const Section& top = *within_.back(); top.ceiling() == air_id) {
            const int solid_layers = (top.varied_layers().end + brick_size - 1) / brick_size;
            if (top.varied_layers().end < section_size)
                layer = std::max(layer - bricks_a_side + solid_layers, layers_.end - 1);
        }
        for (; layer >= layers_.begin && (layer >= reads_down_to || !beam.has_ended()); --layer) {
            const BrickOptics brick(section_of(layer), {x, layer * brick_size & section_mask, z},
                                    optics);
            const Beam::Reach reach = beam.pass_through(brick);
            if (layer < layers_.end) visit(layer, brick, reach);
        }
        return {layers_.begin, std::min(layer + 1, layers_.end)};
    }

private:
    Range layers_;
    int first_ = 0;
    std::vector<const Section*> within_, overhead_;
};

}  // namespace talus
