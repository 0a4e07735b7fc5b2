// OpenAL's sources and buffers. Making, using and destroying them needs a SoundDevice::Current.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>

#include "audio/sound_device.hpp"
#include "audio/sound_file.hpp"
#include "audio/sound_library.hpp"

namespace talus {

class SampleBuffer {
public:
    SampleBuffer(std::span<const float> samples, int channels, int rate);
    SampleBuffer(const SampleBuffer&) = delete;
    SampleBuffer& operator=(const SampleBuffer&) = delete;
    ~SampleBuffer() { alDeleteBuffers(1, &id_); }

    [[nodiscard]] ALuint id() const { return id_; }

private:
    ALuint id_ = 0;
};

/// Short clips, each decoded when first played. The flags tell the forms for a placed sound, which
/// is mono, and for a loop.
using DecodedClips =
    std::map<std::tuple<SharedSoundClip, bool, bool>, std::shared_ptr<SampleBuffer>>;

/// How a source sounds at one moment.
struct SourceMix {
    double gain = 0;
    double direct = 1, treble = 1;  ///< As in `SoundDevice::route`.
    Vec3d position = {};            ///< From the listener: right, up and back.

    friend bool operator==(const SourceMix&, const SourceMix&) = default;
};

/// One source playing one clip, from a buffer or as a stream.
class SoundSource {
public:
    /// Null if the clip cannot be decoded, or OpenAL has no source left.
    [[nodiscard]] static std::unique_ptr<SoundSource> start(const SoundDevice& device,
                                                            const SharedSoundClip& clip,
                                                            const Sound& sound,
                                                            const SourceMix& mix,
                                                            DecodedClips& decoded);

    SoundSource(const SoundDevice& device, SharedSoundClip clip, const Sound& sound);
    SoundSource(const SoundSource&) = delete;
    SoundSource& operator=(const SoundSource&) = delete;
    ~SoundSource();

    void set(const SourceMix& mix);
    /// Keeps a stream ahead, `seconds` after the last call. False once the sound is over.
    [[nodiscard]] bool keep_playing(double seconds);
    [[nodiscard]] bool is_stream() const { return !buffer_; }

private:
    [[nodiscard]] bool load(DecodedClips& decoded);
    void queue_piece();

    const SoundDevice& device_;
    SharedSoundClip clip_;
    bool is_placed_, loops_;
    double pitch_;
    ALuint source_ = 0;
    std::optional<SourceMix> mix_;
    std::shared_ptr<SampleBuffer> buffer_;

    std::optional<SoundDecoder> decoder_;  ///< Of a stream, until it has been read to its end.
    std::deque<SampleBuffer> queue_;
    int channels_ = 1;
    std::vector<float> tail_;  ///< The last samples that were queued.
    bool is_at_seam_ = false;
};

}  // namespace talus
