// Bindings: entities, their animation and steering, and block bodies.
#include <fmt/format.h>

#include <numbers>
#include <talus/block_body.hpp>

#include "script/bindings/binding.hpp"

namespace talus::script {
namespace {

Vec3d vector_of(const Json& three) {
    const auto [x, y, z] = three.get<std::array<double, 3>>();
    return {x, y, z};
}

PropModel model_named(const Call& c, const std::string& name) {
    const auto& given = c.runtime.desc.models;
    if (const auto model = given.find(name); model != given.end()) return model->second;
    if (name.find('.') != std::string::npos)
        return must(PropModel::read(must(c.mod.files.path_of(name))));
    return must(PropModel::from_block(c.world, c.block_named(name)));
}

int add_kind(Call& c) {
    Registrations& all = c.registering();
    EntityDesc kind{.kind = c.text()};
    const Json given = c.fields({"model", "scale", "width", "height", "speed", "gravity", "solid"});
    if (c.runtime.host == nullptr) return 0;
    if (given.contains("model")) kind.model = model_named(c, given["model"].get<std::string>());
    kind.stretch = kind.stretch * given.value("scale", 1.0);
    if (given.contains("width") || given.contains("height")) {
        Character& body = kind.body.emplace();
        body.width = given.value("width", body.width);
        body.height = given.value("height", body.height);
        body.walking_speed = given.value("speed", body.walking_speed);
        body.gravity = given.value("gravity", body.gravity);
    }
    kind.solid = given.value("solid", false);
    all.kinds.insert_or_assign(kind.kind, kind);
    return 0;
}

int spawn_entity(Call& c) {
    EntityDesc desc{.kind = c.text()};
    const auto take_from = [&](const Mod& mod) {
        if (const auto kind = mod.registered.kinds.find(desc.kind);
            kind != mod.registered.kinds.end())
            desc = kind->second;
    };
    for (const auto& mod : c.runtime.mods) take_from(*mod);
    take_from(c.mod);
    desc.transform.position = c.point();
    if (c.has_more()) desc.data = json_text(c.value());
    return c.give(must(Entities(c.world).spawn(desc)));
}

int describe_entity(Call& c) {
    const auto desc = Entities(c.world).get(c.entity());
    if (!desc) return c.give(Json());
    const auto [x, y, z] = desc->transform.position;
    const Vec3d ahead = desc->transform.rotation * Vec3d{0, 0, -1};
    push_json(
        c.lua,
        {{"kind", desc->kind},
         {"x", x},
         {"y", y},
         {"z", z},
         {"yaw", std::atan2(ahead.x, -ahead.z) * 180 / std::numbers::pi},
         {"speed", desc->body ? std::hypot(desc->body->velocity.x, desc->body->velocity.z) : 0.0},
         {"on_ground", desc->body && desc->body->on_ground}});
    push_json_text(c.lua, desc->data.empty() ? "null" : desc->data);
    lua_setfield(c.lua, -2, "data");
    return 1;
}

int change_entity(Call& c) {
    Entities entities(c.world);
    const Entity id = c.entity();
    const Json given =
        c.fields({"position", "yaw", "velocity", "data", "scale", "opacity", "tint"});
    EntityDesc desc = must(entities.get(id));
    if (given.contains("position")) desc.transform.position = vector_of(given["position"]);
    if (given.contains("yaw"))
        desc.transform.rotation = Rotation::about({0, 1, 0}, -given["yaw"].get<double>());
    if (given.contains("velocity") && !desc.body)
        c.fail("only an entity with a body has a velocity");
    if (given.contains("velocity")) desc.body->velocity = vector_of(given["velocity"]);
    if (given.contains("data")) desc.data = json_text(given["data"]);
    if (given.contains("scale")) desc.stretch = Vec3d{1, 1, 1} * given["scale"].get<double>();
    if (given.contains("tint")) {
        const auto [r, g, b] = given["tint"].get<std::array<double, 3>>();
        const auto byte = [](double value) {
            return static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0));
        };
        desc.tint = {byte(r), byte(g), byte(b)};
    }
    desc.opacity = given.value("opacity", desc.opacity);
    return c.done(entities.set(id, desc));
}

int find_entities(Call& c) {
    const Vec3d middle = c.point();
    const Vec3d half = Vec3d{1, 1, 1} * c.number(0, 512);
    Json ids = Json::array();
    for (const Entity id : must(Entities(c.world).within({middle - half, middle + half},
                                                         c.has_more() ? c.view() : "")))
        ids.push_back(static_cast<std::int64_t>(id));
    return c.give(ids);
}

int steer_entity(Call& c) {
    constexpr auto modes = std::to_array<std::string_view>({"stand", "wander", "follow", "flee"});
    const Entity id = c.entity();
    const auto mode = std::ranges::find(modes, c.view()) - modes.begin();
    if (mode == std::ssize(modes)) c.fail("an entity can stand, wander, follow or flee");
    const Json given = c.fields({"place", "target", "range"});
    Steering steering{.mode = static_cast<Steering::Mode>(mode)};
    if (given.contains("place")) steering.place = vector_of(given["place"]);
    if (given.contains("target") && !given["target"].is_number_integer())
        c.fail("a target is an entity's id");
    steering.target = static_cast<Entity>(given.value("target", std::int64_t{0}));
    steering.range = given.value("range", steering.range);
    return c.done(Entities(c.world).steer(id, steering));
}

int play_clip(Call& c) {
    const Entity id = c.entity();
    const std::string clip = c.text();
    const Json given = c.fields({"speed", "fade", "overlay"});
    return c.done(Entities(c.world).play(id, clip,
                                         {.speed = given.value("speed", 1.0),
                                          .fade = given.value("fade", 0.2),
                                          .overlay = given.value("overlay", false)}));
}

constexpr auto of_entities = std::to_array<Binding>({
    {"kind", "name:string, desc:table", "",
     "Adds a kind of entity, while the mod loads. `model` is a .glb or .vox of the mod's, a block, "
     "or `sheep`, `deer`, `boar` or `player`. With `width` or `height` it has a body. Also "
     "`scale`, `speed`, `gravity` and `solid`.",
     R"lua(talus.kind("crate", {model = "planks", width = 1, height = 1}))lua", add_kind},
    {"spawn", "kind:string, x y z:number, data?:any", "integer",
     "Makes an entity, which is saved with its place, and returns its id.",
     R"lua(local crate = talus.spawn("crate", 5.5, 1, 5.5, {owner = ada}))lua", spawn_entity},
    {"entity", "id:integer", "table?",
     "Its `kind`, `x`, `y`, `z`, `yaw`, `speed`, `on_ground` and `data`, or nil if it has gone.",
     "local x = talus.entity(id).x", describe_entity},
    {"set_entity", "id:integer, changes:table", "",
     "Sets its `position`, `yaw`, `velocity`, `data`, `scale`, `opacity` or `tint`.",
     "talus.set_entity(id, {velocity = {0, 8, 0}, tint = {255, 120, 120}})", change_entity},
    {"entities", "x y z reach:number, kind?:string", "integer[]",
     "Those in a cube around a point, oldest first.", "assert(#talus.entities(0, 0, 0, 32) > 0)",
     find_entities},
    {"steer", "id:integer, mode:string, how?:table", "",
     "Has it `stand`, `wander`, `follow` or `flee`, by a `place` or a `target`, and a `range`.",
     R"lua(talus.steer(id, "follow", {place = {9, 1, 9}, range = 2}))lua", steer_entity},
    {"play", "id:integer, clip:string, how?:table", "",
     "Fades to a clip of its model, with a `speed`, `fade` or `overlay`.",
     R"lua(talus.play(id, "walk", {speed = 1.5}))lua", play_clip},
    {"attach", "id parent:integer, x y z:number", "",
     "Has it move with another, from that place in it.", "talus.attach(id, ship, 0, 1, 0)",
     [](Call& c) {
         const Entity id = c.entity();
         const Entity parent = c.entity();
         return c.done(Entities(c.world).attach(id, parent, {c.point()}));
     }},
    {"remove", "id:integer", "", "Removes it, and what is attached to it.", "talus.remove(id)",
     [](Call& c) { return c.done(Entities(c.world).remove(c.entity())); }},
    {"lift", "x0 y0 z0 x1 y1 z1:number, kind?:string", "integer",
     "Lifts the blocks of a box out of the world, as a block body.",
     "local raft = talus.lift(-9, 0, -9, -7, 0, -7)",
     [](Call& c) {
         return c.give(must(c.items().lift({c.box(), c.has_more() ? c.text() : "block_body"})));
     }},
    {"drive", "ship:integer, dx dy dz:number, turn?:number", "boolean",
     "Moves it along its own axes and turns it clockwise, once in a `tick`. Returns whether the "
     "land was in the way.",
     "talus.drive(ship, 0, 0.1, -0.2, 1)",
     [](Call& c) {
         const Entity ship = c.entity();
         const Vec3d motion = c.point();
         return c.give(must(BlockBodies(c.world).drive_by(ship, motion,
                                                          c.has_more() ? c.number(-180, 180) : 0))
                           .stopped);
     }},
    {"set_down", "ship:integer", "", "Lays it back into the world. It fails if there is no room.",
     "talus.set_down(ship)",
     [](Call& c) {
         must(c.items().set_down(c.entity()));
         return 0;
     }},
});

}  // namespace

std::span<const Binding> entity_bindings() {
    return of_entities;
}

}  // namespace talus::script
