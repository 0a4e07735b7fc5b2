#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <set>
#include <talus/block_catalog.hpp>
#include <talus/game/items.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

using testing::HasSubstr;

ItemBook smithy_book() {
    ItemBook book;
    must(book.add_kind({.name = "coal", .stack_limit = 16}));
    must(book.add_kind({.name = "pick",
                        .icon = std::make_shared<const Image>(
                            Image{{2, 1}, {Colour{1, 2, 3, 255}, Colour{200, 5, 6, 0}}}),
                        .stack_limit = 1,
                        .durability = 2,
                        .digs = {"stone"},
                        .speed = 4,
                        .keys = {{"damage", "2"}}}));
    must(book.add_recipe({.makes = {{"planks", 4}}, .needs = {{"log"}}}));
    must(book.add_recipe({.makes = {{"pick"}}, .needs = {{"planks", 3}, {"coal", 2}}}));
    must(book.add_recipe(
        {.makes = {{"coal", 1}, {"planks", 3}}, .needs = {{"log"}}, .station = "lamp"}));
    return book;
}

/// Every recipe keeps the sum of these, and the odd weights tell one kind from another.
std::int64_t worth_of(const ItemStack& stack) {
    const std::map<std::string, std::int64_t> worth{
        {"planks", 1'009}, {"coal", 1'009}, {"log", 4 * 1'009}, {"pick", 5 * 1'009}, {"glass", 1}};
    return stack.empty() ? 0 : worth.at(stack.item) * stack.count;
}

std::int64_t worth_of(const Inventory& inventory) {
    std::int64_t total = 0;
    for (const ItemStack& stack : inventory.slots) total += worth_of(stack);
    return total;
}

class Smithy : public Rules {
public:
    [[nodiscard]] RulesDesc describe() const override {
        return {.tick_rate = 20, .ticking_radius = 16};
    }
    Status start(const std::optional<std::string>& /*saved*/) override {
        items.emplace(host(), smithy_book(),
                      ItemsDesc{.player_slots = 6,
                                .hotbar_slots = 3,
                                .reach = 5,
                                .may_use = [](const Player& player, const Holder& /*holder*/) {
                                    return player.identity != "guest";
                                }});
        return {};
    }
    Status join(Player& player, const std::optional<std::string>& /*saved*/) override {
        return host().teleport(player, {0.5, host().world().ground(0, 0) + 1.0, 0.5});
    }
    std::optional<Items> items;
};

struct Yard {
    explicit Yard(const std::filesystem::path& file = {}, FileMode mode = FileMode::open_or_create)
        : host(must(Host::open(
              must(World::open({.file = file, .mode = mode, .preset = "flat", .workers = 0})),
              rules))) {}

    [[nodiscard]] Player& join(const std::string& name) const {
        return *host->player(must(host->join(name)));
    }
    BlockPos put_chest(int x = 2, int z = 0) {
        must(world.set({x, floor, z}, must(world.block("chest"))));
        return {x, floor, z};
    }
    void run(int ticks) {
        must(world.settle());
        for (; ticks > 0; --ticks) {
            must(host->tick());
            must(host->update());
        }
    }
    /// What they are told in answer, or nothing.
    template <class Command>
    std::string ask(const Player& player, const Command& command) {
        must(host->submit(player.id, command));
        must(host->tick());
        return listen(player);
    }
    std::string listen(const Player& player) {
        std::string told;
        for (const Message& event : must(host->snapshot(player.id)).events) {
            clients[player.id].receive(event);
            told += event.as<Notice>().value_or(Notice{}).text;
        }
        return told;
    }
    [[nodiscard]] std::vector<ItemStack> on_the_ground() const {
        const Entities entities(world);
        std::vector<ItemStack> all;
        for (const Entity lying :
             must(entities.within({{-60, -60, -60}, {60, 200, 60}}, dropped_item_kind)))
            all.push_back(must(decode<ItemStack>(must(entities.get(lying)).data)));
        return all;
    }

    std::shared_ptr<Smithy> rules = std::make_shared<Smithy>();
    std::unique_ptr<Host> host;
    World& world = host->world();
    Items& items = *rules->items;
    int floor = world.ground(0, 0) + 1;
    std::map<PlayerId, ItemsClient> clients;
};

TEST(Items, AChestKeepsItsItemsAboardABodyAndSpillsThemOnlyIfItGoes) {
    const TempFolder folder;
    Entity ship = Entity::none;
    {
        Yard yard(folder / "w.talus");
        const Player& ada = yard.join("ada");
        const BlockPos first = yard.put_chest(2, 0);
        const BlockPos second = yard.put_chest(3, 1);
        must(yard.items.give(first, {"coal", 5}));
        must(yard.items.give(second, {"glass", 7}));
        ship = must(yard.items.lift({.box = Box::spanning(first, second), .origin = first}));
        must(yard.items.open(ada, BlockAboard{ship, {}}));
        yard.run(2);
        EXPECT_THAT(yard.world.name(must(BlockBodies(yard.world).get(ship, {}))),
                    HasSubstr("open=true"));
        must(BlockBodies(yard.world).drive_by(ship, {20, 0, 0}, 90));
        yard.run(2);
        EXPECT_FALSE(yard.items.opened(ada));
        EXPECT_TRUE(yard.on_the_ground().empty());
    }
    Yard yard(folder / "w.talus");
    EXPECT_EQ(must(yard.items.get(BlockAboard{ship, {}})).at(0), (ItemStack{"coal", 5}));
    must(BlockBodies(yard.world).set(ship, {}, Block::air));
    yard.run(2);
    EXPECT_EQ(yard.on_the_ground(), (std::vector<ItemStack>{{"coal", 5}}));

    const Box berth = must(yard.items.set_down(ship));
    yard.run(2);
    EXPECT_EQ(must(yard.items.get(berth.min)).at(0), (ItemStack{"glass", 7}));
    EXPECT_EQ(yard.on_the_ground().size(), 1U);
    must(Entities(yard.world).remove(must(yard.items.lift({.box = berth}))));
    yard.run(2);
    EXPECT_EQ(yard.on_the_ground().size(), 2U);
}

TEST(Inventory, StacksSplitsAndSwaps) {
    const ItemBook book = smithy_book();
    Inventory bag(3);
    EXPECT_EQ(bag.add(book, {"coal", 20}), 0);
    EXPECT_EQ(bag.add(book, {"pick", 2}), 1);
    EXPECT_EQ(bag.slots, (std::vector<ItemStack>{{"coal", 16}, {"coal", 4}, {"pick", 1}}));
    must(bag.move(book, 0, 16, bag, {0, 1, 1}));
    EXPECT_EQ(bag.slots, (std::vector<ItemStack>{{"coal", 4}, {"coal", 16}, {"pick", 1}}));
    must(bag.move(book, 0, 2, bag, {0, 2, 1}));  // Part of a stack does not swap.
    must(bag.move(book, 1, 16, bag, {0, 2, 1}));
    EXPECT_EQ(bag.slots, (std::vector<ItemStack>{{"coal", 4}, {"pick", 1}, {"coal", 16}}));
    EXPECT_EQ(bag.add(book, {"coal", 1, 0, "cursed"}), 1);

    const Inventory before = bag;
    EXPECT_THAT(bag.craft(book, *book.recipe("pick")).error().message, HasSubstr("3 more Planks"));
    EXPECT_FALSE(bag.remove("coal", 21));
    EXPECT_FALSE(bag.move(book, 0, 1, bag, {0, 2, INT32_MAX}));
    EXPECT_FALSE(bag.move(book, 0, -1, bag, {0, 2, 1}));
    EXPECT_EQ(bag, before);
}

TEST(Inventory, NoSequenceOfMovesSplitsAndCraftsMakesOrLosesAnItem) {
    const ItemBook book = smithy_book();
    for (unsigned seed = 0; seed < 100; ++seed) {
        Random random(seed);
        const auto roll = [&](int low, int high) { return random.between(low, high); };
        std::array bags{Inventory(5), Inventory(8)};
        bags[0].slots = {
            {"log", 30}, {"coal", 40}, {"glass", 9}, {"pick", 1, 1}, {"coal", 3, 0, "x"}};
        std::map<std::string, int> expected{{"log", 30}, {"coal", 43}, {"glass", 9}, {"pick", 1}};
        for (int step = 0; step < 200; ++step) {
            Inventory& from = bags[roll(0, 1)];
            if (const ItemRecipe& recipe = book.recipes()[roll(0, 2)]; roll(0, 5) > 0) {
                std::ignore = from.move(book, roll(-1, 8), roll(-1, 40), bags[roll(0, 1)],
                                        {0, roll(-1, 8), roll(0, 1) == 0 ? 1 : roll(-1, 9)});
            } else if (from.craft(book, recipe)) {
                for (const ItemStack& need : recipe.needs) expected[need.item] -= need.count;
                for (const ItemStack& made : recipe.makes) expected[made.item] += made.count;
            }
            for (const auto& [item, count] : expected)
                ASSERT_EQ(bags[0].count(item) + bags[1].count(item), count) << seed << item;
        }
    }
}

TEST(Items, OfTwoPlayersWhoTakeTheSameStackOneGetsIt) {
    Yard yard;
    Player& ada = yard.join("ada");
    Player& bob = yard.join("bob");
    const BlockPos chest = yard.put_chest();
    must(yard.items.give(chest, {"pick"}));
    const SlotMove take{container_holder, 0, "pick", 1, {own_holder, 0, 6}};
    EXPECT_THAT(yard.ask(ada, take), HasSubstr("not open"));
    EXPECT_EQ(yard.ask(ada, OpenContainer{chest}) + yard.ask(bob, OpenContainer{chest}), "");
    EXPECT_EQ(yard.clients[bob.id].known.container->title, "Chest");
    EXPECT_EQ(yard.clients[bob.id].known.container->inventory.at(0).item, "pick");

    must(yard.host->submit(ada.id, take));
    EXPECT_THAT(yard.ask(bob, take), HasSubstr("no longer there"));
    EXPECT_EQ(yard.listen(ada), "");
    EXPECT_EQ(yard.clients[ada.id].known.own.count("pick"), 1);
    EXPECT_EQ(yard.clients[bob.id].known.own.count("pick"), 0);
    EXPECT_TRUE(yard.clients[bob.id].known.container->inventory.at(0).empty());

    const auto lid = [&] {
        return BlockCatalog(yard.world).property(*yard.world.get(chest), "open");
    };
    yard.ask(ada, CloseContainer{yard.clients[ada.id].known.container->opening});
    EXPECT_EQ(lid(), "true");
    yard.host->leave(bob.id);
    EXPECT_EQ(lid(), "false");
}

TEST(Items, TheOwnerChecksReachSightAndRights) {
    Yard yard;
    Player& ada = yard.join("ada");
    const BlockPos chest = yard.put_chest(3);
    EXPECT_THAT(yard.ask(ada, OpenContainer{yard.put_chest(6, 2)}), HasSubstr("out of reach"));
    EXPECT_THAT(yard.ask(ada, OpenContainer{{0, yard.floor - 1, 0}}), HasSubstr("not a container"));
    EXPECT_THAT(yard.ask(yard.join("guest"), OpenContainer{chest}), HasSubstr("may not"));
    Player& visitor = *yard.host->player(must(yard.host->join("eve", {}, {.role = Role::guest})));
    EXPECT_FALSE(yard.items.open(visitor, chest));
    const Box wall = Box::spanning({2, yard.floor, -2}, {2, yard.floor + 3, 2});
    must(yard.world.fill(wall, must(yard.world.block("stone"))));
    EXPECT_THAT(yard.ask(ada, OpenContainer{chest}), HasSubstr("out of reach"));
    must(yard.world.fill(wall, Block::air));
    EXPECT_EQ(yard.ask(ada, OpenContainer{chest}), "");
    EXPECT_EQ(yard.items.opened(ada), Holder(chest));

    must(yard.items.give(chest, {"coal"}));
    must(yard.host->teleport(ada, {-9, 1.0 * yard.floor, 0}));
    EXPECT_THAT(yard.ask(ada, SlotMove{container_holder, 0, "coal", 1, {own_holder, 0, 1}}),
                HasSubstr("out of reach"));
    EXPECT_FALSE(yard.clients[ada.id].known.container);
    EXPECT_THAT(yard.ask(ada, ChooseSlot{3}), HasSubstr("no such slot"));
    EXPECT_THAT(yard.items.give(ada, {"colt"}).error().message, HasSubstr("'colt'"));
}

TEST(Items, APlayerIsSentTheBook) {
    Yard yard;
    const Player& ada = yard.join("ada");
    ItemBook large = smithy_book();
    for (int kind = 0; kind < 200; ++kind)
        must(large.add_kind({.name = std::to_string(kind), .description = std::string(900, 'x')}));
    yard.listen(ada);
    const ItemBook& book = yard.clients[ada.id].book;
    EXPECT_EQ(book.kind("pick")->icon->pixels, large.kind("pick")->icon->pixels);
    EXPECT_EQ(book.kind("pick")->keys, large.kind("pick")->keys);
    EXPECT_EQ(book.recipe("coal")->station, "lamp");
    yard.items.set_book(large);
    yard.listen(ada);
    EXPECT_EQ(book.kinds().size(), 202U);
    EXPECT_EQ(book.recipes().size(), 3U);
}

TEST(Items, ToolsDigWearAndAreNoStepOfUndo) {
    Yard yard;
    Player& ada = yard.join("ada");
    const Block ore = must(yard.world.add_block(
        {.name = "seam",
         .keys = {{"sound", "stone"}, {"hardness", "6"}, {"tier", "1"}, {"drops", "coal 2"}}}));
    must(yard.world.fill(Box::spanning({1, yard.floor, 0}, {3, yard.floor, 0}), ore));
    EXPECT_FALSE(yard.items.dig(ada, {1, yard.floor, 0}));
    must(yard.items.give(ada, {"pick"}));
    EXPECT_EQ(yard.items.book().dig_rule(yard.world, ore, "pick")->seconds, 1.5);

    must(ada.act([&] { return yard.items.dig(ada, {1, yard.floor, 0}); }, Writes::undoable));
    EXPECT_EQ(ada.editor.undo().error().code, ErrorCode::empty);
    EXPECT_EQ(yard.items.book().look(yard.world, yard.items.get(ada)->held()).condition, 0.5);
    must(yard.items.dig(ada, {2, yard.floor, 0}));
    EXPECT_EQ(yard.items.get(ada)->count("pick"), 0);
    EXPECT_EQ(yard.items.get(ada)->count("coal"), 4);
    EXPECT_EQ(*yard.world.get({2, yard.floor, 0}), Block::air);

    must(yard.items.give(ada, {"log"}));
    EXPECT_THAT(yard.ask(ada, CraftRecipe{"coal"}), HasSubstr("Lamp"));
    must(yard.world.set({0, yard.floor, 3}, must(yard.world.block("lamp"))));
    EXPECT_EQ(yard.ask(ada, CraftRecipe{"coal"}), "");
    EXPECT_EQ(yard.clients[ada.id].known.own.count("coal"), 5);
}

TEST(Items, WhatIsThrownLandsAndCanBePickedUp) {
    Yard yard;
    Player& ada = yard.join("ada");
    must(yard.items.give(ada, {"coal", 5}));
    yard.run(1);
    EXPECT_EQ(yard.ask(ada, SlotMove{own_holder, 0, "coal", 2}), "");
    yard.run(60);
    ASSERT_EQ(yard.on_the_ground(), (std::vector<ItemStack>{{"coal", 2}}));
    const Entities entities(yard.world);
    const Vec3d place = entities.get(entities.awake(dropped_item_kind).at(0))->transform.position;
    EXPECT_NEAR(place.y, yard.floor, 0.01);
    must(yard.host->teleport(ada, place));
    yard.run(3);
    EXPECT_TRUE(yard.on_the_ground().empty());
    EXPECT_EQ(yard.items.get(ada)->at(0), (ItemStack{"coal", 5}));
}

TEST(Items, AHolderThatGoesLeavesItsItemsOnce) {
    const TempFolder folder;
    const std::filesystem::path file = folder / "yard.talus";
    BlockPos far_chest;
    {
        Yard yard(file);
        const BlockPos chest = yard.put_chest();
        must(yard.items.give(chest, {"coal", 3}));
        must(yard.world.paste(must(yard.world.copy(Box::spanning(chest, chest))),
                              {4, yard.floor, 4}));
        EXPECT_EQ(yard.items.get(BlockPos{4, yard.floor, 4})->count("coal"), 0);
        must(yard.world.set(chest, Block::air));
        yard.run(1);
        must(yard.world.undo());
        EXPECT_EQ(yard.items.get(chest)->count("coal"), 0);

        Entities entities(yard.world);
        const Entity mule = must(entities.spawn({.kind = "mule", .transform = {{9, 90, 9}}}));
        must(yard.items.set(mule, Inventory(2)));
        must(yard.items.give(mule, {"log", 2}));
        yard.run(1);
        must(entities.remove(mule));
        yard.run(1);
        EXPECT_EQ(yard.on_the_ground(), (std::vector<ItemStack>{{"coal", 3}, {"log", 2}}));
        EXPECT_FALSE(yard.items.set(must(entities.spawn({.kind = "mule", .scope = Scope::session})),
                                    Inventory(2)));
        far_chest = yard.put_chest(-8, 0);
        must(yard.items.give(far_chest, {"pick"}));
    }
    must(must(World::open({.file = file})).set(far_chest, Block::air));  // With no rules running.
    Yard yard(file);
    std::ignore = yard.join("guest");
    must(yard.host->update());
    yard.run(3);
    EXPECT_EQ(yard.on_the_ground().size(), 3U);
}

/// Two players and three chests, and all that can happen to them.
class Scramble {
public:
    explicit Scramble(unsigned seed) : random_(seed) {}

    /// Of the items in a game, on the ground too, once those of chests that have gone have fallen.
    static std::int64_t worth_in(Yard& yard) {
        std::int64_t total = 0;
        for (const char* name : {"ada", "bob"})
            total += worth_of(*yard.items.get(seated(yard, name)));
        for (int z = -1; z <= 1; ++z)
            total += worth_of(yard.items.get(BlockPos{2, yard.floor, z}).value_or(Inventory()));
        for (const ItemStack& stack : yard.on_the_ground()) total += worth_of(stack);
        return total;
    }

    void step(Yard& yard) {
        Player& player = seated(yard, roll(2) == 0 ? "ada" : "bob");
        const BlockPos chest{2, yard.floor, roll(3) - 1};
        const auto send = [&](const auto& command) { must(yard.host->submit(player.id, command)); };
        const auto edit = [&](const std::function<Status()>& work) { must(player.act(work)); };
        const int choice = roll(40);
        if (choice < 24) send(move_of(yard, player));
        if (choice >= 24 && choice < 30) send(OpenContainer{chest});
        if (choice == 30 || choice == 31) send(CraftRecipe{roll(2) == 0 ? "planks" : "pick"});
        if (choice == 32) edit([&] { return yard.world.set(chest, Block::air); });
        if (choice == 33 || choice == 34)
            edit([&] { return yard.world.set(chest, *yard.world.block("chest")); });
        if (choice == 35) std::ignore = player.editor.undo();
        if (choice == 36) std::ignore = player.editor.redo();
        if (choice == 37)
            edit([&] {
                return yard.world.paste(*yard.world.copy(Box::spanning(chest, chest)),
                                        {2, yard.floor, roll(3) - 1});
            });
        if (choice == 38 && roll(3) == 0) must(yard.items.spill(player));
        if (choice == 38) walk_to_a_drop(yard, player);
        if (choice == 39) yard.host->leave(player.id);
    }

private:
    static Player& seated(Yard& yard, const std::string& name) {
        for (Player* player : yard.host->players()) {
            if (player->identity == name) return *player;
        }
        return yard.join(name);
    }
    void walk_to_a_drop(Yard& yard, Player& player) {
        const Entities entities(yard.world);
        const std::vector<Entity> lying = entities.awake(dropped_item_kind);
        if (lying.empty()) return;
        const Entity one = lying[roll(static_cast<int>(lying.size()))];
        must(yard.host->teleport(player, entities.get(one)->transform.position));
    }
    int roll(int sides) { return random_.between(0, sides - 1); }

    /// From what they last saw, which may be out of date.
    SlotMove move_of(Yard& yard, Player& player) {
        if (roll(2) == 0) yard.listen(player);
        const KnownItems& known = yard.clients[player.id].known;
        const int holder = known.container ? roll(2) : own_holder;
        const int slot = roll(6);
        const Inventory& seen = holder == own_holder ? known.own : known.container->inventory;
        return {holder, slot, seen.at(slot).item, 1 + roll(20), {roll(2), roll(4), roll(12) / 3}};
    }

    Random random_;
};

TEST(Items, NoRaceUndoPasteDeathOrCrashChangesTheirNumber) {
    const TempFolder folder;
    const std::filesystem::path file = folder / "yard.talus";
    Yard yard(file);
    for (int z = -1; z <= 1; ++z) {
        const BlockPos chest = yard.put_chest(2, z);
        for (const ItemStack& stack : {ItemStack{"log", 9}, {"coal", 30}, {"glass", 70}, {"pick"}})
            must(yard.items.give(chest, stack));
    }
    const std::int64_t worth = Scramble::worth_in(yard);
    must(yard.host->save());
    Scramble scramble(17);
    std::set<std::int64_t> shares;
    for (int round = 1; round <= 1'200; ++round) {
        for (int step = 0; step < 3; ++step) scramble.step(yard);
        yard.run(1);
        ASSERT_EQ(Scramble::worth_in(yard), worth) << round;
        shares.insert(worth_of(*yard.items.get(*yard.host->players().front())));
        if (round % 100 != 0) continue;
        // A reader sees what a crash would leave: whatever has been saved so far.
        if (round % 200 == 0) must(yard.world.save());
        Yard crashed(file, FileMode::read);
        ASSERT_EQ(Scramble::worth_in(crashed), worth) << round;
    }
    EXPECT_GT(shares.size(), 50U);
}

TEST(ItemBook, APacksMistakesAreNamedAndSkipped) {
    const TempFolder folder;
    std::filesystem::create_directory(folder / "items");
    must(write_png(folder / "items/axe.png", {{1, 1}, {Colour{9, 9, 9}}}));
    must(write_png(folder / "huge.png", {{65, 1}, std::vector<Colour>(65)}));
    std::ofstream(folder / "items.toml") << R"([item.axe]
durability = 80
digs = ["wood"]
keys.damage = 3
[item.coal]
title = "Charcoal"
[item.gem]
icon = "huge.png"
stak_limit = 3
[item.mud]
stack_limit = 0
[recipe.axe]
needs = ["planks 3", "coal"]
[recipe.gem]
needs = ["coal", "9 coal"]
)";
    ItemBook book = smithy_book();
    EXPECT_THAT(book.load(folder.path()),
                testing::ElementsAre(HasSubstr("line 9: 'stak_limit'"), HasSubstr("64 pixels"),
                                     HasSubstr("'mud'"), HasSubstr("'9 coal' is not a stack")));
    EXPECT_EQ(book.kind("axe")->icon->size, (Size{1, 1}));
    EXPECT_EQ(book.kind("axe")->keys.at("damage"), "3");
    EXPECT_EQ(book.stack_limit("axe"), 1);
    EXPECT_EQ(book.title("coal"), "Charcoal");
    EXPECT_EQ(book.stack_limit("coal"), 16);
    EXPECT_EQ(book.recipe("axe")->needs, (std::vector<ItemStack>{{"planks", 3}, {"coal", 1}}));
    EXPECT_EQ(book.recipe("gem"), nullptr);
}

}  // namespace
}  // namespace talus
