#include "packs/block_keys.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "packs/part_keys.hpp"

namespace talus {
namespace {

/// Adds a property, or replaces the one of its name.
void put_block_property(BlockDesc& block, BlockProperty property) {
    const auto old = std::ranges::find(block.properties, property.name, &BlockProperty::name);
    (old == block.properties.end() ? block.properties.emplace_back() : *old) = std::move(property);
}

class BlockKeys {
public:
    BlockKeys(BlockDesc& block, PackValues& values, PackModels& models)
        : block_(block), values_(values), models_(models) {}

    void read(const PackText::Entry& entry, std::string blockstates_file) {
        use_.line = entry.line;
        if (const TomlValue* tint = entry.find("tint")) values_.read(*tint, use_.tints);
        if (entry.find("textures") != nullptr || entry.find("texture") != nullptr)
            block_.textures = {};
        const auto gives = [&](const char* key) { return entry.find(key) != nullptr; };
        const bool has_parts = gives("model") || gives("boxes") || gives("parts");
        if (has_parts) blockstates_file.clear();
        if (const TomlValue* file = entry.find("blockstates"))
            values_.read(*file, blockstates_file);
        if (!blockstates_file.empty()) read_blockstates(blockstates_file);
        read_settings(entry.settings);

        if (has_parts || !blockstates_file.empty()) take_parts();
        if (use_.style && !gives("style")) block_.style = *use_.style;
        if (std::ranges::max(use_.light) > 0 && !gives("light")) block_.light = use_.light;
    }

private:
    void read_blockstates(const std::string& file) {
        auto read = models_.blockstates(file, use_);
        if (!read) {
            values_.refuse({.line = use_.line}, read.error().message);
            use_.particle = "unknown";
            return;
        }
        for (BlockProperty& property : read->properties)
            put_block_property(block_, std::move(property));
        parts_.parts = std::move(read->parts);
    }

    /// The game draws water, chests and the like in code, so their models have only a texture.
    void take_parts() {
        const auto is_blank = [](const BlockPart& part) {
            return std::ranges::all_of(
                part.models, [](const BlockModel& model) { return model.elements.empty(); });
        };
        block_.parts = std::move(parts_.parts);
        if (use_.particle.empty() || !std::ranges::all_of(block_.parts, is_blank)) return;
        block_.parts.clear();
        if (block_.textures.all.empty()) block_.textures.all = use_.particle;
    }

    /// Reads a table that has keys for faces as well as `more`.
    template <class... More>
    void read_with_faces(std::span<const TomlValue> settings, FaceTextures& faces,
                         PackField<More>... more) {
        const auto face = [](std::string& name) { return TextureField{name}; };
        values_.read_settings(
            settings, std::move(more)..., pack_field("all", face(faces.all)),
            pack_field("top", face(faces.top)), pack_field("bottom", face(faces.bottom)),
            pack_field("sides", face(faces.sides)), pack_field("side", face(faces.sides)),
            pack_field("north", face(faces.north)), pack_field("south", face(faces.south)),
            pack_field("east", face(faces.east)), pack_field("west", face(faces.west)));
    }

    /// One name, or a table of faces.
    void read_textures(const TomlValue& value, FaceTextures& faces) {
        if (value.is_table()) {
            read_with_faces(value.items, faces);
        } else if (value.text.find(',') != std::string::npos) {
            values_.refuse(value,
                           "'textures' takes one name: give others as top, bottom and sides");
        } else {
            values_.read(value, TextureField{faces.all});
        }
    }

    /// A flag's default, a list, `"0..7"` or `"facing"`.
    std::optional<BlockProperty> property_values(const std::string& name, const TomlValue& value) {
        if (value.kind == TomlValue::Kind::boolean)
            return BlockProperty::flag(name, value.text == "true");
        if (value.is_array()) {
            BlockProperty property{name};
            for (const TomlValue& item : value.items)
                property.values.push_back(setting_name(item.text));
            return property;
        }
        if (value.text == "facing") return BlockProperty::facing(name);
        if (const std::size_t dots = value.text.find(".."); dots != std::string::npos) {
            const long long first = parse_integer(value.text.substr(0, dots)).value_or(-1);
            const long long last = parse_integer(value.text.substr(dots + 2)).value_or(-1);
            if (first >= 0 && first <= last && last <= 1'000'000'000)
                return BlockProperty::range(name, static_cast<int>(first), static_cast<int>(last));
        }
        values_.refuse(
            value, R"(a property is true or false, a list, a range such as "0..7", or "facing")");
        return std::nullopt;
    }

    void read_property(const TomlValue& given) {
        std::optional<BlockProperty> property;
        std::optional<Placing> placing;
        const auto read_values = [&](const TomlValue& value) {
            property = property_values(given.name(), value);
        };
        if (given.is_table()) {
            values_.read_table(given, pack_field("values", read_values),
                               pack_field("placing", placing));
            if (given.find("values") == nullptr)
                values_.refuse(given, "this property needs its values");
        } else {
            read_values(given);
        }
        if (!property) return;
        property->placing = placing.value_or(property->placing);
        put_block_property(block_, std::move(*property));
    }

    /// Calls `read` with each entry of what must be a table.
    template <class Read>
    auto each_entry(Read read) {
        return [this, read](const TomlValue& table) {
            if (!table.is_table())
                values_.refuse(table, "a table such as { name = value } is needed here");
            for (const TomlValue& item : table.items) {
                if (table.is_table()) read(item);
            }
        };
    }

    /// Replaces `rules` with one for each table of a list.
    template <class Rule>
    void read_rules(const TomlValue& list, std::vector<Rule>& rules) {
        rules.clear();
        for (const TomlValue& table : PackValues::items_of(list)) {
            if (Rule rule; read_rule(table, rule)) rules.push_back(std::move(rule));
        }
    }

    /// `true` gives the rule its defaults, and `false` removes it.
    template <class Rule>
    auto optional_rule(std::optional<Rule>& target) {
        return [this, &target](const TomlValue& value) {
            Rule rule = target.value_or(Rule{});
            if (value.text == "false") {
                target.reset();
            } else if (value.text == "true" || read_rule(value, rule)) {
                target = std::move(rule);
            }
        };
    }

    bool read_rule(const TomlValue& table, BlockCase& rule) {
        if (!table.is_table()) return values_.read_table(table, pack_field("when", rule.when));
        read_with_faces(
            table.items, rule.textures, pack_field("when", rule.when),
            pack_field("textures",
                       [&](const TomlValue& value) { read_textures(value, rule.textures); }),
            pack_field("light", rule.light), pack_field("opacity", rule.opacity),
            pack_field("collision", rule.collision), pack_field("selection", rule.selection),
            pack_field("climbable", rule.climbable), pack_field("friction", rule.friction),
            pack_field("route_cost", rule.route_cost));
        return true;
    }
    bool read_rule(const TomlValue& table, BlockSupport& rule) {
        return values_.read_table(table, pack_field("side", rule.side),
                                  pack_field("when", rule.when),
                                  pack_field("full_face", rule.full_face),
                                  pack_field("itself", rule.itself), pack_field("tags", rule.tags));
    }
    bool read_rule(const TomlValue& table, BlockConnection& rule) {
        return values_.read_table(table, pack_field("tags", rule.tags),
                                  pack_field("full_faces", rule.full_faces));
    }
    bool read_rule(const TomlValue& table, BlockPair& rule) {
        return values_.read_table(table, pack_field("property", rule.property),
                                  pack_field("side", rule.side));
    }
    bool read_rule(const TomlValue& table, BlockGrowth& rule) {
        return values_.read_table(
            table, pack_field("property", rule.property), pack_field("seconds", rule.seconds),
            pack_field("ground", rule.ground), pack_field("light", rule.light));
    }
    bool read_rule(const TomlValue& table, LiquidReaction& rule) {
        return values_.read_table(table, pack_field("with", rule.with),
                                  pack_field("flow_becomes", rule.flow_becomes),
                                  pack_field("source_becomes", rule.source_becomes));
    }
    bool read_rule(const TomlValue& table, LiquidDesc& flow) {
        return values_.read_table(
            table, pack_field("ticks", flow.ticks), pack_field("reach", flow.reach),
            pack_field("renews", flow.renews), pack_field("push", flow.push),
            pack_field("fog", flow.fog), pack_field("visibility", flow.visibility),
            pack_field("reactions",
                       [&](const TomlValue& list) { read_rules(list, flow.reactions); }));
    }

    void read_settings(std::span<const TomlValue> settings) {
        BlockDesc& block = block_;
        const auto textures = [&](const TomlValue& value) { read_textures(value, block.textures); };
        const auto read_earlier = [](const TomlValue& /*value*/) {};
        read_with_faces(
            settings, block.textures, pack_field("like", read_earlier),
            pack_field("textures", textures), pack_field("texture", textures),
            pack_field("colour", block.colour), pack_field("color", block.colour),
            pack_field("style", block.style), pack_field("shape", block.shape),
            pack_field("light", block.light), pack_field("falls", block.falls),
            pack_field("liquid", block.liquid), pack_field("covered", block.covered),
            pack_field("sways", block.sways),
            pack_field("properties", each_entry([&](const TomlValue& one) { read_property(one); })),
            pack_field("model", [&](const TomlValue& value) { parts_.read_model(value); }),
            pack_field("boxes", [&](const TomlValue& value) { parts_.read_boxes(value); }),
            pack_field("parts", [&](const TomlValue& value) { parts_.read_parts(value); }),
            pack_field("blockstates", read_earlier), pack_field("tint", read_earlier),
            pack_field("turns_with", block.turns_with),
            pack_field("cases", [&](const TomlValue& list) { read_rules(list, block.cases); }),
            pack_field("collision", block.collision), pack_field("selection", block.selection),
            pack_field("opacity", block.opacity), pack_field("climbable", block.climbable),
            pack_field("friction", block.friction), pack_field("route_cost", block.route_cost),
            pack_field("replaceable", block.replaceable),
            pack_field("washes_away", block.washes_away),
            pack_field("support",
                       [&](const TomlValue& list) { read_rules(list, block.support.emplace()); }),
            pack_field("connects", optional_rule(block.connects)),
            pack_field("corners", block.corners), pack_field("pair", optional_rule(block.pair)),
            pack_field("toggles", block.toggles), pack_field("growth", optional_rule(block.growth)),
            pack_field("flow", [&](const TomlValue& table) { read_rule(table, block.flow); }),
            pack_field("holds", block.holds), pack_field("tags", block.tags),
            pack_field("keys", each_entry([&](const TomlValue& one) { read_key(one, ""); })),
            pack_field("full_names", block.full_names));
    }

    /// A game's keys keep their case, and those in a table get its name and a dot before theirs.
    void read_key(const TomlValue& value, const std::string& prefix) {
        if (!value.is_table()) {
            block_.keys[prefix + value.key] = value.text;
            return;
        }
        for (const TomlValue& item : value.items) read_key(item, prefix + value.key + ".");
    }

    BlockDesc& block_;
    PackValues& values_;
    PackModels& models_;
    PackModels::Use use_;
    PartKeys parts_{values_, models_, use_};
};

}  // namespace

void read_block_keys(BlockDesc& block, const PackText::Entry& entry, std::string blockstates_file,
                     PackValues& values, PackModels& models) {
    BlockKeys(block, values, models).read(entry, std::move(blockstates_file));
}

}  // namespace talus
