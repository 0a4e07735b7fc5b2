// Builds from Minecraft's tools and from Luanti: .schem, .schematic, .litematic, .nbt and .mts.
//
//     const auto house = must(talus::Schematic::read("house.schem"));
//     must(house.paste(world, {10, 64, 10}, {.quarter_turns = 1}));
//
// Blocks keep their names, and `export_blocks` writes them as a .schem again. A Schematic never
// changes, copies share their data, and it may be used on any thread, with a world on that world's.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <talus/world.hpp>
#include <vector>

namespace talus {

struct SchematicData;

struct SchematicPaste {
    int quarter_turns = 0;  ///< Clockwise, as seen from above.
    bool mirrored = false;  ///< East and west are swapped, before it is turned.
    bool air = true;        ///< Whether its air clears what is there.
};

class Schematic {
public:
    /// Tells the format by content. Fails on a damaged file, or one past the limits in
    /// docs/playing/minecraft.md.
    [[nodiscard]] static Result<Schematic> read(const std::filesystem::path& file);
    /// The same for a file's bytes, which need not be trusted.
    [[nodiscard]] static Result<Schematic> decode(std::span<const std::uint8_t> bytes);
    /// A quick guess by a file's first bytes, or failing that its name.
    [[nodiscard]] static bool recognises(const std::filesystem::path& file);

    // Moving copies, so that it is never left empty.
    Schematic(const Schematic&) = default;
    Schematic& operator=(const Schematic&) = default;

    /// Such as "Sponge 3".
    [[nodiscard]] const std::string& format() const;
    [[nodiscard]] BlockPos size() const;
    /// Around the blocks that are not air, from its lowest corner.
    [[nodiscard]] Box bounds() const;
    /// How many those are.
    [[nodiscard]] std::uint64_t blocks() const;
    /// The names of their states, in order.
    [[nodiscard]] std::vector<std::string> states() const;
    /// From its lowest corner: a state's name, or `air`. Empty where it leaves the world as it is.
    [[nodiscard]] std::string_view at(BlockPos cell) const;
    /// What the user should be told, such as that its entities are left out.
    [[nodiscard]] const std::vector<std::string>& notices() const;

    /// One edit, like `World::paste`. The lowest corner of its box, once turned, goes at `corner`.
    [[nodiscard]] Status paste(World& world, BlockPos corner, const SchematicPaste& how = {}) const;

private:
    explicit Schematic(std::shared_ptr<const SchematicData> data) : data_(std::move(data)) {}
    std::shared_ptr<const SchematicData> data_;
};

/// Adds these states to a world, and returns the names, without properties and in order, of those
/// whose look is only a guess: neither Talus nor the world's packs know them.
[[nodiscard]] Result<std::vector<std::string>> add_imported_blocks(
    World& world, std::span<const std::string> states);

}  // namespace talus
