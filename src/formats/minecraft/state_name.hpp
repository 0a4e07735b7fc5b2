// Another game's block states, as text: `minecraft:oak_stairs[facing=east,half=top]`. An imported
// state has only the properties that its file gave, in the order of their names. Safe on any
// thread.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "formats/nbt/nbt.hpp"

namespace talus {

struct StateName {
    static constexpr std::size_t max_bytes = 1024, max_properties = 32;

    std::string block;  ///< With its namespace.
    std::map<std::string, std::string, std::less<>> properties = {};

    /// Adds `minecraft:` where there is no namespace. Fails on anything but letters, digits and
    /// `_.-+/` in the words.
    [[nodiscard]] static Result<StateName> parse(std::string_view text);
    /// From a palette's entry, with its `Name` and `Properties`.
    [[nodiscard]] static Result<StateName> of(Nbt entry);

    [[nodiscard]] std::string text() const;
    /// Its name after the namespace.
    [[nodiscard]] std::string_view path() const {
        return std::string_view(block).substr(block.find(':') + 1);
    }
    [[nodiscard]] bool is_vanilla() const { return block.starts_with("minecraft:"); }
    /// Empty if it has no such property.
    [[nodiscard]] std::string_view value(std::string_view property) const;

    /// After a quarter turn clockwise, as seen from above. The properties' own words say how.
    [[nodiscard]] StateName turned() const;
    /// With east and west swapped.
    [[nodiscard]] StateName mirrored() const;
    /// What the newest game calls it, where it has been renamed. Worlds keep the name as it was
    /// given: this is for finding its look.
    [[nodiscard]] StateName modernised() const;
};

/// `air`, `cave_air` and `void_air`, which are all imported as our own air.
bool is_minecraft_air(std::string_view state);
/// Marks a cell that a build leaves as it is.
inline constexpr std::string_view structure_void = "minecraft:structure_void";

}  // namespace talus
