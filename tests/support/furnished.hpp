#pragma once

#include <limits>

#include "support/building.hpp"

namespace talus {

/// A flat world with doors, ladders, fences and the like, of the tests' own.
class FurnishedTest : public BuildingTest {
protected:
    FurnishedTest() {
        using Boxes = std::vector<Bounds>;
        const auto add = [&](const BlockDesc& desc) { must(world.add_block(desc)); };
        // Those with a facing lie along the north side of their cell when they face north.
        const Bounds north_leaf{{0, 0, 0}, {16, 16, 3}};
        const Bounds west_leaf{{0, 0, 0}, {3, 16, 16}};
        const BlockProperty open = BlockProperty::flag("open");
        add({.name = "t:door",
             .properties = {BlockProperty::facing(), open},
             .parts = {BlockPart::boxes({north_leaf}, "open=false"),
                       BlockPart::boxes({west_leaf}, "open=true")},
             .turns_with = "facing",
             .toggles = "open"});
        add({.name = "t:hatch",
             .properties = {open},
             .parts = {BlockPart::boxes({{{0, 0, 0}, {16, 3, 16}}}, "open=false"),
                       BlockPart::boxes({north_leaf}, "open=true")},
             .toggles = "open"});
        add({.name = "t:ladder",
             .properties = {BlockProperty::facing()},
             .parts = {BlockPart::boxes({north_leaf})},
             .turns_with = "facing",
             .climbable = true});
        add({.name = "t:vine", .collision = Boxes{}, .climbable = true});
        // These three run from north to south.
        const Boxes rail{{{6, 0, 0}, {10, 24, 16}}};
        add({.name = "t:fence",
             .parts = {BlockPart::boxes({{{6, 0, 0}, {10, 16, 16}}})},
             .collision = rail,
             .holds = "water"});
        add({.name = "t:gate",
             .properties = {open},
             .cases = {{.when = "open=true", .collision = Boxes{}}},
             .collision = rail,
             .toggles = "open"});
        add({.name = "t:pane", .parts = {BlockPart::boxes({{{7, 0, 0}, {9, 16, 16}}})}});
        add({.name = "t:carpet", .parts = {BlockPart::boxes({{{0, 0, 0}, {16, 1, 16}}})}});
        add({.name = "t:kelp", .style = BlockStyle::plant, .holds = "water"});
        add({.name = "t:ice", .friction = 0.1});
        add({.name = "t:mud", .route_cost = 6});
        add({.name = "t:lava",
             .style = BlockStyle::translucent,
             .liquid = true,
             .route_cost = std::numeric_limits<double>::infinity(),
             .flow = {.push = 0.5}});
    }
};

}  // namespace talus
