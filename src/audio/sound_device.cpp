#include "audio/sound_device.hpp"

#include <cstdio>
#include <cstdlib>
#include <mutex>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace talus {
namespace {

#ifdef _WIN32
struct MutedStandardError {};
#else
/// OpenAL Soft, ALSA and JACK each print why they found no device. They share no switch for that,
/// and to set environment variables is not safe beside other threads.
class MutedStandardError {
public:
    MutedStandardError() {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing in Talus sets a variable
        if (std::getenv("ALSOFT_LOGLEVEL") != nullptr) return;
        std::fflush(stderr);
        saved_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
        if (const int sink = saved_ < 0 ? -1 : ::open("/dev/null", O_WRONLY); sink >= 0) {
            dup2(sink, STDERR_FILENO);
            close(sink);
        }
    }
    MutedStandardError(const MutedStandardError&) = delete;
    MutedStandardError& operator=(const MutedStandardError&) = delete;
    ~MutedStandardError() {
        if (saved_ < 0) return;
        std::fflush(stderr);
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }

private:
    static inline std::mutex one_at_a_time;
    std::scoped_lock<std::mutex> lock_{one_at_a_time};
    int saved_ = -1;
};
#endif

}  // namespace

std::unique_ptr<SoundDevice> SoundDevice::open(const AudioDesc& desc, int sources) {
    [[maybe_unused]] const MutedStandardError muted;
    auto made = std::make_unique<SoundDevice>();
    // The limiter turns a pile of loud sounds down, where they would otherwise clip.
    std::vector<ALCint> attributes{ALC_MONO_SOURCES,        sources, ALC_MAX_AUXILIARY_SENDS, 1,
                                   ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE};
    if (desc.output == AudioOutput::memory) {
        made->device_ = alcLoopbackOpenDeviceSOFT(nullptr);
        attributes.insert(attributes.end(), {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                                             ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_FREQUENCY,
                                             desc.sample_rate, ALC_HRTF_SOFT, ALC_FALSE});
    } else {
        made->device_ = alcOpenDevice(nullptr);
    }
    if (made->device_ == nullptr) return nullptr;
    attributes.push_back(0);
    made->context_ = alcCreateContext(made->device_, attributes.data());
    if (made->context_ == nullptr) return nullptr;
    made->create_effects();
    return made;
}

void SoundDevice::create_effects() {
    const Current current(*this);
    alDistanceModel(AL_NONE);
    alGenFilters(1, &filter_);
    alFilteri(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alGenEffects(1, &effect_);
    alEffecti(effect_, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alEffectf(effect_, AL_REVERB_GAIN, 0.4F);
    alEffectf(effect_, AL_REVERB_GAINHF, 0.6F);
    alEffectf(effect_, AL_REVERB_DECAY_HFRATIO, 0.7F);
    alEffectf(effect_, AL_REVERB_REFLECTIONS_GAIN, 0.5F);
    alEffectf(effect_, AL_REVERB_REFLECTIONS_DELAY, 0.018F);
    alEffectf(effect_, AL_REVERB_LATE_REVERB_DELAY, 0.025F);
    alGenAuxiliaryEffectSlots(1, &slot_);
    set_reverb({});

    resampler_ = alGetInteger(AL_DEFAULT_RESAMPLER_SOFT);
    for (ALint i = resampler_; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); ++i) {
        if (std::string_view(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i)).starts_with("Cubic"))
            resampler_ = i;
    }
}

SoundDevice::~SoundDevice() {
    if (context_ != nullptr) {
        {
            const Current current(*this);
            alDeleteAuxiliaryEffectSlots(1, &slot_);
            alDeleteEffects(1, &effect_);
            alDeleteFilters(1, &filter_);
        }
        alcDestroyContext(context_);
    }
    if (device_ != nullptr) alcCloseDevice(device_);
}

bool SoundDevice::is_connected() const {
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(device_, ALC_CONNECTED, 1, &connected);
    return connected != ALC_FALSE;
}

void SoundDevice::route(ALuint source, double direct, double treble) const {
    // A source copies a filter's values, so one filter serves them all.
    const auto filter = static_cast<ALint>(filter_);
    alFilterf(filter_, AL_LOWPASS_GAINHF, static_cast<float>(treble));
    alFilterf(filter_, AL_LOWPASS_GAIN, 1);
    alSource3i(source, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(slot_), 0, filter);
    alFilterf(filter_, AL_LOWPASS_GAIN, static_cast<float>(direct));
    alSourcei(source, AL_DIRECT_FILTER, filter);
}

void SoundDevice::set_reverb(const Reverb& reverb) {
    if (std::abs(reverb.decay - reverb_.decay) > 0.05 * reverb.decay) {
        reverb_.decay = reverb.decay;
        alEffectf(effect_, AL_REVERB_DECAY_TIME, static_cast<float>(reverb.decay));
        alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect_));
    }
    if (reverb.level != reverb_.level) {
        reverb_.level = reverb.level;
        alAuxiliaryEffectSlotf(slot_, AL_EFFECTSLOT_GAIN, static_cast<float>(reverb.level));
    }
}

void SoundDevice::render(std::span<float> stereo) const {
    alcRenderSamplesSOFT(device_, stereo.data(), static_cast<ALCsizei>(stereo.size() / 2));
}

}  // namespace talus
