// TOML values to typed fields. A bad value is reported with its line and leaves its field as it
// was.
#pragma once

#include <array>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <talus/block.hpp>
#include <vector>

#include "formats/toml/toml_document.hpp"

namespace talus {

/// The warnings of one pack, of which only the first few are kept.
class PackWarnings {
public:
    static constexpr std::size_t max_kept = 50;

    /// `list_file` is what lines refer to.
    PackWarnings(std::string folder, std::string list_file)
        : folder_(std::move(folder)), list_file_(std::move(list_file)) {}

    /// Line 0 is for what the pack.toml does not mention. A repeated warning is left out.
    void add(int line, const std::string& message);
    [[nodiscard]] bool is_full() const { return kept_.size() == max_kept; }
    [[nodiscard]] std::vector<std::string> take();

private:
    std::string folder_, list_file_;
    std::vector<std::string> kept_;
    std::size_t dropped_ = 0;
};

/// A key of a table, and the variable that takes its value or the function that reads it.
template <class Target>
struct PackField {
    std::string_view key;
    Target&& target;
};

template <class Target>
PackField<Target> pack_field(std::string_view key, Target&& target) {
    return {key, std::forward<Target>(target)};
}

/// The name of a texture, as `texture_name` gives it.
struct TextureField {
    std::string& name;
};

class PackValues {
public:
    using Light = std::array<std::uint8_t, 3>;

    explicit PackValues(PackWarnings& warnings) : warnings_(warnings) {}

    /// Reports a value, and returns false.
    bool refuse(const TomlValue& value, const std::string& message);
    bool refuse_name(const TomlValue& value, std::string_view typed,
                     std::span<const std::string_view> known);

    /// Gives each setting to the field of its key.
    template <class... Targets>
    void read_settings(std::span<const TomlValue> settings, PackField<Targets>... fields) {
        for (const TomlValue& setting : settings) {
            const std::string key = setting.name();
            if (!((key == fields.key && (give(setting, fields.target), true)) || ...))
                refuse_name(setting, key, std::array{fields.key...});
        }
    }
    /// The same for a value that must be a table.
    template <class... Targets>
    bool read_table(const TomlValue& table, PackField<Targets>... fields) {
        if (!table.is_table())
            return refuse(table, "a table such as { key = value } is needed here");
        read_settings(table.items, std::move(fields)...);
        return true;
    }

    bool read(const TomlValue& value, bool& target);
    bool read(const TomlValue& value, int& target);
    bool read(const TomlValue& value, double& target);
    bool read(const TomlValue& value, std::string& target);
    bool read(const TomlValue& value, TextureField target);
    bool read(const TomlValue& value, Colour& target);
    bool read(const TomlValue& value, Light& target);
    bool read(const TomlValue& value, Vec3d& target);
    bool read(const TomlValue& value, Bounds& target);
    bool read(const TomlValue& value, std::array<double, 4>& target);
    bool read(const TomlValue& value, BlockStyle& target);
    bool read(const TomlValue& value, BlockShape& target);
    bool read(const TomlValue& value, BlockOpacity& target);
    bool read(const TomlValue& value, BlockSide& target);
    bool read(const TomlValue& value, Placing& target);
    /// One box needs no second pair of brackets.
    bool read(const TomlValue& value, std::vector<Bounds>& target);

    template <class T>
    bool read(const TomlValue& value, std::optional<T>& target) {
        T given{};
        if (!read(value, given)) return false;
        target = std::move(given);
        return true;
    }
    template <class T>
    bool read(const TomlValue& value, std::vector<T>& target) {
        std::vector<T> given;
        for (const TomlValue& item : items_of(value)) {
            if (!read(item, given.emplace_back())) return false;
        }
        target = std::move(given);
        return true;
    }

    /// A list's items. Anything else is a list of one.
    [[nodiscard]] static std::span<const TomlValue> items_of(const TomlValue& value) {
        return value.is_array() ? std::span<const TomlValue>(value.items) : std::span(&value, 1);
    }
    /// Empty if any is not a whole number from 0 to `most`.
    [[nodiscard]] static std::vector<int> whole_numbers(const TomlValue& value, int most);

private:
    template <class Target>
    void give(const TomlValue& value, Target& target) {
        if constexpr (std::invocable<Target&, const TomlValue&>) {
            target(value);
        } else {
            read(value, target);
        }
    }
    template <class Choice>
    bool read_choice(const TomlValue& value, std::string_view names, Choice& target);
    bool read_numbers(const TomlValue& value, std::span<double> target, std::string_view form);

    PackWarnings& warnings_;
};

}  // namespace talus
