#include "audio/sound_file.hpp"

#include <ogg/ogg.h>
#include <sndfile.h>
#include <vorbis/codec.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <talus/audio.hpp>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

/// What libsndfile's virtual I/O reads, or writes if there is an `output`.
struct SoundBytes {
    ByteSpan bytes;
    Bytes* output = nullptr;
    sf_count_t at = 0;

    static SoundBytes& of(void* self) { return *static_cast<SoundBytes*>(self); }
    static sf_count_t length(void* self) { return std::ssize(of(self).bytes); }
    static sf_count_t tell(void* self) { return of(self).at; }
    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        constexpr sf_count_t limit = sf_count_t{1} << 40;
        const sf_count_t from = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? tell : length)(self);
        if (offset < -from || offset > limit - from) return -1;
        return of(self).at = from + offset;
    }
    static sf_count_t read(void* into, sf_count_t count, void* self) {
        count = std::min(count, length(self) - tell(self));
        if (count <= 0) return 0;
        std::memcpy(into, &of(self).bytes[tell(self)], count);
        of(self).at += count;
        return count;
    }
    static sf_count_t write(const void* from, sf_count_t count, void* self) {
        SoundBytes& file = of(self);
        if (file.output == nullptr || count <= 0) return 0;
        file.output->resize(std::max(length(self), file.at + count));
        std::memcpy(&(*file.output)[file.at], from, count);
        file.bytes = *file.output;
        file.at += count;
        return count;
    }
};

struct CloseSoundFile {
    void operator()(SNDFILE* file) const { sf_close(file); }
};
using SoundHandle = std::unique_ptr<SNDFILE, CloseSoundFile>;

SoundHandle open_sound_bytes(SoundBytes& bytes, SF_INFO& info) {
    SF_VIRTUAL_IO io{SoundBytes::length, SoundBytes::seek, SoundBytes::read, SoundBytes::write,
                     SoundBytes::tell};
    return SoundHandle(
        sf_open_virtual(&io, bytes.output != nullptr ? SFM_WRITE : SFM_READ, &info, &bytes));
}

bool is_ogg(ByteSpan file) {
    return text_of_bytes(file).starts_with("OggS");
}

/// Follows the three packets that begin a Vorbis stream. libsndfile leaks memory if one is bad.
class VorbisHeaders {
public:
    VorbisHeaders() {
        ogg_stream_init(&stream_, 0);
        vorbis_info_init(&info_);
        vorbis_comment_init(&comment_);
    }
    VorbisHeaders(const VorbisHeaders&) = delete;
    VorbisHeaders& operator=(const VorbisHeaders&) = delete;
    ~VorbisHeaders() {
        vorbis_comment_clear(&comment_);
        vorbis_info_clear(&info_);
        ogg_stream_clear(&stream_);
    }

    void take(ogg_page& page) {
        if (std::exchange(is_first_page_, false)) {
            ogg_stream_reset_serialno(&stream_, ogg_page_serialno(&page));
            const ByteSpan body(page.body, static_cast<std::size_t>(page.body_len));
            if (text_of_bytes(body).starts_with("OpusHead")) missing_ = 0;
        }
        if (missing_ <= 0) return;
        ogg_stream_pagein(&stream_, &page);
        for (ogg_packet packet; missing_ > 0;) {
            const int found = ogg_stream_packetout(&stream_, &packet);
            if (found == 0) return;
            const bool is_good =
                found > 0 && vorbis_synthesis_headerin(&info_, &comment_, &packet) == 0;
            missing_ = is_good ? missing_ - 1 : -1;
        }
    }
    /// Opus needs none.
    [[nodiscard]] bool are_whole() const { return missing_ == 0; }

private:
    ogg_stream_state stream_{};
    vorbis_info info_{};
    vorbis_comment comment_{};
    bool is_first_page_ = true;
    int missing_ = 3;  ///< Negative after a bad one.
};

/// libsndfile passes over pages that are broken or missing, without a word.
Status check_ogg_pages(ByteSpan file) {
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    const auto size = static_cast<int>(file.size());
    if (char* buffer = ogg_sync_buffer(&sync, size)) {
        std::memcpy(buffer, file.data(), file.size());
        ogg_sync_wrote(&sync, size);
    }
    ogg_page page;
    VorbisHeaders headers;
    int found = 0;
    while ((found = ogg_sync_pageout(&sync, &page)) > 0) {
        headers.take(page);
        if (ogg_page_eos(&page) != 0) break;
    }
    ogg_sync_clear(&sync);
    if (found < 0) return fail(ErrorCode::damaged, "it is damaged: a page fails its checksum");
    if (found == 0) return fail(ErrorCode::damaged, "it is damaged: its end is missing");
    if (!headers.are_whole())
        return fail(ErrorCode::damaged, "it is damaged, or holds neither Vorbis nor Opus");
    return {};
}

/// libsndfile takes whatever is left of a WAV that was cut short.
Status check_wav_length(ByteSpan file) {
    if (file.size() < 8 || !text_of_bytes(file).starts_with("RIFF")) return {};
    std::size_t declared = 0;
    for (int i = 7; i >= 4; --i) declared = declared << 8 | file[i];
    // A program that writes to a pipe cannot know the length, and gives a huge one. Others count
    // the header or a byte of padding by mistake.
    if (declared >= 0x7fff'0000 || declared <= file.size() + 44) return {};
    return fail(ErrorCode::damaged, "it is damaged: its end is missing");
}

}  // namespace

struct SoundDecoder::State {
    SoundBytes bytes;
    SoundHandle file;
    SoundFormat format;
    std::int64_t frames_read = 0;
};

SoundDecoder::SoundDecoder(std::unique_ptr<State> state) : state_(std::move(state)) {}
SoundDecoder::SoundDecoder(SoundDecoder&&) noexcept = default;
SoundDecoder& SoundDecoder::operator=(SoundDecoder&&) noexcept = default;
SoundDecoder::~SoundDecoder() = default;

const SoundFormat& SoundDecoder::format() const {
    return state_->format;
}

Result<SoundDecoder> SoundDecoder::open(ByteSpan file) {
    if (file.size() > max_bytes)
        return fail(ErrorCode::too_large, "it is over {} MiB", max_bytes >> 20);
    // This keeps untrusted bytes from the twenty other parsers in libsndfile.
    if (!is_ogg(file) &&
        (file.size() < 12 || text_of_bytes(file).substr(8, 4) != "WAVE" || file[0] != 'R'))
        return fail(ErrorCode::unknown_format, "it is neither Ogg nor WAV");
    auto state = std::make_unique<State>();
    state->bytes.bytes = file;
    SF_INFO info{};
    state->file = open_sound_bytes(state->bytes, info);
    if (!state->file) return fail(ErrorCode::damaged, "it is damaged: {}", sf_strerror(nullptr));
    if (info.channels < 1 || info.channels > max_channels) {
        return fail(ErrorCode::too_large, "it has {} channels, and at most {} can be played",
                    info.channels, max_channels);
    }
    if (info.samplerate < min_rate || info.samplerate > max_rate) {
        return fail(ErrorCode::unsupported, "its sample rate is {} Hz, and must be from {} to {}",
                    info.samplerate, min_rate, max_rate);
    }
    if (info.frames <= 0) return fail("it has no samples");
    if (info.frames > std::int64_t{info.samplerate} * 60 * max_minutes)
        return fail(ErrorCode::too_large, "it lasts over {} minutes", max_minutes);
    state->format = {info.samplerate, info.channels, info.frames};
    return SoundDecoder(std::move(state));
}

Result<std::int64_t> SoundDecoder::read(std::int64_t frames, int channels,
                                        std::vector<float>& samples) {
    const SoundFormat& own = state_->format;
    frames = std::min(frames, own.frames - state_->frames_read);
    if (frames <= 0) return 0;
    std::vector<float> decoded(static_cast<std::size_t>(frames * own.channels));
    const sf_count_t got = sf_readf_float(state_->file.get(), decoded.data(), frames);
    if (got < frames) return fail(ErrorCode::damaged, "it is damaged: some samples are missing");
    state_->frames_read += frames;
    for (float& sample : decoded) {
        if (!std::isfinite(sample))
            return fail(ErrorCode::damaged, "it is damaged: a sample is not a number");
        sample = std::clamp(sample, -1.F, 1.F);
    }
    if (channels == own.channels) {
        samples.insert(samples.end(), decoded.begin(), decoded.end());
        return frames;
    }
    for (auto frame = decoded.begin(); frame != decoded.end(); frame += own.channels) {
        samples.push_back(std::accumulate(frame, frame + own.channels, 0.F) /
                          static_cast<float>(own.channels));
    }
    return frames;
}

Result<SoundFormat> check_sound_file(ByteSpan file) {
    if (file.size() <= SoundDecoder::max_bytes) {
        const Status whole = is_ogg(file) ? check_ogg_pages(file) : check_wav_length(file);
        if (!whole) return fail(whole.error());
    }
    auto decoder = SoundDecoder::open(file);
    if (!decoder) return fail(decoder.error());
    const SoundFormat format = decoder->format();
    if (is_ogg(file) && is_streamed(format)) return format;
    for (std::vector<float> samples;; samples.clear()) {
        const auto frames = decoder->read(16'384, format.channels, samples);
        if (!frames) return fail(frames.error());
        if (*frames == 0) return format;
    }
}

Result<Bytes> encode_sound_file(std::span<const float> samples, int rate, int channels,
                                int format) {
    Bytes output;
    SoundBytes bytes{{}, &output};
    SF_INFO info{0, rate, channels, format, 0, 0};
    SoundHandle file = open_sound_bytes(bytes, info);
    if (!file) return fail("cannot encode the sound: {}", sf_strerror(nullptr));
    sf_command(file.get(), SFC_SET_CLIPPING, nullptr, SF_TRUE);
    // libvorbis takes room on the stack for all that it is given at once.
    for (const auto piece = static_cast<std::size_t>(channels) * 4096; !samples.empty();) {
        const auto count = static_cast<sf_count_t>(std::min(piece, samples.size()));
        if (sf_write_float(file.get(), samples.data(), count) != count)
            return fail("cannot encode the sound: {}", sf_strerror(file.get()));
        samples = samples.subspan(count);
    }
    file.reset();
    return output;
}

Status write_wav(const std::filesystem::path& file, std::span<const float> samples,
                 int sample_rate) {
    if (samples.size() % 2 != 0) return fail("stereo needs an even number of samples");
    if (samples.size() > 0x7fff'0000)
        return fail(ErrorCode::too_large, "a WAV holds at most 4 GiB");
    if (sample_rate < SoundDecoder::min_rate || sample_rate > SoundDecoder::max_rate) {
        return fail("the sample rate must be from {} to {}", SoundDecoder::min_rate,
                    SoundDecoder::max_rate);
    }
    return encode_sound_file(samples, sample_rate, 2, SF_FORMAT_WAV | SF_FORMAT_PCM_16)
        .and_then([&](const Bytes& bytes) { return write_file(file, bytes); });
}

}  // namespace talus
