#include "world/recipe_records.hpp"

#include <charconv>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"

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
    /// Whether every number asked for was there.
    [[nodiscard]] bool complete() const { return complete_; }

private:
    std::map<std::string_view, std::string_view> values_;
    bool complete_ = true;
};

Result<HeightSamples> map_from(const Records& records, Size size) {
    const auto record = records.find(record_key::heightmap);
    if (record == records.end() || std::min(size.width, size.height) < 1 ||
        std::max(size.width, size.height) > max_heightmap_side) {
        return fail("its heightmap is missing");
    }
    const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
    const auto plain = decompress(record->second, 2 * count);
    if (!plain || plain->size() != 2 * count) return fail("its heightmap cannot be read");
    HeightSamples map{size, std::vector<std::uint16_t>(count)};
    std::memcpy(map.values.data(), plain->data(), plain->size());
    map.min = std::ranges::min(map.values);
    map.max = std::ranges::max(map.values);
    return map;
}

}  // namespace

Records to_records(const Recipe& recipe) {
    Records records;
    std::string& world = records[record_key::world];
    world = fmt::format("preset={}\ngenerator_version={}\nseed={}\n", recipe.preset, recipe.version,
                        recipe.seed);
    if (const auto& map = recipe.map) {
        world +=
            fmt::format("width={}\nheight={}\nhorizontal_scale={}\nvertical_scale={}\nbare={:d}\n",
                        map->size.width, map->size.height, recipe.scale.horizontal,
                        recipe.scale.vertical, recipe.bare);
        records[record_key::heightmap] =
            compress({reinterpret_cast<const char*>(map->values.data()), 2 * map->values.size()});
    }
    return records;
}

Result<Recipe> recipe_from(const Records& records) {
    const auto world = records.find(record_key::world);
    if (world == records.end()) return fail("it does not say how its land is made");
    Fields fields(world->second);
    Recipe recipe{std::string(fields.text("preset")), fields.number<std::uint64_t>("seed"),
                  fields.number<int>("generator_version")};
    if (recipe.preset == heightmap_preset && recipe.version <= generator_version) {
        auto map = map_from(records, {fields.number<int>("width"), fields.number<int>("height")});
        if (!map) return fail(map.error());
        recipe.map = std::make_shared<const HeightSamples>(std::move(*map));
        recipe.bare = fields.number<int>("bare") != 0;
        const auto scale =
            MapRelief::choose_scale(*recipe.map, fields.number<double>("horizontal_scale"),
                                    fields.number<double>("vertical_scale"));
        if (!scale) return fail(scale.error());
        recipe.scale = *scale;
    }
    if (!fields.complete()) return fail("its description of the land is incomplete");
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
