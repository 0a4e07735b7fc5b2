#include "formats/minecraft/block_entity.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#ifdef TALUS_HAS_JSON
#include <nlohmann/json.hpp>
#endif

#include "formats/json/json_text.hpp"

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

using EntityJson = nlohmann::json;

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

/// Discarded if it is not JSON, or nests too deep to be walked safely.
EntityJson parse_entity_json(std::string_view text) {
    return EntityJson::parse(json_line(text).value_or(""), nullptr, /*allow_exceptions=*/false);
}

/// The words of a text component, without their style.
std::string plain_text(const EntityJson& component) {
    if (component.is_string()) return component.get<std::string>();
    std::string text = component.is_number() ? component.dump() : "";
    if (component.is_array()) {
        for (const EntityJson& part : component) text += plain_text(part);
    }
    // NBT wraps the strings of a mixed list in compounds, under an empty name.
    for (const char* key : {"", "text", "extra"}) {
        if (component.contains(key)) text += plain_text(component[key]);
    }
    return text;
}

/// A line is plain text before 1.8, JSON in a string until 1.21.5, and then a component itself.
std::string sign_line(const EntityJson& line) {
    std::string text = plain_text(line);
    if (!line.is_string() || (text.find_first_of("{[\"") != 0 && text != "null")) return text;
    const EntityJson component = parse_entity_json(text);
    const bool is_component =
        !component.is_discarded() &&
        (!component.is_array() || (!component.empty() && !component[0].is_number()));
    return is_component ? plain_text(component) : text;
}

constexpr std::array old_sign_lines{"Text1", "Text2", "Text3", "Text4"};

std::string front_text_of(const EntityJson& sign) {
    std::string text;
    if (sign.contains("front_text") && sign["front_text"].contains("messages")) {
        for (const EntityJson& line : sign["front_text"]["messages"])
            text += sign_line(line) + '\n';
    } else {
        for (const char* key : old_sign_lines)
            text += (sign.contains(key) ? sign_line(sign[key]) : "") + '\n';
    }
    return text.erase(text.find_last_not_of('\n') + 1);
}

/// Takes `text` out, and puts it into the forms of both old and new games if they say otherwise.
void restore_sign_lines(EntityJson& sign) {
    if (!sign.contains("text") || !sign["text"].is_string()) return;
    const auto text = sign["text"].get<std::string>();
    sign.erase("text");
    const bool is_unchanged = front_text_of(sign) == text;
    if (is_unchanged && sign.contains("front_text")) return;
    EntityJson lines = EntityJson::array();
    std::size_t start = 0;
    for (const char* key : old_sign_lines) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const std::string line = start < end ? text.substr(start, end - start) : "";
        if (!is_unchanged || !sign.contains(key)) sign[key] = EntityJson(line).dump();
        lines.push_back(EntityJson(line).dump());
        start = std::min(end + 1, text.size());
    }
    sign["front_text"] = {{"messages", lines}};
}

#endif

/// Litematica leaves it out.
std::string_view block_entity_id_of(std::string_view state) {
    const std::string_view name = state.substr(0, state.find_first_of("[@"));
    if (!name.starts_with("minecraft:")) return name;
    for (const std::string_view kind :
         {"minecraft:hanging_sign", "minecraft:sign", "minecraft:banner", "minecraft:bed",
          "minecraft:shulker_box", "minecraft:skull", "minecraft:campfire",
          "minecraft:command_block"}) {
        if (name.ends_with(kind.substr(kind.find(':') + 1))) return kind;
    }
    if (name == "minecraft:spawner") return "minecraft:mob_spawner";
    return name.ends_with("_head") ? "minecraft:skull" : name;
}

[[maybe_unused]] bool is_sign_state(std::string_view state) {
    return block_entity_id_of(state).ends_with("sign");
}

}  // namespace

std::optional<std::string> block_entity_json(Nbt entity, std::string_view state) {
    constexpr std::size_t most_bytes = 1 << 20;
    constexpr auto outer = std::to_array<std::string_view>(
        {"id", "Id", "x", "y", "z", "Pos", "ContentVersion", "keepPacked"});
    if (entity.payload().size() > most_bytes) return std::nullopt;
    std::string json = "{\"id\":";
    const std::string_view id = entity[entity["Id"] ? "Id" : "id"].text();
    append_quoted(json, id.empty() ? block_entity_id_of(state) : id);
    // Sponge 3 keeps the rest in `Data`.
    const bool is_nested = entity["Id"] && entity["Data"].type() == NbtType::compound;
    append_members(json, is_nested ? entity["Data"] : entity, outer);
#ifdef TALUS_HAS_JSON
    if (is_sign_state(state)) {
        const EntityJson text = front_text_of(parse_entity_json(json));
        json.insert(json.size() - 1, ",\"text\":" + text.dump());
    }
#endif
    if (json.size() > most_bytes) return std::nullopt;
    return json;
}

#ifdef TALUS_HAS_JSON

bool write_block_entity(NbtWriter& out, std::string_view json, std::string_view state) {
    EntityJson data = parse_entity_json(json);
    if (!data.is_object()) return false;
    const bool has_id = data.contains("id") && data["id"].is_string();
    if (!has_id && !is_sign_state(state)) return false;
    if (is_sign_state(state)) restore_sign_lines(data);
    // Ids from before 1.11 have no namespace, and no later game knows them.
    std::string id = has_id ? data["id"].get<std::string>() : "";
    if (id.find(':') == std::string::npos) id = block_entity_id_of(state);
    data.erase("id");
    write_entity_members(out.text("Id", id).compound("Data"), data);
    return true;
}

#else

bool write_block_entity(NbtWriter& /*out*/, std::string_view /*json*/, std::string_view /*state*/) {
    return false;
}

#endif

}  // namespace talus
