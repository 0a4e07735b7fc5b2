// Light worked out a cell at a time, as a reference.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "light/lighter.hpp"

namespace talus {

/// Right for cells at least 15 from the sides and floor of the box. Over it there is only air.
class PlainLight {
public:
    PlainLight(const Box& box, const std::function<Optics(BlockPos)>& optics_at, int step = 1)
        : box_(box), optics_(static_cast<std::size_t>(volume(box))), levels_(optics_.size()) {
        for_each_cell(box, [&](BlockPos p) { optics_[index(p)] = optics_at(p); });
        for_each_cell({{box.min.x, 0, box.min.z}, {box.max.x, 1, box.max.z}}, [&](BlockPos p) {
            int beam = full_light;
            for (p.y = box.max.y - 1; p.y >= box.min.y && !has(p, Optics::blocks); --p.y) {
                if (has(p, Optics::dims)) beam = dappled_light;
                levels_[index(p)][0] = beam;
                if (has(p, Optics::absorbs)) break;
            }
        });
        for_each_cell(box, [&](BlockPos p) {
            std::ranges::copy(optics_[index(p)].glow, &levels_[index(p)][1]);
        });
        for (int channel = 0; channel < light_channels; ++channel) flood(channel, step);
    }

    /// Sky, red, green and blue.
    [[nodiscard]] std::array<int, light_channels> at(BlockPos p) const { return levels_[index(p)]; }

private:
    [[nodiscard]] std::size_t index(BlockPos p) const {
        const BlockPos size = box_.max - box_.min;
        p = p - box_.min;
        return p.x + size.x * (p.z + size.z * p.y);
    }
    [[nodiscard]] bool has(BlockPos p, int flags) const {
        return (optics_[index(p)].flags & flags) != 0;
    }

    void flood(int channel, int step) {
        const int stops = Optics::blocks | (channel == 0 ? 0 : Optics::stops_red << (channel - 1));
        std::deque<std::pair<BlockPos, int>> queue;
        for_each_cell(box_, [&](BlockPos p) {
            if (at(p)[channel] > 0 && (channel > 0 || !has(p, Optics::absorbs)))
                queue.emplace_back(p, at(p)[channel]);
        });
        for (; !queue.empty(); queue.pop_front()) {
            const auto [from, level] = queue.front();
            for (int side = 0; side < 6; ++side) {
                BlockPos to = from;
                to[side / 2] += side % 2 * 2 - 1;
                if (!box_.contains(to) || has(to, stops) || at(to)[channel] >= level - step)
                    continue;
                levels_[index(to)][channel] = level - step;
                if (!has(to, Optics::absorbs)) queue.emplace_back(to, level - step);
            }
        }
    }

    Box box_;
    std::vector<Optics> optics_;
    std::vector<std::array<int, light_channels>> levels_;
};

}  // namespace talus
