// What the registry needs to know of another game's states, which it holds by their names alone.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "blocks/block_type.hpp"

namespace talus {

class BlockRegistry;

/// Names passed to any member but `spelling` are ones that it accepts.
class StandInProvider {
public:
    StandInProvider() = default;
    StandInProvider(const StandInProvider&) = delete;
    StandInProvider& operator=(const StandInProvider&) = delete;
    virtual ~StandInProvider() = default;

    /// With its properties in order. Empty unless it is a well-formed name with a namespace.
    [[nodiscard]] virtual std::optional<std::string> spelling(std::string_view name) const = 0;
    /// Fails with `not_found` if nothing is known of the block, and with `invalid` for a value that
    /// one of its properties cannot have.
    [[nodiscard]] virtual Status check_typed(std::string_view name) const = 0;
    /// Whether a resource pack has the models of a block, by its bare name.
    [[nodiscard]] virtual bool has_blockstates(std::string_view block) const = 0;

    /// Its look and body, with no name or relatives. Adds the textures that it needs.
    [[nodiscard]] virtual BlockType type_of(std::string_view name, BlockRegistry& blocks) = 0;
    /// The state of a description that is nearest to a name.
    [[nodiscard]] virtual int state_of(std::string_view name, const BlockDesc& desc) const = 0;

    /// The name of another state of `type.space()`, which keeps every other property. Those in
    /// `spelt` are written even if they stay the same.
    [[nodiscard]] virtual std::string in_state(const BlockType& type, int state,
                                               std::span<const std::string_view> spelt) const = 0;
    [[nodiscard]] std::string in_state(const BlockType& type, int state) const {
        return state == type.state ? type.name : in_state(type, state, {});
    }
    [[nodiscard]] virtual std::string turned(const BlockType& type) const = 0;
    [[nodiscard]] virtual std::string mirrored(const BlockType& type) const = 0;

    virtual void forget_packs() = 0;
    /// Whether the packs have changed since this was last asked.
    [[nodiscard]] virtual bool take_change() = 0;
};

}  // namespace talus
