// TOML as people really type it: a mistake costs its own line, and not the file.
#pragma once

#include <filesystem>
#include <string>
#include <talus/types.hpp>
#include <vector>

namespace talus {

struct TomlEntry {
    std::string table, key;     ///< As `setting_name` gives them.
    std::string value;          ///< An array's items have commas between them.
    int first_line, last_line;  ///< From 1.
};

struct TomlText {
    static constexpr std::size_t max_bytes = 1 << 20;

    /// A value without its quotes, such as `quality = high`, is taken as text.
    explicit TomlText(std::string_view contents);
    [[nodiscard]] static Result<TomlText> read(const std::filesystem::path& file);

    /// Adds the entry or replaces its value, and keeps all else. `value` is in TOML.
    void put(std::string_view table, std::string_view key, const std::string& value);
    [[nodiscard]] std::string contents() const;

    std::vector<TomlEntry> entries;
    std::vector<int> unreadable_lines;
    /// Each table's name and the line of its header.
    std::vector<std::pair<std::string, int>> tables;

private:
    void read_entry(const std::string& table, std::size_t& index);

    std::vector<std::string> lines_;
    std::string byte_order_mark_, line_end_ = "\n";
};

}  // namespace talus
