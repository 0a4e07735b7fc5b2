#pragma once

#include <absl/functional/function_ref.h>

#include "audio/sound_source.hpp"

namespace talus {

/// The sounds that are under way. It works out how loud each is, gives sources to the most audible,
/// and eases every change, since a step in gain is a click.
class Mixer {
public:
    static constexpr std::size_t max_sounds = 4'096;

    /// Twice the limit, so that a voice can fade out while its successor has already begun.
    static int sources_for(int voice_limit) { return 2 * voice_limit + 8; }

    /// With no device, sounds end as soon as they begin.
    Mixer(std::unique_ptr<SoundDevice> device, const AudioDesc& desc);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// The sound has passed its `check`.
    [[nodiscard]] Result<Voice> play(const Sound& sound);
    /// For changing its position or volume. Null once it has been stopped or is over.
    [[nodiscard]] Sound* find(Voice voice);
    void stop(Voice voice, double fade_out);
    void stop_all(double fade_out);

    void set_listener(const Camera& listener) { listener_ = listener; }
    void set_volumes(const Volumes& volumes) { volumes_ = volumes; }
    void set_reverb(const Reverb& reverb) { wanted_reverb_ = reverb; }
    /// Asks how muffled, from 0 to 1, each placed sound is that is new or was last asked about a
    /// while ago.
    void refresh_muffling(absl::FunctionRef<double(Vec3d)> muffling_at);

    /// Starts, steers and ends the voices, `seconds` after the last call.
    void advance(double seconds);
    /// For output to memory: advances by as long as the samples last, and mixes them.
    void render(std::span<float> stereo, int rate);
    /// Fades out at once what is sounding, and says whether anything was.
    [[nodiscard]] bool mute();

    [[nodiscard]] SoundLibrary& library() { return library_; }
    /// After the library has changed.
    void forget_decoded_clips();
    /// The seconds that it has been advanced by.
    [[nodiscard]] double clock() const { return clock_; }
    [[nodiscard]] AudioStats stats() const;

private:
    struct Entry {
        Sound sound;
        SharedSoundClip clip;
        std::unique_ptr<SoundSource> source = {};  ///< Null while it waits.
        double fade = 0, fade_rate = 0;            ///< A linear ramp from 0 to 1, and per second.
        double gain = 0, direct = 1;               ///< As in SourceMix, eased, and before `fade`.
        double muffling = 0, wanted_muffling = 0, muffling_due = 0;
        double audibility = 0;
        double idle = 0;         ///< Seconds for which it has waited, or been silent with a source.
        bool is_chosen = false;  ///< It is within the voice limit.
        bool is_stopped = false, has_started = false;
    };

    /// For a device that has been unplugged. Loops and music wait, and other sounds end.
    void replace_device();
    void level(Entry& entry, double seconds) const;
    void choose_voices();
    /// False once it is over.
    [[nodiscard]] bool drive(Entry& entry, double seconds);
    [[nodiscard]] bool start(Entry& entry, double seconds);
    [[nodiscard]] SourceMix mix_of(const Entry& entry) const;

    std::unique_ptr<SoundDevice> device_;
    AudioDesc desc_;
    double next_opening_ = 0;
    SoundLibrary library_;
    DecodedClips decoded_;
    std::map<Voice, Entry> entries_;
    int sources_ = 0;
    std::uint64_t last_voice_ = 0;
    std::mt19937 random_;
    double clock_ = 0;

    Camera listener_;
    Vec3d right_, up_, back_;
    Volumes volumes_;
    Reverb reverb_, wanted_reverb_;
    double reverb_volume_ = 1;
};

}  // namespace talus
