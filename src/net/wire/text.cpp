#include "net/wire/text.hpp"

#include <talus/net/server.hpp>

#include "core/error.hpp"
#include "text/utf8.hpp"

namespace talus {
namespace {

using CharacterRange = std::pair<char32_t, char32_t>;

/// Controls, line separators, and bidirectional embeddings and isolates.
constexpr auto steering_characters =
    std::to_array<CharacterRange>({{0, 0x1f}, {0x7f, 0x9f}, {0x2028, 0x202e}, {0x2066, 0x2069}});
/// Spaces, fillers, joiners, selectors, tags, private use, and the replacement character.
constexpr auto blank_characters = std::to_array<CharacterRange>(
    {{0x20, 0x20},       {0xa0, 0xa0},       {0xad, 0xad},       {0x34f, 0x34f},   {0x61c, 0x61c},
     {0x115f, 0x1160},   {0x1680, 0x1680},   {0x17b4, 0x17b5},   {0x180b, 0x180f}, {0x2000, 0x200f},
     {0x202f, 0x202f},   {0x205f, 0x206f},   {0x2800, 0x2800},   {0x3000, 0x3000}, {0x3164, 0x3164},
     {0xe000, 0xf8ff},   {0xfe00, 0xfe0f},   {0xfeff, 0xfeff},   {0xffa0, 0xffa0}, {0xfff0, 0xffff},
     {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}, {0xe0000, 0x10ffff}});

bool is_among(char32_t character, std::span<const CharacterRange> ranges) {
    return std::ranges::any_of(ranges, [&](const CharacterRange& range) {
        return character >= range.first && character <= range.second;
    });
}

char32_t skeleton_of(char32_t character) {
    constexpr std::u32string_view foreign = U"АВЕКМНОРСТУХЅІЈавекмнорстухѕіјΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορ";
    constexpr std::u32string_view latin = U"abekmhopctyxsijabekmhopctyxsijabezhikmnoptyxaikvop";
    static_assert(foreign.size() == latin.size());
    if (const std::size_t at = foreign.find(character); at != std::u32string_view::npos)
        return latin[at];
    if (character >= 0xff01 && character <= 0xff5e) character -= 0xfee0;  // full width
    constexpr auto capitals =
        std::to_array<CharacterRange>({{'A', 'Z'}, {0xc0, 0xde}, {0x391, 0x3a9}, {0x410, 0x42f}});
    return is_among(character, capitals) ? character + 0x20 : character;
}

}  // namespace

std::string net::printable(std::string_view text, std::size_t most_bytes) {
    std::u32string characters = decode_utf8(utf8_prefix(text, most_bytes));
    for (char32_t& character : characters) {
        if (is_among(character, steering_characters)) character = ' ';
    }
    return std::string(utf8_prefix(encode_utf8(characters), most_bytes));
}

std::string net::name_skeleton(std::string_view name) {
    std::u32string characters = decode_utf8(name);
    std::ranges::transform(characters, characters.begin(), skeleton_of);
    return encode_utf8(characters);
}

Status check_player_name(std::string_view name) {
    constexpr std::size_t longest = 24;
    const std::u32string characters = decode_utf8(name.substr(0, net::longest_name_bytes + 1));
    const auto is_unfit = [](char32_t character) {
        return is_among(character, steering_characters) || is_among(character, blank_characters);
    };
    if (characters.empty() || characters.size() > longest ||
        std::ranges::any_of(characters, is_unfit))
        return fail("a name is 1 to {} letters, digits or signs, with no spaces", longest);
    return {};
}

}  // namespace talus
