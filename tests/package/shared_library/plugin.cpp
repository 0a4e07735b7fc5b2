#define Status int  // as Xlib does
#include <talus/world.hpp>

int flat_land_height() {
    return must(must(talus::World::open({.preset = "flat"})).height(5, 5)).value_or(-1);
}
