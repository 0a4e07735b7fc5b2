#include "formats/minecraft/block_entity.hpp"

#include <fmt/format.h>

#include <array>

#ifdef TALUS_HAS_JSON
#include <nlohmann/json.hpp>
#endif

namespace talus {
namespace {

/// By NbtType. Those that JSON implies have no name.
constexpr std::array<std::string_view, 13> nbt_type_names{
    "", "byte", "short", "", "long", "float", "", "bytes", "", "", "", "ints", "longs"};

void append_quoted(std::string& json, std::string_view stored) {
    json += '"';
    for (const char c : utf8_from_nbt(stored)) {
        if (c == '"' || c == '\\') json += '\\';
        if (static_cast<unsigned char>(c) < ' ') {
            json += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            json += c;
        }
    }
    json += '"';
}

void append_number(std::string& json, NbtType type, std::int64_t whole, double real) {
    if (type < NbtType::float32) {
        json += std::to_string(whole);
        return;
    }
    if (!std::isfinite(real)) real = 0;
    const std::string text =
        type == NbtType::float32 ? fmt::to_string(static_cast<float>(real)) : fmt::to_string(real);
    json += text;
    if (text.find_first_of(".e") == std::string::npos) json += ".0";
}

/// A list goes by the type of its innermost elements.
NbtType innermost_type(Nbt tag) {
    if (tag.type() != NbtType::list) return tag.type();
    for (const Nbt element : tag) {
        if (element.type() != NbtType::list || element.size() > 0) return innermost_type(element);
    }
    return tag.element_type();
}

void append_separator(std::string& json) {
    if (json.back() != '{' && json.back() != '[') json += ',';
}

void append_value(std::string& json, Nbt tag);

/// Appends the members and the closing brace.
void append_members(std::string& json, Nbt compound, std::span<const std::string_view> left_out) {
    std::string types = "{";
    for (const Nbt member : compound) {
        if (std::ranges::find(left_out, member.name()) != left_out.end()) continue;
        const auto append_key = [&](std::string& to) {
            append_separator(to);
            append_quoted(to, member.name());
            to += ':';
        };
        append_key(json);
        append_value(json, member);
        const std::string_view type =
            nbt_type_names[static_cast<std::size_t>(innermost_type(member))];
        if (type.empty()) continue;
        append_key(types);
        append_quoted(types, type);
    }
    if (types.size() > 1) json.append(",\"@types\":").append(types).push_back('}');
    json += '}';
}

void append_value(std::string& json, Nbt tag) {
    if (is_nbt_number(tag.type()))
        return append_number(json, tag.type(), tag.integer(), tag.number());
    if (tag.type() == NbtType::string) return append_quoted(json, tag.text());
    if (tag.type() == NbtType::compound) return append_members(json += '{', tag, {});
    json += '[';
    for (std::size_t i = 0; is_nbt_number(tag.element_type()) && i < tag.size(); ++i) {
        append_separator(json);
        append_number(json, tag.element_type(), tag.integer_at(i), tag.number_at(i));
    }
    for (const Nbt element : tag) {
        append_separator(json);
        append_value(json, element);
    }
    json += ']';
}

#ifdef TALUS_HAS_JSON

using EntityJson = nlohmann::ordered_json;

NbtType nbt_type_of(const EntityJson& value, NbtType named) {
    const bool names_array = named != NbtType::none && !is_nbt_number(named);
    if (value.is_object()) return NbtType::compound;
    if (value.is_string()) return NbtType::string;
    if (value.is_array())
        return names_array && (value.empty() || value[0].is_number()) ? named : NbtType::list;
    if (is_nbt_number(named)) return named;
    if (value.is_number_float()) return NbtType::float64;
    return value.is_number() ? NbtType::int32 : NbtType::int8;
}

void write_entity_members(NbtWriter& out, const EntityJson& object);

/// A value that does not suit the type is written as an empty one.
void write_entity_payload(NbtWriter& out, const EntityJson& value, NbtType type, NbtType named) {
    if (type == NbtType::compound) return write_entity_members(out, value);
    if (type == NbtType::string) {
        out.put_text(value.is_string() ? value.get<std::string>() : "");
    } else if (type == NbtType::float32 || type == NbtType::float64) {
        out.put_real(type, value.is_number() ? value.get<double>() : 0);
    } else if (is_nbt_number(type)) {
        out.put_integer(type, value.is_number_integer() ? value.get<std::int64_t>()
                                                        : std::int64_t{value == true});
    } else {
        const std::size_t count = value.is_array() ? value.size() : 0;
        NbtType element = type == NbtType::int8_array ? NbtType::int8 : NbtType::int32;
        if (type == NbtType::int64_array) element = NbtType::int64;
        if (type == NbtType::list) {
            element = count == 0 ? NbtType::none : nbt_type_of(value[0], named);
            out.put_type(element);
        }
        out.put_count(count);
        for (std::size_t i = 0; i < count; ++i) write_entity_payload(out, value[i], element, named);
    }
}

NbtType type_named_for(const EntityJson& object, const std::string& key) {
    const auto types = object.find("@types");
    if (types == object.end() || !types->contains(key) || !types->at(key).is_string())
        return NbtType::none;
    const auto* const found =
        std::ranges::find(nbt_type_names.data(), nbt_type_names.data() + nbt_type_names.size(),
                          types->at(key).get<std::string>());
    return static_cast<NbtType>((found - nbt_type_names.data()) % std::ssize(nbt_type_names));
}

void write_entity_members(NbtWriter& out, const EntityJson& object) {
    for (auto member = object.begin(); object.is_object() && member != object.end(); ++member) {
        if (member.key() == "@types") continue;
        const NbtType named = type_named_for(object, member.key());
        const NbtType type = nbt_type_of(member.value(), named);
        write_entity_payload(out.tag(type, member.key()), member.value(), type, named);
    }
    out.end();
}

#endif

}  // namespace

std::string block_entity_json(Nbt entity) {
    constexpr auto outer = std::to_array<std::string_view>(
        {"id", "Id", "x", "y", "z", "Pos", "ContentVersion", "keepPacked"});
    std::string json = "{";
    if (const Nbt id = entity["Id"] ? entity["Id"] : entity["id"])
        append_quoted(json += "\"id\":", id.text());
    // Sponge 3 keeps the rest in `Data`.
    const bool is_nested = entity["Id"] && entity["Data"].type() == NbtType::compound;
    append_members(json, is_nested ? entity["Data"] : entity, outer);
    return json;
}

bool write_block_entity([[maybe_unused]] NbtWriter& out, [[maybe_unused]] std::string_view json) {
#ifdef TALUS_HAS_JSON
    bool is_too_deep = false;
    const auto watch = [&](int depth, EntityJson::parse_event_t, EntityJson&) {
        is_too_deep = is_too_deep || depth > nbt_limits::depth - 8;
        return !is_too_deep;
    };
    const EntityJson data = EntityJson::parse(json, watch, /*allow_exceptions=*/false);
    if (is_too_deep || !data.is_object() || !data.contains("id") || !data["id"].is_string())
        return false;
    write_entity_members(out.text("Id", data["id"].get<std::string>()).compound("Data"), data);
    return true;
#else
    return false;
#endif
}

}  // namespace talus
