#include "formats/block_json/block_json.hpp"

#include <gmock/gmock.h>

#include "blocks/properties.hpp"
#include "core/error.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class BlockJsonModels : public testing::Test {
protected:
    Result<ResolvedModel> resolve(std::string_view name) {
        return JsonModelResolver([&](const std::string& resource) -> Result<std::string> {
                   if (files.contains(resource)) return files.at(resource);
                   return fail(ErrorCode::not_found, "it is absent");
               })
            .resolve(name, std::array{Colour{1, 1, 1}, Colour{2, 2, 2}});
    }

    std::map<std::string, std::string> files;
};

TEST_F(BlockJsonModels, MergeParentsBeforeResolvingTextures) {
    files["mod:base"] = R"({"ambientocclusion": false, "textures": {"side": "#all", "all": "x"},
        "elements": [{"from": [1, 2, 3], "to": [4, 5, 20], "shade": false,
            "rotation": {"axis": "z", "angle": -22.5, "origin": [8, 3, 8], "rescale": true},
            "faces": {"north": {"texture": "#side", "uv": [2, 2, 0, 14], "rotation": 90},
                      "down": {"texture": "top", "cullface": "bottom", "tintindex": 7}}}]})";
    files["mod:child"] =
        "\xef\xbb\xbf// mine\r\n"
        R"({"parent": "mod:base", "textures": {"all": "mod:a", "top": "block/b"}})";
    const ResolvedModel read = must(resolve("Mod:Child"));
    EXPECT_TRUE(read.notices.empty() && !read.model.ambient_occlusion);
    const ModelElement& element = read.model.elements.at(0);
    EXPECT_EQ(element.box.max, (Vec3d{4, 5, 20}));
    EXPECT_EQ(element.rotation.degrees, (Vec3d{0, 0, -22.5}));
    EXPECT_TRUE(element.rotation.rescale && element.rotation.origin.y == 3 && !element.shade);
    const ModelFace side = element.faces[north].value_or(ModelFace{});
    const ModelFace under = element.faces[down].value_or(ModelFace{});
    EXPECT_EQ(side.texture, "mod:a");
    EXPECT_EQ(side.uv, (std::array<double, 4>{2, 2, 0, 14}));
    EXPECT_TRUE(side.uv_rotation == 90 && side.tint == ModelFace{}.tint && !element.faces[up]);
    EXPECT_EQ(under.texture, "minecraft:block/b");
    EXPECT_TRUE(!under.uv && under.cull == BlockSide::down && under.tint.r == 2);
}

TEST_F(BlockJsonModels, StandInForTheGamesParentsUnlessThePackHasThem) {
    files["a:step"] =
        R"({"parent": "block/stairs", "textures": {"side": "s", "top": "t", "bottom": "b"}})";
    const ResolvedModel step = must(resolve("a:step"));
    ASSERT_EQ(step.model.elements.size(), 2);
    EXPECT_EQ(step.model.elements[1].box.min, (Vec3d{8, 8, 0}));
    EXPECT_EQ(step.model.elements[1].faces[up].value_or(ModelFace{}).texture, "minecraft:t");
    files["minecraft:block/stairs"] = R"({"elements": []})";
    EXPECT_TRUE(must(resolve("a:step")).model.elements.empty());

    files["a:odd"] = R"({"parent": "block/template_anvil", "textures": {"top": "t"}})";
    const ResolvedModel odd = must(resolve("a:odd"));
    EXPECT_THAT(odd.notices, ElementsAre(HasSubstr("template_anvil")));
    EXPECT_EQ(odd.model.elements.size(), 1);
    files["a:loop"] = R"({"parent": "block/cube_all", "textures": {"all": "#b", "b": "#all"}})";
    EXPECT_THAT(must(resolve("a:loop")).notices, ElementsAre(HasSubstr("no texture")));
}

TEST_F(BlockJsonModels, AreRefusedByName) {
    std::string many = R"({"elements": [)";
    for (int i = 0; i < max_model_elements; ++i) many += "{},";
    files = {
        {"a:one", R"({"parent": "a:two"})"},
        {"a:two", R"({"parent": "a:one"})"},
        {"a:many", many + "{}]}"},
        {"a:cut", "{\n\"parent\": "},
        {"a:deep", R"({"parent": )" + std::string(20'000, '[') + std::string(20'000, ']') + "}"},
        {"a:flat", R"({"elements": [{"from": [0, 0], "to": [1, 1, 1]}]})"},
        {"a:bedrock", R"({"minecraft:geometry": []})"}};
    EXPECT_TRUE(fails_with(resolve("a:one"), "cycle of parents: a:one > a:two > a:one"));
    EXPECT_TRUE(fails_with(resolve("a:many"), "'a:many': it has too many elements: 1025"));
    EXPECT_TRUE(fails_with(resolve("a:cut"), "line 2"));
    EXPECT_TRUE(fails_with(resolve("a:deep"), "\"parent\""));
    EXPECT_TRUE(fails_with(resolve("a:flat"), "element 1, \"from\""));
    EXPECT_TRUE(fails_with(resolve("a:bedrock"), "Java Block/Item"));
    EXPECT_TRUE(fails_with(resolve("a:none"), "'a:none'"));
}

TEST(Blockstates, GiveVariantsTheirPropertiesAndChoices) {
    const JsonBlockstates read = must(parse_json_blockstates(R"({"variants": {
        "age=10,facing=east": {"model": "a", "x": 180, "y": 90, "uvlock": true},
        "age=2,facing=north,lit=true": [{"model": "b", "weight": 3}, {"model": "c"}]}})"));
    ASSERT_EQ(read.properties.size(), 3);
    EXPECT_THAT(read.properties[0].values, ElementsAre("2", "10"));
    EXPECT_THAT(read.properties[1].values, ElementsAre("north", "east"));
    EXPECT_EQ(read.properties[1].placing, Placing::towards_player);
    EXPECT_THAT(read.properties[2].values, ElementsAre("false", "true"));
    const BlockModel& first = read.parts.at(0).choices.at(0).placement;
    EXPECT_TRUE(first.x == 180 && first.y == 90 && first.uv_lock);
    EXPECT_EQ(read.parts.at(1).choices.at(0).placement.weight, 3);
    EXPECT_EQ(read.parts.at(1).choices.at(1).model, "c");
}

TEST(Blockstates, GiveMultipartConditionsTheirMeaning) {
    const JsonBlockstates read = must(parse_json_blockstates(R"({"multipart": [
        {"when": {"AND": [{"OR": [{"up": true}, {"north": "low|tall", "n": 2}]}, {"n": "!3"}]},
         "apply": {"model": "a"}},
        {"apply": {"model": "post"}}]})"));
    const StateSpace space(read.properties);
    EXPECT_EQ(space.suffix(0, true), "[n=0,north=none,up=false]");
    const std::vector<bool> drawn = must(space.meeting(read.parts.at(0).when));
    ASSERT_EQ(space.size(), 18);
    for (int state = 0; state < space.size(); ++state) {
        const auto is = [&](const char* name, const char* value) {
            return space.value(state, name) == value;
        };
        EXPECT_EQ(drawn[state],
                  (is("up", "true") || (!is("north", "none") && is("n", "2"))) && !is("n", "3"));
    }
    EXPECT_EQ(read.parts.at(1).when, "");
}

TEST(Blockstates, AreRefusedWithTooManyStatesOrCases) {
    std::string flags;
    std::string cases;
    for (int i = 0; i < 20; ++i) {
        flags += fmt::format(R"("p{}": true, )", i);
        cases += R"({"OR": [{"a": true}, {"b": true}]}, )";
    }
    const auto with_condition = [](const std::string& when) {
        return parse_json_blockstates(R"({"multipart": [{"apply": {"model": "a"}, "when": )" +
                                      when + "}]}");
    };
    EXPECT_TRUE(fails_with(with_condition("{" + flags + R"("z": 1})"), "too many states: 1048576"));
    EXPECT_TRUE(fails_with(with_condition(R"({"AND": [)" + cases + "{}]}"), "too many cases"));
    EXPECT_TRUE(fails_with(parse_json_blockstates("{}"), "neither"));
}

}  // namespace
}  // namespace talus
