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
          std::string("# r\r\nquality = \"low\"\r\ndistance = 4_096\r\nkeys.jump = [\r\n "
                      "\"j\", # mine\r\n \"pad_x\",\r\n]"),
          std::string("[Graphics]\n\tQuality='Low'  # fast\nDistance = '4,096'\n[ Keys ]\nJump = "
                      "'J, pad-X'\n\n")}) {
        SCOPED_TRACE(text);
        write(text);
        settings = {};
        EXPECT_THAT(settings.read(file), IsEmpty());
        EXPECT_EQ(settings.render.quality, Quality::low);
        EXPECT_EQ(settings.distance, 4096);
        EXPECT_EQ(settings.keys["jump"], "j, pad_x");
    }
}

TEST_F(SettingsFile, ABadValueIsNamedAndCostsOnlyItself) {
    EXPECT_THAT(settings.read(file), IsEmpty());
    write(
        "fov = 900\nvsync = false\ndetail = {a = 1}\nshadws = true\n[keys]\njump = "
        "\"spacebar\"\nback "
        "= \"k\"\n");
    EXPECT_THAT(settings.read(file),
                ElementsAre(HasSubstr("line 1: fov cannot be '900'"), HasSubstr("line 3"),
                            HasSubstr("did you mean 'shadows'"), HasSubstr("line 6")));
    EXPECT_EQ(settings.fov, Settings().fov);
    EXPECT_EQ(settings.keys["jump"], Settings().keys["jump"]);
    EXPECT_TRUE(!settings.vsync && settings.keys["back"] == "k");
}

TEST_F(SettingsFile, WhatIsNotTomlIsRefusedWithItsRemedyAndNeverOverwritten) {
    const std::string text = "fov = 60\nquality = low\n";
    write(text);
    EXPECT_THAT(settings.read(file), ElementsAre(testing::AllOf(HasSubstr("settings.toml, line 2"),
                                                                HasSubstr("quality = \"low\""))));
    EXPECT_EQ(settings.fov, Settings().fov);
    EXPECT_TRUE(fails_with(settings.store(file, "fov"), "line 2"));
    EXPECT_EQ(contents(), text);
    write("keys = 3\n");
    EXPECT_TRUE(fails_with(settings.store(file, "keys.jump"), "'keys'"));
    EXPECT_EQ(contents(), "keys = 3\n");
}

TEST_F(SettingsFile, StoringChangesOneValueAndKeepsAllElseEvenMistakes) {
    write(
        "\xef\xbb\xbf# \u201cmine\u201d\r\nFOV = 60 # wide enough\r\nhaze = "
        "'thick'\r\n\r\n[keys]\r\n"
        "jump = [\r\n\"j\"]");
    for (const auto& [key, value] : {std::pair{"fov", "85"},
                                     {"quality", "medium"},
                                     {"keys.jump", "Ctrl+K"},
                                     {"keys.back", "1"}}) {
        must(settings.set(key, value));
        must(settings.store(file, key));
    }
    EXPECT_EQ(
        contents(),
        "\xef\xbb\xbf# \u201cmine\u201d\r\nFOV = 85 # wide enough\r\nhaze = 'thick'\r\nquality "
        "= \"medium\"\r\n\r\n[keys]\r\nback = \"1\"\r\njump = \"ctrl+k\"");
    write(std::string(2 << 20, '#'));
    EXPECT_FALSE(settings.store(file, "fov"));
    EXPECT_EQ(std::filesystem::file_size(file), 2 << 20);
}

TEST_F(SettingsFile, StoringFitsEveryWayOfWritingATable) {
    for (const char* text :
         {"keys.jump = 'j' # kept", "keys = {jump = 'j'} # kept", "keys = {} # kept\nvsync = true",
          "[Graphics] # kept\nfov = 7e1\ntime = 08:00:00\n[KEYS]\njump = 'j'",
          "g = {'\u00e9\u00e9' = 1, fov = 60}# kept\r\nvsync = false", "# kept", "fov=60# kept",
          "[[a]] # kept\nfov = +6_0\n[[a]]\nfov = 0x40"}) {
        SCOPED_TRACE(text);
        write(text);
        const std::size_t problems = settings.read(file).size();
        const auto changes = {std::pair{"keys.back", "k"},
                              {"keys.jump", "l"},
                              {"fov", "99"},
                              {"time", "10:30"},
                              {"vsync", "true"}};
        for (const auto& [key, value] : changes) {
            must(settings.set(key, value));
            must(settings.store(file, key));
        }
        settings = {};
        EXPECT_EQ(settings.read(file).size(), problems);
        for (const auto& [key, value] : changes) EXPECT_EQ(must(settings.get(key)), value);
        EXPECT_THAT(contents(), HasSubstr("# kept"));
    }
}

TEST(Budgets, FollowTheDetailUnlessTheyAreSet) {
    Settings settings;
    settings.fit_budgets_to_detail();
    EXPECT_EQ(settings.render.mesh_budget, RenderSettings{}.mesh_budget);
    must(settings.set("memory_budget", "256"));
    must(settings.set("detail", "1024"));
    settings.fit_budgets_to_detail();
    EXPECT_GT(settings.render.mesh_budget, std::size_t{800} << 20);
    EXPECT_EQ(settings.memory_budget, std::size_t{256} << 20);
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
