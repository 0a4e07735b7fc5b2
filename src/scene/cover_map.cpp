#include "scene/cover_map.hpp"

#include <algorithm>
#include <cmath>

namespace talus {
namespace {

constexpr int cover_side = CoverGrid::side, cover_area = cover_side * cover_side;
constexpr int overhang_spacing = 16;
/// Under a lower roof, the voxel light from its edge is all that there is.
constexpr float least_headroom = 20;
constexpr auto scan_directions = std::to_array<std::array<int, 2>>(
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}});

int cover_index(int x, int z) {
    return (x & (cover_side - 1)) + (z & (cover_side - 1)) * cover_side;
}

bool stops_rain(const BlockType& type) {
    return type.kind != BlockKind::empty && type.kind != BlockKind::plant;
}

/// Calls `visit(id, cells)` for stretches of one vertical line of a column, from the top down,
/// until it returns false.
template <class Visit>
void for_each_stretch(const Column& column, int x, int z, Visit visit) {
    int end = max_vertical / section_size + 1;
    for (auto run = column.runs().rbegin(); run != column.runs().rend(); end = run++->first) {
        const Section& section = run->section;
        const int base = run->first * section_size;
        if (section.is_uniform()) {
            if (!visit(section.floor(), Range{base, end * section_size})) return;
            continue;
        }
        for (int y = end * section_size - 1; y >= base; --y) {
            if (!visit(section.get({x, y & section_mask, z}), Range{y, y + 1})) return;
        }
    }
    visit(column.below().floor(), Range{-max_vertical, end * section_size});
}

}  // namespace

CoverMap::CoverMap(Kind kind) : kind_(kind), profiles_(cover_area) {
    grid_->spacing = kind == Kind::roofs ? 1 : overhang_spacing;
}

CoverMap::Profile CoverMap::scan(const SceneSource& source, int x, int z) const {
    Profile profile{x, z};
    const int spacing = grid_->spacing;
    const BlockPos block{x * spacing + spacing / 2, 0, z * spacing + spacing / 2};
    const Node* node = world_box.contains(block) ? source.tree.shown_at(block.x, block.z) : nullptr;
    if (node == nullptr || !node->has_cells() || !node->column().cells) return profile;
    const BlockPos cell = (block - node->origin()) >> node->key.lod;
    const auto height = [&](int y) {
        return static_cast<float>(y * (1 << node->key.lod) + node->origin().y);
    };
    std::optional<float> roof;
    for_each_stretch(*node->column().cells, cell.x, cell.z, [&](BlockId id, Range cells) {
        const BlockType& type = source.blocks.type(id);
        const bool covers =
            kind_ == Kind::roofs ? stops_rain(type) : type.opacity == BlockOpacity::full;
        if (!covers) return true;
        profile.top = std::max(profile.top, height(cells.end));
        if (roof && *roof - height(cells.end) > profile.ceiling - profile.floor) {
            profile.floor = height(cells.end);
            profile.ceiling = *roof;
        }
        roof = height(cells.begin);
        return kind_ == Kind::overhangs;
    });
    return profile;
}

float CoverMap::light_under(const Profile& roofed) const {
    const float headroom = roofed.ceiling - roofed.floor;
    const float eye = roofed.floor + 0.4F * headroom;
    float sky = 0;
    for (const auto [dx, dz] : scan_directions) {
        for (int step = 1; step < cover_side; ++step) {
            const int x = roofed.x + dx * step, z = roofed.z + dz * step;
            const Profile& there = profiles_[cover_index(x, z)];
            const bool is_known = there.x == x && there.z == z;
            if (is_known && there.floor < eye && eye < there.ceiling) continue;
            if (is_known && there.top > eye) break;
            // The cosine-weighted share of the sky that lies under the roof's edge.
            const auto run = static_cast<float>(std::hypot(dx, dz) * step * overhang_spacing);
            sky += headroom * headroom / (headroom * headroom + run * run);
            break;
        }
    }
    // The shaders square it. The rest stands for light that has bounced.
    return 0.92F * std::pow(sky / scan_directions.size(), 0.25F);
}

void CoverMap::refresh(const SceneSource& source, int index) {
    const auto unwrapped = [](int wrapped, int first) {
        return first + ((wrapped - first) & (cover_side - 1));
    };
    const Profile& profile = profiles_[index] = scan(
        source, unwrapped(index % cover_side, first_x_), unwrapped(index / cover_side, first_z_));
    std::array<float, 4> texel{};
    if (kind_ == Kind::roofs) {
        texel[0] = profile.top;
    } else if (profile.ceiling - profile.floor >= least_headroom) {
        const float light = light_under(profile);
        if (light > 0) texel = {profile.floor, profile.ceiling, light, 1};
    }
    if (grid_->texels[index] == texel) return;
    if (grid_.use_count() > 1) grid_ = std::make_shared<CoverGrid>(*grid_);
    lit_texels_ += static_cast<int>(texel[3] - grid_->texels[index][3]);
    grid_->texels[index] = texel;
    ++grid_->version;
}

void CoverMap::find_valley_floor() {
    std::vector<float> tops;
    for (const Profile& profile : profiles_) {
        if (profile.top > -max_vertical) tops.push_back(profile.top);
    }
    if (tops.empty()) return;
    const auto fifth = tops.begin() + std::ssize(tops) / 5;
    std::ranges::nth_element(tops, fifth);
    valley_floor_ = *fifth;
}

void CoverMap::update(const SceneSource& source, Vec3d eye, bool exact) {
    const BlockPos middle = block_at(eye * (1.0 / grid_->spacing));
    const int x = middle.x - cover_side / 2, z = middle.z - cover_side / 2;
    const bool has_moved = x != first_x_ || z != first_z_;
    first_x_ = x;
    first_z_ = z;
    // Light depends on the neighbours' profiles, so it is right only in the second sweep.
    if (std::exchange(tree_version_, source.tree.version()) != source.tree.version() || has_moved)
        left_to_scan_ = (kind_ == Kind::roofs ? 1 : 2) * cover_area;
    const int texels_a_frame = kind_ == Kind::roofs ? 512 : 48;
    for (int left = exact ? left_to_scan_ : std::min(left_to_scan_, texels_a_frame); left > 0;
         --left) {
        refresh(source, cursor_);
        --left_to_scan_;
        cursor_ = (cursor_ + 1) % cover_area;
        if (kind_ == Kind::overhangs && (cursor_ == 0 || left_to_scan_ == 0)) find_valley_floor();
    }
}

std::shared_ptr<const CoverGrid> CoverMap::with_bodies(const SceneSource& source) {
    std::shared_ptr<CoverGrid> covered;
    for (const PlacedBody& body : source.bodies) {
        const BlockGrid& blocks = *body.mesh->grid;
        const BlockPos low = block_at(body.bounds.min), high = block_at(body.bounds.max);
        for (int z = std::max(low.z, first_z_); z <= std::min(high.z, first_z_ + cover_side - 1);
             ++z) {
            for (int x = std::max(low.x, first_x_);
                 x <= std::min(high.x, first_x_ + cover_side - 1); ++x) {
                if (!covered) covered = std::make_shared<CoverGrid>(*grid_);
                float& roof = covered->texels[cover_index(x, z)][0];
                for (int depth = 0; depth <= high.y - low.y; ++depth) {
                    const double y = body.bounds.max.y - depth;
                    if (y <= roof) break;
                    const Vec3d aboard = local_point(body.pose, {x + 0.5, y - 0.5, z + 0.5});
                    if (stops_rain(source.blocks.type(blocks.get(block_at(aboard)))))
                        roof = static_cast<float>(y);
                }
            }
        }
    }
    // Counting down keeps these versions apart from the land's own.
    if (covered) covered->version = --covered_version_;
    return covered ? covered : grid_;
}

bool sees_sky(const SceneSource& source, Vec3d eye) {
    const auto escapes = [&](Vec3d way) {
        constexpr double far_enough = 512;
        for (double range = 0; range < far_enough;) {
            const BlockPos block = block_at(eye + way * range);
            const Node* node =
                world_box.contains(block) ? source.tree.shown_at(block.x, block.z) : nullptr;
            if (node == nullptr || !node->has_cells() || !node->column().cells) break;
            const BlockId id = node->column().cells->get((block - node->origin()) >> node->key.lod);
            if (source.blocks.type(id).opacity == BlockOpacity::full) return false;
            range += 0.9 * (1 << node->key.lod);
        }
        return true;
    };
    for (const double rise : {3.0, 0.5, 0.15, 0.01}) {
        for (const auto [dx, dz] : scan_directions) {
            if (escapes(normalised({1.0 * dx, rise, 1.0 * dz}))) return true;
        }
    }
    return false;
}

}  // namespace talus
