// The states of one block, numbered in mixed radix: a digit for each property, the first lowest.
// State 0 is the default.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <talus/block_rules.hpp>
#include <vector>

#include "core/facing.hpp"

namespace talus {

inline constexpr std::array<std::string_view, cube_facings> facing_names{"west", "east",  "down",
                                                                         "up",   "north", "south"};
std::optional<Facing> facing_named(std::string_view name);

/// A view of a block's properties, which must have passed `check_properties`.
class StateSpace {
public:
    explicit StateSpace(std::span<const BlockProperty> properties) : properties_(properties) {}

    [[nodiscard]] int size() const { return stride(properties_.size()); }
    [[nodiscard]] const BlockProperty* find(std::string_view name) const;
    /// Empty if there is no such property.
    [[nodiscard]] std::string_view value(int state, std::string_view name) const;
    [[nodiscard]] std::optional<int> with(int state, std::string_view name,
                                          std::string_view value) const;
    /// With the property's next value. Empty after its last.
    [[nodiscard]] std::optional<int> advanced(int state, std::string_view name) const;
    /// The same, but the last value is followed by the first.
    [[nodiscard]] int cycled(int state, std::string_view name) const;

    /// After a quarter turn clockwise, as seen from above.
    [[nodiscard]] int turned(int state) const;
    /// With east and west swapped.
    [[nodiscard]] int mirrored(int state) const;

    /// Such as `[facing=east,half=top]`, or empty if there is nothing to say.
    [[nodiscard]] std::string suffix(int state, bool with_defaults) const;
    /// Reads `half=top, facing=north`, in any order. The error lists what there is to choose from.
    [[nodiscard]] Result<int> parse(std::string_view typed) const;
    /// Whether each state meets a condition. See BlockPart.
    [[nodiscard]] Result<std::vector<bool>> meeting(std::string_view condition) const;

private:
    struct Symmetry;

    [[nodiscard]] int stride(std::size_t property) const;
    [[nodiscard]] int stride(const BlockProperty& property) const;
    [[nodiscard]] int digit(int state, const BlockProperty& property) const;
    [[nodiscard]] int transformed(int state, const Symmetry& symmetry) const;
    /// Clears the states that fail one `name=a|b`.
    [[nodiscard]] Status narrow(std::vector<bool>& states, std::string_view term) const;

    std::span<const BlockProperty> properties_;
};

/// Checks names, values and the number of states. The error reads on from a block's name.
Status check_properties(std::span<const BlockProperty> properties);

/// Whether it is a `rotation` of sixteen steps, clockwise from south.
bool is_rotation(const BlockProperty& property);

}  // namespace talus
