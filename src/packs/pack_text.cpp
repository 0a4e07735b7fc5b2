#include "packs/pack_text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/error.hpp"
#include "core/text.hpp"
#include "packs/pack_files.hpp"

namespace talus {
namespace {

using PackWords = std::span<const std::string_view>;

Error not_among(std::string_view typed, PackWords choices) {
    if (const auto nearest = nearest_name(typed, choices))
        return {fmt::format("'{}' is not known here; did you mean '{}'?", typed, *nearest)};
    return {fmt::format("'{}' is not known here: use {}", typed, fmt::join(choices, ", "))};
}

template <class Choice>
Status read_pack_choice(std::string_view typed, PackWords choices, Choice& target) {
    const auto found = std::ranges::find(choices, lower_case(trimmed(typed)));
    if (found == choices.end()) return fail(not_among(typed, choices));
    target = static_cast<Choice>(found - choices.begin());
    return {};
}

template <class Target>
Status read_pack_colour(std::string_view typed, Target& target) {
    const std::string text = lower_case(trimmed(typed));
    const auto colour = text == "magenta" ? Colour{255, 0, 255} : parse_colour(text);
    if (!colour) return fail("'{}' is not a colour: write #rrggbb, such as #ff00ff", typed);
    target = *colour;
    return {};
}

/// Empty if any is not a whole number from 0 to `most`.
std::vector<int> whole_numbers_in(std::string_view typed, int most) {
    std::vector<int> numbers;
    for (const std::string_view word : split(typed, "[], \t")) {
        const auto number = parse_integer(word);
        if (!number || *number < 0 || *number > most) return {};
        numbers.push_back(static_cast<int>(*number));
    }
    return numbers;
}

Status read_block_light(std::string_view typed, BlockDesc& block) {
    const std::vector<int> levels = whole_numbers_in(typed, 15);
    if (levels.size() != 1 && levels.size() != 3)
        return fail("'{}' is not a light: write 0 to 15, or [red, green, blue] of those", typed);
    for (std::size_t i = 0; i < block.light.size(); ++i)
        block.light[i] = static_cast<std::uint8_t>(levels[i % levels.size()]);
    return {};
}

std::string* face_named(FaceTextures& faces, std::string_view key) {
    for (const auto& [name, face] : {std::pair{"all", &faces.all},
                                     {"top", &faces.top},
                                     {"bottom", &faces.bottom},
                                     {"sides", &faces.sides},
                                     {"side", &faces.sides},
                                     {"north", &faces.north},
                                     {"south", &faces.south},
                                     {"east", &faces.east},
                                     {"west", &faces.west}}) {
        if (key == name) return face;
    }
    return nullptr;
}

/// One name, or a table of faces.
Status read_block_textures(const TomlValue& given, FaceTextures& faces) {
    if (!given.is_table()) {
        if (given.text.find(',') != std::string::npos)
            return fail("'textures' takes one name: give others as top, bottom and sides");
        faces.all = texture_name(given.text);
        return {};
    }
    for (const TomlValue& entry : given.items) {
        std::string* face = face_named(faces, entry.name());
        if (face == nullptr)
            return fail("'{}' is not a face: use all, top, bottom or sides", entry.key);
        *face = texture_name(entry.text);
    }
    return {};
}

Status set_atlas_key(PackText::Picture& atlas, const TomlValue& setting) {
    if (setting.name() == "key") return read_pack_colour(setting.text, atlas.key);
    if (setting.name() == "file") {
        atlas.file = setting.text;
    } else if (setting.name() == "names") {
        atlas.names_file = setting.text;
    } else if (setting.name() == "tile_size") {
        const std::vector<int> side = whole_numbers_in(setting.text, PackText::max_atlas_side);
        if (side.size() != 1 || side[0] < 1)
            return fail("tile_size is {}, and must be from 1 to {}", setting.text,
                        PackText::max_atlas_side);
        atlas.tile_side = side[0];
    } else {
        return fail(not_among(setting.name(), std::to_array<std::string_view>(
                                                  {"file", "tile_size", "key", "names"})));
    }
    return {};
}

Status set_texture_key(PackText::Picture& texture, const TomlValue& setting) {
    if (setting.name() == "key") return read_pack_colour(setting.text, texture.key);
    if (setting.name() == "file") {
        texture.file = setting.text;
    } else if (setting.name() == "over") {
        texture.over = texture_name(setting.text);
    } else if (setting.name() == "fps") {
        const auto rate = parse_number(setting.text);
        if (!rate || *rate < 0 || *rate > 60)
            return fail("fps is {}, and must be from 0 to 60", setting.text);
        texture.frames_per_second = rate;
    } else if (setting.name() != "name") {
        return fail(not_among(setting.name(),
                              std::to_array<std::string_view>({"file", "fps", "key", "over"})));
    }
    return {};
}

Status add_pack_tile(PackText& pack, const TomlValue& setting) {
    const std::vector<int> place = whole_numbers_in(setting.text, 1 << 16);
    if (place.size() != 2)
        return fail("'{}' is not a tile: write [column, row], from 0 at the top left",
                    setting.text);
    pack.tiles.push_back({setting.line, texture_name(setting.name()), place[0], place[1]});
    return {};
}

template <class Read>
void read_pack_settings(PackText& pack, std::span<const TomlValue> settings, Read read) {
    for (const TomlValue& setting : settings) {
        if (const Status sound = read(setting); !sound)
            pack.problems.push_back({setting.line, sound.error().message});
    }
}

/// The keys of a block whose values are tables.
bool is_block_table(const TomlValue& value) {
    constexpr auto keys = std::to_array<std::string_view>({"textures", "texture"});
    return std::ranges::find(keys, value.name()) != keys.end();
}

/// Adds `[kind.NAME]`, and any `[kind.NAME.MORE]` under it, since a name may have dots.
void gather_pack_entry(const TomlValue& table, const std::string& name,
                       std::vector<PackText::BlockEntry>& entries) {
    PackText::BlockEntry entry{table.line, name, {}};
    bool is_only_a_prefix = false;
    for (const TomlValue& item : table.items) {
        if (item.is_table() && item.has_heading && !is_block_table(item)) {
            is_only_a_prefix = is_only_a_prefix || item.line == table.line;
            gather_pack_entry(item, name + "." + item.name(), entries);
        } else {
            entry.settings.push_back(item);
            if (item.name() == "name") entry.name = setting_name(item.text);
        }
    }
    if (!is_only_a_prefix || !entry.settings.empty()) entries.push_back(std::move(entry));
}

/// `[kind.NAME]` is the same as `[[kind]]` or `[kind]` with a `name`.
void gather_pack_entries(const TomlValue& kind, std::vector<PackText::BlockEntry>& entries,
                         std::vector<PackText::Problem>& problems) {
    if (const TomlValue* name = kind.find("name"); name != nullptr && !name->is_table())
        return gather_pack_entry(kind, "", entries);
    for (const TomlValue& item : kind.items) {
        if (item.is_table()) {
            gather_pack_entry(item, item.name(), entries);
        } else {
            problems.push_back(
                {item.line, fmt::format("this needs a heading such as [{}.NAME]", kind.name())});
        }
    }
    std::ranges::sort(entries, {}, &PackText::BlockEntry::line);
}

Status read_pack_atlas(PackText& pack, const TomlValue& table) {
    if (pack.atlas || (table.is_array() && table.items.size() != 1))
        return fail("a pack has only one atlas: put any other in another pack");
    auto& atlas = pack.atlas.emplace(PackText::Picture{.line = table.line, .file = "atlas.png"});
    read_pack_settings(pack, table.is_array() ? table.items[0].items : table.items,
                       [&](const TomlValue& setting) { return set_atlas_key(atlas, setting); });
    return {};
}

Status read_pack_section(PackText& pack, const TomlValue& section) {
    const std::string kind = section.name();
    if (kind == "key") return read_pack_colour(section.text, pack.key);
    if (!section.is_table() && !(section.is_array() && section.text.starts_with('{')))
        return fail("'{}' needs a heading over it, such as [block.NAME]", kind);
    if (kind == "atlas") return read_pack_atlas(pack, section);
    if (kind == "block" || kind == "blocks") {
        gather_pack_entries(section, pack.blocks, pack.problems);
    } else if (kind == "texture" || kind == "textures") {
        std::vector<PackText::BlockEntry> entries;
        gather_pack_entries(section, entries, pack.problems);
        for (const PackText::BlockEntry& entry : entries) {
            auto& texture =
                pack.textures.emplace_back(PackText::Picture{entry.line, texture_name(entry.name)});
            read_pack_settings(pack, entry.settings, [&](const TomlValue& setting) {
                return set_texture_key(texture, setting);
            });
        }
    } else if (kind == "tiles") {
        read_pack_settings(pack, section.items,
                           [&](const TomlValue& setting) { return add_pack_tile(pack, setting); });
    } else {
        return fail(not_among(
            kind, std::to_array<std::string_view>({"block", "texture", "atlas", "tiles"})));
    }
    return {};
}

}  // namespace

PackText::PackText(const TomlValue& root) {
    read_pack_settings(*this, root.items,
                       [&](const TomlValue& section) { return read_pack_section(*this, section); });
}

Status set_block_key(BlockDesc& block, const TomlValue& setting) {
    const std::string key = setting.name();
    const std::string& value = setting.text;
    if (key == "name") return {};
    if (key == "textures" || key == "texture") return read_block_textures(setting, block.textures);
    if (std::string* face = face_named(block.textures, key)) {
        *face = texture_name(value);
        return {};
    }
    if (key == "colour" || key == "color") return read_pack_colour(value, block.colour);
    if (key == "light") return read_block_light(value, block);
    if (key == "style") {
        return read_pack_choice(
            value, std::to_array<std::string_view>({"opaque", "cutout", "translucent", "plant"}),
            block.style);
    }
    if (key == "shape") {
        return read_pack_choice(
            value, std::to_array<std::string_view>({"cube", "pillar", "slab", "stairs", "torch"}),
            block.shape);
    }
    for (const auto& [name, flag] : {std::pair{"falls", &block.falls},
                                     {"liquid", &block.liquid},
                                     {"covered", &block.covered},
                                     {"sways", &block.sways}}) {
        if (key == name)
            return read_pack_choice(value, std::to_array<std::string_view>({"false", "true"}),
                                    *flag);
    }
    return fail(not_among(
        key, std::to_array<std::string_view>({"textures", "top", "bottom", "sides", "north",
                                              "south", "east", "west", "colour", "style", "shape",
                                              "light", "falls", "liquid", "covered", "sways"})));
}

}  // namespace talus
