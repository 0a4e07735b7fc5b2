#include <hwy/targets.h>

#include <functional>

#include "bench.hpp"
#include "core/hash.hpp"
#include "generate/hills.hpp"
#include "mesh/column_mesh.hpp"
#include "mesh/mesher.hpp"
#include "packs/builtin_blocks.hpp"
#include "stb_peer.hpp"

namespace talus::bench {
namespace {

using BlockAt = std::function<BlockId(BlockPos)>;

/// The same blocks twice: as our stored sections, and as stb's tiles. Only those in the box are
/// meshed, and air surrounds it.
class Workload {
public:
    Workload(BlockPos size, BlockId beneath, const BlockAt& inside) : box_{{}, size} {
        const auto block_at = [&](BlockPos p) {
            return box_.contains(p) ? inside(p) : (p.y < 0 ? beneath : air_id);
        };
        store_sections(block_at);
        store_columns(beneath);
        store_tiles(block_at);
    }

    [[nodiscard]] std::span<const Neighbourhood> neighbourhoods() const { return neighbourhoods_; }
    [[nodiscard]] std::span<StbTile> tiles() { return tiles_; }
    [[nodiscard]] std::span<const ColumnNeighbourhood> columns() const {
        return column_neighbourhoods_;
    }

private:
    void store_sections(const BlockAt& block_at) {
        const Box own = coarsened(box_, section_shift);
        const Box all = grown(own, 1);
        DenseSection cells;
        for_each_cell(all, [&](BlockPos section) {
            for_each_cell(section_box, [&](BlockPos cell) {
                cells[cell_index(cell.x, cell.y, cell.z)] = block_at(section * section_size + cell);
            });
            sections_.push_back(Section::pack(cells));
        });
        const BlockPos count = all.max - all.min;
        for_each_cell(own, [&](BlockPos section) {
            Neighbourhood& around = neighbourhoods_.emplace_back();
            for_each_cell(grown({{}, {1, 1, 1}}, 1), [&](BlockPos offset) {
                const BlockPos at = section + offset - all.min;
                around.sections[Neighbourhood::index(offset)] =
                    &sections_[at.x + count.x * (at.z + count.z * at.y)];
            });
        });
    }

    void store_columns(BlockId beneath) {
        const BlockPos count = coarsened(box_, section_shift).max + BlockPos{2, 2, 2};
        for (int i = 0; i < count.x * count.z; ++i) {
            Column& column = columns_.emplace_back(beneath);
            column.fill_from(0, air_id);
            for (int y = 1; y < count.y; ++y)
                column.put(y - 1, sections_[i + count.x * count.z * y]);
        }
        for_each_cell({{1, 0, 1}, {count.x - 1, 1, count.z - 1}}, [&](BlockPos at) {
            ColumnNeighbourhood& around = column_neighbourhoods_.emplace_back();
            for (int i = 0; i < 9; ++i)
                around[i] = &columns_[at.x + i % 3 - 1 + count.x * (at.z + i / 3 - 1)];
        });
    }

    void store_tiles(const BlockAt& block_at) {
        constexpr int side = StbTile::side;
        constexpr Box tile_box{{}, {side, side, side}};
        const auto tiles_along = [](int blocks) { return (blocks + side - 1) / side; };
        const Box all{{},
                      {tiles_along(box_.max.x), tiles_along(box_.max.y), tiles_along(box_.max.z)}};
        for_each_cell(all, [&](BlockPos position) {
            StbTile tile;
            bool all_air = true;
            for_each_cell(grown(tile_box, 1), [&](BlockPos cell) {
                const auto id = static_cast<std::uint8_t>(block_at(position * side + cell));
                tile.blocks[StbTile::index(cell.x, cell.y, cell.z)] = id;
                tile.rgb[3 * StbTile::index(cell.x, cell.y, cell.z)] = id;
                all_air = all_air && (id == air_id || !tile_box.contains(cell));
            });
            if (!all_air) tiles_.push_back(std::move(tile));
        });
    }

    Box box_;
    std::vector<Section> sections_;
    std::vector<Neighbourhood> neighbourhoods_;
    std::vector<Column> columns_;
    std::vector<ColumnNeighbourhood> column_neighbourhoods_;
    std::vector<StbTile> tiles_;
};

void compare(const std::string& name, Workload workload, const BlockRegistry& blocks,
             Report& report) {
    const BlockKinds& kinds = blocks.kinds();
    Mesher mesher;
    std::size_t stb_faces = 0;
    std::size_t quads = 0;
    std::size_t mesh_bytes = 0;
    const auto [stb, bare, lit] = race(
        25, [&] { stb_faces = stb_mesh(workload.tiles()); },
        [&] {
            quads = 0;
            for (const Neighbourhood& around : workload.neighbourhoods()) {
                quads += mesher.visible_quads(around, kinds).size();
            }
        },
        [&] {
            // As the streamer does it: the light is worked out too, as are walls and occluders.
            mesh_bytes = 0;
            for (const ColumnNeighbourhood& around : workload.columns())
                mesh_bytes += mesh_column({around, blocks.optics()}, kinds).payload_bytes();
        });
    std::size_t faces = 0;
    for (const Neighbourhood& around : workload.neighbourhoods()) {
        for (const Quad quad : mesher.visible_quads(around, kinds)) faces += quad.area();
    }
    require(faces == stb_faces, name + ": our quads and stb's cover different areas");

    const auto per_face = [&](auto amount) {
        return static_cast<double>(amount) / static_cast<double>(faces);
    };
    report.push_back({"mesh_" + name + "_vs_stb", stb / bare});
    report.push_back({"mesh_" + name + "_ns_per_face", per_face(bare * 1e9)});
    report.push_back({"mesh_" + name + "_quads_per_face", per_face(quads)});
    report.push_back({"mesh_lit_" + name + "_vs_stb", stb / lit});
    report.push_back({"mesh_lit_" + name + "_bytes_per_face", per_face(mesh_bytes)});
    if (name == "hills")
        report.push_back({"hills_faces_per_column", static_cast<double>(faces) / (496 * 496)});
}

Workload hills_workload(const BlockRegistry& blocks) {
    const Hills hills(1, blocks);
    std::vector<Column> columns;
    columns.reserve(256);
    for (int n = 0; n < 256; ++n) columns.push_back(hills.generate({0, n % 16, n / 16}, {}).cells);
    return {{496, 71, 496}, blocks.builtin("dirt"), [&](BlockPos p) {
                return columns[p.x / section_size + 16 * (p.z / section_size)].get(p);
            }};
}

Workload caves_workload() {
    constexpr int sections = 6;
    std::vector<NoiseTile> density(std::size_t{sections} * sections * sections * section_size);
    std::vector<NoiseTile> material(density.size());
    const auto first_layer = [](BlockPos s) {
        return static_cast<std::size_t>(s.x + sections * (s.z + sections * s.y)) * section_size;
    };
    for_each_cell({{}, {sections, sections, sections}}, [&](BlockPos section) {
        perlin_3d({.seed = 1, .frequency = 0.04, .count = 2}, section * section_size, 1,
                  std::span(density).subspan(first_layer(section), section_size));
        perlin_3d({.seed = 2, .frequency = 0.05}, section * section_size, 1,
                  std::span(material).subspan(first_layer(section), section_size));
    });
    return {{186, 186, 186}, air_id, [&](BlockPos p) -> BlockId {
                const std::size_t layer = first_layer(p >> section_shift) + (p.y & section_mask);
                const int i = cell_index(p.x & section_mask, 0, p.z & section_mask);
                if (density[layer][i] <= 0) return air_id;
                return material[layer][i] < -0.12F ? 1 : (material[layer][i] < 0.12F ? 2 : 3);
            }};
}

/// Four sections of ground and plank walls, in which a tenth of the blocks are stairs, slabs,
/// torches and fences in any of their dry states. With `as_cubes`, a cube of its own stands for
/// each.
Workload village_workload(BlockRegistry& blocks, bool as_cubes) {
    std::vector<std::vector<BlockId>> kinds;
    for (const char* name : {"plank_stairs", "stone_slab", "torch", "bench:fence"}) {
        std::vector<BlockId>& states = kinds.emplace_back(blocks.matching(name).value());
        std::erase_if(states, [&](BlockId id) {
            return !blocks.type(id).model || blocks.type(id).holds != air_id;
        });
    }
    const std::array cubes{blocks.builtin("dark_planks"), blocks.builtin("stone"),
                           blocks.builtin("lamp"), blocks.builtin("log")};
    const BlockId dirt = blocks.builtin("dirt"), planks = blocks.builtin("planks");
    return {{64, 32, 64}, dirt, [&](BlockPos p) {
                if (p.y < 8) return dirt;
                const std::uint32_t hash = hash_position(1, p.x, p.y, p.z);
                // Two fifteenths of the three quarters that are over the ground.
                if (hash % 15 >= 2)
                    return p.y < 14 && (p.x % 8 == 0 || p.z % 8 == 0) ? planks : air_id;
                const std::size_t kind = (hash >> 8) % kinds.size();
                return as_cubes ? cubes[kind] : kinds[kind][(hash >> 12) % kinds[kind].size()];
            }};
}

void compare_village(Report& report) {
    BlockRegistry blocks = builtin_blocks();
    BlockDesc fence{.name = "bench:fence",
                    .parts = {BlockPart::boxes({{{6, 0, 6}, {10, 16, 10}}})}};
    for (int turn = 0; turn < 4; ++turn) {
        const std::string side(facing_names[compass[turn]]);
        fence.properties.push_back(BlockProperty::flag(side));
        fence.parts.push_back(
            BlockPart::boxes({{{7, 6, 0}, {9, 9, 6}}, {{7, 12, 0}, {9, 15, 6}}}, side + "=true"));
        fence.parts.back().models[0].y = 90 * turn;
    }
    require(blocks.add(fence).has_value(), "the village's fence was refused");
    const Workload models = village_workload(blocks, false);
    const Workload cubes = village_workload(blocks, true);
    std::size_t bytes = 0;
    const auto mesh = [&](const Workload& workload) {
        for (const ColumnNeighbourhood& around : workload.columns())
            bytes += mesh_column({around, blocks.optics()}, blocks.kinds()).payload_bytes();
    };
    const auto [with_models, with_cubes] = race(25, [&] { mesh(models); }, [&] { mesh(cubes); });
    require(bytes > 0, "the village has no faces");
    report.push_back({"mesh_village_vs_cubes", with_models / with_cubes});
}

}  // namespace

void measure_meshing(Report& report) {
    const BlockRegistry blocks = builtin_blocks();
    compare("hills", hills_workload(blocks), blocks, report);
    compare("caves", caves_workload(), blocks, report);
    if ((hwy::SupportedTargets() & HWY_AVX2) != 0) {
        hwy::SetSupportedTargetsForTest(HWY_AVX2);
        compare("hills_avx2", hills_workload(blocks), blocks, report);
        compare("caves_avx2", caves_workload(), blocks, report);
        hwy::SetSupportedTargetsForTest(0);
    }
    const auto checker = [](BlockPos p) { return static_cast<BlockId>((p.x + p.y + p.z) & 1); };
    compare("checker", {{62, 62, 62}, air_id, checker}, blocks, report);
    compare_village(report);
    report.push_back({"bytes_per_quad", sizeof(Quad)});
}

}  // namespace talus::bench
