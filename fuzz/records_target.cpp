// The other records of a world file. The first byte says which, and the rest is its value.
#include "edit/column_records.hpp"
#include "entities/prop_graph.hpp"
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
    static const BlockRegistry blocks = builtin_blocks();
    static Records records = map_records();
    records[record_key::world] = value;
    const auto recipe = recipe_from(records);
    if (!succeeded(recipe)) return;
    const auto generator = make_preset(*recipe, blocks);
    // A preset's land depends on nothing here but the seed.
    if (succeeded(generator) && recipe->map)
        std::ignore = (*generator)->generate({value.size() % 2 == 0 ? 0 : 4, 0, 0}, {});
}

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

void read_props(const std::string& model, std::string_view props) {
    constexpr std::size_t prop_bytes = 88;
    Records records{{"model/1", model}};
    for (std::size_t at = 0; at < props.size(); at += prop_bytes)
        records["prop/" + std::to_string(2 + at / prop_bytes)] = props.substr(at, prop_bytes);
    PropGraph graph;
    graph.read(records, {});
    std::ignore = graph.index();
    while (!graph.all().empty()) graph.remove(*must(graph.find(graph.all()[0])));
    SaveBatch batch;
    graph.take_unsaved(batch);
}

std::string prop_records() {
    PropGraph graph;
    const auto model = std::make_shared<const TriangleModel>(one_triangle());
    const Prop parent = must(graph.add(model, {}, 2));
    must(graph.add(model, {.transform = {.position = {4, 5, 6}}, .parent = parent}, 3));
    SaveBatch batch;
    graph.take_unsaved(batch);
    return *batch.records.at("prop/2") + *batch.records.at("prop/3");
}

std::vector<Bytes> records_seeds() {
    return {bytes_in("w" + map_records()[record_key::world]),
            bytes_in("w" + to_records({.preset = "hills"})[record_key::world]),
            bytes_in("c" + player_record({.position = {1, 2, 3}, .yaw = 40})),
            bytes_in("bair\nlog[axis=x]\n#102030\n#10203080[light=3]\n"),
            bytes_in("a0 0 0 4 4 4\n-32 -16000 999999990 0 7 1000000000\n"),
            bytes_in("m" + *decompress(encode_model(one_triangle()), 1 << 20)),
            bytes_in("p" + prop_records())};
}

void run_records(ByteSpan input) {
    if (input.empty()) return;
    const std::string_view value = text_in(input.subspan(1));
    static const std::string model = encode_model(one_triangle());
    static const std::string props = prop_records();
    switch (input[0]) {
        case 'w': return read_recipe(value);
        case 'c': return read_player(value);
        case 'b': return read_block_names(value);
        case 'a': return read_moving(value);
        case 'm': return read_props(compress(value), props);
        default: return read_props(model, value);
    }
}

}  // namespace

const FuzzTarget records_target{records_seeds, run_records};

}  // namespace talus
