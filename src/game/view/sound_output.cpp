#include "game/view/sound_output.hpp"

#ifdef TALUS_HAS_AUDIO
#include <talus/audio.hpp>
#endif

namespace talus {

#ifdef TALUS_HAS_AUDIO

SoundOutput::SoundOutput() {
    if (auto opened = Audio::open()) audio_ = std::make_shared<Audio>(std::move(*opened));
}

void SoundOutput::play(const Sound& sound) {
    if (audio_ && !sound.name.empty()) std::ignore = audio_->play(sound);
}

void SoundOutput::play_music(std::string_view name, bool loop) {
    if (audio_) std::ignore = audio_->play_music(name, loop);
}

std::vector<std::string> SoundOutput::load_packs(World& world) {
    return audio_ ? audio_->load_packs(world) : std::vector<std::string>();
}

void SoundOutput::listen(const Volumes& volumes, const World* world, const Camera& from,
                         double hour) {
    if (!audio_) return;
    audio_->set_volumes(volumes);
    // Drawing reports a camera that makes no sense.
    std::ignore = world != nullptr ? audio_->update(*world, from, hour) : audio_->update();
}

void SoundOutput::stop_all() {
    if (audio_) audio_->stop_all(0.2);
}

#else

SoundOutput::SoundOutput() = default;
void SoundOutput::play(const Sound& /*sound*/) {}
void SoundOutput::play_music(std::string_view /*name*/, bool /*loop*/) {}
std::vector<std::string> SoundOutput::load_packs(World& /*world*/) {
    return {};
}
void SoundOutput::listen(const Volumes& /*volumes*/, const World* /*world*/, const Camera& /*from*/,
                         double /*hour*/) {}
void SoundOutput::stop_all() {}

#endif

}  // namespace talus
