#pragma once

#include <optional>
#include <talus/generator.hpp>

#include "rules/dungeon.hpp"

namespace delve {

/// What Delve adds to the land: a camp, boulders, bushes, the beacon and the dungeon under it.
class Land final : public talus::Generator {
public:
    struct Blocks {
        talus::Block wall, mossy_wall, deep_wall, paving, pillar, beam, chest, bush;
        std::array<talus::Block, 3> stairs;  ///< Going down to the east, the south and the north.
        std::array<talus::Block, Dungeon::floor_count> lamps;
        talus::Block stair_lamp, rock, coal, iron, log, leaves;
    };

    [[nodiscard]] std::string name() const override { return "delve 1"; }
    talus::Status prepare(talus::World& world) override;
    void generate(talus::Chunk& chunk) const override;

    [[nodiscard]] const Blocks& blocks() const { return blocks_; }
    [[nodiscard]] const Dungeon& dungeon() const { return *dungeon_; }
    /// Where the hero wakes.
    [[nodiscard]] talus::BlockPos camp() const { return camp_; }

private:
    void scatter(talus::Chunk& chunk) const;
    void draw_boulder(talus::Chunk& chunk, int x, int z, talus::Block ore) const;
    void draw_bushes(talus::Chunk& chunk, int x, int z) const;
    void draw_camp(talus::Chunk& chunk) const;
    void draw_gate(talus::Chunk& chunk) const;
    void draw_dungeon(talus::Chunk& chunk) const;
    void furnish(talus::Chunk& chunk, const Room& room, int floor) const;

    std::uint64_t seed_ = 0;
    Blocks blocks_{};
    talus::BlockPos camp_;
    int glade_ = 0;  ///< How far round the camp trees are cleared.
    std::optional<Dungeon> dungeon_;
};

}  // namespace delve
