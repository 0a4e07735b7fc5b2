#include "packs/pack_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "packs/pack_files.hpp"

namespace talus {
namespace {

/// The keys of a block whose values are tables.
bool is_block_table(const TomlValue& value) {
    constexpr auto keys =
        std::to_array<std::string_view>({"textures", "texture", "properties", "keys", "connects",
                                         "pair", "growth", "flow", "parts", "cases", "support"});
    return std::ranges::find(keys, value.name()) != keys.end();
}

/// Adds `[kind.NAME]`, and any `[kind.NAME.MORE]` under it, since a name may have dots.
void gather_pack_entry(const TomlValue& table, const std::string& name,
                       std::vector<PackText::Entry>& entries) {
    PackText::Entry entry{table.line, name, {}};
    bool is_only_a_prefix = false;
    for (const TomlValue& item : table.items) {
        if (item.is_table() && item.has_heading && !is_block_table(item)) {
            is_only_a_prefix = is_only_a_prefix || item.line == table.line;
            gather_pack_entry(item, name + "." + item.name(), entries);
        } else if (item.name() == "name") {
            entry.name = setting_name(item.text);
        } else {
            entry.settings.push_back(item);
        }
    }
    if (!is_only_a_prefix || !entry.settings.empty()) entries.push_back(std::move(entry));
}

/// `[kind.NAME]` is the same as `[[kind]]` or `[kind]` with a `name`.
void gather_pack_entries(const TomlValue& kind, std::vector<PackText::Entry>& entries,
                         PackValues& values) {
    if (const TomlValue* name = kind.find("name"); name != nullptr && !name->is_table())
        return gather_pack_entry(kind, "", entries);
    for (const TomlValue& item : kind.items) {
        if (item.is_table()) {
            gather_pack_entry(item, item.name(), entries);
        } else {
            values.refuse(item, fmt::format("this needs a heading such as [{}.NAME]", kind.name()));
        }
    }
    std::ranges::sort(entries, {}, &PackText::Entry::line);
}

void read_pack_atlas(PackText& pack, const TomlValue& section, PackValues& values) {
    for (const TomlValue& table : PackValues::items_of(section)) {
        if (pack.atlas) {
            values.refuse(table, "a pack has only one atlas: put this one in another pack");
            return;
        }
        auto& atlas =
            pack.atlas.emplace(PackText::Picture{.line = table.line, .file = "atlas.png"});
        const auto tile_size = [&](const TomlValue& value) {
            const std::vector<int> side =
                PackValues::whole_numbers(value, PackText::max_atlas_side);
            if (side.size() == 1 && side[0] > 0) {
                atlas.tile_side = side[0];
            } else {
                values.refuse(value, fmt::format("tile_size is {:.60}, and must be from 1 to {}",
                                                 value.text, PackText::max_atlas_side));
            }
        };
        values.read_table(table, pack_field("file", atlas.file), pack_field("tile_size", tile_size),
                          pack_field("key", atlas.key), pack_field("names", atlas.names_file));
    }
}

PackText::Picture read_pack_texture(const PackText::Entry& entry, PackValues& values) {
    PackText::Picture texture{entry.line, texture_name(entry.name)};
    const auto fps = [&](const TomlValue& value) {
        const auto rate = parse_number(value.text);
        if (rate && *rate >= 0 && *rate <= 60) {
            texture.frames_per_second = rate;
        } else {
            values.refuse(value,
                          fmt::format("fps is {:.60}, and must be from 0 to 60", value.text));
        }
    };
    values.read_settings(entry.settings, pack_field("file", texture.file), pack_field("fps", fps),
                         pack_field("key", texture.key),
                         pack_field("over", TextureField{texture.over}),
                         pack_field("emissive", texture.emissive_file));
    return texture;
}

void read_pack_tiles(PackText& pack, const TomlValue& section, PackValues& values) {
    for (const TomlValue& tile : section.items) {
        if (const std::vector<int> place = PackValues::whole_numbers(tile, 1 << 16);
            place.size() == 2) {
            pack.tiles.push_back({tile.line, texture_name(tile.key), place[0], place[1]});
        } else {
            values.refuse(
                tile,
                fmt::format("'{:.60}' is not a tile: write [column, row], from 0 at the top left",
                            tile.text));
        }
    }
}

}  // namespace

const TomlValue* PackText::Entry::find(std::string_view setting) const {
    const auto found = std::ranges::find(settings, setting, &TomlValue::name);
    return found == settings.end() ? nullptr : &*found;
}

PackText::PackText(const TomlValue& root, PackValues& values) {
    std::vector<Entry> texture_entries;
    for (const TomlValue& section : root.items) {
        const std::string kind = section.name();
        if (kind == "key") {
            values.read(section, key);
        } else if (!section.is_table() && !(section.is_array() && section.text.starts_with('{'))) {
            values.refuse(section,
                          fmt::format("'{}' needs a heading over it, such as [block.NAME]", kind));
        } else if (kind == "block" || kind == "blocks") {
            gather_pack_entries(section, blocks, values);
        } else if (kind == "texture" || kind == "textures") {
            gather_pack_entries(section, texture_entries, values);
        } else if (kind == "atlas") {
            read_pack_atlas(*this, section, values);
        } else if (kind == "mod") {
            continue;  // PackContents reads it.
        } else if (kind == "tiles") {
            read_pack_tiles(*this, section, values);
        } else {
            values.refuse_name(
                section, kind,
                std::to_array<std::string_view>({"block", "texture", "atlas", "tiles"}));
        }
    }
    textures.reserve(texture_entries.size());
    for (const Entry& entry : texture_entries) textures.push_back(read_pack_texture(entry, values));
}

}  // namespace talus
