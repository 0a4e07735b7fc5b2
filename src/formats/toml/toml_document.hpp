// A TOML file, parsed by toml++, as plain data in the order in which it was written.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <talus/types.hpp>
#include <vector>

namespace talus {

struct TomlValue {
    enum class Kind : std::uint8_t { string, number, boolean, time, array, table };

    Kind kind = Kind::table;
    std::string key = {};  ///< As written. Empty for an array's item.
    /// A scalar as text, or an array's items with commas between them. `{...}` for a table.
    std::string text = {};
    std::vector<TomlValue> items = {};  ///< Of an array or a table.
    int line = 0;                       ///< From 1.
    std::size_t begin = 0, end = 0;     ///< The bytes of the document that it was parsed from.
    bool has_heading = false;           ///< A table that a `[heading]` names, or passes through.

    [[nodiscard]] bool is_table() const { return kind == Kind::table; }
    [[nodiscard]] bool is_array() const { return kind == Kind::array; }
    /// The key as `setting_name` gives it.
    [[nodiscard]] std::string name() const;
    /// A table's last item with that `name`, or null.
    [[nodiscard]] const TomlValue* find(std::string_view wanted) const;
};

class TomlDocument {
public:
    static constexpr std::size_t max_bytes = 1 << 20;

    /// Refuses what is not TOML with `name`, the line and the remedy.
    [[nodiscard]] static Result<TomlDocument> parse(std::string_view contents,
                                                    const std::string& name);
    [[nodiscard]] static Result<TomlDocument> read(const std::filesystem::path& file);

    [[nodiscard]] const TomlValue& root() const { return root_; }

    /// The file's contents with one value replaced, and every other character kept. `value` is
    /// TOML.
    [[nodiscard]] std::string with_value(const TomlValue& old, std::string_view value) const;
    /// The same with one more entry, in a table of the root or, if `table` is empty, in the root.
    [[nodiscard]] std::string with_entry(std::string_view table, std::string_view key,
                                         std::string_view value) const;

private:
    [[nodiscard]] std::string spliced(std::size_t begin, std::size_t end,
                                      std::string_view fresh) const;
    [[nodiscard]] std::string with_lines(std::size_t at, const std::string& lines) const;
    [[nodiscard]] std::size_t next_line(std::size_t at) const;
    [[nodiscard]] std::size_t end_of_root_entries() const;

    std::string text_;
    bool has_byte_order_mark_ = false;
    TomlValue root_;
};

/// Text as a TOML string.
std::string toml_string(std::string_view text);

}  // namespace talus
