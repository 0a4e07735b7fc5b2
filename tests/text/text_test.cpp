#include <gmock/gmock.h>

#include <set>

#include "core/file.hpp"
#include "support/testing.hpp"
#include "text/font_libraries.hpp"
#include "text/text_layout.hpp"
#include "text/utf8.hpp"

namespace talus {
namespace {

std::vector<std::uint32_t> clusters_of(const char32_t* text) {
    std::vector<std::uint32_t> clusters;
    for (const Glyph& glyph : lay_out_text(text, {}).glyphs) clusters.push_back(glyph.cluster);
    return clusters;
}

TEST(Text, DifferentNamesLookDifferentWithOrWithoutAFont) {
    std::set<std::string> pictures;
    // No font has the last three, which are unassigned.
    const std::array names{"北京", "上海", "서울", "부산", "\U000d0001", "\U000d0002", "\u0378"};
    for (const char* name : names) {
        std::string alphas;
        for (const Colour pixel : must(rasterise_text(name, {.size = 14})).pixels)
            alphas += static_cast<char>(pixel.a);
        EXPECT_NE(alphas.find_first_not_of('\0'), std::string::npos) << name;
        pictures.insert(alphas);
    }
    EXPECT_EQ(pictures.size(), names.size());
}

TEST(Text, RightToLeftIsReorderedAndArabicIsJoined) {
    EXPECT_THAT(clusters_of(U"a אב 12 ג"), testing::ElementsAre(0, 1, 8, 7, 5, 6, 4, 3, 2));
    const TextLayout joined = lay_out_text(U"ببب", {});
    ASSERT_EQ(joined.glyphs.size(), 3);
    std::set<std::uint32_t> forms{lay_out_text(U"ب", {}).glyphs.at(0).index};
    for (const Glyph& glyph : joined.glyphs) forms.insert(glyph.index);
    EXPECT_EQ(forms.size(), 4);
    EXPECT_FLOAT_EQ(joined.caret_x(0), joined.width);
    EXPECT_EQ(joined.caret_at(0), 3);
}

TEST(Text, DevanagariPutsTheShortIBeforeItsConsonant) {
    if (system_face_for(U'क') == nullptr) GTEST_SKIP() << "no font has Devanagari";
    EXPECT_EQ(lay_out_text(U"कि", {}).glyphs.at(1).index,
              lay_out_text(U"क", {}).glyphs.at(0).index);
}

TEST(Text, LinesBreakAtSpacesBetweenIdeographsOrWhereTheyMust) {
    for (const char32_t* text : {U"one two three four five six", U"山川山川山川。山川山川山川山川",
                                 U"wwwwwwwwwwwwwwwwwwwww"}) {
        const TextLayout layout = lay_out_text(text, {.line_height = 20, .wrap = 100});
        EXPECT_LE(layout.width, 100);
        EXPECT_GE(layout.height, 40);
    }
    EXPECT_EQ(lay_out_text(U"three four", {.wrap = 60}).width, lay_out_text(U"three", {}).width);
    EXPECT_EQ(lay_out_text(U"a\n\nb", {.line_height = 20, .wrap = 0.1F}).height, 60);
}

TEST(Text, BadBytesAreReplacedOneByOne) {
    EXPECT_TRUE(decode_utf8("a\xc0\x80\xed\xa0\x80\xe5\x8c") == U"a" + std::u32string(7, 0xfffd));
    EXPECT_EQ(encode_utf8(decode_utf8("aé北𠀀")), "aé北𠀀");
    EXPECT_EQ(utf8_prefix("é北", 4), "é");
}

TEST(Text, WhatIsDamagedOrTooLargeIsNamed) {
    EXPECT_EQ(rasterise_text(std::string(999, 'w')).error().code, ErrorCode::too_large);
    EXPECT_FALSE(rasterise_text("a", {.size = NAN}));
    EXPECT_EQ(must(rasterise_text("", {.size = 10})).size.height, 14);
    EXPECT_THAT(Font::decode("nonsense", "a.ttf").error().message,
                testing::HasSubstr("a.ttf: it is damaged"));
    EXPECT_EQ(Font::decode(std::string(Font::max_bytes + 1, 0), "a.ttf").error().code,
              ErrorCode::too_large);

    const auto file =
        read_file("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf", Font::max_bytes);
    if (!file) GTEST_SKIP() << "DejaVu is not where Debian keeps it";
    const std::string bytes(file->begin(), file->end());
    const Font mono = must(Font::decode(bytes, "mono"));
    EXPECT_EQ(must(rasterise_text("iiii", {mono})).size, must(rasterise_text("mmmm", {mono})).size);
    for (const std::size_t size : {std::size_t{100}, bytes.size() / 20, bytes.size() / 2})
        EXPECT_FALSE(Font::decode(bytes.substr(0, size), "cut")) << size;
}

}  // namespace
}  // namespace talus
