#pragma once

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

#include <memory>
#include <span>
#include <talus/audio.hpp>

namespace talus {

struct Reverb {
    double level = 0;  ///< From 0 to 1.
    double decay = 1;  ///< Seconds to fall by 60 dB.
};

/// An OpenAL device and context, with one reverb. Every call to OpenAL, here and elsewhere, needs
/// a Current on the stack.
class SoundDevice {
public:
    /// Makes the context this thread's, so that other users of OpenAL in the process keep theirs.
    class Current {
    public:
        explicit Current(const SoundDevice& device) { alcSetThreadContext(device.context_); }
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current() { alcSetThreadContext(previous_); }

    private:
        ALCcontext* previous_ = alcGetThreadContext();
    };

    /// Null if there is no such device.
    [[nodiscard]] static std::unique_ptr<SoundDevice> open(const AudioDesc& desc, int sources);

    SoundDevice() = default;
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    /// Once it has been unplugged, its sources stop, and it never plays again.
    [[nodiscard]] bool is_connected() const;
    /// Gives a source a low-pass filter, and a send to the reverb. `direct` scales only what is not
    /// sent, and `treble` is the gain at 5 kHz.
    void route(ALuint source, double direct, double treble) const;
    void set_reverb(const Reverb& reverb);
    /// Only for output to memory.
    void render(std::span<float> stereo) const;

    /// AL_SOURCE_RESAMPLER_SOFT's value for cubic interpolation, or for the best that there is.
    [[nodiscard]] ALint resampler() const { return resampler_; }

private:
    void create_effects();

    ALCdevice* device_ = nullptr;
    ALCcontext* context_ = nullptr;
    ALuint filter_ = 0, effect_ = 0, slot_ = 0;
    ALint resampler_ = 0;
    Reverb reverb_{-1, -1};
};

}  // namespace talus
