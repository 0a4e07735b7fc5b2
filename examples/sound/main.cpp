// Records a minute of a walk, with some digging, as walk.wav. It needs no window and no sound card.
#include <cstdio>
#include <talus/audio.hpp>
#include <talus/interest.hpp>

using talus::must;

namespace {

/// Four blows break a block.
void dig(talus::World& world, talus::Audio& audio, const talus::Ray& ray, int blow) {
    const auto hit = must(world.raycast(ray));
    if (!hit) return;
    const auto action = blow % 4 == 3 ? talus::BlockAction::destroy : talus::BlockAction::dig;
    audio.play(talus::block_sound(world, action, hit->block, hit->position));
    if (action == talus::BlockAction::destroy) must(world.set(hit->position, talus::Block::air));
}

}  // namespace

int main() try {
    auto world = must(talus::World::open({.seed = 7}));
    talus::Camera camera = world.viewpoint();
    talus::Character player{.position = camera.position};
    const talus::BlockPos start = talus::block_at(player.position);
    player.position.y = world.ground(start.x, start.z) + 1;
    auto around = must(talus::Interest::create(world, player.position, 48));

    auto audio = must(talus::Audio::open({.output = talus::AudioOutput::memory}));
    for (const std::string& notice : audio.load_packs(world)) std::puts(notice.c_str());
    talus::Footsteps footsteps;
    std::vector<float> samples;

    for (int frame = 0; frame < 60 * 60; ++frame) {
        // Walk for half a minute, dig straight down for a quarter, and rest there.
        const int second = frame / 60;
        const bool is_blocked = player.on_ground && length(player.last_move) < 0.03;
        const talus::Intent intent{.forward = second < 30 ? 1.0 : 0.0,
                                   .yaw = camera.yaw,
                                   .jump = second < 30 && (is_blocked || player.in_liquid)};
        must(player.step(world, intent, 1.0 / 60));
        if (second == 30)
            player.position = to_vec3d(block_at(player.position)) + talus::Vec3d{0.5, 0, 0.5};
        if (second > 30 && second < 45 && frame % 15 == 0)
            dig(world, audio, {player.eye(), {0, -1, 0}, 4}, frame / 15);
        if (second == 48) audio.play_music("music/meadow");
        camera.position = player.eye();
        must(around.move(player.position));
        must(world.settle());

        const double time_of_day = 7;
        audio.play(footsteps.follow(world, player));
        audio.update(world, camera, time_of_day);
        must(audio.render(1.0 / 60, samples));
    }
    must(talus::write_wav("walk.wav", samples));
    std::puts("wrote walk.wav");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
