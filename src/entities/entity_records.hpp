// The keys and small values of the records that hold entities. docs/engine/world-format.md
// specifies them.
#pragma once

#include <fmt/format.h>

#include "core/text.hpp"
#include "edit/column_records.hpp"
#include "entities/entity_state.hpp"
#include "store/store.hpp"

namespace talus {

inline std::string herd_record() {
    return {static_cast<char>(RecordKind::entities)};
}

inline std::string key_of_entity(std::string_view prefix, Entity id) {
    return fmt::format("{}{}", prefix, number_of(id));
}
/// `Entity::none` if there is no id after its prefix.
inline Entity entity_in_key(std::string_view key) {
    return static_cast<Entity>(
        std::max(parse_integer(key.substr(key.find('/') + 1)).value_or(0), 0LL));
}
inline std::string key_of_look(std::string_view prefix, std::uint64_t hash) {
    return fmt::format("{}{:016x}", prefix, hash);
}

/// An address is a column's x and z, and the totals are the last id and the greatest reach.
inline std::string number_pair(std::integral auto first, std::integral auto second) {
    return fmt::format("{} {}", first, second);
}
inline std::optional<std::pair<long long, long long>> parse_number_pair(std::string_view text) {
    const std::vector<std::string_view> words = split(text, " ");
    if (words.size() != 2) return std::nullopt;
    const auto first = parse_integer(words[0]);
    const auto second = parse_integer(words[1]);
    if (!first || !second) return std::nullopt;
    return std::pair<long long, long long>(*first, *second);
}

}  // namespace talus
