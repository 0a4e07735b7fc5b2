#include <fmt/ranges.h>

#include <talus/game/moderation.hpp>

#include "game/rules/moderation/words.hpp"

namespace talus {
namespace {

struct ProtectedArea {
    std::string name;
    Box box;
    std::vector<std::string> builders;
    void fields(auto& f) { f(name, box, builders); }
};
using ProtectedAreas = std::vector<ProtectedArea>;

constexpr std::string_view areas_key = "moderation/areas";

Result<std::string> replace_area(World& world, ProtectedAreas& areas, const std::string& name,
                                 std::optional<ProtectedArea> area) {
    ProtectedAreas changed = areas;
    if (std::erase_if(changed, [&](const ProtectedArea& old) { return old.name == name; }) == 0 &&
        !area)
        return tl::unexpected(
            Error{fmt::format("there is no protected area '{:.64}'", name), ErrorCode::not_found});
    if (area) changed.push_back(std::move(*area));
    if (changed.size() > 4'096)
        return tl::unexpected(
            Error{"a world may have up to 4,096 protected areas", ErrorCode::too_large});
    return world.set_data(areas_key, encode(changed)).map([&] {
        areas = std::move(changed);
        return std::string("ok");
    });
}

}  // namespace

void add_protected_areas(Host& host) {
    World& world = host.world();
    const auto areas = std::make_shared<ProtectedAreas>(
        decode<ProtectedAreas>(world.data(areas_key).value_or("")).value_or(ProtectedAreas()));
    host.add_hooks({.forbid = [areas](const Player& player, std::vector<Box>& forbidden) {
        const auto is_player = [&](const std::string& name) {
            return absl::EqualsIgnoreCase(name, player.name);
        };
        for (const ProtectedArea& area : *areas) {
            if (std::ranges::none_of(area.builders, is_player)) forbidden.push_back(area.box);
        }
    }});
    host.on_line("protect", Role::operator_,
                 [&world, areas](Player* /*from*/, std::string_view rest) -> Result<std::string> {
                     const std::vector<std::string> words = words_in(rest);
                     const auto corner = [&](std::size_t first) {
                         return words.size() < 7 ? std::nullopt
                                                 : position_in(std::span(words).subspan(first, 3));
                     };
                     if (!corner(1) || !corner(4) || rest.size() > 2'048)
                         return tl::unexpected(
                             Error{"protect takes AREA X0 Y0 Z0 X1 Y1 Z1, and then the players who "
                                   "may build there"});
                     return replace_area(world, *areas, words[0],
                                         ProtectedArea{words[0],
                                                       Box::spanning(*corner(1), *corner(4)),
                                                       {words.begin() + 7, words.end()}});
                 });
    host.on_line("unprotect", Role::operator_,
                 [&world, areas](Player* /*from*/, std::string_view rest) {
                     return replace_area(world, *areas, std::string(rest), std::nullopt);
                 });
    host.on_line(
        "protected", Role::operator_,
        [areas](Player* /*from*/, std::string_view /*rest*/) -> Result<std::string> {
            std::vector<std::string> lines;
            for (const auto& [name, box, builders] : *areas)
                lines.push_back(fmt::format("{} {} {} {} {} {} {}{}{}", name, box.min.x, box.min.y,
                                            box.min.z, box.max.x - 1, box.max.y - 1, box.max.z - 1,
                                            builders.empty() ? "" : " ", fmt::join(builders, " ")));
            return lines.empty() ? "none" : fmt::format("{}", fmt::join(lines, "; "));
        });
}

}  // namespace talus
