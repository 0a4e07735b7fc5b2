#include "rules/sprites.hpp"

#include <map>

namespace delve {
namespace {

using talus::Colour;
using Drawing = std::array<std::string_view, 16>;

/// `M` and `m` are the light and the dark of whatever the thing is made of.
talus::Image paint(const Drawing& drawing, Colour light = {}, Colour dark = {}) {
    const std::map<char, Colour> palette{
        {'.', {0, 0, 0, 0}},    {'M', light},           {'m', dark},
        {'G', {84, 142, 58}},   {'g', {48, 98, 44}},    {'R', {236, 64, 72}},
        {'r', {170, 28, 52}},   {'B', {166, 116, 62}},  {'b', {118, 78, 42}},
        {'d', {62, 42, 28}},    {'Y', {255, 232, 140}}, {'y', {222, 170, 52}},
        {'W', {240, 240, 232}}, {'w', {176, 182, 186}}};
    talus::Image image{{16, 16}, {}};
    for (const std::string_view row : drawing) {
        for (const char letter : row) image.pixels.push_back(palette.at(letter));
    }
    return image;
}

// clang-format off
constexpr Drawing bush_drawing{
    "................",
    "................",
    "................",
    ".....gg..Gg.....",
    "...gGGgggGGgg...",
    "..gGGrRgGGgGGg..",
    "..gGgrrGggrRGg..",
    ".gGGggGGgGrrggg.",
    ".gGrRgggGGggGGg.",
    ".ggrrGGgrRggGgg.",
    ".gGGggGgrrGgrRg.",
    "..gGGgggggGgrrg.",
    "..ggGgrRgGGggg..",
    "...gggrrgbggg...",
    ".....ggbbb......",
    ".......bb......."};
constexpr Drawing chest_side_drawing{
    "dddddddddddddddd",
    "dBBBBBBBBBBBBBBd",
    "dBbbbbbbbbbbbbBd",
    "dBBBBBBBBBBBBBBd",
    "dbbbbbbyybbbbbbd",
    "ddddddyYYydddddd",
    "dBBBBByYYyBBBBBd",
    "dbbbbbyddybbbbbd",
    "dBBBBBByyBBBBBBd",
    "dBBBBBBBBBBBBBBd",
    "dbbbbbbbbbbbbbbd",
    "dBBBBBBBBBBBBBBd",
    "dBBBBBBBBBBBBBBd",
    "dybbbbbbbbbbbbyd",
    "dyyBBBBBBBBBByyd",
    "dddddddddddddddd"};
constexpr Drawing blade_drawing{
    "................",
    ".............MM.",
    "............MMm.",
    "...........MMm..",
    "..........MMm...",
    ".........MMm....",
    "........MMm.....",
    ".......MMm......",
    "...y..MMm.......",
    "...yyMMm........",
    "....yym.........",
    "....Byyy........",
    "...Bb..y........",
    "..Bb............",
    ".yy.............",
    "................"};
constexpr Drawing pick_drawing{
    "................",
    ".....BBBBB......",
    "....BBbbbBBB.b..",
    ".........bBBBb..",
    "..........BBb...",
    ".........BbBBB..",
    "........Bb..BB..",
    ".......Bb...bBB.",
    "......Bb.....bB.",
    ".....Bb......bB.",
    "....Bb.......bB.",
    "...Bb........BB.",
    "..Bb.........B..",
    ".Bb.............",
    ".b..............",
    "................"};
constexpr Drawing club_drawing{
    "................",
    "...........BBB..",
    "..........BBBBb.",
    ".........BBdBBb.",
    "........BBBBBbb.",
    "........BBBBbb..",
    ".......BBBbbb...",
    "......BBbbb.....",
    ".....BBb........",
    "....BBb.........",
    "...BBb..........",
    "..BBb...........",
    ".BBb............",
    ".bb.............",
    "................",
    "................"};
constexpr Drawing armour_drawing{
    "................",
    "................",
    "..MMM......MMM..",
    ".MMMMM....MMMMm.",
    ".MMMMMMMMMMMMMm.",
    ".MmmMMMMMMMMmmm.",
    ".mm.MMMMmMMm.mm.",
    "....MMMMmMMm....",
    "....MMMMmMMm....",
    "....MMMMmMMm....",
    "....mMMMmMmm....",
    "....yyyYYyyy....",
    "....MMMMMMMm....",
    "....mmmmmmmm....",
    "................",
    "................"};
constexpr Drawing haunch_drawing{
    "................",
    "................",
    "........MMMM....",
    "......MMMMMMMm..",
    ".....MMMMMMMMm..",
    ".....MMMMMMMMmm.",
    "....MMMMMMMMMmm.",
    "....MMMMMMMMmmm.",
    "....MMMMMMMmmm..",
    "....mMMMmmmmm...",
    "....Wmmmmmm.....",
    "...WWw..........",
    ".WWWw...........",
    ".wWw............",
    "..ww............",
    "................"};
constexpr Drawing tonic_drawing{
    "................",
    "......BBBB......",
    "......bbbb......",
    "......W..w......",
    "......W..w......",
    ".....W....w.....",
    "....W......w....",
    "...WRRRRRRRrw...",
    "...WRWRRRRRrw...",
    "...WRWRRRRRrw...",
    "...WRRRRRRrrw...",
    "...WRRRRRrrrw...",
    "....wrrrrrrw....",
    ".....wwwwww.....",
    "................",
    "................"};
constexpr Drawing berries_drawing{
    "................",
    ".........GG.....",
    "......b.GGGg....",
    "......bGGgg.....",
    ".....bbb........",
    "....b..bb.......",
    "...RR...RRR.....",
    "..RWRr.RWRRr....",
    "..RRRr.RRRRr....",
    "..rrrRRRrrrr....",
    "....RWRRrrr.....",
    "....RRRRr.......",
    "....RRRrr.......",
    ".....rrr........",
    "................",
    "................"};
constexpr Drawing lump_drawing{
    "................",
    "................",
    "................",
    "......MMMM......",
    "....MMwMMMMm....",
    "...MMwMMMMmmm...",
    "..MMMMMMmMMmmm..",
    "..MwMMMmmMwMmm..",
    "..MMMMmmMMMMmm..",
    "..MMMmMMMMMmmm..",
    "...mmmMMMmmmm...",
    "...mmmmmmmmm....",
    ".....mmmmm......",
    "................",
    "................",
    "................"};
// clang-format on

}  // namespace

talus::Image item_sprite(std::string_view item) {
    if (item == "berries") return paint(berries_drawing);
    if (item == "tonic") return paint(tonic_drawing);
    if (item == "coal") return paint(lump_drawing, {84, 84, 94}, {46, 46, 54});
    if (item == "iron") return paint(lump_drawing, {222, 178, 146}, {160, 116, 90});
    if (item == "meat") return paint(haunch_drawing, {232, 124, 124}, {178, 72, 84});
    if (item == "roast") return paint(haunch_drawing, {190, 116, 54}, {128, 70, 32});
    if (item == "pick") return paint(pick_drawing);
    if (item == "club") return paint(club_drawing);
    if (item == "stone_sword") return paint(blade_drawing, {150, 150, 146}, {100, 100, 100});
    if (item == "iron_sword") return paint(blade_drawing, {232, 238, 244}, {156, 170, 190});
    return paint(armour_drawing, {214, 222, 232}, {140, 154, 174});
}

talus::Image tile_sprite(Tile tile) {
    if (tile == Tile::bush) return paint(bush_drawing);
    Drawing drawing = chest_side_drawing;
    // The lid is the planks without the lock.
    for (int row = 4; tile == Tile::chest_top && row < 10; ++row)
        drawing[row] = drawing[10 + row % 3];
    return paint(drawing);
}

}  // namespace delve
