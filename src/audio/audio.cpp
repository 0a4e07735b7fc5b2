#include <chrono>
#include <talus/audio.hpp>
#include <talus/packs.hpp>
#include <talus/weather.hpp>
#include <thread>

#include "audio/ambience.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "world/world_state.hpp"

namespace talus {

struct AudioState {
    using Clock = std::chrono::steady_clock;

    AudioState(std::unique_ptr<SoundDevice> device, const AudioDesc& its_desc)
        : desc(its_desc), mixer(std::move(device), desc), ambience(mixer, desc.seed) {}
    AudioState(const AudioState&) = delete;
    AudioState& operator=(const AudioState&) = delete;
    ~AudioState() {
        // The device needs a moment to ramp down, or it would end on a click.
        if (desc.output == AudioOutput::device && mixer.mute())
            std::this_thread::sleep_for(std::chrono::milliseconds(80));
    }

    /// `acoustics` is null where there is no world.
    void listen(const Camera& listener, const Acoustics* acoustics, double hour,
                Weather weather = Weather::clear) {
        constexpr double survey_interval = 0.25, far_jump = 8;
        const double now = mixer.clock();
        if (acoustics == nullptr) {
            place = {};
            survey_due = now;
        } else if (now >= survey_due || length(listener.position - surveyed_at) > far_jump) {
            place = acoustics->survey();
            surveyed_at = listener.position;
            survey_due = now + survey_interval;
        }
        place.rain = weather == Weather::storm ? 1 : (weather == Weather::rain ? 0.65 : 0);
        mixer.set_listener(listener);
        mixer.set_reverb(reverb_of(place));
        const double seconds = now - std::exchange(listened_at, now);
        if (desc.ambience) ambience.follow(place, listener.position, hour, seconds);
        mixer.refresh_muffling(
            [&](Vec3d source) { return acoustics != nullptr ? acoustics->muffling(source) : 0; });
        if (desc.output != AudioOutput::device) return;
        const Clock::time_point time = Clock::now();
        mixer.advance(
            std::chrono::duration<double>(time - std::exchange(updated_at, time)).count());
    }

    AudioDesc desc;
    Mixer mixer;
    Ambience ambience;
    Voice music = Voice::none;

    Soundscape place;
    Vec3d surveyed_at;
    double survey_due = 0, listened_at = 0;  ///< By the mixer's clock.
    Clock::time_point updated_at = Clock::now();
    double frames_owed = 0;  ///< The fraction of a frame that `render` has left over.
};

Audio::Audio(std::unique_ptr<AudioState> state) : state_(std::move(state)) {}
Audio::Audio(Audio&&) noexcept = default;
Audio& Audio::operator=(Audio&&) noexcept = default;
Audio::~Audio() = default;

Result<Audio> Audio::open(const AudioDesc& desc) {
    if (desc.voices < 1 || desc.voices > 256)
        return fail("voices must be from 1 to 256, not {}", desc.voices);
    if (desc.sample_rate < 8'000 || desc.sample_rate > 192'000)
        return fail("sample_rate must be from 8000 to 192000, not {}", desc.sample_rate);
    std::unique_ptr<SoundDevice> device;
    if (desc.output != AudioOutput::none)
        device = SoundDevice::open(desc, Mixer::sources_for(desc.voices));
    if (!device && desc.output == AudioOutput::memory)
        return fail(ErrorCode::unsupported, "this OpenAL cannot render to memory");
    AudioDesc actual = desc;
    if (!device) actual.output = AudioOutput::none;
    return Audio(std::make_unique<AudioState>(std::move(device), actual));
}

AudioOutput Audio::output() const {
    return state_->desc.output;
}

std::vector<std::string> Audio::load_packs(World& world) {
    std::vector<std::filesystem::path> folders;
    for (const PackInfo& pack : WorldPacks(world).list()) {
        if (!pack.folder.empty()) folders.push_back(pack.folder);
    }
    state_->mixer.forget_decoded_clips();
    const auto& remote = WorldState::of(world)->remote;
    return state_->mixer.library().load_packs(
        folders, remote ? remote->sounds() : std::span<const PackFiles>());
}

Status Audio::add_sound(std::string_view name, std::string_view bytes) {
    return state_->mixer.library().add(name, bytes_of_text(bytes)).map([&] {
        state_->mixer.forget_decoded_clips();
    });
}

std::vector<std::string> Audio::sounds() const {
    return state_->mixer.library().names();
}

Result<Voice> Audio::play(const Sound& sound) {
    if (sound.name.empty()) return Voice::none;
    return sound.check().and_then([&] { return state_->mixer.play(sound); });
}

Result<Voice> Audio::play_music(std::string_view name, bool loop) {
    constexpr double crossfade = 2;
    const Sound* playing = state_->mixer.find(state_->music);
    if (playing != nullptr && playing->name == name) return state_->music;
    const auto voice = play({.name = std::string(name),
                             .loop = loop,
                             .fade_in = playing != nullptr ? crossfade : 0,
                             .channel = SoundChannel::music});
    if (voice) stop(std::exchange(state_->music, *voice), crossfade);
    return voice;
}

Status Audio::move(Voice voice, Vec3d position) {
    if (const Status valid = Sound{.position = position}.check(); !valid) return valid;
    Sound* sound = state_->mixer.find(voice);
    if (sound == nullptr) return {};
    if (!sound->position) return fail("only a sound that began with a position can move");
    sound->position = position;
    return {};
}

Status Audio::set_volume(Voice voice, double volume) {
    return Sound{.volume = volume}.check().map([&] {
        if (Sound* sound = state_->mixer.find(voice)) sound->volume = volume;
    });
}

void Audio::stop(Voice voice, double fade_out) {
    state_->mixer.stop(voice, fade_out);
}

void Audio::stop_all(double fade_out) {
    state_->mixer.stop_all(fade_out);
}

bool Audio::is_playing(Voice voice) const {
    return state_->mixer.find(voice) != nullptr;
}

void Audio::set_volumes(const Volumes& volumes) {
    const auto clamped = [](double volume) { return volume > 0 ? std::min(volume, 1.0) : 0; };
    state_->mixer.set_volumes(
        {clamped(volumes.master), clamped(volumes.ambient), clamped(volumes.music)});
}

Status Audio::update(const World& world, const Camera& listener, double time_of_day) {
    if (!std::isfinite(time_of_day)) return fail("the time of day must be a number");
    return listener.check().map([&] {
        if (output() == AudioOutput::none) return;
        const Acoustics acoustics(*WorldState::of(world), listener.position);
        state_->listen(listener, &acoustics, std::fmod(time_of_day, 24), weather_of(world));
    });
}

Status Audio::update(const Camera& listener) {
    return listener.check().map([&] { state_->listen(listener, nullptr, 0); });
}

Status Audio::render(double seconds, std::vector<float>& samples) {
    if (output() != AudioOutput::memory)
        return fail(ErrorCode::unsupported, "only an Audio whose output is memory can render");
    const bool is_in_range = seconds >= 0 && seconds <= 600;
    if (!is_in_range) return fail("render takes from 0 to 600 seconds, not {}", seconds);
    const int rate = state_->desc.sample_rate;
    const double exact = state_->frames_owed + seconds * rate;
    const double frames = std::floor(exact + 1e-6);
    state_->frames_owed = exact - frames;
    std::size_t at = samples.size();
    samples.resize(at + 2 * static_cast<std::size_t>(frames));
    // OpenAL ramps a gain over one call, so the pieces are equal: a short last one would click.
    for (auto pieces = static_cast<std::size_t>(std::ceil(frames * 50 / rate)); pieces > 0;
         --pieces) {
        const std::span piece(&samples[at], (samples.size() - at) / 2 / pieces * 2);
        state_->mixer.render(piece, rate);
        at += piece.size();
    }
    return {};
}

AudioStats Audio::stats() const {
    return state_->mixer.stats();
}

}  // namespace talus
