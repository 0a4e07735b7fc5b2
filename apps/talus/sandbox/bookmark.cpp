#include "sandbox/bookmark.hpp"

#include <nlohmann/json.hpp>

namespace sandbox {
namespace {

constexpr const char* bookmark_key = "sandbox";
constexpr auto gait_names = std::to_array({"walking", "flying", "ghost"});

}  // namespace

bool Bookmark::read(talus::World& world) const {
    const auto record = world.data(bookmark_key);
    if (!record) return false;
    try {
        const auto saved = nlohmann::json::parse(*record);
        time_of_day = std::clamp(saved.at("time").get<double>(), 0.0, 24.0);
        const auto* gait = std::ranges::find(gait_names, saved.at("gait").get<std::string>());
        player.body.gait = gait == gait_names.end()
                               ? talus::Gait::flying
                               : static_cast<talus::Gait>(gait - gait_names.begin());
        player.body.flying_speed = std::clamp(saved.at("flying_speed").get<double>(), 1.0, 1000.0);
        hotbar.chosen = std::clamp(saved.at("slot").get<int>(), 0, hotbar_slots - 1);
        for (std::size_t slot = 0; slot < hotbar.slots.size(); ++slot)
            hotbar.slots[slot] = world.block(saved.at("hotbar").at(slot).get<std::string>())
                                     .value_or(hotbar.slots[slot]);
        return true;
    } catch (const nlohmann::json::exception&) {
        return false;
    }
}

talus::Status Bookmark::write(talus::World& world, double time_to_keep) const {
    nlohmann::json saved{{"time", time_to_keep},
                         {"gait", gait_names[static_cast<std::size_t>(player.body.gait)]},
                         {"flying_speed", player.body.flying_speed},
                         {"slot", hotbar.chosen}};
    for (const talus::Block block : hotbar.slots) saved["hotbar"].push_back(world.name(block));
    return world.set_player(player.standing_camera()).and_then([&] {
        return world.set_data(bookmark_key,
                              saved.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    });
}

}  // namespace sandbox
