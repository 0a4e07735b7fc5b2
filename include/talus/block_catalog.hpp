// Reads and changes blocks' properties by name, and reads what a game or a pack says of them.
//
//     const talus::BlockCatalog catalog(world);
//     const talus::Block door = must(world.get(position));
//     if (catalog.property(door, "open") == "false")
//         must(world.set(position, must(catalog.with(door, "open", "true"))));
//     const std::string hardness = catalog.key(door, "hardness").value_or("1");
//
// A BlockCatalog is a view of a world, which it keeps alive. It changes no cell. Use it on the
// world's thread. A block that is not one of the world's is treated as air.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <talus/world.hpp>
#include <vector>

namespace talus {

class BlockCatalog {
public:
    explicit BlockCatalog(const World& world);

    /// As `World::block`, but it never adds a plain colour.
    [[nodiscard]] Result<Block> find(std::string_view name) const;
    /// With its shape written out as properties, parts and rules. Never null: a plain colour or an
    /// unknown block has an empty one.
    [[nodiscard]] std::shared_ptr<const BlockDesc> description(Block block) const;
    /// Every state of the same block, the default first.
    [[nodiscard]] std::vector<Block> states(Block block) const;

    /// Empty if it has no such property.
    [[nodiscard]] std::optional<std::string> property(Block block, std::string_view name) const;
    /// The same block with one property changed. Fails if there is no such property or value.
    [[nodiscard]] Result<Block> with(Block block, std::string_view name,
                                     std::string_view value) const;
    /// Clockwise as seen from above, as a paste turns it.
    [[nodiscard]] Block turned(Block block, int quarter_turns = 1) const;
    /// With east and west swapped.
    [[nodiscard]] Block mirrored(Block block) const;

    /// Its name counts as a tag.
    [[nodiscard]] bool has_tag(Block block, std::string_view tag) const;
    [[nodiscard]] std::optional<std::string> key(Block block, std::string_view name) const;

    /// The rest of a thing of two blocks, such as the top of a door.
    [[nodiscard]] std::optional<Placement> other_half(const Placement& half) const;

private:
    std::shared_ptr<WorldState> state_;
};

}  // namespace talus
