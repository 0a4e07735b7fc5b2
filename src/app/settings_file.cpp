// Settings: their file.
#include <algorithm>
#include <talus/settings.hpp>

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/text.hpp"
#include "formats/toml/toml_document.hpp"

namespace talus {
namespace {

bool is_absent(const std::filesystem::path& file) {
    std::error_code unknown;
    return !std::filesystem::exists(file, unknown) && !unknown;
}

struct StoredSetting {
    std::string name;
    const TomlValue* value;
};

/// Any table but `keys` is only a heading.
void gather_settings(const TomlValue& table, std::vector<StoredSetting>& found) {
    const std::string prefix = table.name() == "keys" ? "keys." : "";
    for (const TomlValue& item : table.items) {
        if (item.is_table() || item.has_heading) {
            gather_settings(item, found);
        } else {
            found.push_back({prefix + item.name(), &item});
        }
    }
}

/// In the order of the file, so that the last of one name counts.
std::vector<StoredSetting> settings_in(const TomlDocument& document) {
    std::vector<StoredSetting> found;
    gather_settings(document.root(), found);
    std::ranges::sort(found, {}, [](const StoredSetting& one) { return one.value->begin; });
    return found;
}

const TomlValue* stored_value(const TomlDocument& document, const std::string& name) {
    const TomlValue* last = nullptr;
    for (const StoredSetting& one : settings_in(document))
        last = one.name == name ? one.value : last;
    return last;
}

}  // namespace

std::vector<std::string> Settings::read(const std::filesystem::path& file) {
    if (is_absent(file)) return {};
    const auto document = TomlDocument::read(file);
    if (!document) return {document.error().message};
    constexpr std::size_t most_problems = 20;
    std::vector<std::string> problems;
    for (const auto& [name, value] : settings_in(*document)) {
        if (const Status taken = set(name, value->text);
            !taken && problems.size() < most_problems) {
            problems.push_back(fmt::format("{}, line {}: {}", display_name(file), value->line,
                                           taken.error().message));
        }
    }
    return problems;
}

Status Settings::store(const std::filesystem::path& file, std::string_view key) const {
    const auto value = get(key);
    if (!value) return fail(value.error());
    const std::string name = setting_name(key);
    const auto document =
        is_absent(file)
            ? TomlDocument::parse("# TOML. Whatever is left out keeps its default.\n", "")
            : TomlDocument::read(file);
    if (!document)
        return fail(document.error().code, "{} was not saved: {}", name, document.error().message);

    const bool is_action = name.starts_with("keys.");
    const bool is_bare =
        !is_action && (*value == "true" || *value == "false" || parse_number(*value));
    const std::string written = is_bare ? *value : toml_string(*value);
    const TomlValue* old = stored_value(*document, name);
    const std::string contents =
        old != nullptr ? document->with_value(*old, written)
                       : document->with_entry(is_action ? "keys" : "",
                                              name.substr(is_action ? 5 : 0), written);
    // The user may have a heading where this setting goes, or a value where its heading does.
    if (const auto changed = TomlDocument::parse(contents, "");
        !changed || stored_value(*changed, name) == nullptr) {
        return fail("{} was not saved: {} uses the name '{}' for something else, so rename that",
                    name, display_name(file), is_action ? "keys" : name);
    }
    std::error_code unknown;
    const std::filesystem::path behind_links = std::filesystem::canonical(file, unknown);
    return write_file(unknown ? file : behind_links, bytes_of_text(contents));
}

}  // namespace talus
