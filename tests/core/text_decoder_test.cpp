#include "core/text_decoder.hpp"

#include <gmock/gmock.h>

#include <talus/lines.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

template <class Unit>
std::string in_byte_order(std::basic_string_view<Unit> text, bool low_byte_first) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t i = 0; i < sizeof(Unit); ++i)
            bytes += static_cast<char>(unit >> (8 * (low_byte_first ? i : sizeof(Unit) - 1 - i)));
    }
    return bytes;
}

Result<std::vector<std::string>> lines_read_from(const std::string& bytes) {
    const auto close = [](std::FILE* open) { std::fclose(open); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::tmpfile(), close);
    std::fwrite(bytes.data(), 1, bytes.size(), file.get());
    std::fseek(file.get(), 0, SEEK_SET);
    LineReader reader(file.get());
    std::vector<std::string> lines;
    while (true) {
        const auto line = reader.next();
        if (!line) return tl::unexpected(line.error());
        if (!*line) return lines;
        lines.push_back(**line);
    }
}

TEST(TextDecoding, GivesTheSameForEveryEncodingWholeOrByLine) {
    const std::string plain = "caf\u00e9 \U0001f30d\r\n\n\u4e0a\rend";
    std::vector<std::string> files{plain, "\xef\xbb\xbf" + plain};
    for (const bool order : {true, false}) {
        files.push_back(
            in_byte_order<char16_t>(u"\ufeffcaf\u00e9 \U0001f30d\r\n\n\u4e0a\rend", order));
        files.push_back(
            in_byte_order<char32_t>(U"\ufeffcaf\u00e9 \U0001f30d\r\n\n\u4e0a\rend", order));
    }
    for (const std::string& file : files) {
        EXPECT_EQ(as_utf8(file), plain);
        EXPECT_THAT(must(lines_read_from(file)),
                    testing::ElementsAre("caf\u00e9 \U0001f30d", "", "\u4e0a", "end"));
    }
}

TEST(TextDecoding, MarksWhatMeansNothingAndGoesOn) {
    EXPECT_EQ(as_utf8(std::string_view("\xff\xfe\x00\xdc\x61\x00\x62", 7)), "\ufffda\ufffd");
    EXPECT_EQ(as_utf8("\xff\xfe"), "");
    EXPECT_EQ(as_utf8("\xef"), "\xef");
    EXPECT_THAT(must(lines_read_from("")), testing::IsEmpty());
    const std::string longest(LineReader::max_line_bytes, 'a');
    EXPECT_THAT(must(lines_read_from(longest + "\n")), testing::ElementsAre(longest));
    EXPECT_TRUE(fails_with(lines_read_from(longest + "a\n"), "longer"));
}

}  // namespace
}  // namespace talus
