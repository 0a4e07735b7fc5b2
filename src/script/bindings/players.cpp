// Bindings: players, and what they see and hear.
#include "script/bindings/binding.hpp"

namespace talus::script {
namespace {

std::string line_from(Call& c) {
    return plain_line(c.text().substr(0, 512));
}

int describe_player(Call& c) {
    const Player& player = c.player();
    const auto [x, y, z] = player.body.position;
    const Intent& intent = player.movement.intent;
    Json all{{"x", x},
             {"y", y},
             {"z", z},
             {"yaw", player.yaw},
             {"pitch", player.pitch},
             {"role", name_of(player.role)},
             {"on_ground", player.body.on_ground},
             {"forward", intent.forward},
             {"right", intent.right},
             {"jump", intent.jump},
             {"sneak", intent.sneak}};
    if (player.body.ride.on != Entity::none)
        all["riding"] = static_cast<std::int64_t>(player.body.ride.on);
    return c.give(all);
}

int change_player(Call& c) {
    Player& player = c.player();
    const Json given = c.fields({"flying", "speed", "jump_height", "can_move", "yaw", "pitch"});
    Character& body = player.body;
    if (given.contains("flying"))
        body.gait = given["flying"].get<bool>() ? Gait::flying : Gait::walking;
    body.walking_speed = std::clamp(given.value("speed", body.walking_speed), 0.0, 100.0);
    body.jump_height = std::clamp(given.value("jump_height", body.jump_height), 0.0, 32.0);
    player.can_move = given.value("can_move", player.can_move);
    if (given.contains("yaw") || given.contains("pitch"))
        c.runtime.host->turn(player, std::remainder(given.value("yaw", player.yaw), 360),
                             std::clamp(given.value("pitch", player.pitch), -90.0, 90.0));
    return 0;
}

LayoutValues values_from(Call& c) {
    const Json given = c.value();
    if (!given.empty() && !given.is_object()) c.fail("values are a table with names as keys");
    LayoutValues values;
    for (auto item = given.begin(); item != given.end(); ++item) {
        if (item->is_string()) {
            values.text[item.key()] = item->get<std::string>();
        } else {
            values.numbers[item.key()] =
                item->is_boolean() ? static_cast<double>(item->get<bool>()) : item->get<double>();
        }
    }
    return values;
}

int show_layout(Call& c) {
    const Player& player = c.player();
    const std::string name = c.mod.name + "/" + c.text().substr(0, 32);
    const Json panels = c.value();
    const UiLayout layout = must(UiLayout::parse(
        "panel = " + toml_text(panels.is_object() ? Json::array({panels}) : panels), "the layout"));
    const LayoutValues values = values_from(c);
    PlayerLayouts::Handler handler;
    if (c.has_more()) {
        handler = [callback = c.callback()](Player& from, const LayoutEvent& event) {
            constexpr auto kinds =
                std::to_array({"pressed", "changed", "entered", "moved", "closed"});
            callback.notify([&](lua_State* lua) {
                return push_all(
                    lua, from.name,
                    Json{{"kind", kinds.at(event.kind)}, {"id", event.id}, {"text", event.text}});
            });
            return Status();
        };
    }
    must(c.runtime.layouts->show(player, name, layout, values, handler));
    if (handler) c.mod.registered.screens.emplace(player.id, name);
    return 0;
}

int play_sound(Call& c) {
    Sound sound{c.text().substr(0, 128), c.point()};
    const Json given = c.fields({"volume", "pitch", "range"});
    sound.volume = given.value("volume", sound.volume);
    sound.pitch = given.value("pitch", sound.pitch);
    sound.range = given.value("range", sound.range);
    must(sound.check());
    c.runtime.need_host().emit(PlaySound{sound});
    return 0;
}

int burst_particles(Call& c) {
    const std::string look = c.text();
    if (look != "smoke" && look != "sparks" && look != "splash") std::ignore = c.block_named(look);
    const ModBurst burst{c.point(), look, c.has_more() ? c.whole(1, 1'000) : 16};
    c.runtime.need_host().emit_near(burst, burst.position, 64);
    return 0;
}

int place_camera(Call& c) {
    const Player& player = c.player();
    c.runtime.host->emit(c.has_more() ? ModCamera{c.point(), c.point()} : ModCamera{}, player.id);
    return 0;
}

constexpr auto of_players = std::to_array<Binding>({
    {"players", "", "string[]", "The names of those who are playing.",
     "for _, name in ipairs(talus.players()) do print(name) end",
     [](Call& c) {
         Json names = Json::array();
         for (const Player* player :
              c.runtime.host != nullptr ? c.runtime.host->players() : std::vector<Player*>())
             names.push_back(player->name);
         return c.give(names);
     }},
    {"player", "player:string", "table",
     "Their `x`, `y`, `z`, `yaw`, `pitch`, `role`, `on_ground` and the block body that they are "
     "`riding`, and their input: `forward`, `right`, `jump` and `sneak`.",
     R"lua(local may = talus.player(ada).role == "operator")lua", describe_player},
    {"set_player", "player:string, changes:table", "",
     "Sets their `flying`, `speed`, `jump_height`, `can_move`, `yaw` or `pitch`.",
     "talus.set_player(ada, {speed = 6, yaw = 90})", change_player},
    {"teleport", "player:string, x y z:number", "", "Moves their feet.",
     "talus.teleport(ada, 0.5, 1, 2.5)",
     [](Call& c) {
         Player& player = c.player();
         return c.done(c.runtime.host->teleport(player, c.point()));
     }},
    {"tell", "player text:string", "", "Shows them a notice.",
     R"lua(talus.tell(ada, "The gate is locked"))lua",
     [](Call& c) {
         const Player& player = c.player();
         c.runtime.host->emit(Notice{line_from(c)}, player.id);
         return 0;
     }},
    {"say", "text:string", "", "Writes in everyone's chat.",
     R"lua(talus.say("Night is falling"))lua",
     [](Call& c) {
         const ChatLine line{.text = line_from(c)};
         if (c.runtime.host != nullptr) c.runtime.host->emit(line);
         return 0;
     }},
    {"show", "player name:string, layout:table, values?:table, handler?:function", "",
     "Shows them a screen or a HUD: one panel of a layout, or a list of panels. `handler` gets the "
     "player, and an event's `kind`, `id` and `text`.",
     R"lua(talus.show(ada, "score", {hud = true, anchor = {0, 0}, widgets = {{label = "Score: {points}"}}}, {points = 0}))lua",
     show_layout},
    {"update", "player name:string, values:table", "boolean",
     "Changes some of its values, or returns false if it is not shown.",
     R"lua(talus.update(ada, "score", {points = 5}))lua",
     [](Call& c) {
         const Player& player = c.player();
         const std::string name = c.mod.name + "/" + c.text().substr(0, 32);
         const bool is_shown = c.runtime.layouts->is_shown(player, name);
         if (is_shown) must(c.runtime.layouts->set(player, name, values_from(c)));
         return c.give(is_shown);
     }},
    {"hide", "player name:string", "", "Takes it away.", R"lua(talus.hide(ada, "score"))lua",
     [](Call& c) {
         const Player& player = c.player();
         c.runtime.layouts->hide(player, c.mod.name + "/" + c.text().substr(0, 32));
         return 0;
     }},
    {"camera", "player:string, x? y? z? to_x? to_y? to_z?:number", "",
     "Has them look from one point at another, or with neither from their own eyes again.",
     "talus.camera(ada, 0, 30, 30, 0, 0, 0)", place_camera},
    {"sound", "name:string, x y z:number, how?:table", "",
     "Plays a sound, with a `volume`, `pitch` or `range`.",
     R"lua(talus.sound("door/open", 0, 1, 0, {pitch = 0.8}))lua", play_sound},
    {"particles", "look:string, x y z:number, count?:integer", "",
     "Bursts `smoke`, `sparks`, a `splash`, or a block's debris.",
     R"lua(talus.particles("smoke", 0.5, 2, 0.5, 8))lua", burst_particles},
});

}  // namespace

std::span<const Binding> player_bindings() {
    return of_players;
}

}  // namespace talus::script
