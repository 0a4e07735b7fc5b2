#pragma once

#include <optional>
#include <string>
#include <talus/weather.hpp>

namespace talus {

/// The key of `World::data` that holds the weather's name. A server sends `shared/` to everyone.
inline constexpr std::string_view weather_data_key = "shared/weather";

/// Clear for no record, or for a name from a later release.
[[nodiscard]] inline Weather weather_in(const std::optional<std::string>& record) {
    return record ? weather_named(*record).value_or(Weather::clear) : Weather::clear;
}

}  // namespace talus
