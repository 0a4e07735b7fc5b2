#include "formats/vox/vox_block.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "blocks/texture_set.hpp"
#include "core/error.hpp"
#include "core/facing.hpp"

namespace talus {
namespace {

/// A rectangle of voxel faces, and where its colours lie in the texture.
struct VoxPatch {
    Facing side;
    BlockPos first;  ///< Its lowest voxel.
    int width, height;
    int left = 0, top = 0;

    /// The voxel at a texel, counted from the top left as the face is seen.
    [[nodiscard]] BlockPos voxel(int x, int y) const {
        BlockPos at = first;
        at[width_axis(side)] += side == east || side == north ? width - 1 - x : x;
        at[height_axis(side)] += side == up ? y : height - 1 - y;
        return at;
    }
};

class VoxBlockBuilder {
public:
    VoxBlockBuilder(const VoxScene& scene, const Box& canvas)
        : scene_(scene),
          size_(canvas.max - canvas.min),
          cells_(static_cast<std::size_t>(size_.x) * size_.y * size_.z) {
        for (const VoxInstance& instance : scene.instances) {
            const VoxModel& model = scene.models[instance.model];
            for (const VoxVoxel& voxel : model.voxels) {
                const BlockPos at =
                    instance.place(BlockPos{voxel.x, voxel.y, voxel.z}) - canvas.min;
                cells_[index_of(at)] = voxel.colour_index;
                occupied_ = enclosing(occupied_, Box::spanning(at, at));
            }
        }
    }

    Result<VoxBlock> build(const std::string& texture_name) {
        for (int side = 0; side < cube_facings; ++side) {
            for (int layer = 0; layer < size_[axis_of(side)]; ++layer)
                merge_layer(static_cast<Facing>(side), layer);
        }
        if (patches_.empty()) return fail("it has no voxels");
        if (patches_.size() >= max_model_elements) {
            return fail(ErrorCode::too_large,
                        "it has too many elements: {} flat faces, and the limit is {}",
                        patches_.size(), max_model_elements - 1);
        }
        std::ranges::sort(patches_, {}, [](const VoxPatch& patch) {
            return std::tuple(-patch.height, patch.side, patch.first.x, patch.first.y,
                              patch.first.z);
        });
        int side = TextureSet::min_side;
        while (side <= TextureSet::max_side && !pack_into(side)) side *= 2;
        if (side > TextureSet::max_side)
            return fail(ErrorCode::too_large, "it has too much surface: use fewer voxels");
        VoxBlock block;
        paint(block, side);
        for (const VoxPatch& patch : patches_)
            block.model.elements.push_back(element_of(patch, texture_name, side));
        add_body(block.model);
        return block;
    }

private:
    [[nodiscard]] std::size_t index_of(BlockPos at) const {
        return (static_cast<std::size_t>(at.z) * size_.y + at.y) * size_.x + at.x;
    }
    [[nodiscard]] std::uint8_t colour_at(BlockPos at) const {
        for (int axis = 0; axis < 3; ++axis) {
            if (at[axis] < 0 || at[axis] >= size_[axis]) return 0;
        }
        return cells_[index_of(at)];
    }
    [[nodiscard]] bool shows(BlockPos at, Facing side) const {
        const auto density = [&](std::uint8_t index) {
            return int{index != 0} + int{index != 0 && scene_.materials[index].opacity == 255};
        };
        BlockPos next = at;
        next[axis_of(side)] += is_positive(side) ? 1 : -1;
        return density(colour_at(at)) > density(colour_at(next));
    }

    /// Greedy meshing of one layer.
    void merge_layer(Facing side, int layer) {
        const int across = size_[width_axis(side)];
        const int along = size_[height_axis(side)];
        const auto voxel = [&](int u, int v) {
            BlockPos at;
            at[axis_of(side)] = layer;
            at[width_axis(side)] = u;
            at[height_axis(side)] = v;
            return at;
        };
        std::vector<std::uint64_t> rows(static_cast<std::size_t>(along) + 1);
        for (int i = 0; i < across * along; ++i) {
            if (shows(voxel(i % across, i / across), side))
                rows[i / across] |= std::uint64_t{1} << (i % across);
        }
        for (int v = 0; v < along; ++v) {
            while (rows[v] != 0) {
                const int u = std::countr_zero(rows[v]);
                const int width = std::countr_one(rows[v] >> u);
                const std::uint64_t run = ~std::uint64_t{0} >> (64 - width) << u;
                int height = 0;
                for (; (rows[v + height] & run) == run; ++height) rows[v + height] &= ~run;
                patches_.push_back({side, voxel(u, v), width, height});
            }
        }
    }

    /// Shelf packing, with a texel of padding round each patch.
    bool pack_into(int side) {
        int x = 0;
        int y = 0;
        int shelf = 0;
        for (VoxPatch& patch : patches_) {
            if (x + patch.width + 2 > side) {
                x = 0;
                y += std::exchange(shelf, 0);
            }
            shelf = std::max(shelf, patch.height + 2);
            if (patch.width + 2 > side || y + shelf > side) return false;
            patch.left = x + 1;
            patch.top = y + 1;
            x += patch.width + 2;
        }
        return true;
    }

    /// Unused texels get this, since a distant block has the mean colour of its texture.
    [[nodiscard]] Colour mean_colour() const {
        std::array<int, 5> sums{};
        for (const VoxPatch& patch : patches_) {
            for (int i = 0; i < patch.width * patch.height; ++i) {
                const Colour c =
                    scene_.paint(colour_at(patch.voxel(i % patch.width, i / patch.width))).colour;
                sums = {sums[0] + c.r, sums[1] + c.g, sums[2] + c.b, sums[3] + c.a, sums[4] + 1};
            }
        }
        const auto mean = [&](int i) {
            return static_cast<std::uint8_t>(sums[i] / std::max(sums[4], 1));
        };
        return {mean(0), mean(1), mean(2), mean(3)};
    }

    static void add_light(VoxBlock& block, const Paint& paint) {
        const std::array<int, 3> channels{paint.colour.r, paint.colour.g, paint.colour.b};
        const int peak = std::max(std::ranges::max(channels), 1);
        for (std::size_t i = 0; i < channels.size(); ++i) {
            block.light[i] = std::max(block.light[i],
                                      static_cast<std::uint8_t>(paint.light * channels[i] / peak));
        }
    }

    void paint(VoxBlock& block, int side) const {
        const std::size_t count = static_cast<std::size_t>(side) * side;
        block.texture = {{side, side}, std::vector<Colour>(count, mean_colour())};
        block.emissive_mask = {{side, side}, std::vector<Colour>(count, Colour{0, 0, 0})};
        for (const VoxPatch& patch : patches_) {
            for (int y = -1; y <= patch.height; ++y) {
                for (int x = -1; x <= patch.width; ++x) {
                    const Paint own = scene_.paint(colour_at(patch.voxel(
                        std::clamp(x, 0, patch.width - 1), std::clamp(y, 0, patch.height - 1))));
                    block.texture.at(patch.left + x, patch.top + y) = own.colour;
                    block.has_glass = block.has_glass || own.colour.a < 255;
                    if (own.light == 0) continue;
                    block.emissive_mask.at(patch.left + x, patch.top + y) = {255, 255, 255};
                    add_light(block, own);
                }
            }
        }
        if (std::ranges::max(block.light) == 0) block.emissive_mask = {};
    }

    [[nodiscard]] Bounds in_sixteenths(const Box& voxels) const {
        const int longest = std::max({size_.x, size_.y, size_.z});
        const Vec3d margin{(longest - size_.x) / 2.0, 0, (longest - size_.z) / 2.0};
        const auto place = [&](BlockPos corner) {
            const Vec3d at = (to_vec3d(corner) + margin) * 16;
            return Vec3d{at.x / longest, at.y / longest, at.z / longest};
        };
        return {place(voxels.min), place(voxels.max)};
    }

    [[nodiscard]] ModelElement element_of(const VoxPatch& patch, const std::string& texture_name,
                                          int side) const {
        Box box{patch.first, patch.first};
        box.max[width_axis(patch.side)] += patch.width;
        box.max[height_axis(patch.side)] += patch.height;
        const int axis = axis_of(patch.side);
        box.max[axis] = box.min[axis] += is_positive(patch.side) ? 1 : 0;
        const double unit = 16.0 / side;
        ModelElement element{in_sixteenths(box), {}};
        element.faces[patch.side] = {
            texture_name,
            {{patch.left * unit, patch.top * unit, (patch.left + patch.width) * unit,
              (patch.top + patch.height) * unit}}};
        return element;
    }

    /// Flat faces have no volume, by which a block's opacity and distant look are chosen. So an
    /// element with no faces gives it that of its voxels.
    void add_body(BlockModel& model) const {
        Bounds box = in_sixteenths(occupied_);
        model.collision = model.selection = std::vector{box};
        const BlockPos extent = occupied_.max - occupied_.min;
        const auto filled = std::ssize(cells_) - std::ranges::count(cells_, std::uint8_t{0});
        box.max.y = std::lerp(box.min.y, box.max.y,
                              static_cast<double>(filled) / extent.x / extent.y / extent.z);
        model.elements.push_back({box, {}});
    }

    const VoxScene& scene_;
    BlockPos size_;
    std::vector<std::uint8_t> cells_;  ///< Colour indices.
    Box occupied_;
    std::vector<VoxPatch> patches_;
};

}  // namespace

Result<VoxBlock> vox_as_block(const VoxScene& scene, const std::string& texture_name) {
    Box canvas;
    for (const VoxInstance& instance : scene.instances)
        canvas = enclosing(canvas, instance.place(Box{{}, scene.models[instance.model].size}));
    const BlockPos size = canvas.max - canvas.min;
    if (std::max({size.x, size.y, size.z}) > max_vox_block_side) {
        return fail(ErrorCode::too_large, "it is {}x{}x{} voxels, and a block may have {} a side",
                    size.x, size.y, size.z, max_vox_block_side);
    }
    return VoxBlockBuilder(scene, canvas).build(texture_name);
}

}  // namespace talus
