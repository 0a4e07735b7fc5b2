#include <talus/game/interrupts.hpp>
#include <talus/game/item_view.hpp>
#include <talus/game/moderation.hpp>
#include <talus/game/player_layouts.hpp>
#include <talus/game/saves.hpp>
#include <talus/net/replication.hpp>
#include <talus/net/server.hpp>
#include <talus/script.hpp>
#include <thread>

#include "release_0_2.hpp"

namespace release_0_2 {
namespace {

struct Build {
    static constexpr std::string_view topic = "build";
    BlockPos at;
    void fields(auto& f) { f(at); }
};

class Builders : public Rules {
public:
    [[nodiscard]] RulesDesc describe() const override {
        return {.name = "builders",
                .tick_rate = 60,
                .buttons = {"dig"},
                .day_seconds = 600,
                .first_hour = 12,
                .ticking_radius = 16,
                .reach = 32,
                .console = Role::operator_};
    }
    Status start(const std::optional<std::string>& /*saved*/) override {
        ItemBook book;
        must(book.add_kind({.name = "pick",
                            .title = "Pick",
                            .description = "",
                            .icon = {},
                            .block = "",
                            .stack_limit = 1,
                            .durability = 9,
                            .digs = {"stone"},
                            .speed = 2,
                            .tier = 1,
                            .keys = {}}));
        must(book.add_recipe(
            {.makes = {{"pick"}}, .needs = {{"planks", 2}}, .station = "", .name = "pick"}));
        items.emplace(host(), book,
                      ItemsDesc{.player_slots = 9,
                                .hotbar_slots = 9,
                                .reach = 8,
                                .pickup_reach = 1,
                                .may_use = {}});
        history.emplace(host(), 1 << 20);
        add_protected_areas(host());
        layouts.emplace(host());
        host().on<Build>(
            [this](Player& player, const Build& build) {
                host().emit_near(build, player.body.position, 9);
                return host().world().set(build.at, must(host().world().block("#ff0000")));
            },
            Writes::undoable);
        host().allow<Build>(Role::builder);
        return {};
    }
    Status join(Player& player, const std::optional<std::string>& /*saved*/) override {
        return host().teleport(player, {0.5, 1, 4.5});
    }
    void leave(const Player& /*player*/) override { ++leavers; }
    Status tick() override { return {}; }
    Status after_world_tick() override { return {}; }
    [[nodiscard]] std::string save() const override { return "rules"; }
    [[nodiscard]] std::string save_player(const Player& player) const override {
        return player.name;
    }
    [[nodiscard]] std::string public_state(const Player& player) const override {
        return items->shown_in_hand(player);
    }
    [[nodiscard]] std::string private_state(const Player& player) const override {
        return player.identity;
    }

    std::optional<Items> items;
    std::optional<EditHistory> history;
    std::optional<PlayerLayouts> layouts;
    int leavers = 0;
};

class Release02Game : public Release02 {
protected:
    Player& join_as_ada() {
        return *host->player(
            must(host->join("ada", "Ada", {.role = Role::operator_, .is_remote = false})));
    }

    std::shared_ptr<Builders> rules = std::make_shared<Builders>();
    std::unique_ptr<Host> host =
        must(Host::open(must(World::open({.preset = "flat", .workers = 0})), rules));
};

TEST_F(Release02Game, HostAndClient) {
    int joins = 0;
    host->add_hooks({.on_join = [&](const Player&) { ++joins; },
                     .on_leave = {},
                     .after_tick = {},
                     .on_chat = [](Player&, std::string_view text) { return text != "no"; },
                     .forbid = {}});
    Player& ada = join_as_ada();
    must(host->desc().check());
    EXPECT_TRUE(joins == 1 && host->players().size() == 1 && !ada.is_local() &&
                name_of(ada.role) == "operator");
    Client client(host->desc(), must(host->snapshot(ada.id)));
    client.send(Build{{0, 1, 0}});
    const int ticks =
        client.advance(0.05, {.intent = {.forward = 1}, .held = 1, .pressed = 1, .pauses = false});
    for (const Command& command : client.take_commands()) must(host->submit(ada.id, command));
    must(host->catch_up(ticks));
    EXPECT_TRUE(host->is_held(ada, "dig") && !host->is_pressed(ada, "dig") &&
                ada.movement.held == 1);
    EXPECT_TRUE(host->has_events(ada.id) &&
                host->acknowledged(ada.id) == host->last_sequence(ada.id));
    client.receive(must(host->snapshot(ada.id, true)));
    const GameSnapshot& seen = client.snapshot();
    EXPECT_TRUE(seen.tick == host->ticks() && seen.acknowledged >= client.last_sent() &&
                seen.hour == host->hour() && seen.is_paused == host->is_paused() &&
                seen.self.state == host->public_state(ada).state && seen.others.empty() &&
                seen.private_state == "ada" && seen.events.empty());
    EXPECT_TRUE(client.is_caught_up() && client.self().eye(client.blend()).position.z < 4.5 &&
                client.world_blend() <= 1);
    EXPECT_TRUE(std::ranges::any_of(
        client.take_events(), [](const Message& event) { return event.as<Build>().has_value(); }));
    Avatar predicted = client.self();
    must(predicted.move(host->world(), {}, 1.0 / client.rules().tick_rate));
    EXPECT_TRUE(predicted.can_move && predicted.can_sprint);

    rules->history->catch_up();
    EXPECT_EQ(must(rules->history->who({0, 1, 0})), "Ada");
    must(rules->history->roll_back("Ada", 1, Editor(host->world())));
    must(ada.act([&] { return host->world().set_data(host->key_of(ada, "score"), "1"); },
                 Writes::permanent));
    host->on("raw", [](Player&, std::string_view) { return Status(); }, Writes::by_itself);
    host->on_line("ping", Role::guest, [](Player*, std::string_view rest) -> Result<std::string> {
        return std::string(rest);
    });
    EXPECT_EQ(must(host->run_line(&ada, "get 0 1 0")) + must(host->run_line(nullptr, "ping !")),
              "air!");
    EXPECT_TRUE(host->check_reach(ada, {}) && !host->lets_chat(ada, "no") &&
                !host->is_over_rate(ada));
    EXPECT_EQ(host->players_near({}, 9), std::vector{ada.id});
    for (const Message& event :
         {Message::of(Notice{.text = "Hello", .is_warning = false}),
          Message::of(PlaySound{.sound = {}}), Message::of(OpenScreen{.name = "", .data = ""}),
          Message::of(TurnCamera{.yaw = 0, .pitch = 0}), Message::of(DebugNotes{.lines = {}}),
          Message::of(ChatLine{.name = "", .text = ""}), Message::of(Transfer{.invitation = ""}),
          Message::of(PlayerList{.players = {{.name = "Ada", .role = Role::guest}}})})
        host->emit(event, ada.id);
    host->turn(ada, 90, 0);
    host->set_hour(3);
    host->set_pace(2);
    host->hold_hour(6);
    must(host->submit(ada.id, Movement{}));
    must(host->tick());
    must(host->update());
    host->mark_edited();
    EXPECT_TRUE(host->hour() == 6 && host->tick_seconds() < 0.02 && host->is_edited());
    must(host->save_as(folder / "game.talus"));
    host->leave(ada.id);
    must(host->save());
    EXPECT_EQ(rules->leavers, 1);
    static_assert(Host::max_waiting_commands >= 1'024 && Host::max_waiting_bytes >= 4 << 20 &&
                  local_identity == "local");
}

TEST_F(Release02Game, ItemsAndLayouts) {
    Player& ada = join_as_ada();
    Items& items = *rules->items;
    World& land = host->world();
    ItemBook book = items.book();
    EXPECT_TRUE(book.load(folder).empty() && book.kind("pick") == &book.kinds().at("pick") &&
                book.recipe("pick") == book.recipes().data());
    EXPECT_TRUE(book.stack_limit("pick") == 1 && book.title("pick") == "Pick" &&
                book.block(land, "pick") == Block::air);
    EXPECT_TRUE(book.look(land, {"planks", 2}).count == 2 &&
                book.model(land, "planks").bounds().max.y > 0);
    const DigRule rule = book.dig_rule(land, must(land.block("stone")), "pick").value();
    EXPECT_TRUE(rule.seconds > 0 && !rule.drops.empty() && rule.wears_tool);
    items.set_book(book);

    Inventory bag(9), other(1);
    const ItemStack planks{.item = "planks", .count = 9, .wear = 0, .data = ""};
    EXPECT_EQ(bag.add(book, planks), 0);
    must(bag.remove("planks", 1));
    EXPECT_TRUE(bag.split(0, 1).is_like(bag.held()));
    must(bag.move(book, 0, 1, other, {.holder = 0, .first = 0, .count = 1}));
    must(bag.craft(book, book.recipes().front()));
    EXPECT_TRUE(bag.count("planks") == 4 && bag.at(1).item == "pick" &&
                bag.size() == std::ssize(bag.slots) && bag.chosen == 0);
    static_assert(max_stack >= 9'999 && max_slots >= 256 && ItemBook::max_kinds >= 2'048 &&
                  ItemBook::max_recipes >= 2'048);

    const BlockPos chest{0, 1, 2};
    must(land.set(chest, must(land.block("chest"))));
    for (const Status& done :
         {items.set(ada, bag), items.give(ada, planks), items.take(ada, "planks", 1),
          items.use_held(ada, 1), items.wear_held(ada, 1), items.craft(ada, "pick"),
          items.move(ada, 0, 1, chest, {0, 0, 1}), items.open(ada, chest, "Chest"),
          items.apply(ada, {.holder = own_holder,
                            .slot = 0,
                            .item = "planks",
                            .count = 1,
                            .to = {container_holder, 0, 1}}),
          items.dig(ada, {5, 0, 5}), items.drop(planks, {9, 2, 9}, {})})
        must(done);
    EXPECT_EQ(items.opened(ada), Holder(chest));
    must(host->tick());
    ItemsClient known;
    for (const Message& event : must(host->snapshot(ada.id)).events) known.receive(event);
    EXPECT_TRUE(known.book.kind("pick") != nullptr && known.known.own == must(items.get(ada)) &&
                known.known.hotbar_slots == 9);
    const OpenedContainer opened = known.known.container.value();
    EXPECT_TRUE(opened.title == "Chest" && opened.inventory.count("planks") == 2);
    for (const Message& command :
         {Message::of(CloseContainer{.opening = opened.opening}),
          Message::of(ChooseSlot{.slot = 1}), Message::of(CraftRecipe{.recipe = "pick"}),
          Message::of(OpenContainer{.block = chest})})
        must(host->submit(
            ada.id, Command{.sequence = host->last_sequence(ada.id) + 1, .message = command}));
    must(host->tick());
    EXPECT_EQ(must(items.get(ada)).chosen, 1);
    items.close(ada);
    must(items.set_down(must(items.lift({.box = Box::spanning(chest, chest)}))));
    must(items.spill(chest));
    EXPECT_EQ(must(Entities(land).within({{-16, 0, -16}, {16, 9, 16}}, dropped_item_kind)).size(),
              2);
    EXPECT_FALSE(Message{}.as<ItemsGained>().value_or(ItemsGained{.stack = {}}).stack.count == 0);

    PlayerLayouts& layouts = *rules->layouts;
    std::string bought;
    must(layouts.show(
        ada, "shop",
        must(UiLayout::parse("[[panel]]\nwidgets = [{button = \"Buy\", id = \"buy\"}]", "shop")),
        {}, [&](Player&, const LayoutEvent& event) {
            bought += event.id;
            return Status();
        }));
    must(layouts.set(ada, "shop", {.numbers = {{"coins", 3}}}));
    LayoutsClient screens;
    for (const Message& event : must(host->snapshot(ada.id)).events) screens.receive(event, land);
    const LayoutsClient::Shown& shop = screens.shown.at("shop");
    EXPECT_TRUE(shop.layout.takes_input() && shop.values.numbers.at("coins") == 3);
    must(host->submit(ada.id, LayoutReport{.serial = shop.serial, .event = {.id = "buy"}}));
    must(host->tick());
    layouts.hide(ada, "shop");
    EXPECT_TRUE(bought == "buy" && !layouts.is_shown(ada, "shop"));
    static_assert(PlayerLayouts::max_shown >= 16 && PlayerLayouts::max_value_bytes >= 512 << 10);
}

TEST_F(Release02Game, Scripts) {
    std::filesystem::create_directory(folder / "bells");
    std::ofstream(folder / "bells/init.lua") << R"(talus.block("bell", {colour = "#d0a020"})
        talus.on("dig", function() talus.storage.digs = 1 return true end))";
    std::ofstream(folder / "bells/test.lua") << "assert(talus.storage.digs == 1)";
    for (World* each : {&world, &host->world()}) must(each->load_pack(folder / "bells"));
    EXPECT_TRUE(Scripts::has_mods(world) && Scripts::define_blocks(world).empty() &&
                world.block("bell"));
    Scripts scripts = must(Scripts::start(*host, *rules->items,
                                          {.log = {},
                                           .models = {},
                                           .items = {},
                                           .after_reload = {},
                                           .watches_files = false,
                                           .needs_every_mod = true,
                                           .callback_seconds = 9,
                                           .memory_bytes = 1 << 24}));
    Player& ada = join_as_ada();
    EXPECT_TRUE(scripts.is_listening("dig") && scripts.dig(ada, {}) && scripts.game().empty());
    EXPECT_FALSE(scripts.use(ada, {}) || scripts.place(ada, {}) ||
                 scripts.touch(ada, Entity::none, true));
    scripts.tick();
    scripts.store();
    must(scripts.reload());
    must(scripts.test("bells"));
    EXPECT_FALSE(Scripts::reference().empty() || Scripts::annotations().empty());
}

TEST_F(Release02Game, ServerAndConnection) {
    EXPECT_TRUE(check_player_name("Ada") && !local_host().empty() && default_port == 26'180);
    const InterruptCatcher catcher;
    Server server = must(Server::open(*host, {.listen = "127.0.0.1:0",
                                              .public_host = "",
                                              .keys = folder / "keys",
                                              .max_players = 9,
                                              .sight = 64,
                                              .patience = std::chrono::minutes(1),
                                              .log = [](LogLevel, std::string_view) {},
                                              .metrics_port = {},
                                              .unsaved_limit = std::chrono::seconds(9)}));
    const std::string invitation = must(server.invite(Role::builder));
    server.receive();
    server.send();
    EXPECT_TRUE(!server.is_stopping() && server.tick_seconds() >= 0);
    const std::string address = "127.0.0.1:" + std::to_string(server.port());
    const std::jthread running([&](const std::stop_token& stop) {
        std::ignore = server.run(
            [&] { return !stop.stop_requested() && !InterruptCatcher::is_interrupted(); });
    });

    Connection link = must(Connection::open({.invitation = invitation,
                                             .name = "Bo",
                                             .game = "builders",
                                             .purpose = Purpose::play,
                                             .world = {},
                                             .models = {},
                                             .keys = folder / "keys",
                                             .cache = folder / "cache",
                                             .patience = std::chrono::minutes(1),
                                             .progress = {}}));
    EXPECT_TRUE(link.purpose() == Purpose::play && link.role() == Role::builder &&
                link.address() == address && link.online());
    link.client().send(Say{.text = "Hello"});
    link.client().send(Build{{0, 1, 0}});
    link.predict([&] { return link.world().set({0, 1, 0}, must(link.world().block("#ff0000"))); });
    while (!link.client().is_caught_up()) {
        must(link.advance(0.02, {}));
        must(link.world().update());
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    EXPECT_EQ(must(link.run_line("who 0 1 0", [] { return true; })), "Bo");
    EXPECT_GT(link.traffic().received + link.traffic().sent, 0);
    static_assert(Purpose::look != Purpose::console && LogLevel::info != LogLevel::warning);
}

TEST_F(Release02, Replication) {
    must(world.set({0, 1, 0}, block("bricks")));
    Publisher publisher = must(Publisher::create(world, {.shared_data = {"shared/"}}));
    Subscriber subscriber =
        publisher.subscribe({}, {.detail = 64, .radius = 32, .sees_everywhere = false});
    subscriber.move({1, 0, 0});
    subscriber.set_access({});
    subscriber.share_data("ada/");
    subscriber.acknowledge(0);
    Replica replica = must(Replica::create(
        {.world = {.workers = 0}, .cache = {}, .models = {}, .patience = {}, .wake = {}}));
    replica.connect();
    replica.watch(camera);
    for (int round = 0; round < 999 && !(replica.is_caught_up() && subscriber.is_caught_up());
         ++round) {
        must(publisher.update());
        for (const std::string& message : replica.take()) must(subscriber.receive(message));
        for (const std::string& message : subscriber.take(max_replication_message))
            must(replica.receive(message));
    }
    ASSERT_TRUE(replica.is_ready() && replica.progress() == 1);
    World copy = must(replica.open());
    must(replica.apply());
    EXPECT_TRUE(replica.has_arrived({}) && copy.name(must(copy.get({0, 1, 0}))) == "bricks");
    must(replica.predict(1, [&] { return copy.set({0, 1, 0}, Block::air); }));
    replica.disconnect();
}

/// Builds a red block, looks at it through a few screens, and leaves.
struct Tour : GameView {
    explicit Tour(Game& its_game)
        : game(its_game),
          items(game, {.close_action = "", .shows_counts = true, .pauses = false}) {}

    void take_input() override {
        items.choose(choose_slot(game.input(), items.own().chosen, 9, true));
        if (std::exchange(has_built, true)) return;
        game.send(Build{{0, 2, 2}});
        game.predict([] { return Status(); }, {});
    }
    void on_event(const Message& event) override { items.on_event(event); }
    void prepare(Camera& camera) override {
        game.shift_camera({});
        if (const auto hit = must(game.world().raycast({camera.position, camera.forward(), 9})))
            game.outline(*hit);
        const Avatar walker{.id = 9, .body = {.position = {30, 1, 0}}};
        const Entity figure = must(game.show_player(walker, model));
        EXPECT_EQ(must(Entities(game.world()).drawn_at(figure)).position, walker.body.position);
        if (!has_built || !game.client().is_caught_up()) return;
        if (game.client().snapshot().tick < 9 || !game.screen().empty() || shown > 0) return;
        const Camera eye{.position = {0.5, 2.5, 6}, .distance = 64, .detail = 32};
        must(game.world().settle(eye));
        red_pixels = count_red(must(game.renderer().capture(eye, {64, 64})));
        EXPECT_TRUE(game.is_playing() && game.shows_hud() && game.shows_interface() &&
                    game.frame_seconds() > 0);
        items.open_inventory();
        game.close();
        game.open("tour", "");
    }
    void draw_hud(Ui& ui) override { ui.box(items.draw_hotbar(ui), hud_backdrop); }
    std::string hint() override { return for_people("look_around"); }
    std::optional<Screen> screen(std::string_view name, std::string_view /*data*/) override {
        return Screen{.name = std::string(name),
                      .show = [this](Ui& ui) { show(ui); },
                      .pauses = true,
                      .is_dismissable = true,
                      .delay = 0,
                      .on_close = {}};
    }
    void show(Ui& ui) {
        ui.panel({}, [&] {
            items.show_own_slots(ui);
            items.show_recipes(ui);
            ui.illustration(items.picture(ui, "planks"), 9);
        });
        if (++shown < 2) return;
        EXPECT_TRUE(items.looks(own_holder).size() == 9 && items.book().kind("pick") != nullptr &&
                    items.model("planks").clips().empty());
        items.move({});
        items.drop_held(1);
        items.set_container_screen([](Ui&, const OpenedContainer&) {});
        game.close_all();
        game.abandon();
        game.leave(Ending::leave);
    }

    Game& game;
    PropModel model = must(PropModel::from_block(game.world(), must(game.world().block("stone"))));
    ItemView items;
    bool has_built = false;
    int shown = 0;
    std::ptrdiff_t red_pixels = 0;
};

TEST_F(Release02Game, TheLoop) {
    std::vector<Action> actions = slot_actions(9);
    actions.push_back({.name = "dig", .label = "Dig", .controls = "mouse_left"});
    const ShellDesc desc{
        .name = "release_0_2",
        .title = "Tour",
        .size = {320, 240},
        .actions = actions,
        .defaults = [](Settings& settings) { settings.distance = 64; },
        .overrides = [](Settings& settings) { return settings.set("quality", "low"); }};
    Shell shell = must(Shell::open(desc));
    must(shell.change("fov", "60"));
    EXPECT_TRUE(shell.check(shell.use(read_settings(desc))));
    shell.reload_settings();
    EXPECT_TRUE(shell.settings().distance == 64 && shell.audio() != nullptr &&
                &shell.input() == &shell.window().input());
    shell.tell("Welcome");
    shell.warn("A warning");
    shell.play({"ui/click"});
    shell.play_music("", false);
    EXPECT_TRUE(shell.run_menu([](Ui&) { return false; }) && !shell.is_quitting());

    Game game = must(Game::join(shell, *host,
                                {.file = {},
                                 .title = "Tour",
                                 .can_be_saved = true,
                                 .has_world_list = true,
                                 .waits_for_land = true,
                                 .has_crosshair = true,
                                 .longest_frame = 1,
                                 .player_name = "",
                                 .address = "127.0.0.1:0"}));
    game.reload_assets();
    EXPECT_TRUE(!game.is_remote() && game.can_invite() && game.file().empty() &&
                !game.is_save_failing() && &game.shell() == &shell &&
                game.ui_assets().layouts.empty() && game.camera().check());
    Tour tour(game);
    EXPECT_EQ(must(game.run(tour)), Ending::leave);
    EXPECT_GT(tour.red_pixels, 9);
    static_assert(Ending::quit != Ending::join && requires(Connection link) {
        ask_to_join(shell, {}, [] {});
        Game::join(shell, link, {});
        game.outline(BlockBodyHit{});
        game.open(Screen{});
    });
}

TEST_F(Release02, Saves) {
    const Saves saves("release_0_2");
    const std::filesystem::path file = must(saves.file_for_new_world(saves.free_name("Home")));
    must(World::open({.file = file, .preset = "flat"}));
    EXPECT_EQ(must(saves.file_to_save_as("Away")).parent_path(), must(saves.folder()));
    for (const auto& made : {saves.back_up(file), saves.save_screenshot(red)})
        EXPECT_TRUE(remove(must(made)));
    const SavedWorld home = must(saves.list()).at(0);
    EXPECT_TRUE(home.file == file && home.bytes > 0 && home.played != decltype(home.played)() &&
                !saves.thumbnail_of(file).empty());
    must(saves.rename(home, home.name + " again"));
    must(saves.remove(must(saves.list()).at(0)));
    EXPECT_EQ(typed_path(" 'a b' "), "a b");
}

}  // namespace
}  // namespace release_0_2
