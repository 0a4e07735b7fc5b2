#include "scene/effects/moving_lights.hpp"

namespace talus {
namespace {

constexpr int steps_a_level = 16;

class PointFlood {
public:
    PointFlood(const MovingLight& light, BlockCursor& blocks) : blocks_(blocks) {
        constexpr BlockPos middle{section_size / 2, section_size / 2, section_size / 2};
        const BlockPos home = open_cell_near(light.position);
        volume_->corner = home - middle;
        volume_->cells.fill({0, 0, 0, 0});
        // The four-way distance to a cell's middle. A step towards the light's side of its own cell
        // is shorter by twice its offset, which the first step across each plane is credited with.
        const Vec3d offset = light.position - to_vec3d(home) - Vec3d{0.5, 0.5, 0.5};
        int loss = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const auto steps =
                static_cast<int>(std::lround(std::clamp(offset[axis], -0.5, 0.5) * steps_a_level));
            loss += std::abs(steps);
            credits_[2 * axis + int{steps > 0}] = 2 * std::abs(steps);
        }
        std::array<int, colour_channels> levels{};
        for (std::size_t channel = 0; channel < levels.size(); ++channel)
            levels[channel] =
                static_cast<int>(std::lround(light.light[channel] * steps_a_level)) - loss;
        offer(middle, levels);
    }

    std::shared_ptr<const LightVolume> run() {
        // NOLINTNEXTLINE(modernize-loop-convert): the queue grows
        for (std::size_t next = 0; next < queue_.size(); ++next) {
            const BlockPos cell = cell_at(queue_[next]);
            const Colour lit = volume_->cells[queue_[next]];
            const auto spread = [&](int facing, int from) {
                const int loss = steps_a_level - (from == section_size / 2 ? credits_[facing] : 0);
                if (from != (is_positive(facing) ? section_mask : 0))
                    offer(cell + normal_of(facing), {lit.r - loss, lit.g - loss, lit.b - loss});
            };
            spread(west, cell.x);
            spread(east, cell.x);
            spread(down, cell.y);
            spread(up, cell.y);
            spread(north, cell.z);
            spread(south, cell.z);
        }
        return volume_;
    }

private:
    /// A light that is just inside a wall, as one at a point of impact is, shines out of it.
    BlockPos open_cell_near(Vec3d position) {
        const auto is_open = [&](BlockPos cell) {
            return (blocks_.optics(cell) & Optics::blocks) == 0;
        };
        const BlockPos home = block_at(position);
        for (int facing = 0; facing < cube_facings && !is_open(home); ++facing) {
            const BlockPos cell = block_at(position + to_vec3d(normal_of(facing)) * 0.1);
            if (is_open(cell)) return cell;
        }
        return home;
    }

    void offer(BlockPos cell, std::array<int, colour_channels> levels) {
        const int index = cell_index(cell);
        Colour& lit = volume_->cells[index];
        if (lit.a != 0 && levels[0] <= lit.r && levels[1] <= lit.g && levels[2] <= lit.b) return;
        const unsigned optics = blocks_.optics(volume_->corner + cell);
        if ((optics & Optics::blocks) != 0) return;
        const auto brighter = [&](int channel, int present) {
            const bool is_stopped = (optics & unsigned{Optics::stops_red} << channel) != 0;
            return static_cast<std::uint8_t>(std::max(present, is_stopped ? 0 : levels[channel]));
        };
        const Colour before{lit.r, lit.g, lit.b};
        lit = {brighter(0, lit.r), brighter(1, lit.g), brighter(2, lit.b)};
        // Light gets into a slab and not out again, unless it began there.
        if (lit != before && ((optics & Optics::absorbs) == 0 || queue_.empty()))
            queue_.push_back(static_cast<std::uint16_t>(index));
    }

    BlockCursor& blocks_;
    std::shared_ptr<LightVolume> volume_ = std::make_shared<LightVolume>();
    std::array<int, cube_facings> credits_{};
    std::vector<std::uint16_t> queue_;
};

}  // namespace

std::shared_ptr<const LightVolume> flood_light(const MovingLight& light, BlockCursor& blocks) {
    return PointFlood(light, blocks).run();
}

void MovingLights::extract(std::span<const MovingLight> lights, std::uint64_t epoch,
                           EffectView& view, EffectFrame& frame) {
    std::vector<Flooded> chosen;
    for (const MovingLight& light : lights) {
        const double level = std::ranges::max(light.light);
        if (level > 0 && view.sees(light.position, level + 2) &&
            view.blocks.source().block(block_at(light.position)))
            chosen.push_back({light, nullptr});
    }
    std::ranges::sort(chosen, {}, [&](const Flooded& flooded) {
        return view.distance_to(flooded.light.position);
    });
    chosen.resize(std::min<std::size_t>(chosen.size(), max_moving_lights));

    if (std::exchange(epoch_, epoch) != epoch) flooded_.clear();
    for (Flooded& wanted : chosen) {
        const auto kept = std::ranges::find_if(flooded_, [&](const Flooded& old) {
            return old.light.position == wanted.light.position &&
                   old.light.light == wanted.light.light;
        });
        wanted.volume =
            kept != flooded_.end() ? kept->volume : flood_light(wanted.light, view.blocks);
        frame.lights.push_back(wanted.volume);
    }
    flooded_ = std::move(chosen);
}

}  // namespace talus
