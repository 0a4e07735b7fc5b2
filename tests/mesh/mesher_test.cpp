#include "mesh/mesher.hpp"

#include "mesh/shading.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

/// Ids 1 to 3 are opaque. From 4 on they take turns: cut-out, translucent, plant, opaque.
const BlockKinds& test_kinds() {
    static const BlockKinds kinds = [] {
        constexpr std::array cycle{BlockKind::cutout, BlockKind::translucent, BlockKind::plant,
                                   BlockKind::opaque};
        BlockKinds table{};
        for (std::size_t id = 1; id < table.size(); ++id)
            table[id] = id < 4 ? BlockKind::opaque : cycle[id % 4];
        return table;
    }();
    return kinds;
}

class Cells {
public:
    void fill(const Box& box, BlockId id) {
        for_each_cell(coarsened(box, section_shift), [&](BlockPos section) {
            sections_[Neighbourhood::index(section)].fill(moved(box, section * -section_size), id);
        });
    }
    void set(BlockPos at, BlockId id) {
        sections_[Neighbourhood::index(at >> section_shift)].set(at & section_mask, id);
    }
    [[nodiscard]] BlockId get(BlockPos at) const {
        return sections_[Neighbourhood::index(at >> section_shift)].get(at & section_mask);
    }
    [[nodiscard]] BlockKind kind(BlockPos at) const { return test_kinds()[get(at)]; }

    [[nodiscard]] SectionMesh mesh() const {
        Neighbourhood around;
        for (std::size_t i = 0; i < sections_.size(); ++i) around.sections[i] = &sections_[i];
        static const LightGrid daylight;
        return Mesher::for_this_thread().mesh(around, test_kinds(), daylight);
    }

private:
    std::array<Section, 27> sections_;
};

/// The group, the cell, the facing, the block and the shade.
using Face = std::tuple<int, int, int, BlockId, Shade>;

Shade plain_shade(const Cells& cells, BlockPos front, int facing) {
    const auto dark = [&](int u, int v) {
        BlockPos at = front;
        at[width_axis(facing)] += u;
        at[height_axis(facing)] += v;
        return int{cells.kind(at) == BlockKind::opaque || cells.kind(at) == BlockKind::cutout};
    };
    Shade shade = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int u = (corner & 1) != 0 ? 1 : -1;
        const int v = (corner & 2) != 0 ? 1 : -1;
        const int sides = dark(u, 0) + dark(0, v);
        shade |= Shade{corner_light[sides == 2 ? 3 : sides + dark(u, v)]} << (8 * corner);
    }
    return shade;
}

/// One cell and one face at a time.
std::vector<Face> plain_faces(const Cells& cells) {
    std::vector<Face> faces;
    for_each_cell(section_box, [&](BlockPos at) {
        const BlockId id = cells.get(at);
        const BlockKind kind = cells.kind(at);
        const auto add = [&](int group, int facing, Shade shade) {
            faces.emplace_back(group, cell_index(at.x, at.y, at.z), facing, id, shade);
        };
        if (kind == BlockKind::plant) {
            add(quad_group::plants, diagonal, unshaded);
            add(quad_group::plants, other_diagonal, unshaded);
        }
        if (kind == BlockKind::empty || kind == BlockKind::plant) return;
        for (int facing = 0; facing < cube_facings; ++facing) {
            const BlockPos front = at + normal_of(facing);
            if (cells.kind(front) != BlockKind::opaque && cells.get(front) != id) {
                if (kind == BlockKind::translucent) {
                    add(quad_group::translucent + facing, facing, unshaded);
                } else {
                    add((kind == BlockKind::opaque ? quad_group::opaque : quad_group::cutout) +
                            facing,
                        facing, plain_shade(cells, front, facing));
                }
            } else if (kind == BlockKind::opaque && axis_of(facing) != 1 &&
                       !section_box.contains(front)) {
                add(quad_group::skirts + (facing < north ? facing : facing - 2), facing, unshaded);
            }
        }
    });
    std::ranges::sort(faces);
    return faces;
}

std::vector<Face> faces_of(const SectionMesh& mesh) {
    std::vector<Face> faces;
    for (int group = 0; group < quad_group::count; ++group) {
        for (const Quad quad : mesh.groups(group, group + 1)) {
            EXPECT_TRUE(
                contains(group < quad_group::skirts ? mesh.bounds : section_box, quad.cells()));
            for_each_cell(quad.cells(), [&](BlockPos at) {
                const BlockPos within = at - quad.cell();
                const int face = within[width_axis(quad.facing())] +
                                 within[height_axis(quad.facing())] * quad.width();
                faces.emplace_back(
                    group, cell_index(at.x, at.y, at.z), quad.facing(), quad.block(),
                    mesh.shades.at(quad.first_shade() + (quad.has_shade_per_face() ? face : 0)));
            });
        }
    }
    std::ranges::sort(faces);
    return faces;
}

std::array<std::uint32_t, tile_count> plain_solid_layers(const Cells& cells) {
    std::array<std::uint32_t, tile_count> solid;
    solid.fill(~0U);
    for_each_cell(section_box, [&](BlockPos at) {
        if (cells.kind(at) != BlockKind::opaque)
            solid[at.x / tile_size + at.z / tile_size * tiles_across] &= ~(1U << at.y);
    });
    return solid;
}

/// Slabs, then boxes, then speckle, in amounts that vary from none to a great deal.
Cells random_cells(unsigned seed) {
    Random random(seed);
    const int ids = std::array{2, 4, 8, 12, 40, 3000}[seed % 6];
    const auto any_id = [&] {
        return static_cast<BlockId>(random.between(0, 2) == 0 ? 0 : random.between(0, ids - 1));
    };
    constexpr Box all = grown(section_box, section_size);
    constexpr Box nearby = grown(section_box, 2);
    Cells cells;
    cells.fill(all, any_id());
    for (int slabs = random.between(0, 3); slabs > 0; --slabs) {
        cells.fill({{all.min.x, random.between(-2, 34), all.min.z}, all.max}, any_id());
    }
    for (int boxes = random.between(0, 1) * random.between(0, 30); boxes > 0; --boxes) {
        cells.fill(random.box_inside(nearby), any_id());
    }
    const Box speckled = seed % 5 == 0 ? nearby : random.box_inside(nearby);
    for (int specks = (1 << random.between(0, 15)) - 1; specks > 0; --specks)
        cells.set(random.inside(speckled), any_id());
    return cells;
}

TEST(Mesher, MatchesThePlainMesherFaceForFaceOnEverySimdTarget) {
    for (unsigned seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        const Cells cells = random_cells(seed);
        const SectionMesh mesh = cells.mesh();
        ASSERT_TRUE(faces_of(mesh) == plain_faces(cells));
        ASSERT_EQ(mesh.solid_layers, plain_solid_layers(cells));
        // The order within a group depends on the width of the vectors, and nothing else does.
        if (seed % 4 != 1) continue;
        on_every_simd_target([&] {
            const SectionMesh other = cells.mesh();
            EXPECT_EQ(other.starts, mesh.starts);
            EXPECT_TRUE(faces_of(other) == faces_of(mesh));
        });
    }
}

TEST(Mesher, AnyBoxIsSixQuadsWhateverShadesIt) {
    Random random(1);
    for (int round = 0; round < 40; ++round) {
        const Box box = round == 0 ? section_box : random.box_inside(section_box);
        Cells cells;
        cells.fill(box, 1);
        cells.set(box.max, 4);
        cells.set(box.min - BlockPos{1, 1, 0}, 4);
        EXPECT_EQ(cells.mesh().groups(quad_group::opaque, quad_group::cutout).size(), 6);
    }
}

TEST(Mesher, HoldsTheMostFacesThatASectionCanHave) {
    Cells cells;
    for_each_cell(section_box,
                  [&](BlockPos at) { cells.set(at, (at.x + at.y + at.z) % 2 == 0 ? 4 : 8); });
    const SectionMesh mesh = cells.mesh();
    EXPECT_EQ(mesh.quads.size(), 6 * section_volume);
    EXPECT_TRUE(faces_of(mesh) == plain_faces(cells));
}

}  // namespace
}  // namespace talus
