// Bindings: blocks, their data, the clock and the weather.
#include <fmt/format.h>

#include <talus/block_catalog.hpp>
#include <talus/changes.hpp>
#include <talus/model.hpp>
#include <talus/schematic.hpp>
#include <talus/weather.hpp>

#include "script/bindings/binding.hpp"

namespace talus::script {
namespace {

/// One call cannot be stopped part-way, so its work has a limit.
Box box_within(Call& c, double most_blocks) {
    const Box box = c.box();
    const Vec3d size = to_vec3d(box.max) - to_vec3d(box.min);
    if (size.x * size.y * size.z > most_blocks || std::max({size.x, size.y, size.z}) > 1'024)
        c.fail(fmt::format("that box is over {} blocks, or over 1,024 long", most_blocks));
    return box;
}
constexpr double most_in_a_list = 1 << 21, most_in_a_fill = 1 << 27;

int read_blocks(Call& c) {
    const std::vector<Block> blocks = must(read_box(c.world, box_within(c, most_in_a_list)));
    lua_settop(c.lua, 0);
    lua_newtable(c.lua);  // the names, by block
    lua_createtable(c.lua, static_cast<int>(blocks.size()), 0);
    lua_pushnil(c.lua);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const auto id = static_cast<lua_Integer>(blocks[i]);
        if (i == 0 || blocks[i] != blocks[i - 1]) {
            lua_settop(c.lua, 2);
            if (lua_rawgeti(c.lua, 1, id) == LUA_TNIL) {
                lua_settop(c.lua, 2);
                push(c.lua, c.world.name(blocks[i]));
                lua_pushvalue(c.lua, 3);
                lua_rawseti(c.lua, 1, id);
            }
        }
        lua_pushvalue(c.lua, 3);
        lua_rawseti(c.lua, 2, static_cast<lua_Integer>(i) + 1);
    }
    lua_settop(c.lua, 2);
    return 1;
}

int write_blocks(Call& c) {
    const Box box = box_within(c, most_in_a_list);
    luaL_checktype(c.lua, 7, LUA_TTABLE);
    std::vector<Block> blocks(
        std::min<std::size_t>(lua_rawlen(c.lua, 7), static_cast<std::size_t>(most_in_a_list) + 1));
    const char* last = nullptr;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (lua_rawgeti(c.lua, 7, static_cast<lua_Integer>(i) + 1) != LUA_TSTRING)
            c.fail("the list must hold blocks' names");
        const char* name = lua_tostring(c.lua, -1);
        if (name != last && i % 1'024 == 0) c.mod.vm.check_time(c.lua);
        blocks[i] = std::exchange(last, name) == name ? blocks[i - 1] : c.block_named(name);
        lua_pop(c.lua, 1);
    }
    return c.done(write_box(c.world, box, blocks));
}

int paste_file(Call& c) {
    const std::filesystem::path file = must(c.mod.files.path_of(c.view()));
    const BlockPos corner = c.position();
    const int turns = c.has_more() ? c.whole(0, 3) : 0;
    if (Schematic::recognises(file))
        return c.done(must(Schematic::read(file)).paste(c.world, corner, {turns}));
    return c.done(c.world.paste(must(Model::read(file)).turned(turns), corner));
}

int cast_ray(Call& c) {
    const Ray ray{c.point(), c.point(), c.number(0, 512)};
    const std::optional<RayHit> hit = must(c.world.raycast(ray));
    return hit ? c.give(hit->position, hit->normal) : 0;
}

int use_as_player(Call& c) {
    const BlockPos at = c.position();
    if (!c.has_more()) return c.give(must(use_block(c.world, at)));
    bool has_a_use = false;
    must(c.player().editor.transact(
        [&] { return use_block(c.world, at).map([&](bool has) { has_a_use = has; }); }));
    return c.give(has_a_use);
}

int change_state(Call& c) {
    const Block block = c.block();
    const std::string name = c.text();
    return c.give(
        c.world.name(must(BlockCatalog(c.world).with(block, name, plain_line(c.value())))));
}

constexpr auto of_world = std::to_array<Binding>({
    {"get", "x y z:number", "string", "A block's name, with its state.",
     "local name = talus.get(0, 0, 0)",
     [](Call& c) { return c.give(c.world.name(must(c.world.get(c.position())))); }},
    {"set", "x y z:number, block:string", "", "Sets a block.",
     R"lua(talus.set(0, 1, 0, "door[facing=east]"))lua",
     [](Call& c) {
         const BlockPos at = c.position();
         return c.done(c.world.set(at, c.block()));
     }},
    {"fill", "x0 y0 z0 x1 y1 z1:number, block:string", "",
     "Fills a box between two corner blocks, of up to 512³.",
     R"lua(talus.fill(2, 1, 2, 4, 3, 4, "bricks"))lua",
     [](Call& c) {
         const Box box = box_within(c, most_in_a_fill);
         return c.done(c.world.fill(box, c.block()));
     }},
    {"read", "x0 y0 z0 x1 y1 z1:number", "string[]",
     "The blocks of a box of up to 128³: x fastest, then z, then y.",
     "assert(#talus.read(0, 0, 0, 1, 1, 1) == 8)", read_blocks},
    {"write", "x0 y0 z0 x1 y1 z1:number, blocks:string[]", "", "The reverse, as one edit.",
     R"lua(talus.write(0, 5, 0, 1, 5, 0, {"glass", "log"}))lua", write_blocks},
    {"paste", "file:string, x y z:number, turns?:integer", "",
     "Pastes a .vox or a schematic of the mod's, by its lowest corner.",
     R"lua(talus.paste("hut.vox", 20, 1, 20, 1))lua", paste_file},
    {"base", "block:string", "string", "Its name without its state.",
     R"lua(assert(talus.base("wheat[age=3]") == "wheat"))lua",
     [](Call& c) {
         const std::string name = c.text();
         return c.give(name.substr(0, name.find('[')));
     }},
    {"property", "block name:string", "string?", "One property of a state.",
     R"lua(assert(talus.property("wheat", "age") == "0"))lua",
     [](Call& c) {
         const Block block = c.block();
         return c.give(BlockCatalog(c.world).property(block, c.view()));
     }},
    {"with", "block name:string, value:any", "string", "The state with one property changed.",
     R"lua(assert(talus.with("furnace", "lit", true) == "furnace[lit=true]"))lua", change_state},
    {"has_tag", "block tag:string", "boolean", "Whether it has a tag. Its name counts as one.",
     R"lua(assert(talus.has_tag("fence", "fence")))lua",
     [](Call& c) {
         const Block block = c.block();
         return c.give(BlockCatalog(c.world).has_tag(block, c.view()));
     }},
    {"data", "x y z:number", "any", "A copy of a block's data.",
     "local data = talus.data(0, 0, 0) or {}",
     [](Call& c) {
         push_json_text(c.lua, must(block_data(c.world, c.position())).value_or("null"));
         return 1;
     }},
    {"set_data", "x y z:number, data:any", "",
     "Sets it, or with nil removes it. It is kept as JSON, of up to 1 MiB.",
     "talus.set_data(0, 0, 0, {fuel = 3})",
     [](Call& c) {
         const BlockPos at = c.position();
         const Json data = c.value();
         return c.done(set_block_data(
             c.world, at, data.is_null() ? std::nullopt : std::optional(json_text(data))));
     }},
    {"schedule", "x y z seconds:number", "",
     "Has a block's `on_tick` called after that long. It is saved.", "talus.schedule(0, 0, 0, 1.5)",
     [](Call& c) {
         const BlockPos at = c.position();
         return c.done(schedule_tick(
             c.world, at, std::max(static_cast<int>(std::lround(20 * c.number(0, 1e7))), 1)));
     }},
    {"use", "x y z:number, player?:string", "boolean",
     "Does what a right click does, and returns whether the block has a use.", "talus.use(0, 1, 0)",
     use_as_player},
    {"height", "x z:number", "integer?", "The y of the highest block that is not air.",
     "local top = talus.height(9, 9)",
     [](Call& c) {
         const int x = c.whole();
         return c.give(must(c.world.height(x, c.whole())));
     }},
    {"light", "x y z:number", "integer, integer", "The sky's light and the lamps', from 0 to 15.",
     "local sky, lamps = talus.light(0, 9, 0)",
     [](Call& c) {
         const Light light = must(c.world.light(c.position()));
         return c.give(int{light.sky}, int{std::max({light.red, light.green, light.blue})});
     }},
    {"raycast", "x y z dx dy dz reach:number",
     "integer?, integer?, integer?, integer?, integer?, integer?",
     "The first block that a ray of up to 512 meets, and the normal of its face.",
     "local x, y, z = talus.raycast(9, 5, 9, 0, -1, 0, 20)", cast_ray},
    {"clock", "", "number", "The seconds that the world has ticked.", "local now = talus.clock()",
     [](Call& c) { return c.give(static_cast<double>(ticks_passed(c.world)) / 20); }},
    {"hour", "hour?:number", "number",
     "The time of day, from 0 to 24, which it first sets if it is given one.", "talus.hour(18)",
     [](Call& c) {
         if (c.has_more()) c.runtime.need_host().set_hour(c.number(0, 24));
         return c.give(c.runtime.need_host().hour());
     }},
    {"weather", "weather?:string", "string", "The same for the weather.",
     R"lua(talus.weather("rain"))lua",
     [](Call& c) {
         if (c.has_more()) must(set_weather(c.world, must(weather_named(c.view()))));
         return c.give(std::string(name_of(weather_of(c.world))));
     }},
});

}  // namespace

std::span<const Binding> world_bindings() {
    return of_world;
}

}  // namespace talus::script
