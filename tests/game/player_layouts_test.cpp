#include <talus/game/player_layouts.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

struct Stall {
    /// What Ada is told of failures.
    std::string listen() {
        std::string told;
        must(host->tick());
        for (const Message& event : must(host->snapshot(ada.id)).events) {
            client.receive(event, host->world());
            told += event.as<Notice>().value_or(Notice{}).text;
        }
        return told;
    }

    std::unique_ptr<Host> host = must(
        Host::open(must(World::open({.preset = "flat", .workers = 0})), std::make_shared<Rules>()));
    PlayerLayouts layouts{*host};
    Player& ada = *host->player(must(host->join("ada")));
    Player& bob = *host->player(must(host->join("bob")));
    LayoutsClient client;
    UiLayout shop = must(
        UiLayout::parse(R"(panel = [{ widgets = [{ button = "Buy", id = "buy" }] }])", "shop"));
};

TEST(PlayerLayouts, ValuesArriveWholeAndAreChangedOneByOne) {
    Stall stall;
    const Block bricks = must(stall.host->world().block("bricks"));
    const auto coin = std::make_shared<const Image>(Image{{1, 2}, {{1, 2, 3, 4}, {250, 6, 7, 8}}});
    must(stall.layouts.show(
        stall.ada, "shop", stall.shop,
        {.text = {{"owner", "Bob"}},
         .numbers = {{"coins", 12}},
         .pictures = {{"coin", coin}},
         .slots = {{"wares", {{.item = "bricks", .count = 3, .block = bricks}}}}}));
    must(stall.layouts.set(stall.ada, "shop", {.numbers = {{"coins", 9}}}));
    stall.listen();
    const LayoutValues& values = stall.client.shown.at("shop").values;
    EXPECT_EQ(stall.client.shown.at("shop").layout.text(), stall.shop.text());
    EXPECT_EQ(values.text.at("owner"), "Bob");
    EXPECT_EQ(values.numbers.at("coins"), 9);
    EXPECT_EQ(values.pictures.at("coin")->pixels, coin->pixels);
    EXPECT_EQ(values.slots.at("wares").at(0).block, bricks);

    const LayoutValues huge{.text = {{"owner", std::string(600'000, 'x')}}};
    EXPECT_EQ(stall.layouts.set(stall.ada, "shop", huge).error().code, ErrorCode::too_large);
    EXPECT_FALSE(stall.layouts.set(stall.bob, "shop", {}));
    stall.layouts.hide(stall.ada, "shop");
    stall.listen();
    EXPECT_TRUE(stall.client.shown.empty());
}

TEST(PlayerLayouts, AHandlerHearsOnlyWhatItsOwnScreenCouldReport) {
    Stall stall;
    std::vector<LayoutEvent> heard;
    must(stall.layouts.show(stall.ada, "shop", stall.shop, {},
                            [&](Player& /*player*/, const LayoutEvent& event) {
                                heard.push_back(event);
                                return Status();
                            }));
    stall.listen();
    const std::uint64_t serial = stall.client.shown.at("shop").serial;
    const LayoutEvent buy{.id = "buy"};
    const LayoutEvent closed{.kind = LayoutEvent::closed};
    must(stall.host->submit(stall.bob.id, LayoutReport{serial, buy}));
    for (const LayoutEvent& event : {LayoutEvent{.id = "steal"}, buy, closed, buy})
        must(stall.host->submit(stall.ada.id, LayoutReport{serial, event}));
    EXPECT_EQ(stall.listen(), "that screen has no such widget");
    EXPECT_EQ(heard, (std::vector{buy, closed}));
    EXPECT_FALSE(stall.layouts.is_shown(stall.ada, "shop"));
    EXPECT_TRUE(stall.client.shown.empty());
}

}  // namespace
}  // namespace talus
