// The other records of a world file. The first byte says which, and the rest is its value.
#include "edit/column_records.hpp"
#include "entities/entity_codec.hpp"
#include "entities/entity_loader.hpp"
#include "fuzz.hpp"
#include "packs/builtin_blocks.hpp"
#include "simulate/simulation.hpp"
#include "store/block_table.hpp"
#include "store/model_codec.hpp"
#include "store/recipe_records.hpp"

namespace talus {
namespace {

Records map_records() {
    HeightSamples map{{4, 2}, std::vector<std::uint16_t>{0, 0, 9, 40, 3, 70, 900, 20}};
    return to_records({.preset = heightmap_preset,
                       .map = std::make_shared<const HeightSamples>(std::move(map)),
                       .scale = {8, 0.5},
                       .arid = true});
}

TriangleModel one_triangle() {
    return {.vertices = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}},
            .surfaces = {{{.image = 0}, {0, 1, 2}}},
            .images = {std::make_shared<const Image>(Image{{1, 1}, {Colour{}}})}};
}

void read_recipe(std::string_view value) {
    static BlockRegistry blocks = builtin_blocks();
    static Records records = map_records();
    records[record_key::world] = value;
    const auto recipe = recipe_from(records);
    if (!succeeded(recipe)) return;
    const auto generator = make_preset(*recipe, blocks);
    // A preset's land depends on nothing here but the seed.
    if (succeeded(generator) && recipe->map)
        std::ignore = (*generator)->generate({value.size() % 2 == 0 ? 0 : 4, 0, 0}, {});
}

void read_land(std::string_view text) {
    BlockRegistry blocks = builtin_blocks();
    const auto land = std::make_shared<const LandRecipe>(LandRecipe{.text = std::string(text)});
    const auto generator = make_preset({.preset = recipe_preset, .land = land}, blocks);
    if (succeeded(generator))
        std::ignore = (*generator)->generate({text.size() % 2 == 0 ? 0 : 4, 0, 0}, {-1, 0});
}

constexpr std::string_view land_seed = R"toml(l
rivers.sea = "noise(3000) < 0"
fields = { height = "river_level + erosion(40 * ridges(300, 2), 80)", water = "river_water" }
tint.moss = { like = "grass", colours = ["#204020", "#608030"], shade = "random()" }
biome = [{ name = "bog", where = "slope < 1", cover = "moss" }]
volume = [{ block = "air", from = -20, to = "height", density = "noise3(30) - y / 90" }]
model.fir = { shape = "conifer", wood = "log", leaves = "leaves", height = 9, radius = 3 }
model.hut = { build = "walls -2 0 -2 2 3 2 planks; dome -2 4 -2 2 6 2 bricks", decay = 0.5 }
scatter = [{ spacing = 9, canopy = true, chances = { fir = "0.3 * bog", hut = 0.1 } }]
)toml";

void read_player(std::string_view value) {
    if (const auto player = player_from(value))
        insist(player_from(player_record(*player)) == player, "a player is stored again alike");
}

void read_block_names(std::string_view value) {
    BlockRegistry blocks;
    for (const std::string& name : block_names_from(value)) {
        if (name.empty()) continue;
        const auto id = blocks.find_or_add_unknown(name);
        if (succeeded(id))
            insist(blocks.find_or_add_unknown(name).value_or(untouched_id) == *id,
                   "a name keeps its id");
    }
}

void read_moving(std::string_view value) {
    for (const std::string_view line : split(value, "\n")) {
        if (const auto box = parse_motion(line))
            insist(contains(whole_column(node_at(box->min)), *box), "motion lies in one column");
    }
}

/// As format 1 has them.
void read_props(const std::string& model, std::string_view props) {
    constexpr std::size_t prop_bytes = 88;
    EntityLoader::Stored stored;
    if (auto decoded = decode_model(model))
        stored.models[Entity{1}] = std::make_shared<const TriangleModel>(std::move(*decoded));
    for (std::size_t at = 0; at < props.size(); at += prop_bytes)
        stored.props[Entity{2 + at / prop_bytes}] = props.substr(at, prop_bytes);
    const std::unique_ptr<Archive> no_archive;
    RecordTable records;
    EntityLooks looks(no_archive, records);
    for (const SharedEntity& prop : EntityLoader::decode(stored, looks).entities)
        insist(check_entity(*prop).has_value(), "a prop that is read is sound");
}

std::string prop_records() {
    std::string bytes;
    for (const Entity parent : {Entity::none, Entity{2}})
        EntityWriter{bytes}(parent, Entity{1}, Vec3d{4, 5, 6}, Rotation{}, 1.0, Colour{}, 0);
    return bytes;
}

void read_herd(std::string_view value) {
    const auto herd = decode_herd(value, {}, nullptr);
    if (!herd) return;
    std::string again;
    for (const EntityState& entity : *herd) append_entity(again, entity);
    const auto second = decode_herd(again, {}, nullptr);
    insist(second && second->size() == herd->size(), "a herd that is read can be saved again");
}

std::string herd_of_one() {
    const EntityTraits traits{.kind = "sheep",
                              .data = "wool",
                              .look = std::make_shared<EntityLook>(EntityLook{.hash = 1}),
                              .steering = {.mode = Steering::follow, .place = Vec3d{}}};
    std::string bytes;
    append_entity(bytes, {.id = Entity{1},
                          .traits = std::make_shared<const EntityTraits>(traits),
                          .transform = {.position = {1, 2, 3}},
                          .body = Character{.velocity = {1, 0, 0}, .width = 1}});
    return bytes;
}

std::vector<Bytes> records_seeds() {
    return {bytes_in("w" + map_records()[record_key::world]),
            bytes_in("w" + to_records({.preset = "hills"})[record_key::world]),
            bytes_in("c" + player_record({.position = {1, 2, 3}, .yaw = 40})),
            bytes_in("bair\nlog[axis=x]\n#102030\n#10203080[light=3]\n"),
            bytes_in("a0 0 0 4 4 4\n-32 -16000 999999990 0 7 1000000000\n"),
            bytes_in("m" + *decompress(encode_model(one_triangle()), 1 << 20)),
            bytes_in("p" + prop_records()),
            bytes_in(std::string(land_seed)),
            bytes_in("e" + herd_of_one())};
}

void run_records(ByteSpan input) {
    if (input.empty()) return;
    const std::string_view value = text_in(input.subspan(1));
    static const std::string model = encode_model(one_triangle());
    static const std::string props = prop_records();
    switch (input[0]) {
        case 'w': return read_recipe(value);
        case 'l': return read_land(value);
        case 'c': return read_player(value);
        case 'b': return read_block_names(value);
        case 'a': return read_moving(value);
        case 'e': return read_herd(value);
        case 'm': return read_props(compress(value), props);
        default: return read_props(model, value);
    }
}

}  // namespace

const FuzzTarget records_target{records_seeds, run_records};

}  // namespace talus
