#include <gmock/gmock.h>

#include <talus/image.hpp>

#include "core/text.hpp"
#include "layout/layout_tree.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

std::string panel_with(const std::string& widgets, int copies = 1) {
    std::string text = "[[panel]]\nwidgets = [\n";
    for (int copy = 0; copy < copies; ++copy) text += widgets + ",\n";
    return text + "]\n";
}

TEST(Layouts, AMistakeIsNamedWithItsLine) {
    const auto says = [](const std::string& text, const char* words) {
        return fails_with(UiLayout::parse(text, "a.toml"), words);
    };
    EXPECT_TRUE(says("", "a.toml:1: a layout needs a [[panel]]"));
    EXPECT_TRUE(says("[[panel", "a.toml"));
    EXPECT_TRUE(says("[[panel]]\nwidth = nan", "a.toml:2: 'width' must be a number"));
    EXPECT_TRUE(says(panel_with("{lable = 'a'}"), "a.toml:3: a widget needs one of"));
    EXPECT_TRUE(says(panel_with("{label = 'a', id = 'b'}"), "'id' is not one of"));
    EXPECT_TRUE(says(panel_with("{button = 'a'}"), "a button needs an id"));
    EXPECT_TRUE(says(panel_with("{slots = 'a', count = 1.5}"), "whole number from 1 to 256"));
    EXPECT_TRUE(says(panel_with("{row = [{row = []}]}"), "a row cannot go in a row"));
    EXPECT_TRUE(says(panel_with("{row = [{scroll = []}]}"), "a scroll cannot go in a row"));
    EXPECT_TRUE(
        says(panel_with("{button = 'a', id = 'a'}") + "hud = true", "a HUD takes no input"));

    EXPECT_TRUE(UiLayout::parse(panel_with("{label = 'a'}", 512), "a.toml"));
    EXPECT_TRUE(says(panel_with("{label = 'a'}", 513), "up to 512 widgets"));
    EXPECT_TRUE(says(panel_with("{slots = 'a', count = 256}", 5), "up to 1024 slots"));
    EXPECT_TRUE(says(std::string(UiLayout::max_bytes + 1, ' '), "up to 64 KiB"));
}

TEST(Layouts, ValuesAreTextAndNeverTemplates) {
    const LayoutValues values{{{"name", "{gold}%s"}, {"long", std::string(9999, 'x')}},
                              {{"gold", 12}, {"third", 1.0 / 3}}};
    EXPECT_EQ(with_values("{name} has {gold}, {{{third}}{none} {", values),
              "{gold}%s has 12, {0.33} {");
    EXPECT_EQ(with_values("{long}{long}", values).size(), 4096);
    EXPECT_TRUE(is_shown("", values) && is_shown("gold", values) && is_shown("!none", values));
    EXPECT_FALSE(is_shown("none", values) || is_shown("!name", values));
}

TEST(Layouts, AnEventThatNoWidgetCouldReportIsKnown) {
    const UiLayout layout = must(UiLayout::parse(
        panel_with("{scroll = [{row = [{button = 'Buy', id = 'buy'}]}]}, {slots = 'a', count = 9},"
                   "{slots = 'a', first = 9, count = 3}"),
        "shop"));
    EXPECT_TRUE(layout.can_report({LayoutEvent::pressed, "buy"}));
    EXPECT_FALSE(layout.can_report({LayoutEvent::pressed, "sell"}));
    EXPECT_FALSE(layout.can_report({LayoutEvent::entered, "buy"}));
    const auto can_move = [&](SlotRange to) {
        return layout.can_report({.kind = LayoutEvent::moved, .move = {0, 11, "stone", 1, to}});
    };
    EXPECT_TRUE(can_move({0, 0, 12}) && can_move({}));
    EXPECT_FALSE(can_move({0, 0, 13}) || can_move({1, 0, 1}) ||
                 can_move({0, INT32_MAX, INT32_MAX}));
}

TEST(Layouts, APacksDamagedFilesAreNamedAndSkipped) {
    const TempFolder pack;
    std::filesystem::create_directory(pack / "ui");
    for (const char* name : {"ui/bad.toml", "ui/bad.ttf", "ui/bad.png", "ui/notes.txt"})
        std::ignore = pack.write(name, bytes_of_text("nonsense"));
    std::ignore = pack.write("ui/Shop.toml", bytes_of_text(panel_with("{label = 'a'}")));
    must(write_png(pack / "ui/coin.png", {{1, 1}, {Colour()}}));
    must(write_png(pack / "ui/wide.png", {{2049, 1}, std::vector<Colour>(2049)}));
    UiAssets assets;
    using testing::HasSubstr;
    EXPECT_THAT(assets.load(pack.path()),
                testing::ElementsAre(HasSubstr("bad.png"), HasSubstr("bad.toml"),
                                     HasSubstr("bad.ttf"), HasSubstr("wide.png: it is 2049x1")));
    EXPECT_EQ(assets.layouts.at("shop").text(), panel_with("{label = 'a'}"));
    EXPECT_EQ(assets.layouts.size() + assets.fonts.size() + assets.pictures.size(), 2);
}

}  // namespace
}  // namespace talus
