// Ogg and WAV files, through libsndfile.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/file.hpp"

namespace talus {

struct SoundFormat {
    int rate = 0, channels = 0;
    std::int64_t frames = 0;

    [[nodiscard]] std::size_t samples() const {
        return static_cast<std::size_t>(frames * channels);
    }
};

/// Decodes a file from its start. The bytes must outlast it.
class SoundDecoder {
public:
    static constexpr std::size_t max_bytes = std::size_t{32} << 20;
    static constexpr int min_rate = 4'000, max_rate = 192'000, max_channels = 8, max_minutes = 60;

    [[nodiscard]] static Result<SoundDecoder> open(ByteSpan file);

    SoundDecoder(SoundDecoder&&) noexcept;
    SoundDecoder& operator=(SoundDecoder&&) noexcept;
    ~SoundDecoder();

    [[nodiscard]] const SoundFormat& format() const;
    /// Appends up to `frames` of interleaved samples from -1 to 1, and returns how many frames that
    /// was: fewer only at the end. `channels` is the file's own number, or 1 for their mean.
    [[nodiscard]] Result<std::int64_t> read(std::int64_t frames, int channels,
                                            std::vector<float>& samples);

private:
    struct State;
    explicit SoundDecoder(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// Longer sounds are decoded as they play.
constexpr bool is_streamed(const SoundFormat& format) {
    return format.frames * format.channels > 300'000;
}

/// Finds damage before a sound is wanted. A long Ogg is judged by its pages' checksums, and
/// anything else by decoding it.
Result<SoundFormat> check_sound_file(ByteSpan file);

/// `format` is libsndfile's, such as `SF_FORMAT_WAV | SF_FORMAT_PCM_16`.
Result<Bytes> encode_sound_file(std::span<const float> samples, int rate, int channels, int format);

}  // namespace talus
