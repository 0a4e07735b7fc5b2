// Settings: their file.
#include <talus/settings.hpp>

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/text.hpp"
#include "formats/toml/toml_text.hpp"

namespace talus {
namespace {

bool is_absent(const std::filesystem::path& file) {
    std::error_code unknown;
    return !std::filesystem::exists(file, unknown) && !unknown;
}

/// Any table but `keys` is only a heading.
std::string setting_of(const TomlEntry& entry) {
    return entry.table == "keys" ? "keys." + entry.key : entry.key;
}

}  // namespace

std::vector<std::string> Settings::read(const std::filesystem::path& file) {
    if (is_absent(file)) return {};
    const auto text = TomlText::read(file);
    if (!text) return {text.error().message};
    std::map<int, std::string> by_line;
    for (const int line : text->unreadable_lines) by_line[line] = "this is not KEY = VALUE";
    for (const TomlEntry& entry : text->entries) {
        if (const Status taken = set(setting_of(entry), entry.value); !taken)
            by_line[entry.first_line] = taken.error().message;
    }
    constexpr std::size_t most_problems = 20;
    std::vector<std::string> problems;
    for (const auto& [line, problem] : by_line) {
        if (problems.size() < most_problems)
            problems.push_back(fmt::format("{}, line {}: {}", display_name(file), line, problem));
    }
    return problems;
}

Status Settings::store(const std::filesystem::path& file, std::string_view key) const {
    const auto value = get(key);
    if (!value) return fail(value.error());
    auto text =
        is_absent(file)
            ? TomlText("# One KEY = VALUE a line. Whatever is left out keeps its default.\n")
            : TomlText::read(file);
    if (!text) return fail(text.error());

    const std::string name = setting_name(key);
    const bool is_action = name.starts_with("keys.");
    TomlEntry place{is_action ? "keys" : "", name.substr(is_action ? 5 : 0), "", 0, 0};
    for (const TomlEntry& entry : text->entries) place = setting_of(entry) == name ? entry : place;
    const bool is_bare =
        !is_action && (*value == "true" || *value == "false" || parse_number(*value));
    text->put(place.table, place.key, is_bare ? *value : fmt::format("\"{}\"", *value));

    const std::string contents = text->contents();
    std::error_code unknown;
    const std::filesystem::path behind_links = std::filesystem::canonical(file, unknown);
    return write_file(unknown ? file : behind_links,
                      {reinterpret_cast<const std::uint8_t*>(contents.data()), contents.size()});
}

}  // namespace talus
