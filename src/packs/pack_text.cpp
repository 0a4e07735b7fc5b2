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

/// One name, or an inline table of faces.
Status read_block_textures(std::string_view typed, FaceTextures& faces) {
    if (!typed.starts_with('{')) {
        if (typed.find(',') != std::string_view::npos)
            return fail("'textures' takes one name: give others as top, bottom and sides");
        faces.all = texture_name(typed);
        return {};
    }
    for (const std::string_view pair : split(typed, "{},")) {
        for (const TomlEntry& entry : TomlText(pair).entries) {
            std::string* face = face_named(faces, entry.key);
            if (face == nullptr)
                return fail("'{}' is not a face: use all, top, bottom or sides", entry.key);
            *face = texture_name(entry.value);
        }
    }
    return {};
}

Status set_atlas_key(PackText::Picture& atlas, const TomlEntry& setting) {
    if (setting.key == "key") return read_pack_colour(setting.value, atlas.key);
    if (setting.key == "file") {
        atlas.file = setting.value;
    } else if (setting.key == "names") {
        atlas.names_file = setting.value;
    } else if (setting.key == "tile_size") {
        const std::vector<int> side = whole_numbers_in(setting.value, 256);
        if (side.size() != 1 || side[0] < 16)
            return fail("tile_size is {}, and must be from 16 to 256", setting.value);
        atlas.tile_side = side[0];
    } else {
        return fail(not_among(
            setting.key, std::to_array<std::string_view>({"file", "tile_size", "key", "names"})));
    }
    return {};
}

Status set_texture_key(PackText::Picture& texture, const TomlEntry& setting) {
    if (setting.key == "key") return read_pack_colour(setting.value, texture.key);
    if (setting.key == "file") {
        texture.file = setting.value;
    } else if (setting.key == "over") {
        texture.over = texture_name(setting.value);
    } else if (setting.key == "fps") {
        const auto rate = parse_number(setting.value);
        if (!rate || *rate < 0 || *rate > 60)
            return fail("fps is {}, and must be from 0 to 60", setting.value);
        texture.frames_per_second = rate;
    } else if (setting.key != "name") {
        return fail(not_among(setting.key,
                              std::to_array<std::string_view>({"file", "fps", "key", "over"})));
    }
    return {};
}

Status add_pack_tile(PackText& pack, const TomlEntry& setting) {
    const std::vector<int> place = whole_numbers_in(setting.value, 1 << 16);
    if (place.size() != 2)
        return fail("'{}' is not a tile: write [column, row], from 0 at the top left",
                    setting.value);
    pack.tiles.push_back({setting.first_line, texture_name(setting.key), place[0], place[1]});
    return {};
}

/// A header and the settings under it. `[block.NAME]` and `[[block]]` with a `name` are alike.
void read_pack_table(PackText& pack, std::string header, int line,
                     std::span<const TomlEntry> settings) {
    std::erase_if(header, [](char c) { return c == '"' || c == '\''; });
    const std::size_t dot = header.find('.');
    const std::string kind = header.substr(0, dot);
    std::string name = dot == std::string::npos ? "" : header.substr(dot + 1);
    if (const auto given = std::ranges::find(settings, "name", &TomlEntry::key);
        given != settings.end())
        name = setting_name(given->value);
    const auto for_each_setting = [&](auto read) {
        for (const TomlEntry& setting : settings) {
            if (const Status sound = read(setting); !sound)
                pack.problems.push_back({setting.first_line, sound.error().message});
        }
    };

    if (kind.empty()) {
        for_each_setting([&](const TomlEntry& setting) -> Status {
            if (setting.key == "key") return read_pack_colour(setting.value, pack.key);
            return fail("'{}' needs a heading over it, such as [block.NAME]", setting.key);
        });
    } else if (kind == "block" || kind == "blocks") {
        pack.blocks.push_back({line, name, {settings.begin(), settings.end()}});
    } else if (kind == "texture" || kind == "textures") {
        auto& texture = pack.textures.emplace_back(PackText::Picture{line, texture_name(name)});
        for_each_setting(
            [&](const TomlEntry& setting) { return set_texture_key(texture, setting); });
    } else if (kind == "atlas" && !pack.atlas) {
        auto& atlas = pack.atlas.emplace(PackText::Picture{.line = line, .file = "atlas.png"});
        for_each_setting([&](const TomlEntry& setting) { return set_atlas_key(atlas, setting); });
    } else if (kind == "atlas") {
        pack.problems.push_back({line, "a pack has only one atlas: put this one in another pack"});
    } else if (kind == "tiles") {
        for_each_setting([&](const TomlEntry& setting) { return add_pack_tile(pack, setting); });
    } else {
        pack.problems.push_back({line, not_among(kind, std::to_array<std::string_view>(
                                                           {"block", "texture", "atlas", "tiles"}))
                                           .message});
    }
}

}  // namespace

PackText::PackText(const TomlText& text) {
    for (const int line : text.unreadable_lines)
        problems.push_back({line, "it is neither a [heading] nor key = value"});
    auto first = text.entries.begin();
    std::pair<std::string, int> header;
    const auto read_up_to = [&](auto last) {
        read_pack_table(*this, header.first, header.second, {first, last});
        first = last;
    };
    for (const auto& next : text.tables) {
        read_up_to(std::ranges::lower_bound(text.entries, next.second, {}, &TomlEntry::first_line));
        header = next;
    }
    read_up_to(text.entries.end());
}

Status set_block_key(BlockDesc& block, const TomlEntry& setting) {
    const std::string& key = setting.key;
    const std::string& value = setting.value;
    if (key == "name") return {};
    if (key == "textures" || key == "texture") return read_block_textures(value, block.textures);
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
