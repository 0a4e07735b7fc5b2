// The sandbox's rules: everyone builds with endless blocks. They need no window.
#pragma once

#include <map>
#include <talus/game/moderation.hpp>
#include <talus/script.hpp>

#include "sandbox/rules/messages.hpp"
#include "sandbox/rules/vessels.hpp"
#include "sandbox/rules/wildlife.hpp"

namespace sandbox {

struct CreativeDesc {
    double hour = talus::RulesDesc{}.first_hour;  ///< In a world that has no time of its own.
    bool holds_hour = false;                      ///< In any world, and the sun stands still.
    /// Where the local player starts, flying, in place of where they left off.
    std::optional<talus::Camera> eye = {};
    /// Its `models`, `items` and `after_reload` are the sandbox's own.
    talus::ScriptsDesc scripts = {};
    std::size_t history_bytes = std::size_t{128} << 20;  ///< 0: no history is kept.
};

class Creative final : public talus::Rules {
public:
    explicit Creative(CreativeDesc desc = {}) : desc_(std::move(desc)) {}

    [[nodiscard]] talus::RulesDesc describe() const override;
    talus::Status start(const std::optional<std::string>& saved) override;
    talus::Status join(talus::Player& player, const std::optional<std::string>& saved) override;
    void leave(const talus::Player& player) override;
    talus::Status tick() override;
    talus::Status after_world_tick() override;
    [[nodiscard]] std::string save() const override;
    /// The name of the block in hand.
    [[nodiscard]] std::string public_state(const talus::Player& player) const override;
    [[nodiscard]] std::string private_state(const talus::Player& player) const override;

    /// From `start` on.
    [[nodiscard]] talus::Scripts& scripts() { return *scripts_; }

private:
    /// What the rules keep for each player.
    struct Kit {
        std::optional<talus::Clipboard> clipboard = {};
        bool is_first_visit = false;
        bool has_used_block = false;  ///< With the last fresh press of `place`.
    };

    // creative.cpp
    void take_0_1_player(talus::Player& player, Kit& kit, talus::Inventory& bag);
    /// Those of the world's packs. Their mistakes are told to the local player.
    [[nodiscard]] talus::ItemBook read_items();
    [[nodiscard]] talus::Status start_scripts();
    void handle_moving();
    void handle_console();
    [[nodiscard]] talus::Result<std::string> teleport(talus::Player& player, Teleport command);

    // building.cpp
    void handle_building();
    void handle_clicks();
    /// Offers the entity under the crosshair to the mods, and returns whether one has dealt with
    /// it.
    [[nodiscard]] bool touch(talus::Player& player, const Aim& aim,
                             const std::optional<talus::RayHit>& hit, bool is_a_blow);
    void handle_models();
    void handle_items();
    [[nodiscard]] talus::Result<talus::Block> held_block(const talus::Player& player);
    [[nodiscard]] talus::Result<std::optional<talus::RayHit>> target(const talus::Player& player,
                                                                     const Aim& aim);
    /// Opens a chest or a sign, or else as `use_block`.
    [[nodiscard]] talus::Result<bool> use(talus::Player& player, const talus::RayHit& hit);
    void open_sign(const talus::Player& player, talus::BlockPos position);
    [[nodiscard]] talus::Status place(talus::Player& player, const Place& command);
    void make_sound(talus::BlockAction action, talus::Block block, talus::BlockPos at);
    [[nodiscard]] bool is_in_the_way(const talus::Placement& part);

    CreativeDesc desc_;
    std::map<talus::PlayerId, Kit> kits_;
    std::optional<talus::Items> items_;
    std::vector<std::string> item_warnings_;
    std::optional<Vessels> vessels_;
    std::optional<Wildlife> wildlife_;
    std::optional<talus::Scripts> scripts_;
    std::optional<talus::EditHistory> history_;
    /// The title of the game that mods make of it. Only what they say then happens.
    std::string game_;
};

}  // namespace sandbox
