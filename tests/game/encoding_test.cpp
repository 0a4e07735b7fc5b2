#include <talus/game/protocol.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

struct OldPurse {
    int coins = 0;
    void fields(auto& f) { f(coins); }
};

struct Purse {
    int coins = 0;
    std::vector<std::string> keys = {"house"};
    std::optional<Vec3d> found_at = {};
    std::array<std::uint8_t, 2> marks = {};
    std::int64_t debt = 0;
    void fields(auto& f) { f(coins, keys, found_at, marks, debt); }
    friend bool operator==(const Purse&, const Purse&) = default;
};

struct Nest {
    std::vector<Nest> inner;
    void fields(auto& f) { f(inner); }
};

TEST(Encoding, ValuesComeBackWholeAndTheBytesNeverChange) {
    const Purse purse{-3, {"", std::string(300, '\0')}, Vec3d{0.1, -1e300, 0}, {255, 0}, INT64_MIN};
    EXPECT_EQ(must(decode<Purse>(encode(purse))), purse);
    EXPECT_EQ(must(decode<std::uint64_t>(encode(UINT64_MAX))), UINT64_MAX);
    EXPECT_EQ(encode(Command{300, {"a", "bc"}}),
              "\x08\xac\x02\x05\x01"
              "a\x02"
              "bc");
    EXPECT_EQ(encode(-1.5), std::string("\0\0\0\0\0\0\xf8\xbf", 8));
}

TEST(Encoding, AStructMayGainMembersAtItsEnd) {
    EXPECT_EQ(must(decode<Purse>(encode(OldPurse{7}))), Purse{7});
    EXPECT_EQ(must(decode<OldPurse>(encode(Purse{9}))).coins, 9);
}

TEST(Encoding, RefusesWhatMakesNoSense) {
    const std::string bytes = encode(Purse{1, {"a"}, Vec3d{}});
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_TRUE(fails_with(decode<Purse>(bytes.substr(0, size)), "cut short")) << size;
    EXPECT_TRUE(fails_with(decode<Purse>(bytes + "x"), "after its end"));
    EXPECT_TRUE(fails_with(decode<double>(encode(std::nan(""))), "out of range"));
    EXPECT_TRUE(fails_with(decode<float>(encode(1e300)), "out of range"));
    EXPECT_TRUE(fails_with(decode<bool>(encode(2U)), "out of range"));
    EXPECT_TRUE(fails_with(decode<int>(encode(INT64_MAX)), "out of range"));
    EXPECT_TRUE(fails_with(decode<std::uint64_t>(std::string(11, '\xff')), "out of range"));
    EXPECT_TRUE(fails_with(decode<std::vector<int>>(encode(UINT64_MAX)), "cut short"));
    EXPECT_TRUE(fails_with(decode<Character>(encode(Character{.gait = Gait{9}})), "out of range"));
    Nest nest;
    for (int depth = 0; depth < 40; ++depth) nest = Nest{std::vector(1, nest)};
    EXPECT_TRUE(fails_with(decode<Nest>(encode(nest)), "nested"));
}

}  // namespace
}  // namespace talus
