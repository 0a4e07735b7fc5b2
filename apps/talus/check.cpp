#include <fmt/format.h>

#include "app/diagnostics.hpp"
#include "commands.hpp"
#include "report.hpp"

namespace cli {

talus::Status check(const Options& options) {
    if (talus::is_database_address(options.source) || talus::is_database_address(options.output))
        return tl::unexpected(
            talus::Error{"check works on files: make one with talus backup, and check that"});
    const auto found = talus::check_world(options.source, options.output);
    if (!found) return tl::unexpected(found.error());
    for (const std::string& notice : found->notices) fmt::print(stderr, "talus: {}\n", notice);
    const std::string name = talus::display_name(options.source);
    if (options.json) {
        Report report;
        report.count("sound_sections", found->sound_sections);
        report.count("sound_props", found->sound_props);
        report.count("sound_entities", found->sound_entities);
        report.add("problems", found->problems);
        report.print(true);
    } else {
        for (const std::string& problem : found->problems) fmt::print("damaged: {}\n", problem);
        fmt::print("{}{} edited sections are sound\n", found->problems.empty() ? "ok: all " : "",
                   found->sound_sections);
        if (found->sound_props > 0 || !found->problems.empty())
            fmt::print("{} props are sound\n", found->sound_props);
        if (found->sound_entities > 0)
            fmt::print("{} other entities are sound\n", found->sound_entities);
        if (!options.output.empty())
            fmt::print("salvaged into {}\n", talus::display_name(options.output));
    }
    if (found->problems.empty() || !options.output.empty()) return {};
    return tl::unexpected(talus::Error{
        fmt::format("{} is damaged. To save the rest, run this again with --salvage NEW.talus",
                    name),
        talus::ErrorCode::damaged});
}

}  // namespace cli
