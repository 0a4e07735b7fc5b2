// Land: its blocks, and what stands in the open.
#include "rules/land.hpp"

#include "rules/site.hpp"
#include "rules/sprites.hpp"

namespace delve {
namespace {

using talus::Block;
using talus::BlockPos;
using talus::Box;

/// Throws, which `World::open` turns into its error.
Land::Blocks add_blocks(talus::World& world) {
    must(world.add_texture("delve:bush", tile_sprite(Tile::bush)));
    must(world.add_texture("delve:chest", tile_sprite(Tile::chest_side)));
    must(world.add_texture("delve:lid", tile_sprite(Tile::chest_top)));
    const auto add = [&](const talus::BlockDesc& desc) { return must(world.add_block(desc)); };
    const auto named = [&](std::string_view name) { return must(world.block(name)); };
    add({.name = "delve:stairs", .textures = {"smooth_stone"}, .shape = talus::BlockShape::stairs});
    return {
        .wall = add({"delve:wall", {"stone_bricks"}}),
        .mossy_wall = add({"delve:mossy_wall", {"mossy_stone_bricks"}}),
        .deep_wall = add({"delve:deep_wall", {"bricks"}}),
        .paving = add({"delve:paving", {"smooth_stone"}}),
        .pillar = add({"delve:pillar", {.all = "marble", .sides = "marble_pillar"}}),
        .beam = add({.name = "delve:beam", .colour = {255, 170, 60}, .light = {15, 13, 8}}),
        .chest = add({.name = "delve:chest",
                      .textures = {.all = "delve:lid", .sides = "delve:chest"},
                      .light = {6, 5, 2}}),
        .bush = add(
            {.name = "delve:bush", .textures = {"delve:bush"}, .style = talus::BlockStyle::plant}),
        .stairs = {named("delve:stairs[facing=west]"), named("delve:stairs[facing=north]"),
                   named("delve:stairs[facing=south]")},
        .lamps =
            {add({.name = "delve:lamp", .textures = {"lamp"}, .light = {15, 14, 11}}),
             add({.name = "delve:green_lamp", .textures = {"green_lamp"}, .light = {10, 14, 11}}),
             add({.name = "delve:violet_lamp", .textures = {"purple_lamp"}, .light = {11, 9, 13}}),
             add({.name = "delve:red_lamp", .textures = {"red_lamp"}, .light = {15, 12, 10}})},
        .stair_lamp =
            add({.name = "delve:stair_lamp", .textures = {"blue_lamp"}, .light = {9, 12, 15}}),
        .rock = named("mossy_cobblestone"),
        .coal = named("coal_ore"),
        .iron = named("iron_ore"),
        .log = named("log"),
        .leaves = named("leaves"),
    };
}

Box around(BlockPos middle, int radius, int below, int above) {
    return Box::spanning(middle - BlockPos{radius, below, radius},
                         middle + BlockPos{radius, above, radius});
}

/// Seen from above.
bool is_near(const talus::Chunk& chunk, BlockPos place, int radius) {
    const Box box = chunk.box();
    return place.x + radius >= box.min.x && place.x - radius < box.max.x &&
           place.z + radius >= box.min.z && place.z - radius < box.max.z;
}

}  // namespace

talus::Status Land::prepare(talus::World& world) {
    seed_ = world.seed();
    blocks_ = add_blocks(world);
    const Sites sites = choose_sites(world);
    camp_ = sites.camp;
    glade_ = sites.is_in_the_open ? 1 : 13;
    dungeon_.emplace(seed_, sites.gate);
    return {};
}

void Land::generate(talus::Chunk& chunk) const {
    if (chunk.cell_size() <= 2) {
        scatter(chunk);
        if (is_near(chunk, camp_, 16)) draw_camp(chunk);
    }
    if (!is_near(chunk, dungeon_->gate, 128)) return;
    draw_gate(chunk);
    if (chunk.cell_size() <= 2) draw_dungeon(chunk);
}

void Land::draw_boulder(talus::Chunk& chunk, int x, int z, Block ore) const {
    const BlockPos foot{x, chunk.ground(x, z), z};
    for (int i = 0; i < 5 * 5 * 5 && foot.y > 0; ++i) {
        const BlockPos offset{i % 5 - 2, i / 25 - 2, i / 5 % 5 - 2};
        const std::uint32_t luck = talus::hash(seed_, foot + offset);
        if (length(to_vec3d(offset)) < 1.9 + 0.1 * (luck % 6))
            chunk.set(foot + offset, luck / 8 % 4 == 0 ? ore : blocks_.rock);
    }
}

void Land::draw_bushes(talus::Chunk& chunk, int x, int z) const {
    for (const BlockPos offset : {BlockPos{0, 0, 0}, {2, 0, 1}, {-1, 0, 2}}) {
        const BlockPos at{x + offset.x, chunk.ground(x + offset.x, z + offset.z) + 1, z + offset.z};
        if (at.y > 1 && at.y < 400) chunk.replace(around(at, 0, 0, 0), Block::air, blocks_.bush);
    }
}

/// One thing to a plot, decided by the plot alone, so that neighbouring chunks agree.
void Land::scatter(talus::Chunk& chunk) const {
    constexpr int shift = 5, margin = 3;
    const Box box = chunk.box();
    for (int z = (box.min.z - margin) >> shift; z <= (box.max.z + margin) >> shift; ++z) {
        for (int x = (box.min.x - margin) >> shift; x <= (box.max.x + margin) >> shift; ++x) {
            const auto luck = static_cast<int>(talus::hash(seed_, {x, -1, z}) >> 1);
            const BlockPos at{(x << shift) + (luck & 31), 0, (z << shift) + (luck >> 5 & 31)};
            const int what = (luck >> 10) % 10;
            if (!is_near(chunk, at, margin)) continue;
            if (what < 2) draw_boulder(chunk, at.x, at.z, what == 0 ? blocks_.iron : blocks_.coal);
            if (what > 6 && chunk.cell_size() == 1) draw_bushes(chunk, at.x, at.z);
        }
    }
}

/// A clearing with all that the first minute needs, whatever the country.
void Land::draw_camp(talus::Chunk& chunk) const {
    const talus::Vec3d ahead = normalised(to_vec3d(dungeon_->gate - camp_));
    const auto spot = [&](double forward, double right) {
        const BlockPos at =
            block_at(feet_in(camp_) + ahead * forward + cross(ahead, {0, 1, 0}) * right);
        return BlockPos{at.x, chunk.ground(at.x, at.z), at.z};
    };
    for (int z = -glade_; z <= glade_; ++z) {
        for (int x = -glade_; x <= glade_; ++x) {
            BlockPos at = camp_ + BlockPos{x, 0, z};
            if (x * x + z * z > glade_ * glade_ || !is_near(chunk, at, 0)) continue;
            at.y = std::max(chunk.ground(at.x, at.z), 0);
            chunk.fill(around(at, 0, -1, 32), Block::air);
        }
    }
    chunk.replace(around(camp_, 2, 3, -1), Block::air, blocks_.rock);
    for (const BlockPos foot : {spot(8, -7), spot(-3, 8)}) {
        chunk.replace(around(foot, 2, -5, 6), Block::air, blocks_.leaves);
        chunk.replace(around(foot, 1, -7, 8), Block::air, blocks_.leaves);
        chunk.fill(around(foot, 0, 0, 6), blocks_.log);
    }
    draw_boulder(chunk, spot(9, 6).x, spot(9, 6).z, blocks_.coal);
    draw_bushes(chunk, spot(5, 1).x, spot(5, 1).z);
}

void Land::draw_gate(talus::Chunk& chunk) const {
    const BlockPos gate = dungeon_->gate;
    // Terraces lead up or down to it, wherever the ground is.
    for (int ring = 6; ring >= 0; --ring) {
        chunk.fill(around(gate, 7 + ring, -ring, 40), Block::air);
        chunk.fill(around(gate, 7 + ring, 8, -1 - ring),
                   ring == 0 ? blocks_.paving : blocks_.mossy_wall);
    }
    for (const BlockPos corner : {BlockPos{4, 0, 4}, {4, 0, -4}, {-4, 0, 4}, {-4, 0, -4}})
        chunk.fill(around(gate + corner, 0, 0, 6), blocks_.pillar);
    for (int tier = 0; tier < 4; ++tier)
        chunk.fill(around(gate, 5 - tier, -7 - tier, 7 + tier), blocks_.mossy_wall);
    chunk.landmark(around(gate, 1, -7, 420), blocks_.beam);
}

}  // namespace delve
