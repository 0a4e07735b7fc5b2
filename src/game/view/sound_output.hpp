#pragma once

#include <memory>
#include <talus/sound.hpp>
#include <talus/volumes.hpp>

namespace talus {

class Audio;

/// An Audio, or silence in a build that has none.
class SoundOutput {
public:
    SoundOutput();

    [[nodiscard]] Audio* audio() const { return audio_.get(); }
    /// One that cannot be played is passed over.
    void play(const Sound& sound);
    void play_music(std::string_view name, bool loop);
    [[nodiscard]] std::vector<std::string> load_packs(World& world);
    /// Once a frame. A menu has no world.
    void listen(const Volumes& volumes, const World* world = nullptr, const Camera& from = {},
                double hour = 0);
    void stop_all();

private:
    std::shared_ptr<Audio> audio_;  ///< Unlike a unique pointer, it needs no complete type.
};

}  // namespace talus
