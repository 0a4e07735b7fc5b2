// Plays sounds and music, placed in a world, through OpenAL Soft. Link `talus::audio`.
//
//     auto audio = must(talus::Audio::open());
//     for (const std::string& notice : audio.load_packs(world)) puts(notice.c_str());
//     audio.play_music("music/meadow");
//     while (playing) {
//         if (clicked) audio.play({"ui/click"});
//         audio.set_volumes(settings.volumes);
//         audio.update(world, camera, renderer.settings().time_of_day);
//     }
//
// Use an Audio from one thread at a time, and from a world's thread when you give it that world. It
// keeps no world, so one serves a whole program. Times are in seconds. With no sound device every
// call still works, and nothing is heard.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <talus/sound.hpp>
#include <talus/volumes.hpp>
#include <vector>

namespace talus {

enum class AudioOutput : std::uint8_t {
    device,  ///< The system's default one.
    memory,  ///< Time passes only in `Audio::render`, which returns the samples.
    none,
};

struct AudioDesc {
    AudioOutput output = AudioOutput::device;
    int sample_rate = 48'000;  ///< Of output to memory, from 8,000 to 192,000.
    int voices = 64;           ///< From 1 to 256. Past it, the least audible sounds fade out.
    bool ambience = true;      ///< Whether `update` plays wind, water, birds and the like.
    std::uint32_t seed = 1;    ///< Chooses variants, pitches and when birds sing.
};

/// One playing of a sound. It is never given out again, and calls on one that is over do nothing.
enum class Voice : std::uint64_t { none = 0 };  // NOLINT(performance-enum-size)

struct AudioStats {
    int voices = 0;   ///< Being mixed, and not on their way out for the limit's sake.
    int waiting = 0;  ///< Yet to start, or loops that are out of earshot or over the limit.
    int streams = 0;  ///< Voices that are decoded as they play.
};

struct AudioState;

class Audio {
public:
    /// Having no device is not a failure: `output` is then `none`. Drivers complain on standard
    /// error as they are probed, so it is closed meanwhile, unless ALSOFT_LOGLEVEL is set.
    [[nodiscard]] static Result<Audio> open(const AudioDesc& desc = {});

    Audio(Audio&&) noexcept;
    Audio& operator=(Audio&&) noexcept;
    ~Audio();

    [[nodiscard]] AudioOutput output() const;

    // Sounds by name.

    /// Lays the sounds of the world's packs over the rest, in place of those of any earlier call.
    /// Returns up to 50 notices of files that are damaged or too large, which are skipped.
    [[nodiscard]] std::vector<std::string> load_packs(World& world);
    /// The contents of an Ogg or WAV file, which need not be trusted. It replaces a built-in or
    /// added sound of that name.
    [[nodiscard]] Status add_sound(std::string_view name, std::string_view bytes);
    /// Sorted.
    [[nodiscard]] std::vector<std::string> sounds() const;

    // Playing. Changes take effect at the next `update` or `render`.

    /// Fails if the sound fails its `check`, if there is none of that name, or if 4,096 are under
    /// way. A game may ignore that.
    Result<Voice> play(const Sound& sound);
    /// Crossfades from the last music. Naming what is playing changes nothing, and an empty name
    /// fades it out.
    Result<Voice> play_music(std::string_view name, bool loop = false);
    /// These fail, and change nothing, on a value that `Sound::check` refuses.
    Status move(Voice voice, Vec3d position);
    Status set_volume(Voice voice, double volume);
    void stop(Voice voice, double fade_out = 0.05);
    /// Music too.
    void stop_all(double fade_out = 0.05);
    /// A loop is playing until it is stopped, even while it is out of earshot.
    [[nodiscard]] bool is_playing(Voice voice) const;
    /// Values out of range are clamped.
    void set_volumes(const Volumes& volumes);

    // Call one of these once a frame. They fail only if the camera fails its `check`, or the time
    // is not a number.

    /// Listens from the camera. Blocks that are loaded muffle and echo sounds, and with
    /// `time_of_day`, in hours, choose the ambience. It never waits for land.
    Status update(const World& world, const Camera& listener, double time_of_day);
    /// With no world, as in a menu: nothing is muffled, and the ambience fades out.
    Status update(const Camera& listener = {});

    /// Lets up to ten minutes pass, and appends left and right samples in turn, from -1 to 1. Fails
    /// unless the output is `memory`.
    [[nodiscard]] Status render(double seconds, std::vector<float>& samples);

    [[nodiscard]] AudioStats stats() const;

private:
    explicit Audio(std::unique_ptr<AudioState> state);
    std::unique_ptr<AudioState> state_;
};

/// Saves what `Audio::render` gave, as 16-bit stereo. The file appears whole or not at all.
[[nodiscard]] Status write_wav(const std::filesystem::path& file, std::span<const float> samples,
                               int sample_rate = AudioDesc{}.sample_rate);

}  // namespace talus
