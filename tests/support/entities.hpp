#pragma once

#include <talus/entity.hpp>

#include "support/editing.hpp"

namespace talus {

inline constexpr Bounds everywhere{{-2e9, -2e9, -2e9}, {2e9, 2e9, 2e9}};

inline PropModel cube_model(std::uint8_t red = 0) {
    return must(PropModel::from_boxes(std::array{PropBox{{{-1, 0, -1}, {1, 2, 1}}, {red, 0, 0}}}));
}

inline EntityDesc walker_at(Vec3d position, const Steering& steering = {}) {
    return {.kind = "walker",
            .transform = {.position = position},
            .body = Character{},
            .steering = steering};
}

/// A flat world with a file, which ticks around the origin.
class EntityTest : public TickingTest {
protected:
    EntityTest() { open(desc); }
    ~EntityTest() override { const World closing = std::move(world); }

    void open(const WorldDesc& other) {
        around.reset();
        reopen(world, other);
        entities = Entities(world);
        load();
    }
    void go_to(Vec3d place) {
        must(around->move(place));
        must(world.settle());
        must(world.update());
    }
    Entity spawn(const EntityDesc& entity) { return must(entities.spawn(entity)); }
    Vec3d where(Entity entity) { return must(entities.drawn_at(entity)).position; }

    TempFolder folder;
    WorldDesc desc{.file = folder / "w.talus", .preset = "flat", .workers = 0};
    Entities entities{world};
};

}  // namespace talus
