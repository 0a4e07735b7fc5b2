// Entities as bytes, which docs/engine/world-format.md specifies. An entity is the tagged
// components in which it differs from a base: a blank entity in a file, and its last version in a
// change set.
#pragma once

#include <algorithm>
#include <array>

#include "entities/entity_state.hpp"

namespace talus {

class EntityLooks;

/// Writes numbers as they lie in memory, which is little-endian. EntityReader mirrors it.
struct EntityWriter {
    std::string& bytes;

    template <class... Fields>
    void operator()(const Fields&... fields) {
        (encode_field(*this, fields), ...);
    }
};

/// Past a fault it reads nothing, and is no longer sound.
struct EntityReader {
    std::string_view bytes;
    EntityLooks* looks = nullptr;  ///< Without it, looks are not shared.
    bool is_sound = true;

    std::string_view take(std::size_t size) {
        is_sound = is_sound && size <= bytes.size();
        const std::string_view taken = bytes.substr(0, is_sound ? size : 0);
        bytes.remove_prefix(taken.size());
        return taken;
    }
    template <class... Fields>
    void operator()(Fields&... fields) {
        (decode_field(*this, fields), ...);
    }
};

// A type can be a field of a component if it has `==` and these two functions.

template <class Field>
concept PlainField =
    std::is_arithmetic_v<Field> || std::is_enum_v<Field> || std::is_same_v<Field, Vec3d> ||
    std::is_same_v<Field, Rotation> || std::is_same_v<Field, Colour> ||
    std::is_same_v<Field, Bounds> || std::is_same_v<Field, Box>;

template <PlainField Field>
void encode_field(EntityWriter& out, Field field) {
    // Adding zero turns -0 into 0, so that equal entities have equal bytes.
    if constexpr (std::is_floating_point_v<Field> || std::is_same_v<Field, Vec3d>)
        field = field + Field{};
    if constexpr (std::is_same_v<Field, Rotation>)
        field = {field.x + 0.0, field.y + 0.0, field.z + 0.0, field.w + 0.0};
    out.bytes.append(reinterpret_cast<const char*>(&field), sizeof(field));
}
template <PlainField Field>
void decode_field(EntityReader& in, Field& field) {
    if constexpr (std::is_same_v<Field, bool>) {
        field = in.take(1) == "\1";
    } else {
        in.take(sizeof(field)).copy(reinterpret_cast<char*>(&field), sizeof(field));
    }
}

void encode_field(EntityWriter& out, const std::string& text);
void decode_field(EntityReader& in, std::string& text);
void encode_field(EntityWriter& out, const SharedLook& look);
void decode_field(EntityReader& in, SharedLook& look);
// Each of these lists fills its component.
void encode_field(EntityWriter& out, const std::vector<Playback>& playbacks);
void decode_field(EntityReader& in, std::vector<Playback>& playbacks);
void encode_field(EntityWriter& out, const std::vector<JointTurn>& turns);
void decode_field(EntityReader& in, std::vector<JointTurn>& turns);

template <class Field>
void encode_field(EntityWriter& out, const std::optional<Field>& field) {
    out(field.has_value());
    if (field) out(*field);
}
template <class Field>
void decode_field(EntityReader& in, std::optional<Field>& field) {
    bool is_there = false;
    in(is_there);
    field.reset();
    if (is_there) in(field.emplace());
}

/// Writes its components, but not its id. A null base is a blank entity.
void encode_components(EntityWriter& out, const EntityState& entity, const EntityState* base);
/// Empty unless they are whole, and the entity passes `check_entity`.
[[nodiscard]] std::optional<EntityState> decode_components(EntityReader& in, Entity id,
                                                           const EntityState* base);

/// As a file has it: its id, and then its components.
void append_entity(std::string& bytes, const EntityState& entity);
/// The entities of a column's record. Empty unless all are sound, and belong there.
[[nodiscard]] std::optional<std::vector<EntityState>> decode_herd(std::string_view bytes,
                                                                  NodeKey column,
                                                                  EntityLooks* looks);
/// The same for the record of one entity of `Scope::world`.
[[nodiscard]] std::optional<EntityState> decode_world_entity(std::string_view bytes, Entity id,
                                                             EntityLooks* looks);

}  // namespace talus
