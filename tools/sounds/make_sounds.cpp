// Synthesises the built-in sounds as Ogg Vorbis. Each is seeded by its name, so changing one leaves
// the rest as they were.
// usage: make_sounds FOLDER
#include <fmt/format.h>
#include <vorbis/vorbisenc.h>

#include <algorithm>
#include <cmath>

#include "core/file.hpp"
#include "synth.hpp"

namespace talus::synth {
namespace {

/// Cuts off the tail once it is 54 dB down, and fades what is left to nothing.
void trim(Take& take) {
    double peak = 0;
    std::size_t length = 0;
    for (const Wave& wave : take.channels) {
        for (const double sample : wave) peak = std::max(peak, std::abs(sample));
        for (std::size_t i = length; i < wave.size(); ++i) {
            if (std::abs(wave[i]) > peak / 500) length = i;
        }
    }
    const double seconds = static_cast<double>(length) / rate, fade = std::min(seconds / 5, 1.0);
    for (Wave& wave : take.channels) {
        wave.resize(length);
        // The lead-in gives the codec's pre-echo room, so that the first sample is silent.
        Wave padded;
        add(padded,
            shaped(wave, [=](double time) { return std::min((seconds - time) / fade, 1.0); }),
            0.006);
        wave = padded;
    }
}

/// Crossfades the second that follows a loop's end into its start, at constant power.
void join_ends(Take& take, double seconds) {
    const std::size_t length = silence(seconds).size();
    for (Wave& wave : take.channels) {
        for (int i = 0; i < rate; ++i) {
            const double angle = tau / 4 * i / rate;
            wave[i] = wave[i] * std::sin(angle) + wave.at(length + i) * std::cos(angle);
        }
        wave.resize(length);
    }
}

void set_loudness(Take& take, double decibels, std::size_t window) {
    double power = 0, peak = 0;
    for (const Wave& wave : take.channels) {
        double sum = 0;
        for (std::size_t i = 0; i < wave.size(); ++i) {
            sum += wave[i] * wave[i] - (i < window ? 0 : wave[i - window] * wave[i - window]);
            power = std::max(power, sum / static_cast<double>(window));
            peak = std::max(peak, std::abs(wave[i]));
        }
    }
    const double gain = std::min(std::pow(10, decibels / 20) / std::sqrt(power), 0.7 / peak);
    for (Wave& wave : take.channels) wave = shaped(wave, constant(gain));
}

/// libsndfile would give the stream a random serial number, and so a new file each time.
Bytes encode_vorbis(const Take& take, float quality) {
    vorbis_info info;
    vorbis_comment comment;
    vorbis_dsp_state encoder;
    vorbis_block block;
    ogg_stream_state stream;
    vorbis_info_init(&info);
    if (vorbis_encode_init_vbr(&info, static_cast<int>(take.channels.size()), rate, quality) != 0)
        throw std::runtime_error("libvorbis refuses the format");
    vorbis_comment_init(&comment);
    vorbis_analysis_init(&encoder, &info);
    vorbis_block_init(&encoder, &block);
    ogg_stream_init(&stream, 1);

    Bytes file;
    const auto flush = [&] {
        for (ogg_page page; ogg_stream_flush(&stream, &page) != 0;) {
            file.insert(file.end(), page.header, page.header + page.header_len);
            file.insert(file.end(), page.body, page.body + page.body_len);
        }
    };
    ogg_packet identity, comments, codebooks;
    vorbis_analysis_headerout(&encoder, &comment, &identity, &comments, &codebooks);
    for (ogg_packet* header : {&identity, &comments, &codebooks})
        ogg_stream_packetin(&stream, header);
    flush();

    const auto length = static_cast<int>(take.channels[0].size());
    for (int at = 0, count = 1; count > 0; at += count) {
        count = std::min(length - at, 4096);
        float** buffers = vorbis_analysis_buffer(&encoder, 4096);
        for (const Wave& wave : take.channels) {
            std::transform(wave.begin() + at, wave.begin() + at + count, *buffers++,
                           [](double sample) { return static_cast<float>(sample); });
        }
        vorbis_analysis_wrote(&encoder, count);
        while (vorbis_analysis_blockout(&encoder, &block) == 1) {
            vorbis_analysis(&block, nullptr);
            vorbis_bitrate_addblock(&block);
            for (ogg_packet packet; vorbis_bitrate_flushpacket(&encoder, &packet) != 0;)
                ogg_stream_packetin(&stream, &packet);
        }
    }
    flush();
    ogg_stream_clear(&stream);
    vorbis_block_clear(&block);
    vorbis_dsp_clear(&encoder);
    vorbis_comment_clear(&comment);
    vorbis_info_clear(&info);
    return file;
}

void make_file(const Recipe& recipe, const std::string& name, const std::filesystem::path& folder) {
    Dice dice(name);
    Take take = recipe.make(dice);
    for (Wave& wave : take.channels) wave = high_pass(wave, 35);
    const bool loops = recipe.loop > 0;
    if (loops) {
        join_ends(take, recipe.loop);
    } else {
        trim(take);
    }
    set_loudness(take, recipe.loudness, loops ? take.channels[0].size() : rate / 20);
    const std::filesystem::path file = folder / (name + ".ogg");
    std::filesystem::create_directories(file.parent_path());
    must(write_file(file, encode_vorbis(take, loops ? -0.05F : 0.2F)));
}

}  // namespace
}  // namespace talus::synth

int main(int argc, char** argv) try {
    using namespace talus::synth;
    if (argc != 2) throw std::runtime_error("usage: make_sounds FOLDER");
    std::vector<Recipe> recipes;
    add_material_recipes(recipes);
    add_game_recipes(recipes);
    add_ambient_recipes(recipes);
    add_music_recipes(recipes);
    for (const Recipe& recipe : recipes) {
        for (int i = 1; i <= recipe.variants; ++i) {
            make_file(recipe,
                      recipe.variants > 1 ? fmt::format("{}_{}", recipe.name, i) : recipe.name,
                      argv[1]);
        }
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
