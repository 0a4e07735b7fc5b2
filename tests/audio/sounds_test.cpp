// Files, packs, and the built-in sounds.
#include <gmock/gmock.h>

#include <talus/block_catalog.hpp>
#include <talus/encoding.hpp>

#include "audio/listening.hpp"
#include "audio/sound_library.hpp"
#include "support/packs.hpp"

namespace talus {
namespace {

constexpr int ogg_vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;

TEST(SoundFiles, PlayAtTheirPitchInEveryUsualFormat) {
    Studio studio;
    std::vector formats{ogg_vorbis, SF_FORMAT_OGG | SF_FORMAT_OPUS};
    for (const int container : {SF_FORMAT_WAV, SF_FORMAT_WAVEX}) {
        for (const int encoding : {SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24,
                                   SF_FORMAT_PCM_32, SF_FORMAT_FLOAT, SF_FORMAT_DOUBLE})
            formats.push_back(container | encoding);
    }
    for (const int format : formats) {
        for (const auto& [channels, rate] : {std::pair(1, 22'050), {2, 44'100}, {6, 48'000}}) {
            if (format == formats[1] && rate != 48'000) continue;  // Opus has few rates
            SCOPED_TRACE(testing::Message() << std::hex << format << " " << channels);
            const Samples tone = sine_wave(500, 0.1, channels, rate);
            must(studio.audio.add_sound("tone", sound_file_of(tone, channels, format, rate)));
            must(studio.audio.play({"tone", studio.ear.position + Vec3d{2, 0, 0}}));
            const Recording heard = studio.record(0.12);
            EXPECT_NEAR(heard.at(500), 0.23, 0.06);
            EXPECT_GT(heard.level(1), 3 * heard.level(0));
        }
    }
}

TEST(SoundFiles, ARecordingIsSavedAsItWasHeard) {
    const TempFolder folder;
    const Samples played = sine_wave(440, 0.1, 2);
    must(write_wav(folder / "play.wav", played));
    const Bytes file = must(read_file(folder / "play.wav", 1 << 20));
    Samples saved;
    must(must(SoundDecoder::open(file)).read(1 << 20, 2, saved));
    EXPECT_THAT(saved, testing::Pointwise(testing::FloatNear(1e-4F), played));
}

struct SoundPack : PackFolder {
    SoundPack() { std::filesystem::create_directories(*this / "sounds/Bell"); }

    void add_tone(const std::string& name, double frequency) const {
        add("sounds/" + name, sound_file_of(sine_wave(frequency, 0.1)));
    }
};

TEST(SoundPacks, GiveVariantsAndReplaceEarlierSounds) {
    Studio studio;
    const SoundPack first, second;
    first.add_tone("Bell/Ring 1.WAV", 300);
    first.add_tone("Bell/ring2.wav", 400);
    first.add_tone("Bell/step.wav", 500);
    second.add_tone("Bell/step_1.wav", 600);
    second.add_tone("low.wav", 700);
    must(studio.world.load_pack(first.path()));
    must(studio.world.load_pack(second.path()));
    EXPECT_THAT(studio.audio.load_packs(studio.world), testing::IsEmpty());
    const auto pitch_of = [&](const char* name) {
        must(studio.audio.play({name}));
        const Recording heard = studio.record(0.12);
        return std::ranges::max({200, 300, 400, 500, 600, 700}, {},
                                [&](int frequency) { return heard.at(frequency); });
    };
    const int one = pitch_of("bell/ring"), other = pitch_of("bell/ring");
    EXPECT_THAT((std::array{one, other}), testing::UnorderedElementsAre(300, 400));
    EXPECT_EQ(pitch_of("bell/ring_1"), 300);
    EXPECT_EQ(pitch_of("bell/step"), 600);
    EXPECT_EQ(pitch_of("bell/break"), 600);
    EXPECT_EQ(pitch_of("low"), 700);
    World bare = must(World::open({.preset = "void", .workers = 0}));
    EXPECT_THAT(studio.audio.load_packs(bare), testing::IsEmpty());
    EXPECT_EQ(pitch_of("low"), 200);
}

TEST(SoundPacks, DamagedAndOversizedSoundsAreNamedAndSkipped) {
    Studio studio;
    const SoundPack pack;
    const std::string wav = sound_file_of(sine_wave(300, 0.1));
    std::string ogg = sound_file_of(sine_wave(300, 7), 1, ogg_vorbis);
    pack.add("sounds/good.ogg", ogg);
    pack.add("sounds/piped.wav", std::string(wav).replace(4, 4, "\xff\xff\xff\xff"));
    pack.add("sounds/cut.ogg", ogg.substr(0, ogg.size() - 9));
    ogg[ogg.size() - 900] ^= 1;
    pack.add("sounds/flipped.ogg", ogg);
    pack.add("sounds/half.wav", wav.substr(0, wav.size() / 2));
    pack.add("sounds/huge.wav", wav);
    std::filesystem::resize_file(pack / "sounds/huge.wav", 33 << 20);
    pack.add("sounds/low.wav", "");
    pack.add("sounds/nan.wav", sound_file_of({0, std::nanf(""), 0}));
    pack.add("sounds/song.mp3", "ID3");
    must(studio.world.load_pack(pack.path()));
    const auto says = [](const char* pattern) { return testing::ContainsRegex(pattern); };
    EXPECT_THAT(studio.audio.load_packs(studio.world),
                testing::ElementsAre(says("cut.ogg.*end is missing"), says("flipped.ogg.*checksum"),
                                     says("half.wav.*end is missing"), says("huge.wav.*MiB"),
                                     says("low.wav.*neither"), says("nan.wav.*not a number"),
                                     says("song.mp3.*Ogg or WAV")));
    EXPECT_FALSE(studio.audio.play({"cut"}));
    for (const char* name : {"good", "piped", "low"}) EXPECT_TRUE(studio.audio.play({name}));
    EXPECT_GT(studio.record(0.1).at(200), 0.1);
}

TEST(BuiltInSounds, AreAudibleWithHeadroomAndHaveNoClickAtEitherEnd) {
    SoundLibrary library(1);
    std::set<SharedSoundClip> seen;
    std::size_t bytes = 0;
    for (const std::string& name : library.names()) {
        for (int i = 0; i < 40; ++i) {
            const SharedSoundClip clip = must(library.choose(name));
            if (!seen.insert(clip).second) continue;
            SCOPED_TRACE(name);
            bytes += clip->bytes().size();
            Recording heard;
            auto decoder = must(SoundDecoder::open(clip->bytes()));
            must(decoder.read(decoder.format().frames, 1, heard.samples));
            EXPECT_GT(heard.peak(), 0.015);
            EXPECT_LT(heard.peak(), 0.9);
            const bool loops = name.starts_with("ambient/") && heard.samples.size() > 100'000;
            if (loops) continue;
            EXPECT_LT(std::abs(heard.samples.front()), heard.peak() / 30);
            EXPECT_LT(std::abs(heard.samples.back()), heard.peak() / 100);
        }
    }
    EXPECT_GT(seen.size(), 100U);
    EXPECT_LT(bytes, 1U << 20);
}

TEST(BuiltInSounds, DullLoopsHaveNoTickAtTheirSeam) {
    Studio studio;
    for (const auto& [name, seconds] : {std::pair("ambient/cave", 9), {"ambient/underwater", 6}}) {
        const Voice voice = must(studio.audio.play({.name = name, .loop = true}));
        const double usual = studio.record(seconds - 0.1).after(0.1).roughness();
        EXPECT_LT(studio.record(0.2).roughness(), 1.5 * usual) << name;
        studio.audio.stop(voice);
    }
}

TEST(BlockSounds, EveryBuiltInBlockHasItsOwn) {
    Studio studio;
    const std::vector<std::string> names = studio.audio.sounds();
    const BlockCatalog catalog(studio.world);
    for (const Block block : studio.world.blocks()) {
        SCOPED_TRACE(studio.world.name(block));
        EXPECT_TRUE(catalog.key(block, "sound"));
        for (const auto action :
             {BlockAction::step, BlockAction::dig, BlockAction::destroy, BlockAction::place}) {
            const Sound sound = block_sound(studio.world, action, block, {});
            if (studio.world.info(block).liquid && action > BlockAction::dig) continue;
            EXPECT_THAT(names, testing::Contains(sound.name));
        }
    }
    const auto name_of = [&](BlockAction action, const char* block) {
        return block_sound(studio.world, action, must(studio.world.block(block)), {}).name;
    };
    must(studio.world.add_block({.name = "anvil", .keys = {{"sound", "metal"}}}));
    EXPECT_EQ(name_of(BlockAction::dig, "anvil"), "metal/dig");
    EXPECT_EQ(name_of(BlockAction::destroy, "#ff000080"), "stone/break");
    EXPECT_EQ(name_of(BlockAction::use, "dark_door[open=true]"), "door/open");
    EXPECT_EQ(name_of(BlockAction::use, "chest"), "chest/close");
    EXPECT_EQ(name_of(BlockAction::use, "furnace"), "switch/use");
    EXPECT_EQ(name_of(BlockAction::step, "air"), "");
}

TEST(BlockSounds, CanBeSent) {
    const Sound sound{"door/open", Vec3d{9e8, 2, -3}, 0.5, 2, 0.1, 9, true, 1, SoundChannel::music};
    EXPECT_EQ(must(decode<Sound>(encode(sound))), sound);
}

TEST(BlockSounds, FeetStepOnWhatBearsThemAndSplash) {
    Studio studio;
    studio.fill({-2, -9, 2}, {2, -1, -5}, "planks");
    studio.fill({-2, -9, -6}, {2, -1, -12}, "gravel");
    studio.fill({-2, -12, -13}, {2, -4, -40}, "water");
    Character walker{.position = {0.5, 0, 0.5}};
    Footsteps feet;
    std::vector<std::string> heard;
    const auto go = [&](Intent intent, int steps) {
        while (steps-- > 0) {
            must(walker.step(studio.world, intent, 1.0 / 60));
            const Sound sound = feet.follow(studio.world, walker);
            if (!sound.name.empty()) heard.push_back(sound.name);
        }
    };
    go({}, 60);
    EXPECT_THAT(heard, testing::IsEmpty());
    go({.forward = 1}, 330);
    EXPECT_EQ(std::ranges::count(heard, "wood/step"), 3);
    heard.erase(std::ranges::unique(heard).begin(), heard.end());
    EXPECT_THAT(heard,
                testing::ElementsAre("wood/step", "gravel/step", "water/splash", "water/swim"));
}

}  // namespace
}  // namespace talus
