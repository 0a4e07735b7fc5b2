// Digging, crafting and chests, with a HUD and a screen that the rules send as data.
#include <cstdio>
#include <talus/game/item_view.hpp>
#include <talus/game/player_layouts.hpp>

constexpr std::string_view welcome_text = R"(
[[panel]]
title = "Welcome, {name}"
widgets = [
    { label = "Dig with the left button, and build with the right. E opens your bag." },
    { row = [{ button = "Take ten logs", id = "logs", tone = "accent" },
             { button = "Start with nothing", id = "nothing" }] },
]
)";

constexpr std::string_view clock_text = R"(
[[panel]]
hud = true
width = 160
anchor = [0, 0]
widgets = [{ label = "{hour} o'clock" }, { bar = "day", colour = "#f0c040" }]
)";

struct Work {
    static constexpr std::string_view topic = "work";
    bool digs = false;
    void fields(auto& f) { f(digs); }
};

class Camp : public talus::Rules {
    [[nodiscard]] talus::RulesDesc describe() const override { return {.name = "camp"}; }

    talus::Status start(const std::optional<std::string>& /*saved*/) override {
        talus::ItemBook book;
        must(book.add_recipe({.makes = {{"planks", 4}}, .needs = {{"log"}}}));
        must(book.add_recipe({.makes = {{"chest"}}, .needs = {{"planks", 8}}}));
        must(book.add_recipe({.makes = {{"torch", 4}}, .needs = {{"planks"}, {"coal_ore"}}}));
        items_.emplace(host(), book, talus::ItemsDesc{.player_slots = 27});
        layouts_.emplace(host());
        host().on<Work>([this](talus::Player& player, Work work) {
            const talus::Camera eye = player.eye();
            const auto hit = must(host().world().raycast({eye.position, eye.forward(), 6}));
            if (!hit) return talus::Status();
            return work.digs ? items_->dig(player, hit->position) : use(player, *hit);
        });
        return {};
    }

    talus::Status use(const talus::Player& player, const talus::RayHit& hit) {
        if (items_->open(player, hit.position)) return {};
        talus::World& world = host().world();
        const talus::ItemStack held = must(items_->get(player)).held();
        const talus::Block block = items_->book().block(world, held.item);
        const auto placed = world.placement(block, hit, player.eye().forward());
        if (block == talus::Block::air || !placed) return {};
        return items_->use_held(player).and_then(
            [&] { return world.set(placed->position, placed->block); });
    }

    talus::Status join(talus::Player& player, const std::optional<std::string>& saved) override {
        must(layouts_->show(player, "clock", must(talus::UiLayout::parse(clock_text, "clock"))));
        if (saved) return {};
        const auto welcome = must(talus::UiLayout::parse(welcome_text, "welcome"));
        return layouts_->show(player, "welcome", welcome, {.text = {{"name", player.name}}},
                              [this](talus::Player& chooser, const talus::LayoutEvent& event) {
                                  layouts_->hide(chooser, "welcome");
                                  if (event.id != "logs") return talus::Status();
                                  return items_->give(chooser, {"log", 10});
                              });
    }

    talus::Status tick() override {
        if (host().ticks() % 60 != 1) return {};
        const double hour = host().hour();
        for (const talus::Player* player : host().players())
            must(layouts_->set(*player, "clock",
                               {.numbers = {{"hour", std::floor(hour)}, {"day", hour / 24}}}));
        return {};
    }

    std::optional<talus::Items> items_;
    std::optional<talus::PlayerLayouts> layouts_;
};

class CampView : public talus::GameView {
public:
    explicit CampView(talus::Game& game) : game_(game) {}

    void take_input() override {
        const talus::Input& input = game_.input();
        items_.choose(talus::choose_slot(input, items_.own().chosen, 9));
        if (input.pressed("inventory")) items_.open_inventory();
        if (input.pressed("dig")) game_.send(Work{.digs = true});
        if (input.pressed("use")) game_.send(Work{.digs = false});
    }
    void on_event(const talus::Message& event) override { items_.on_event(event); }
    void draw_hud(talus::Ui& ui) override {
        if (game_.is_playing()) items_.draw_hotbar(ui);
    }

private:
    talus::Game& game_;
    talus::ItemView items_{game_, {.close_action = "inventory"}};
};

int main(int argc, char** argv) try {
    const std::filesystem::path file = argc > 1 ? argv[1] : "";
    talus::ShellDesc desc{.name = "camp", .title = "Camp", .actions = talus::slot_actions(9)};
    desc.actions.insert(desc.actions.begin(), {{"dig", "Dig", "mouse_left, pad_right_trigger"},
                                               {"use", "Use", "mouse_right, pad_left_trigger"},
                                               {"inventory", "Inventory", "e, pad_back"}});
    auto shell = must(talus::Shell::open(desc));
    auto world = must(talus::World::open({.file = file}));
    auto host = must(talus::Host::open(std::move(world), std::make_shared<Camp>()));
    auto game = must(talus::Game::join(shell, *host, {.file = file}));
    CampView view(game);
    must(game.run(view));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
