// JSON text to JsonModel and JsonBlockstates.
#include "core/error.hpp"
#include "formats/block_json/block_json.hpp"

#ifdef TALUS_HAS_JSON

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "blocks/properties.hpp"
#include "core/text.hpp"
#include "formats/block_json/inferred_properties.hpp"

namespace talus {
namespace {

using BlockJson = nlohmann::json;

/// Thrown within this file, and returned from it.
struct BlockJsonError : std::runtime_error {
    explicit BlockJsonError(const std::string& message, ErrorCode its_code = ErrorCode::invalid)
        : std::runtime_error(message), code(its_code) {}
    ErrorCode code;
};

/// Null if it is absent, or if `object` is none.
const BlockJson& json_member(const BlockJson& object, const char* key) {
    static const BlockJson absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

/// A scalar as text, since packs write `true` and `"true"`, or `3` and `"3"`, alike.
std::string json_word(const BlockJson& value, std::string_view key) {
    if (value.is_null() || value.is_structured())
        throw BlockJsonError(fmt::format("\"{}\" must be given, as text", key));
    return value.is_string() ? value.get<std::string>() : value.dump();
}

double json_number(const BlockJson& object, const char* key, double usual) {
    const BlockJson& value = json_member(object, key);
    if (value.is_null()) return usual;
    const auto number = value.is_structured() ? std::nullopt : parse_number(json_word(value, key));
    if (!number || std::abs(*number) > 1e6)
        throw BlockJsonError(fmt::format("\"{}\" must be a number, of up to a million", key));
    return *number;
}

int json_integer(const BlockJson& object, const char* key, int usual) {
    return static_cast<int>(std::lround(json_number(object, key, usual)));
}

std::optional<bool> json_flag(const BlockJson& object, const char* key) {
    const BlockJson& value = json_member(object, key);
    return value.is_null() ? std::nullopt : std::optional(json_word(value, key) == "true");
}

template <std::size_t Count>
std::array<double, Count> json_numbers(const BlockJson& object, const char* key) {
    const BlockJson& value = json_member(object, key);
    if (!value.is_array() || value.size() != Count ||
        !std::ranges::all_of(value, &BlockJson::is_number))
        throw BlockJsonError(fmt::format("\"{}\" must be a list of {} numbers", key, Count));
    return value.get<std::array<double, Count>>();
}

Vec3d json_point(const BlockJson& object, const char* key) {
    const auto [x, y, z] = json_numbers<3>(object, key);
    return {x, y, z};
}

std::optional<Facing> json_side(std::string_view name) {
    return facing_named(name == "bottom" ? "down" : name);
}

ElementRotation json_rotation(const BlockJson& given) {
    ElementRotation rotation{.degrees = {json_number(given, "x", 0), json_number(given, "y", 0),
                                         json_number(given, "z", 0)},
                             .rescale = json_flag(given, "rescale").value_or(false)};
    if (given.contains("origin")) rotation.origin = json_point(given, "origin");
    if (!given.contains("angle")) return rotation;
    const std::string axis = lower_case(json_word(json_member(given, "axis"), "axis"));
    if (axis != "x" && axis != "y" && axis != "z")
        throw BlockJsonError("\"axis\" must be x, y or z");
    rotation.degrees[axis[0] - 'x'] = json_number(given, "angle", 0);
    return rotation;
}

JsonModel::Element json_element(const BlockJson& given) {
    JsonModel::Element read{{.box = {json_point(given, "from"), json_point(given, "to")},
                             .faces = {},
                             .rotation = json_rotation(json_member(given, "rotation")),
                             .shade = json_flag(given, "shade").value_or(true)}};
    for (const auto& entry : json_member(given, "faces").items()) {
        const std::optional<Facing> side = json_side(entry.key());
        if (!side) throw BlockJsonError(fmt::format("'{:.40}' is not a face", entry.key()));
        const BlockJson& from = entry.value();
        ModelFace& face = read.element.faces[*side].emplace();
        face.texture = json_word(json_member(from, "texture"), "texture");
        if (from.contains("uv")) face.uv = json_numbers<4>(from, "uv");
        face.uv_rotation = json_integer(from, "rotation", 0);
        if (const BlockJson& cull = json_member(from, "cullface"); cull.is_string()) {
            if (const auto hidden_by = json_side(cull.get<std::string>()))
                face.cull = static_cast<BlockSide>(*hidden_by);
        }
        read.tint_indices[*side] = json_integer(from, "tintindex", JsonModel::no_tint_index);
    }
    return read;
}

std::vector<JsonModel::Element> json_elements(const BlockJson& given) {
    if (!given.is_array()) throw BlockJsonError("\"elements\" must be a list");
    if (given.size() > max_model_elements) {
        throw BlockJsonError(fmt::format("it has too many elements: {}, and the limit is {}",
                                         given.size(), max_model_elements),
                             ErrorCode::too_large);
    }
    std::vector<JsonModel::Element> elements;
    elements.reserve(given.size());
    try {
        for (const BlockJson& element : given) elements.push_back(json_element(element));
    } catch (const BlockJsonError& error) {
        throw BlockJsonError(fmt::format("in element {}, {}", elements.size() + 1, error.what()));
    }
    return elements;
}

JsonModel json_model(const BlockJson& root) {
    if (root.contains("minecraft:geometry") || root.contains("outliner"))
        throw BlockJsonError(
            "it is not a block model: export it from Blockbench as Java Block/Item");
    JsonModel model{.ambient_occlusion = json_flag(root, "ambientocclusion")};
    if (root.contains("parent")) model.parent = json_word(root["parent"], "parent");
    for (const auto& entry : json_member(root, "textures").items()) {
        const BlockJson& value = entry.value();
        model.textures[entry.key()] =
            json_word(value.is_object() ? json_member(value, "sprite") : value, entry.key());
    }
    if (root.contains("elements")) model.elements = json_elements(root["elements"]);
    if (root.contains("render_type") &&
        json_word(root["render_type"], "render_type").ends_with("translucent"))
        model.style = BlockStyle::translucent;
    return model;
}

/// Disjunctive normal form: any one of these must hold, and each is a list with commas.
using Alternatives = std::vector<std::string>;

void check_alternatives(std::size_t count) {
    if (count > 256) throw BlockJsonError("a condition has too many cases", ErrorCode::too_large);
}

Alternatives both_of(const Alternatives& first, const Alternatives& second) {
    check_alternatives(first.size() * second.size());
    Alternatives product;
    for (const std::string& a : first) {
        for (const std::string& b : second) {
            if (a.size() + b.size() > 2048)
                throw BlockJsonError("a condition is too long", ErrorCode::too_large);
            product.push_back(fmt::format("{}{}{}", a, a.empty() || b.empty() ? "" : ",", b));
        }
    }
    return product;
}

class BlockstatesReader {
public:
    JsonBlockstates read(const BlockJson& root) {
        if (!json_member(root, "variants").is_object() &&
            !json_member(root, "multipart").is_array())
            throw BlockJsonError(R"(it has neither "variants" nor "multipart")");
        JsonBlockstates states;
        for (const auto& variant : json_member(root, "variants").items())
            states.parts.push_back({variant_condition(variant.key()), choices(variant.value())});
        for (const BlockJson& part : json_member(root, "multipart")) {
            const Alternatives when = condition(json_member(part, "when"), 0);
            const bool is_always = std::ranges::any_of(when, &std::string::empty);
            inferred_.has_constant_part = inferred_.has_constant_part || is_always;
            if (when.empty()) continue;
            states.parts.push_back({is_always ? "" : fmt::to_string(fmt::join(when, ";")),
                                    choices(json_member(part, "apply"))});
        }
        states.properties = inferred_.properties();
        return states;
    }

private:
    /// One test, such as `facing=east|west`. A `!` before the values negates it.
    std::string term(std::string_view property, std::string_view values, bool is_variant) {
        const std::string name = lower_case(trimmed(property));
        const bool negates = values.starts_with('!');
        const std::string listed = lower_case(values.substr(negates ? 1 : 0));
        for (const std::string_view value : split(listed, "| ")) {
            if (!inferred_.note(name, value, is_variant)) {
                throw BlockJsonError(fmt::format("it has too many states, with '{:.40}'", name),
                                     ErrorCode::too_large);
            }
        }
        return fmt::format("{}{}={}", name, negates ? "!" : "", listed);
    }

    std::string variant_condition(std::string_view key) {
        std::vector<std::string> terms;
        for (const std::string_view test : split(key == "normal" ? "" : key, ",")) {
            const std::size_t equals = test.find('=');
            if (equals == std::string_view::npos)
                throw BlockJsonError(fmt::format("the variant '{:.60}' is not NAME=VALUE", key));
            terms.push_back(term(test.substr(0, equals), test.substr(equals + 1), true));
        }
        return fmt::to_string(fmt::join(terms, ","));
    }

    Alternatives condition(const BlockJson& when, int depth) {
        if (depth > 16 || !(when.is_object() || when.is_null()))
            throw BlockJsonError("a condition must be an object, nested at most 16 deep");
        Alternatives all{""};
        for (const auto& entry : when.items()) {
            if (entry.key() == "AND") {
                for (const BlockJson& one : entry.value())
                    all = both_of(all, condition(one, depth + 1));
            } else if (entry.key() == "OR") {
                Alternatives any;
                for (const BlockJson& one : entry.value()) {
                    std::ranges::move(condition(one, depth + 1), std::back_inserter(any));
                    check_alternatives(any.size());
                }
                all = both_of(all, any);
            } else {
                all =
                    both_of(all, {term(entry.key(), json_word(entry.value(), entry.key()), false)});
            }
        }
        return all;
    }

    static JsonBlockstates::Choice choice(const BlockJson& given) {
        if (json_integer(given, "z", 0) % 360 != 0)
            throw BlockJsonError("a model can be turned about x and y, but not z",
                                 ErrorCode::unsupported);
        return {json_word(json_member(given, "model"), "model"),
                {.x = json_integer(given, "x", 0),
                 .y = json_integer(given, "y", 0),
                 .uv_lock = json_flag(given, "uvlock").value_or(false),
                 .weight = json_integer(given, "weight", 1)}};
    }

    static std::vector<JsonBlockstates::Choice> choices(const BlockJson& given) {
        if (!given.is_array()) return {choice(given)};
        std::vector<JsonBlockstates::Choice> all;
        all.reserve(given.size());
        for (const BlockJson& one : given) all.push_back(choice(one));
        return all;
    }

    InferredProperties inferred_;
};

template <class Read>
auto read_block_json(std::string_view contents, Read read) -> Result<decltype(read(BlockJson()))> {
    if (contents.size() > max_block_json_bytes)
        return fail(ErrorCode::too_large, "it is over {} MiB", max_block_json_bytes >> 20);
    try {
        const BlockJson root =
            BlockJson::parse(as_utf8(contents), nullptr, true, /*ignore_comments=*/true);
        if (!root.is_object()) return fail("it is not a JSON object");
        return read(root);
    } catch (const BlockJsonError& error) {
        return fail(error.code, "{}", error.what());
    } catch (const BlockJson::exception& error) {
        // The library's message begins with its own code, and ends with bytes of the file.
        std::string_view message = error.what();
        message.remove_prefix(message.find("] ") + 2);
        return fail("it is not JSON: {}",
                    message.substr(0, message.find("; last read")).substr(0, 200));
    }
}

}  // namespace

Result<JsonModel> parse_json_model(std::string_view contents) {
    return read_block_json(contents, json_model);
}

Result<JsonBlockstates> parse_json_blockstates(std::string_view contents) {
    auto states = read_block_json(
        contents, [](const BlockJson& root) { return BlockstatesReader().read(root); });
    if (!states) return states;
    if (const Status sound = check_properties(states->properties); !sound)
        return fail(sound.error().code, "it {}", sound.error().message);
    return states;
}

Result<double> parse_json_frame_rate(std::string_view contents) {
    return read_block_json(contents, [](const BlockJson& root) {
        constexpr double ticks_a_second = 20;
        return ticks_a_second /
               std::max(json_number(json_member(root, "animation"), "frametime", 1), 1.0);
    });
}

}  // namespace talus

#else

namespace talus {

Result<JsonModel> parse_json_model(std::string_view /*contents*/) {
    return fail(ErrorCode::unsupported, "this Talus was built without nlohmann-json3-dev");
}

Result<JsonBlockstates> parse_json_blockstates(std::string_view contents) {
    return fail(parse_json_model(contents).error());
}

Result<double> parse_json_frame_rate(std::string_view contents) {
    return fail(parse_json_model(contents).error());
}

}  // namespace talus

#endif
