// The entities of an encoded change set. docs/cpp/edits.md specifies the bytes.
#pragma once

#include "entities/world_entities.hpp"

namespace talus {

/// About what it takes in memory.
[[nodiscard]] std::size_t bytes_of_model(const TriangleModel& model);

[[nodiscard]] Result<std::string> encode_entity_changes(const EntityChanges& changes);
/// Writes them into the open transaction. The bytes need not be trusted, and may be empty.
/// Returns the bytes that follow them.
[[nodiscard]] Result<std::string_view> apply_entity_changes(std::string_view bytes,
                                                            WorldEntities& entities);

}  // namespace talus
