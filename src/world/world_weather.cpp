#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <talus/world.hpp>

#include "core/error.hpp"
#include "world/weather_record.hpp"

namespace talus {
namespace {

constexpr auto weather_names =
    std::to_array<std::string_view>({"clear", "overcast", "rain", "storm", "snow", "fog"});

}  // namespace

std::string_view name_of(Weather weather) {
    const auto index = static_cast<std::size_t>(weather);
    return index < weather_names.size() ? weather_names[index] : "";
}

Result<Weather> weather_named(std::string_view name) {
    const auto index = std::ranges::find(weather_names, name) - weather_names.begin();
    if (index < std::ssize(weather_names)) return static_cast<Weather>(index);
    return fail("there is no weather '{:.40}': it is one of {}", name,
                fmt::join(weather_names, ", "));
}

Weather weather_of(const World& world) {
    return weather_in(world.data(weather_data_key));
}

Status set_weather(World& world, Weather weather) {
    if (name_of(weather).empty()) return fail("there is no such weather");
    return world.set_data(weather_data_key, std::string(name_of(weather)));
}

}  // namespace talus
