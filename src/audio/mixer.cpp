#include "audio/mixer.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"

namespace talus {
namespace {

constexpr double shortest_fade = 0.03;
/// OpenAL ramps to a new gain over its next block of samples, and stopping sooner would click.
constexpr double ramp_time = 0.1;
constexpr double muffling_interval = 0.12;
constexpr double seconds_between_openings = 2;

/// Exponential easing that does arrive.
void ease_to(double& value, double target, double seconds, double time_constant) {
    value += (target - value) * seconds / (seconds + time_constant);
    if (std::abs(target - value) < 1e-4) value = target;
}

/// Inverse distance, tapered so that it is 0 at the range.
double gain_at_distance(double distance, double range) {
    if (distance >= range) return 0;
    const double share = distance / range;
    return (1 - share * share) / std::max(1.0, 8 * share);
}

/// Whether a sound that has no voice is still worth starting later.
bool can_wait(const Sound& sound) {
    return sound.loop || sound.channel == SoundChannel::music;
}

double channel_gain(const Volumes& volumes, SoundChannel channel) {
    double volume = volumes.master;
    if (channel == SoundChannel::ambient) volume *= volumes.ambient;
    if (channel == SoundChannel::music) volume *= volumes.music;
    return volume * volume;
}

}  // namespace

Mixer::Mixer(std::unique_ptr<SoundDevice> device, const AudioDesc& desc)
    : device_(std::move(device)), desc_(desc), library_(desc.seed), random_(mix(desc.seed)) {}

Mixer::~Mixer() {
    if (!device_) return;
    const SoundDevice::Current current(*device_);
    entries_.clear();
    decoded_.clear();
}

Result<Voice> Mixer::play(const Sound& sound) {
    auto clip = library_.choose(sound.name);
    if (!clip) return fail(clip.error());
    if (entries_.size() >= max_sounds)
        return fail(ErrorCode::too_large, "{} sounds are under way already", max_sounds);
    const auto voice = static_cast<Voice>(++last_voice_);
    if (!device_) return voice;
    Entry& entry = entries_[voice] = {sound, std::move(*clip)};
    const double chance = unit_float(static_cast<std::uint32_t>(random_()));
    entry.sound.pitch *= 1 + sound.pitch_spread * (2 * chance - 1);
    return voice;
}

Sound* Mixer::find(Voice voice) {
    const auto found = entries_.find(voice);
    return found == entries_.end() || found->second.is_stopped ? nullptr : &found->second.sound;
}

void Mixer::stop(Voice voice, double fade_out) {
    const auto found = entries_.find(voice);
    if (found == entries_.end()) return;
    Entry& entry = found->second;
    const double seconds = fade_out > shortest_fade ? std::min(fade_out, 3600.0) : shortest_fade;
    entry.fade_rate = std::min(entry.fade_rate, -1 / seconds);
    entry.is_stopped = true;
}

void Mixer::stop_all(double fade_out) {
    for (const auto& [voice, entry] : entries_) stop(voice, fade_out);
}

void Mixer::refresh_muffling(absl::FunctionRef<double(Vec3d)> muffling_at) {
    for (auto& [voice, entry] : entries_) {
        const auto& position = entry.sound.position;
        if (!position || clock_ < entry.muffling_due ||
            length(*position - listener_.position) >= entry.sound.range)
            continue;
        entry.wanted_muffling = muffling_at(*position);
        // Sounds that began together drift apart, and so share their cost among frames.
        const double stagger = unit_float(mix(static_cast<std::uint32_t>(voice)));
        entry.muffling_due = clock_ + muffling_interval * (0.75 + 0.5 * stagger);
    }
}

void Mixer::level(Entry& entry, double seconds) const {
    const Sound& sound = entry.sound;
    const auto follow = [&](double& value, double target) {
        if (entry.source) return ease_to(value, target, seconds, 0.02);
        value = target;
    };
    double gain = sound.volume * channel_gain(volumes_, sound.channel), direct = 1;
    if (sound.position) {
        // OpenAL does not ramp a filter, so its steps must be small.
        const double step = entry.source ? 2 * std::min(seconds, 0.05) : 1;
        entry.muffling =
            std::clamp(entry.wanted_muffling, entry.muffling - step, entry.muffling + step);
        // An echo fills its room, so it falls off more slowly than the sound that comes straight.
        direct =
            std::sqrt(gain_at_distance(length(*sound.position - listener_.position), sound.range));
        gain *= direct * (1 - 0.88 * entry.muffling * std::sqrt(entry.muffling));
    }
    follow(entry.gain, gain);
    follow(entry.direct, direct);

    entry.audibility = gain * direct;
    if (sound.channel == SoundChannel::music) entry.audibility *= 1e6;
    // Without a margin, two loops that are about as loud would keep changing places.
    if (entry.is_chosen && sound.loop) entry.audibility *= 1.25;
}

void Mixer::choose_voices() {
    std::vector<std::pair<Voice, Entry*>> rivals;
    for (auto& [voice, entry] : entries_) {
        const bool was_dropped = entry.source && !entry.is_chosen;
        // A sound that plays once keeps its time while it is muted, unless its voice is needed.
        const bool is_wanted =
            entry.audibility > 0 ||
            (!entry.sound.loop && (entry.source || entry.sound.channel == SoundChannel::music));
        entry.is_chosen = is_wanted && !was_dropped && (entry.source || !entry.is_stopped);
        if (entry.is_chosen) rivals.emplace_back(voice, &entry);
    }
    int voices = desc_.voices, free_sources = sources_for(desc_.voices) - sources_;
    const auto newcomers =
        std::ranges::count_if(rivals, [](auto one) { return !one.second->source; });
    if (std::ssize(rivals) <= voices && newcomers <= free_sources) return;
    // Of equals the newer wins, since the older has had its attack heard.
    std::ranges::sort(rivals, std::greater(), [](const auto& rival) {
        return std::pair(rival.second->audibility, rival.first);
    });
    // Nothing gives way to a sound that has no source to start on.
    for (const auto& [voice, entry] : rivals) {
        entry->is_chosen = voices > 0 && (entry->source || free_sources-- > 0);
        if (entry->is_chosen) --voices;
    }
}

SourceMix Mixer::mix_of(const Entry& entry) const {
    // Smoothstep takes the corners off a fade.
    SourceMix result{entry.gain * entry.fade * entry.fade * (3 - 2 * entry.fade)};
    if (entry.sound.position) {
        Vec3d offset = *entry.sound.position - listener_.position;
        if (length(offset) > entry.sound.range) offset = normalised(offset) * entry.sound.range;
        result.direct = entry.direct;
        result.treble = std::pow(0.012, entry.muffling);
        result.position = {dot(offset, right_), dot(offset, up_), dot(offset, back_)};
    }
    return result;
}

bool Mixer::start(Entry& entry, double seconds) {
    const Sound& sound = entry.sound;
    if (entry.is_stopped) return false;
    if (!entry.is_chosen) {
        entry.idle += seconds;
        return can_wait(sound);
    }
    const bool resumes = sound.loop && (entry.has_started || entry.idle > 0);
    const double fade_in = std::max(sound.fade_in, resumes ? 0.1 : 0.0);
    entry.fade = fade_in > 0 ? 0 : 1;
    entry.fade_rate = 1 / std::max(fade_in, shortest_fade);
    entry.idle = 0;
    entry.has_started = true;
    entry.source = SoundSource::start(*device_, entry.clip, sound, mix_of(entry), decoded_);
    if (entry.source) ++sources_;
    return entry.source != nullptr;
}

bool Mixer::drive(Entry& entry, double seconds) {
    if (!entry.source) return start(entry, seconds);
    const bool was_silent = entry.fade == 0 && (entry.is_stopped || !entry.is_chosen);
    entry.idle = was_silent ? entry.idle + seconds : 0;
    const double rate = entry.is_chosen ? entry.fade_rate : -1 / shortest_fade;
    entry.fade = std::clamp(entry.fade + rate * seconds, 0.0, 1.0);
    entry.source->set(mix_of(entry));
    const bool is_over = !entry.source->keep_playing(seconds) && device_->is_connected();
    if (!is_over && entry.idle < ramp_time) return true;
    entry.source.reset();
    --sources_;
    return entry.sound.loop && !is_over && !entry.is_stopped;
}

void Mixer::replace_device() {
    {
        const SoundDevice::Current current(*device_);
        std::erase_if(entries_, [](const auto& pair) {
            const Entry& entry = pair.second;
            return entry.is_stopped || !can_wait(entry.sound);
        });
        for (auto& [voice, entry] : entries_) entry.source.reset();
        sources_ = 0;
        decoded_.clear();
    }
    if (clock_ < next_opening_) return;
    next_opening_ = clock_ + seconds_between_openings;
    if (auto next = SoundDevice::open(desc_, sources_for(desc_.voices))) device_ = std::move(next);
}

void Mixer::advance(double seconds) {
    clock_ += seconds;
    if (!device_) return;
    if (!device_->is_connected()) return replace_device();
    const SoundDevice::Current current(*device_);
    right_ = listener_.right();
    up_ = listener_.up();
    back_ = listener_.forward() * -1;
    for (auto& [voice, entry] : entries_) level(entry, seconds);
    choose_voices();
    // A source's gain and filter must reach the device's thread together.
    alDeferUpdatesSOFT();
    for (auto entry = entries_.begin(); entry != entries_.end();)
        entry = drive(entry->second, seconds) ? std::next(entry) : entries_.erase(entry);

    ease_to(reverb_.level, wanted_reverb_.level, seconds, 0.3);
    ease_to(reverb_.decay, wanted_reverb_.decay, seconds, 0.3);
    // Sources are scaled before they are sent, but muting must also end the tail.
    ease_to(reverb_volume_, volumes_.master > 0 ? 1 : 0, seconds, 0.02);
    device_->set_reverb({reverb_.level * reverb_volume_, reverb_.decay});
    alProcessUpdatesSOFT();
}

void Mixer::render(std::span<float> stereo, int rate) {
    advance(static_cast<double>(stereo.size()) / 2 / rate);
    device_->render(stereo);
    // The limiter may be out by a rounding error.
    for (float& sample : stereo) sample = std::clamp(sample, -1.F, 1.F);
}

bool Mixer::mute() {
    if (!device_) return false;
    const SoundDevice::Current current(*device_);
    alListenerf(AL_GAIN, 0);
    device_->set_reverb({0, reverb_.decay});
    return sources_ > 0;
}

void Mixer::forget_decoded_clips() {
    if (!device_) return;
    const SoundDevice::Current current(*device_);
    decoded_.clear();
}

AudioStats Mixer::stats() const {
    AudioStats stats;
    for (const auto& [voice, entry] : entries_) {
        if (!entry.source) {
            stats.waiting += entry.is_stopped ? 0 : 1;
        } else if (entry.is_chosen) {
            ++stats.voices;
            stats.streams += entry.source->is_stream() ? 1 : 0;
        }
    }
    return stats;
}

}  // namespace talus
