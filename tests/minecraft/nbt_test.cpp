#include "formats/minecraft/block_entity.hpp"
#include "minecraft/build_samples.hpp"

namespace talus {
namespace {

Bytes every_kind_of_tag() {
    NbtWriter out;
    out.compound("").text("id", "mod:machine").integer("byte", -2, NbtType::int8);
    out.byte_array("bytes", Bytes{1, 255}).compound("inner").integer("int", -70'000).end();
    out.array("ints", NbtType::int32_array, {-1, 2});
    out.list("list", NbtType::float32, 2)
        .put_real(NbtType::float32, 0.1)
        .put_real(NbtType::float32, 3);
    out.integer("long", INT64_MIN, NbtType::int64)
        .array("longs", NbtType::int64_array, {1LL << 60});
    out.integer("short", 300, NbtType::int16).text("words", std::string("a\"\n\0é😀", 10));
    return out.end().bytes;
}

TEST(Nbt, RefusesEveryTruncation) {
    const Bytes whole = every_kind_of_tag();
    NbtReader reader;
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_FALSE(reader.parse(ByteSpan(whole).first(size))) << size;
    const Nbt root = must(reader.parse(whole));
    EXPECT_EQ(root["inner"]["int"].integer(), -70'000);
    EXPECT_EQ(root["list"].number_at(1), 3);
    EXPECT_EQ(utf8_from_nbt(root["words"].text()), std::string("a\"\n\0é😀", 10));
    EXPECT_FALSE(root["absent"]["deeper"]);
}

TEST(Nbt, RefusesWhatIsPastItsLimits) {
    NbtWriter deep, many;
    for (int level = 0; level <= nbt_limits::depth; ++level) deep.compound("");
    EXPECT_TRUE(fails_with(NbtReader().parse(deep.bytes), "nesting"));
    many.compound("").list("list", NbtType::compound, INT32_MAX);
    EXPECT_TRUE(fails_with(NbtReader().parse(many.bytes), "tags"));
    EXPECT_TRUE(fails_with(gunzip(gzip(Bytes(100'000)), 99'999), "over 99999 bytes"));
    EXPECT_EQ(must(gunzip(gzip(Bytes(100'000)), 100'000)).size(), 100'000);
}

TEST(BlockEntities, KeepEveryTypeThroughJson) {
    const Bytes original = every_kind_of_tag();
    NbtReader first, second;
    const Nbt entity = must(first.parse(original));
    NbtWriter out;
    ASSERT_TRUE(write_block_entity(out.compound(""), *block_entity_json(entity, "mod:machine"),
                                   "mod:machine"));
    const Nbt again = must(second.parse(out.end().bytes));
    EXPECT_EQ(again["Id"].text(), "mod:machine");
    EXPECT_EQ(again["Data"].size(), entity.size() - 1);
    for (const Nbt member : again["Data"]) {
        EXPECT_EQ(member.type(), entity[member.name()].type()) << member.name();
        EXPECT_TRUE(std::ranges::equal(member.payload(), entity[member.name()].payload()))
            << member.name();
    }
}

std::string text_of_sign(const MoreNbt& members) {
    NbtWriter out;
    members(out.compound(""));
    NbtReader reader;
    const std::string json =
        *block_entity_json(must(reader.parse(out.end().bytes)), "minecraft:oak_sign[rotation=3]");
    return json.substr(json.rfind(",\"text\":") + 8);
}

TEST(BlockEntities, GiveTheTextOfSignsOfEveryAge) {
    EXPECT_EQ(text_of_sign([](NbtWriter& out) {
                  out.text("Text1", "[Shop]").text("Text2", "[1]").text("Text3", "12");
              }),
              R"("[Shop]\n[1]\n12"})");
    EXPECT_EQ(
        text_of_sign([](NbtWriter& out) {
            out.text("Text1", "null").text("Text2", R"({"text":"a","extra":["b",{"text":"c"}]})");
        }),
        R"("\nabc"})");
    EXPECT_EQ(text_of_sign([](NbtWriter& out) {
                  out.compound("front_text")
                      .list("messages", NbtType::string, 2)
                      .put_text("\"é\"")
                      .put_text("b")
                      .end();
              }),
              R"("é\nb"})");
    EXPECT_EQ(text_of_sign([](NbtWriter& out) {
                  out.compound("front_text").list("messages", NbtType::compound, 2);
                  out.text("", "plain").end().text("text", "red").text("color", "red").end().end();
              }),
              R"("plain\nred"})");
}

TEST(NumericIds, AllHaveNamesAndUnknownOnesStayDistinct) {
    for (int cell = 0; cell < 256 * 16; ++cell) {
        const std::string state = legacy_state(static_cast<LegacyCell>(cell));
        EXPECT_EQ(must(StateName::parse(state)).text(), state);
        EXPECT_EQ(state.starts_with("legacy:"), cell >> 4 == 253 || cell >> 4 == 254) << state;
    }
    EXPECT_EQ(legacy_state(legacy_cell(35, 14)), "minecraft:red_wool");
    EXPECT_EQ(legacy_state(legacy_cell(17, 9)), "minecraft:spruce_log[axis=z]");
    EXPECT_EQ(legacy_state(legacy_cell(53, 6)),
              "minecraft:oak_stairs[facing=south,half=top,shape=straight,waterlogged=false]");
    EXPECT_EQ(legacy_state(legacy_cell(1973, 2)), "legacy:1973[data=2]");
}

}  // namespace
}  // namespace talus
