#include "audio/sound_source.hpp"

namespace talus {
namespace {

/// A stream is decoded in pieces of this many seconds. It keeps enough queued to outlast a stall.
constexpr double stream_piece = 0.125, stream_lead = 4;

/// Frames on each side of a loop's seam that `smooth_seam` needs.
constexpr std::size_t seam_frames = 128;

/// A lossy codec leaves a loop's ends slightly apart, which ticks. If the step between them stands
/// out from its neighbours, this bends the head to meet the tail. A true seam is left as it is.
void smooth_seam(std::span<const float> tail, std::span<float> head, std::size_t channels) {
    if (std::min(tail.size(), head.size()) < seam_frames * channels) return;
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const auto at = [&](int frame) {
            return frame < 0 ? tail[tail.size() - std::abs(frame) * channels + channel]
                             : head[frame * channels + channel];
        };
        // How much more the wave rises into a frame than its slope on either side suggests.
        const auto step_into = [&](int frame) {
            return (3 * (at(frame) - at(frame - 1)) - at(frame + 1) + at(frame - 2)) / 2;
        };
        const float step = step_into(0);
        float usual = 0;
        for (int frame = 2; frame < 32; ++frame)
            usual = std::max({usual, std::abs(step_into(frame)), std::abs(step_into(-frame))});
        if (std::abs(step) <= usual) continue;
        for (std::size_t frame = 0; frame < seam_frames; ++frame) {
            const float left = 1 - static_cast<float>(frame) / seam_frames;
            head[frame * channels + channel] -= step * left * left * (3 - 2 * left);
        }
    }
}

}  // namespace

SampleBuffer::SampleBuffer(std::span<const float> samples, int channels, int rate) {
    alGenBuffers(1, &id_);
    alBufferData(id_, channels == 2 ? AL_FORMAT_STEREO_FLOAT32 : AL_FORMAT_MONO_FLOAT32,
                 samples.data(), static_cast<ALsizei>(samples.size_bytes()), rate);
}

SoundSource::SoundSource(const SoundDevice& device, SharedSoundClip clip, const Sound& sound)
    : device_(device),
      clip_(std::move(clip)),
      is_placed_(sound.position.has_value()),
      loops_(sound.loop),
      pitch_(sound.pitch) {
    alGenSources(1, &source_);
}

SoundSource::~SoundSource() {
    if (source_ != 0) alDeleteSources(1, &source_);
}

std::unique_ptr<SoundSource> SoundSource::start(const SoundDevice& device,
                                                const SharedSoundClip& clip, const Sound& sound,
                                                const SourceMix& mix, DecodedClips& decoded) {
    auto made = std::make_unique<SoundSource>(device, clip, sound);
    const ALuint source = made->source_;
    if (source == 0 || !made->load(decoded)) return nullptr;
    alSourcei(source, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcei(source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
    alSourcei(source, AL_AUXILIARY_SEND_FILTER_GAIN_AUTO, AL_FALSE);
    alSourcei(source, AL_AUXILIARY_SEND_FILTER_GAINHF_AUTO, AL_FALSE);
    alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, device.resampler());
    alSourcef(source, AL_MAX_GAIN, 16);
    alSourcef(source, AL_PITCH, static_cast<float>(sound.pitch));
    made->set(mix);
    alSourcePlay(source);
    return made;
}

bool SoundSource::load(DecodedClips& decoded) {
    const std::tuple key(clip_, is_placed_, loops_);
    if (const auto found = decoded.find(key); found != decoded.end()) {
        buffer_ = found->second;
    } else {
        auto decoder = SoundDecoder::open(clip_->bytes());
        if (!decoder) return false;
        const SoundFormat format = decoder->format();
        channels_ = format.channels == 2 && !is_placed_ ? 2 : 1;
        if (is_streamed(format)) {
            decoder_ = std::move(*decoder);
            for (int i = 0; i < 4 && decoder_; ++i) queue_piece();
            return !queue_.empty();
        }
        std::vector<float> samples;
        if (!decoder->read(format.frames, channels_, samples)) return false;
        if (loops_) smooth_seam(samples, samples, channels_);
        buffer_ = decoded[key] = std::make_shared<SampleBuffer>(samples, channels_, format.rate);
    }
    alSourcei(source_, AL_BUFFER, static_cast<ALint>(buffer_->id()));
    alSourcei(source_, AL_LOOPING, loops_ ? AL_TRUE : AL_FALSE);
    return true;
}

void SoundSource::queue_piece() {
    const SoundFormat format = decoder_->format();
    const auto wanted = static_cast<std::int64_t>(stream_piece * pitch_ * format.rate);
    std::vector<float> samples;
    const auto frames = decoder_->read(wanted, channels_, samples);
    if (!samples.empty()) {
        if (std::exchange(is_at_seam_, false)) smooth_seam(tail_, samples, channels_);
        const std::ptrdiff_t kept = std::ptrdiff_t{seam_frames} * channels_;
        tail_.insert(tail_.end(), samples.end() - std::min(kept, std::ssize(samples)),
                     samples.end());
        tail_.erase(tail_.begin(), tail_.end() - std::min(kept, std::ssize(tail_)));
        const ALuint piece = queue_.emplace_back(samples, channels_, format.rate).id();
        alSourceQueueBuffers(source_, 1, &piece);
    }
    if (frames == wanted) return;
    decoder_.reset();
    if (!frames || !loops_) return;
    is_at_seam_ = true;
    if (auto again = SoundDecoder::open(clip_->bytes())) decoder_ = std::move(*again);
}

bool SoundSource::keep_playing(double seconds) {
    ALint state = AL_STOPPED, played = 0;
    alGetSourcei(source_, AL_SOURCE_STATE, &state);
    if (!is_stream()) return state == AL_PLAYING;

    for (alGetSourcei(source_, AL_BUFFERS_PROCESSED, &played); played > 0; --played) {
        ALuint piece = 0;
        alSourceUnqueueBuffers(source_, 1, &piece);
        queue_.pop_front();
    }
    // The lead is built up over several calls, so that no frame pays for all of it.
    for (int pieces = 2 + static_cast<int>(std::min(2 * seconds, stream_lead) / stream_piece);
         pieces > 0 && decoder_ && static_cast<double>(queue_.size()) * stream_piece < stream_lead;
         --pieces)
        queue_piece();
    if (state == AL_PLAYING) return true;
    if (queue_.empty()) return false;
    alSourcePlay(source_);  // it ran dry
    return true;
}

void SoundSource::set(const SourceMix& mix) {
    if (mix == mix_) return;
    alSourcef(source_, AL_GAIN, static_cast<float>(mix.gain));
    if (is_placed_) {
        const Vec3d at = mix.position;
        alSource3f(source_, AL_POSITION, static_cast<float>(at.x), static_cast<float>(at.y),
                   static_cast<float>(at.z));
        // A point would be in one ear alone, and would jump sides as it passed through the head.
        alSourcef(source_, AL_SOURCE_RADIUS, static_cast<float>(std::max(0.8, 0.6 * length(at))));
        if (!mix_ || mix.direct != mix_->direct || mix.treble != mix_->treble)
            device_.route(source_, mix.direct, mix.treble);
    }
    mix_ = mix;
}

}  // namespace talus
