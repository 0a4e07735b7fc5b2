#include <ogg/ogg.h>
#include <sndfile.h>

#include <cmath>

#include "audio/sound_file.hpp"
#include "fuzz.hpp"

namespace talus {
namespace {

std::vector<Bytes> sound_seeds() {
    std::vector<float> tone(600);
    for (std::size_t i = 0; i < tone.size(); ++i) tone[i] = std::sin(static_cast<float>(i) / 9) / 2;
    std::vector<Bytes> seeds;
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, SF_FORMAT_WAV | SF_FORMAT_FLOAT,
                             SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,
                             SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_OGG | SF_FORMAT_OPUS}) {
        for (const int channels : {1, 2})
            seeds.push_back(must(encode_sound_file(tone, 16'000, channels, format)));
    }
    return seeds;
}

/// So that a changed Ogg gets past the check of its pages.
Bytes with_ogg_checksums(ByteSpan input) {
    Bytes file(input.begin(), input.end());
    for (std::size_t at = 0; at + 27 <= file.size() && text_in(file).substr(at, 4) == "OggS";) {
        const std::size_t header = 27U + file[at + 26];
        if (at + header > file.size()) break;
        std::size_t body = 0;
        for (std::size_t i = 27; i < header; ++i) body += file[at + i];
        if (at + header + body > file.size()) break;
        ogg_page page{&file[at], static_cast<int>(header), &file[at] + header,
                      static_cast<int>(body)};
        ogg_page_checksum_set(&page);
        at += header + body;
    }
    return file;
}

void run_sound(ByteSpan input) {
    const Bytes file = with_ogg_checksums(input);
    const auto format = check_sound_file(file);
    if (!succeeded(format)) return;
    auto decoder = SoundDecoder::open(file);
    insist(decoder.has_value(), "a file that was checked opens");
    std::vector<float> samples;
    const auto frames = decoder->read(100'000, 1, samples);
    insist(succeeded(frames) || is_streamed(*format), "a short file that was checked decodes");
    insist(frames.value_or(0) == std::ssize(samples), "mono has a sample for each frame");
    for (const float sample : samples) insist(std::abs(sample) <= 1, "a sample is in range");
}

}  // namespace

const FuzzTarget sound_target{sound_seeds, run_sound};

}  // namespace talus
