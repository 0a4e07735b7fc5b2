#include "light/light_grid.hpp"
#include "mesh/column_mesh.hpp"
#include "mesh/shading.hpp"
#include "support/plain_light.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

enum : std::uint8_t { rock = 1, foliage, pane, red_pane, ledge, bulb, flame, weed, id_count };

const BlockOptics& sample_optics() {
    static const BlockOptics optics{{Optics{},
                                     {Optics::opaque},
                                     {Optics::dims},
                                     {},
                                     {6 * Optics::stops_red},
                                     {Optics::dims | Optics::absorbs},
                                     {Optics::opaque | Optics::glows, {15, 9, 2}},
                                     {Optics::glows, {0, 6, 13}}}};
    return optics;
}

const BlockKinds& sample_kinds() {
    using enum BlockKind;
    static const BlockKinds kinds{
        {empty, opaque, cutout, translucent, translucent, cutout, opaque, plant, plant}};
    return kinds;
}

/// Nine columns of ground with things thrown over and into it.
class Patch {
public:
    static constexpr Box box{{-32, -64, -32}, {64, 150, 64}};

    explicit Patch(unsigned seed) {
        Random random(seed);
        for (Column& column : columns_) {
            column = Column(rock);
            column.fill_from(0, air_id);
        }
        const Box busy{{-20, -40, -20}, {52, seed % 3 == 0 ? 140 : 40, 52}};
        const int last_id = seed % 2 == 0 ? ledge : weed;
        for (int boxes = 1 << random.between(0, 6); boxes > 0; --boxes) {
            const BlockPos corner = random.inside(busy);
            const BlockPos size{random.between(1, 40), random.between(1, 9), random.between(1, 40)};
            fill({corner, corner + size},
                 static_cast<BlockId>(std::max(random.between(-3, ledge), 0)));
        }
        for (int specks = 1 << random.between(0, 8); specks > 0; --specks) {
            const BlockPos at = random.inside(busy);
            fill(Box::spanning(at, at), static_cast<BlockId>(random.between(0, last_id)));
        }
    }

    [[nodiscard]] BlockId get(BlockPos p) const {
        return columns_[(p.x >> 5) + 1 + 3 * ((p.z >> 5) + 1)].get({p.x & 31, p.y, p.z & 31});
    }
    [[nodiscard]] Surroundings surroundings(int lod = 0) const {
        Surroundings around{{}, sample_optics(), lod};
        for (std::size_t i = 0; i < columns_.size(); ++i) around.cells[i] = &columns_[i];
        return around;
    }
    [[nodiscard]] PlainLight plain_light(int lod = 0) const {
        return {{{-17, box.min.y, -17}, {49, box.max.y, 49}},
                [&](BlockPos p) { return sample_optics()[get(p)]; },
                light_step(lod)};
    }

private:
    void fill(const Box& cells, BlockId id) {
        for_each_cell(coarsened(intersection(cells, box), section_shift), [&](BlockPos at) {
            Column& column = columns_[at.x + 1 + 3 * (at.z + 1)];
            Section section = column.section(at.y);
            section.fill(moved(cells, at * -section_size), id);
            column.put(at.y, section);
        });
    }

    std::array<Column, 9> columns_;
};

TEST(Lighter, MatchesAPlainFloodFill) {
    const auto grid = std::make_unique<LightGrid>();
    for (unsigned seed = 0; seed < 24; ++seed) {
        const int lod = seed < 18 ? 0 : static_cast<int>(seed % 3) + 1;
        const Patch patch(seed);
        const PlainLight plain = patch.plain_light(lod);
        int wrong = 0;
        for (const int y : {-1, 0, 2}) {
            const Range layers = seed % 4 == 1 ? Range{5, 11} : Range{0, section_size};
            const Box cells = LightGrid::cells_for(y, layers);
            Lighter::for_this_thread().light(patch.surroundings(lod), {cells.min.y, cells.max.y});
            grid->assign(Lighter::for_this_thread(), y, layers);
            for_each_cell(cells, [&](BlockPos p) {
                if ((sample_optics()[patch.get(p)].flags & Optics::blocks) != 0) return;
                const auto ours = [&](int channel) {
                    return int{*grid->at(channel, p - BlockPos{0, y * section_size, 0})};
                };
                wrong += plain.at(p) != std::array{full_light - ours(0), ours(1), ours(2), ours(3)};
            });
        }
        ASSERT_EQ(wrong, 0) << "seed " << seed;
    }
}

/// What shading.hpp says a corner gets.
int plain_corner(const Patch& patch, const PlainLight& light, BlockPos cell, int facing, int corner,
                 int channel) {
    const auto value = [&](BlockPos p) {
        return channel == 0 ? full_light - light.at(p)[0] : light.at(p)[channel];
    };
    const auto finished = [&](int sum) { return channel == 0 ? 255 - 4 * sum : 4 * sum; };
    if (facing >= cube_facings) return finished(4 * value(cell));

    const BlockPos front = cell + normal_of(facing);
    std::array<BlockPos, 3> near{front, front, front};
    for (const int i : {0, 2}) near[i][width_axis(facing)] += (corner & 1) * 2 - 1;
    for (const int i : {1, 2}) near[i][height_axis(facing)] += (corner & 2) - 1;
    const auto are = [&](auto test) {
        std::array<bool, 3> found{};
        for (int i = 0; i < 3; ++i) found[i] = test(sample_kinds()[patch.get(near[i])]);
        found[2] = found[2] || (found[0] && found[1]);
        return found;
    };
    const auto unlit = are([](BlockKind kind) { return kind == BlockKind::opaque; });
    const auto shading =
        are([](BlockKind kind) { return kind == BlockKind::opaque || kind == BlockKind::cutout; });
    int sum = value(front);
    for (int i = 0; i < 3; ++i) sum += value(unlit[i] ? front : near[i]);
    if (sample_kinds()[patch.get(cell)] == BlockKind::translucent) return finished(sum);
    return (finished(sum) + 1) * corner_light[std::ranges::count(shading, true)] >> 8;
}

TEST(Lighter, EveryCornerOfAMergedMeshHasItsOwnLight) {
    int lamplit_corners = 0;
    for (unsigned seed = 1; seed < 12; ++seed) {
        const Patch patch(seed);
        const PlainLight plain = patch.plain_light();
        int wrong = 0;
        for (const auto& section : mesh_column(patch.surroundings(), sample_kinds()).sections) {
            const SectionMesh& mesh = *section.mesh;
            for (const Quad quad : mesh.groups(0, quad_group::skirts)) {
                int face = quad.first_shade();
                for_each_cell(quad.cells(), [&](BlockPos cell) {
                    cell.y += section.y * section_size;
                    for (int i = 0; i < 16; ++i) {
                        const int channel = i / 4;
                        const Shade shade = channel > 0 && mesh.lamp_stride == 0
                                                ? 0
                                                : mesh.shades.at(face + channel * mesh.lamp_stride);
                        const int ours = static_cast<int>(shade >> (8 * (i % 4)) & 0xff);
                        wrong +=
                            ours != plain_corner(patch, plain, cell, quad.facing(), i % 4, channel);
                        lamplit_corners += channel > 0 && ours > 0;
                    }
                    face += quad.has_shade_per_face();
                });
            }
        }
        ASSERT_EQ(wrong, 0) << "seed " << seed;
    }
    EXPECT_GT(lamplit_corners, 1000);
}

}  // namespace
}  // namespace talus
