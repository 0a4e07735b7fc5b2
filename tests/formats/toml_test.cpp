#include <gmock/gmock.h>

#include "formats/toml/toml_document.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

TEST(Toml, KeepsTheOrderOfTheFileAndEveryCharacterOfAString) {
    const TomlDocument document =
        must(TomlDocument::parse("z = \"\u201cit\u2019s\u201d # x\"\n[m]\nb = [1, 2.5]\n[a]", "f"));
    const std::vector<TomlValue>& items = document.root().items;
    ASSERT_EQ(items.size(), 3);
    EXPECT_EQ(items[0].text, "\u201cit\u2019s\u201d # x");
    EXPECT_EQ(items[1].items.at(0).text, "1, 2.5");
    EXPECT_TRUE(items[2].key == "a" && items[2].line == 4 && items[2].has_heading);
    const std::string odd = "C:\\a \"b\"\n\u00e9";
    EXPECT_EQ(must(TomlDocument::parse("a = " + toml_string(odd), "f")).root().items[0].text, odd);
}

TEST(Toml, RefusesTheUsualMistakesWithTheirLineAndRemedy) {
    for (const auto& [line, remedy] : {std::pair{"quality = low # fast", "quality = \"low\""},
                                       {"colour = #ff0000", "colour = \"#ff0000\""},
                                       {"time = 09:00", "time = \"09:00\""},
                                       {"light = 9, 0, 0", "light = [9, 0, 0]"},
                                       {"distance = 4,096", "distance = \"4,096\""},
                                       {"fog = True", "fog = true"},
                                       {"a = \u201cb\u201d", "straight quotes in place"},
                                       {"a\u00a0= 1", "plain space"},
                                       {R"(file = "art\stone.png")", "Write / in place"},
                                       {"first = 2", "once"},
                                       {"# r\xe9glages", "UTF-8"},
                                       {"[block.mod:ore]", "quotes round"},
                                       {"what is this", "key = value"},
                                       {"a = 'open", "close every quote"}}) {
        const auto document =
            TomlDocument::parse(std::string("first = 1\n\n") + line + "\nlast = 1\n", "f.toml");
        ASSERT_FALSE(document) << line;
        EXPECT_THAT(document.error().message, testing::AllOf(testing::HasSubstr("f.toml, line 3"),
                                                             testing::HasSubstr(remedy)));
    }
}

TEST(Toml, RefusesNestingThatWouldExhaustTheStack) {
    std::string dotted;
    for (int i = 0; i < 200'000; ++i) dotted += "1.";
    EXPECT_TRUE(fails_with(TomlDocument::parse("\n" + dotted + "a = 1", "f"), "line 2: keys"));
    EXPECT_TRUE(fails_with(TomlDocument::parse("[" + dotted.substr(0, 200) + "a]", "f"), "deep"));
    EXPECT_FALSE(TomlDocument::parse("a = " + std::string(100'000, '['), "f"));
    std::string decimals;
    for (int i = 0; i < 5000; ++i) decimals += "0.5, ";
    EXPECT_TRUE(TomlDocument::parse("#" + dotted + "\na = [" + decimals + "]", "f"));
}

}  // namespace
}  // namespace talus
