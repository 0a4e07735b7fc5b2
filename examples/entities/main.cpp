// A hen that is made in code follows a farmer, with a stone in her beak. It needs no window.
#include <cstdio>
#include <talus/entity.hpp>
#include <talus/figure.hpp>
#include <talus/interest.hpp>

namespace {

talus::PropModel hen_model() {
    talus::Figure bird;
    bird.joint("body", {0, 4, 0}).box({{{-2, 2, -3}, {2, 6, 3}}, {200, 60, 40}});
    bird.joint("head", {0, 6, 2}, "body").box({{{-1.5, 5, 1}, {1.5, 8, 4}}, {60, 50, 50}});
    bird.joint("beak", {0, 6, 5}, "head");
    bird.joint("left", {2, 5, 0}, "body").box({{{2, 5, -2}, {8, 6, 2}}, {90, 40, 30}});
    bird.joint("right", {-2, 5, 0}, "body").box({{{-8, 5, -2}, {-2, 6, 2}}, {90, 40, 30}});
    bird.clip("flap", 0.4).swing("left", {0, 0, 40}).swing("right", {0, 0, -40});
    bird.clip("peck", 0.3).turn("head", {{0, {}}, {0.4, {60, 0, 0}}, {1, {}}});
    return must(bird.build());
}

}  // namespace

int main() try {
    auto world = must(talus::World::open({.preset = "flat"}));
    const auto farm = must(talus::Interest::create(world, {0, 0, 0}, 48));
    must(world.settle());

    talus::Entities entities(world);
    const talus::Entity farmer =
        must(entities.spawn({.kind = "farm:farmer", .transform = {.position = {20, 1, 0}}}));
    const talus::Entity hen = must(entities.spawn({
        .kind = "farm:hen",
        .transform = {.position = {0, 1, 0}},
        .model = hen_model(),
        .body = talus::Character{.width = 0.5, .height = 0.5, .walking_speed = 3},
        .steering = {.mode = talus::Steering::follow, .target = farmer, .range = 2},
    }));

    const auto block = must(talus::PropModel::from_block(world, must(world.block("stone"))));
    const talus::Entity stone = must(entities.spawn({.kind = "farm:stone", .model = block}));
    must(entities.play(hen, "flap", {.speed = 1.5}));
    must(entities.play(hen, "peck", {.end = talus::ClipEnd::release, .overlay = true}));
    must(entities.turn_joint(hen, "head", talus::Rotation::about({0, 1, 0}, 30), 0.5));
    must(entities.attach_to_joint(stone, hen, "beak", {.scale = 0.1}));

    for (int tick = 0; tick < 200; ++tick) must(world.tick());
    const double carried = must(entities.drawn_at(stone)).position.x;
    std::printf("the stone was carried %.1f blocks\n", carried);
    return carried > 16 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "entities: %s\n", error.what());
    return 1;
}
