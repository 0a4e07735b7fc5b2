#include <gmock/gmock.h>

#include <talus/settings.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SettingsFile : public testing::Test {
protected:
    void write(const std::string& text) {
        must(write_file(file, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}));
    }
    std::string contents() {
        const Bytes bytes = must(read_file(file, 1 << 20));
        return {bytes.begin(), bytes.end()};
    }

    TempFolder folder;
    std::filesystem::path file = folder / "settings.toml";
    Settings settings;
};

TEST_F(SettingsFile, ReadsTheSameHoweverItWasSavedOrTyped) {
    const std::string clean =
        "# réglages\nquality = \"low\"\ndistance = 4096\n[keys]\njump = \"j, pad_x\"\n";
    std::string wide = "\xff\xfe";
    for (const char16_t unit : std::u16string(
             u"# réglages 🌍\r\nquality='low'\r\ndistance=4096\r\n[keys]\r\njump='j,pad_x'"))
        wide += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    for (const std::string& text :
         {clean, "\xef\xbb\xbf" + clean, wide,
          std::string("# r\xe9glages\r\nquality = \"low\"\r\ndistance = 4_096\r\nkeys.jump = [\r\n "
                      "\"j\", # mine\r\n \"pad_x\",\r\n]"),
          std::string("[Graphics]\n\tQuality=Low  # fast\nDistance = 4,096\n[ Keys ]\nJump = "
                      "\u201cJ, pad-X\u201d\n\n")}) {
        SCOPED_TRACE(text);
        write(text);
        settings = {};
        EXPECT_THAT(settings.read(file), IsEmpty());
        EXPECT_EQ(settings.render.quality, Quality::low);
        EXPECT_EQ(settings.distance, 4096);
        EXPECT_EQ(settings.keys["jump"], "j, pad_x");
    }
}

TEST_F(SettingsFile, ABadLineIsNamedAndCostsOnlyItself) {
    EXPECT_THAT(settings.read(file), IsEmpty());
    write(
        "fov = 900\nvsync = false\nwhat is this\nshadws = true\n[keys]\njump = \"spacebar\"\nback "
        "= \"k\"\n");
    EXPECT_THAT(settings.read(file),
                ElementsAre(HasSubstr("line 1: fov cannot be '900'"), HasSubstr("line 3"),
                            HasSubstr("did you mean 'shadows'"), HasSubstr("line 6")));
    EXPECT_EQ(settings.fov, Settings().fov);
    EXPECT_EQ(settings.keys["jump"], Settings().keys["jump"]);
    EXPECT_TRUE(!settings.vsync && settings.keys["back"] == "k");
}

TEST_F(SettingsFile, StoringChangesOneLineAndKeepsAllElseEvenMistakes) {
    write(
        "\xef\xbb\xbf# mine\r\nFOV = 60 # wide enough\r\nbroken line\r\n\r\n[keys]\r\njump = "
        "[\r\n\"j\"]\r\n");
    for (const auto& [key, value] : {std::pair{"fov", "85"},
                                     {"quality", "medium"},
                                     {"keys.jump", "Ctrl+K"},
                                     {"keys.back", "1"}}) {
        must(settings.set(key, value));
        must(settings.store(file, key));
    }
    EXPECT_EQ(contents(),
              "\xef\xbb\xbf# mine\r\nFOV = 85  # wide enough\r\nquality = \"medium\"\r\nbroken "
              "line\r\n\r\n[keys]\r\nback = \"1\"\r\njump = \"ctrl+k\"\r\n");
    write(std::string(2 << 20, '#'));
    EXPECT_FALSE(settings.store(file, "fov"));
    EXPECT_EQ(std::filesystem::file_size(file), 2 << 20);
}

TEST_F(SettingsFile, WhatIsStoredReadsBack) {
    const auto changes = {
        std::pair{"keys.sneak", "c"}, {"time", "06:45"}, {"background", "#102030"},
        {"bloom", "false"},           {"haze", "0.25"},  {"mesh_budget", "64"}};
    for (const auto& [key, value] : changes) {
        must(settings.set(key, value));
        must(settings.store(file, key));
    }
    settings = {};
    EXPECT_THAT(settings.read(file), IsEmpty());
    for (const auto& [key, value] : changes) EXPECT_EQ(must(settings.get(key)), value);
}

}  // namespace
}  // namespace talus
