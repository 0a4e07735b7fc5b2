// An imported state's name, and the state of a description that it stands for. Safe on any thread.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "blocks/block_type.hpp"
#include "formats/minecraft/state_name.hpp"

namespace talus {

struct ImportedName {
    StateName state;
    std::string tint = {};  ///< A biome's, without its `@`.

    /// Empty unless it is well formed and has a namespace.
    [[nodiscard]] static std::optional<ImportedName> parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    /// Properties and values that the description lacks are passed over. Older games' words and
    /// Luanti's `param2` are understood.
    [[nodiscard]] int state_in(const BlockDesc& desc) const;
    /// The first of its properties whose value means nothing to the description, or null.
    [[nodiscard]] const BlockProperty* misfit_in(const BlockDesc& desc) const;

    /// With as few properties set as make it that state, and those in `spelt` too.
    [[nodiscard]] ImportedName as_state(const BlockDesc& desc, int wanted,
                                        std::span<const std::string_view> spelt = {}) const;
    /// A property that was left out has its default, so these may have to add it.
    [[nodiscard]] ImportedName turned(const BlockDesc& desc) const;
    [[nodiscard]] ImportedName mirrored(const BlockDesc& desc) const;
};

}  // namespace talus
