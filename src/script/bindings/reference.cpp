// The reference and the annotations, from the table of bindings.
#include <absl/strings/str_split.h>
#include <fmt/ranges.h>

#include "script/bindings/binding.hpp"

namespace talus {
namespace {

struct Parameter {
    std::string name, type;
};

std::vector<Parameter> parameters_of(const script::Binding& binding) {
    std::vector<Parameter> all;
    for (const std::string& group :
         std::vector<std::string>(absl::StrSplit(binding.parameters, ", ", absl::SkipEmpty()))) {
        const std::pair<std::string, std::string> sides =
            absl::StrSplit(group, absl::MaxSplits(':', 1));
        for (const std::string& name : std::vector<std::string>(absl::StrSplit(sides.first, ' ')))
            all.push_back({name, sides.second});
    }
    return all;
}

std::string signature_of(const script::Binding& binding, bool marks_optional) {
    std::vector<std::string> names;
    for (Parameter& parameter : parameters_of(binding)) {
        if (!marks_optional) std::erase(parameter.name, '?');
        names.push_back(std::move(parameter.name));
    }
    return fmt::format("talus.{}({})", binding.name, fmt::join(names, ", "));
}

constexpr std::string_view storage_help =
    "The mod's own values, under string keys. They are saved with the blocks.";

}  // namespace

std::string Scripts::reference() {
    std::string text = fmt::format(
        "# Lua reference\n\n`talus mod --reference` writes this page. [Modding](modding.md) is the "
        "guide. A `?` marks what may be left out or nil.\n"
        "In the examples, `ada` is a player, `id` an entity and `ship` a block "
        "body.\n\n`talus.storage`: {}\n",
        storage_help);
    for (const script::BindingGroup& group : script::binding_groups()) {
        text += fmt::format(
            "\n## {}\n\n| Function | What it does | Example |\n| --- | --- | --- |\n", group.title);
        for (const script::Binding& binding : group.bindings)
            text += fmt::format("| `{}` | {} | `{}` |\n", signature_of(binding, true), binding.help,
                                binding.example);
    }
    return text;
}

std::string Scripts::annotations() {
    std::string text = fmt::format(
        "---@meta\n\n---@alias Holder string|integer|number[]\n\ntalus = {{}}\n\n---{}\n---@type "
        "table<string, any>\ntalus.storage = {{}}\n",
        storage_help);
    for (const script::BindingGroup& group : script::binding_groups()) {
        for (const script::Binding& binding : group.bindings) {
            text += fmt::format("\n---{}\n", binding.help);
            for (const auto& [name, type] : parameters_of(binding))
                text += fmt::format("---@param {} {}\n", name, type);
            if (*binding.results != 0) text += fmt::format("---@return {}\n", binding.results);
            text += fmt::format("function {} end\n", signature_of(binding, false));
        }
    }
    return text;
}

}  // namespace talus
