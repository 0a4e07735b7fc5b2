#include "store/recipe_records.hpp"

#include <charconv>
#include <talus/encoding.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "store/codec.hpp"

namespace talus {
namespace {

/// Lines of `name=value`.
class Fields {
public:
    explicit Fields(std::string_view text) {
        for (const std::string_view line : split(text, "\n")) {
            const std::size_t equals = std::min(line.find('='), line.size() - 1);
            values_[line.substr(0, equals)] = line.substr(equals + 1);
        }
    }

    [[nodiscard]] std::string_view text(std::string_view name) { return values_[name]; }

    template <class T>
    T number(std::string_view name) {
        const std::string_view digits = text(name);
        T value{};
        const auto [stop, error] =
            std::from_chars(digits.data(), digits.data() + digits.size(), value);
        complete_ = complete_ && error == std::errc{} && stop == digits.data() + digits.size();
        return value;
    }
    template <class T>
    T number_or(std::string_view name, T fallback) {
        return text(name).empty() ? fallback : number<T>(name);
    }
    /// Whether every number asked for was there.
    [[nodiscard]] bool complete() const { return complete_; }

private:
    std::map<std::string_view, std::string_view> values_;
    bool complete_ = true;
};

/// In the order of HeightSamples::Values.
constexpr auto sample_types =
    std::to_array<std::string_view>({"uint16", "int16", "int32", "float32", "float64"});

template <std::size_t Type = 0>
std::optional<HeightSamples::Values> no_values_of(std::string_view type) {
    if (type == sample_types[Type]) return HeightSamples::Values(std::in_place_index<Type>);
    if constexpr (Type + 1 < sample_types.size()) return no_values_of<Type + 1>(type);
    return std::nullopt;
}

Result<HeightSamples> map_from(const Records& records, Fields& fields) {
    const Size size{fields.number<int>("width"), fields.number<int>("height")};
    const auto record = records.find(record_key::heightmap);
    if (record == records.end() || std::min(size.width, size.height) < 1 ||
        std::max(size.width, size.height) > max_heightmap_side) {
        return fail("its heightmap is missing");
    }
    const std::string_view type = fields.text("sample_type");
    auto no_values = no_values_of(type.empty() ? sample_types[0] : type);
    if (!no_values) return fail("its heightmap has samples of an unknown type: update Talus");
    HeightSamples map{.size = size,
                      .values = std::move(*no_values),
                      .steps_per_unit = fields.number_or("steps_per_unit", 1),
                      .geography = {.metres_per_unit = fields.number_or("metres_per_unit", 0.0),
                                    .latitude = fields.number_or("latitude", 0.0)}};
    const auto load = [&](auto& values) {
        const std::size_t bytes = map.count() * sizeof(values[0]);
        if (decompressed_size(record->second, bytes) != bytes) return false;
        values.resize(map.count());
        return decompress_into(record->second, std::as_writable_bytes(std::span(values)));
    };
    if (map.steps_per_unit < 1 ||
        !std::isfinite(map.geography.latitude + map.geography.metres_per_unit) ||
        !std::visit(load, map.values) || !map.measure())
        return fail("its heightmap cannot be read");
    return map;
}

struct StoredLand {
    struct File {
        std::string name, contents;
        void fields(auto& f) { f(name, contents); }
    };
    std::string text;
    std::vector<File> files = {};
    void fields(auto& f) { f(text, files); }
};

Result<LandRecipe> land_from(const Records& records) {
    const auto record = records.find(record_key::land);
    const auto plain = record == records.end()
                           ? std::nullopt
                           : decompress(record->second, 2 * most_recipe_file_bytes);
    auto stored = decode<StoredLand>(plain.value_or(""));
    if (!plain || !stored) return fail("its land's recipe cannot be read");
    LandRecipe land{.text = std::move(stored->text), .name = "its recipe"};
    for (auto& [name, contents] : stored->files) land.files[name] = std::move(contents);
    return land;
}

}  // namespace

Records to_records(const Recipe& recipe) {
    Records records;
    std::string& world = records[record_key::world];
    world = fmt::format("preset={}\ngenerator_version={}\nseed={}\n", recipe.preset, recipe.version,
                        recipe.seed);
    if (!recipe.generator.empty()) world += fmt::format("generator={}\n", recipe.generator);
    if (recipe.land) {
        StoredLand stored{recipe.land->text};
        for (const auto& [name, contents] : recipe.land->files)
            stored.files.push_back({name, contents});
        records[record_key::land] = compress(encode(stored));
    }
    if (const auto& map = recipe.map) {
        world +=
            fmt::format("width={}\nheight={}\nhorizontal_scale={}\nvertical_scale={}\nbare={:d}\n",
                        map->size.width, map->size.height, recipe.scale.horizontal,
                        recipe.scale.vertical, recipe.bare);
        if (recipe.arid) world += "arid=1\n";
        world += fmt::format(
            "row_stretch={}\nsample_type={}\nsteps_per_unit={}\nmetres_per_unit={}\nlatitude={}\n",
            recipe.scale.stretch, sample_types[map->values.index()], map->steps_per_unit,
            map->geography.metres_per_unit, map->geography.latitude);
        records[record_key::heightmap] = std::visit(
            [](const auto& values) {
                return compress({reinterpret_cast<const char*>(values.data()),
                                 values.size() * sizeof(values[0])});
            },
            map->values);
    }
    return records;
}

Result<Recipe> recipe_from(const Records& records) {
    const auto world = records.find(record_key::world);
    if (world == records.end()) return fail("it does not say how its land is made");
    Fields fields(world->second);
    Recipe recipe{std::string(fields.text("preset")), fields.number<std::uint64_t>("seed"),
                  fields.number<int>("generator_version")};
    recipe.generator = fields.text("generator");
    if (recipe.preset == heightmap_preset && recipe.version <= generator_version) {
        auto map = map_from(records, fields);
        if (!map) return fail(map.error());
        recipe.map = std::make_shared<const HeightSamples>(std::move(*map));
        recipe.bare = fields.number<int>("bare") != 0;
        recipe.arid = fields.text("arid") == "1";
        recipe.scale = {fields.number<double>("horizontal_scale"),
                        fields.number<double>("vertical_scale"),
                        fields.number_or("row_stretch", 1.0)};
        if (const Status fits = MapRelief::check_scale(*recipe.map, recipe.scale); !fits)
            return fail(fits.error());
    }
    if (recipe.preset == recipe_preset && recipe.version <= generator_version) {
        auto land = land_from(records);
        if (!land) return fail(land.error());
        recipe.land = std::make_shared<const LandRecipe>(std::move(*land));
    }
    if (!fields.complete()) return fail("its description of the land is incomplete");
    return recipe;
}

Result<Recipe> read_recipe(const Store& store) {
    Records records;
    for (const char* key : {record_key::world, record_key::heightmap, record_key::land}) {
        auto value = store.read_record(key);
        if (!value) return fail(value.error());
        if (*value) records[key] = std::move(**value);
    }
    auto recipe = recipe_from(records);
    if (!recipe) return fail(damage_error(store.name(), recipe.error().message));
    return recipe;
}

std::string player_record(const Camera& player) {
    return fmt::format("x={}\ny={}\nz={}\nyaw={}\npitch={}\n", player.position.x, player.position.y,
                       player.position.z, player.yaw, player.pitch);
}

std::optional<Camera> player_from(std::string_view record) {
    Fields fields(record);
    const Camera player{.position = {fields.number<double>("x"), fields.number<double>("y"),
                                     fields.number<double>("z")},
                        .yaw = fields.number<double>("yaw"),
                        .pitch = fields.number<double>("pitch")};
    return fields.complete() && player.check() ? std::optional(player) : std::nullopt;
}

}  // namespace talus
