// The sections of a pack.toml as plain data. docs/modding/packs.md describes the format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "packs/pack_values.hpp"

namespace talus {

struct PackText {
    static constexpr std::size_t max_blocks = 4096;
    static constexpr int max_atlas_side = 8192;

    /// An atlas, or a texture that is a file of its own.
    struct Picture {
        int line = 0;
        std::string name = {}, file = {};
        std::optional<Colour> key = {};
        int tile_side = 16;
        std::string names_file = {};
        std::string over = {};
        std::optional<double> frames_per_second = {};
        std::string emissive_file = {};
    };
    struct Tile {
        int line;
        std::string name;
        int column, row;
    };
    /// Its settings are kept unread, since they are laid over any block of the same name.
    struct Entry {
        int line = 0;
        std::string name = {};
        std::vector<TomlValue> settings = {};

        [[nodiscard]] const TomlValue* find(std::string_view setting) const;
    };

    PackText(const TomlValue& root, PackValues& values);

    std::optional<Colour> key;  ///< For every picture that has none of its own.
    std::optional<Picture> atlas;
    std::vector<Tile> tiles;
    std::vector<Picture> textures;
    std::vector<Entry> blocks;
};

}  // namespace talus
