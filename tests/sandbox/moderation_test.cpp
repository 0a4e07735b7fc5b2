#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <talus/game/moderation.hpp>

#include "server/backups.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

class Moderated : public Rules {
public:
    explicit Moderated(std::size_t budget) : budget_(budget) {}
    [[nodiscard]] RulesDesc describe() const override {
        return {.ticking_radius = 48, .console = Role::guest};
    }
    Status start(const std::optional<std::string>& /*saved*/) override {
        history_.emplace(host(), budget_);
        add_protected_areas(host());
        return {};
    }
    [[nodiscard]] std::string save() const override {
        history_->catch_up();
        return {};
    }

private:
    std::size_t budget_;
    std::optional<EditHistory> history_;
};

struct Town {
    explicit Town(const std::filesystem::path& file = {}, std::size_t budget = 1 << 24)
        : host(must(Host::open(must(World::open({.file = file, .preset = "flat", .workers = 0})),
                               std::make_shared<Moderated>(budget)))) {}
    [[nodiscard]] Player* join(const char* name, Role role = Role::operator_) const {
        return host->player(must(host->join(name, name, {.role = role})));
    }
    [[nodiscard]] std::string ask(const std::string& line, Player* player = nullptr) const {
        const auto answer = host->run_line(player, line);
        return answer ? *answer : answer.error().message;
    }
    std::unique_ptr<Host> host;
};

TEST(EditHistory, AgreesWithAPlainListOfEachBlocksEdits) {
    const TempFolder folder;
    const Box region{{-36, 28, -4}, {-28, 36, 4}};
    struct Edit {
        std::string who, block;
    };
    std::map<std::array<int, 3>, std::vector<Edit>> edits;
    {
        const Town town(folder / "w.talus");
        const std::array players{town.join("ada"), town.join("vic")};
        Random random(3);
        for (int step = 0; step < 60; ++step) {
            Player& player = *players.at(random.between(0, 1));
            const Box box = random.box_inside(region);
            const std::string block =
                std::array{"air", "stone", "glass", "#123456"}.at(random.between(0, 3));
            World& world = town.host->world();
            for (int cell = 0; cell < 512; ++cell) {
                const BlockPos at = region.min + BlockPos{cell & 7, cell >> 3 & 7, cell >> 6};
                if (box.contains(at) && world.name(must(world.get(at))) != block)
                    edits[{at.x, at.y, at.z}].push_back({player.name, block});
            }
            must(player.act([&] { return world.fill(box, must(world.block(block))); }));
        }
    }
    const Town town(folder / "w.talus");
    const auto at_each = [&](const char* verb, const auto& expected) {
        for (const auto& [at, list] : edits)
            ASSERT_EQ(town.ask(fmt::format("{} {} {} {}", verb, at[0], at[1], at[2])),
                      expected(list));
    };
    at_each("who", [](const std::vector<Edit>& list) { return list.back().who; });
    EXPECT_EQ(town.ask("who 0 0 0"), "none");
    EXPECT_TRUE(town.ask("rollback VIC 5").ends_with(" blocks are as they were"));
    at_each("get", [](std::vector<Edit> list) {
        while (!list.empty() && list.back().who == "vic") list.pop_back();
        return list.empty() ? "air" : list.back().block;
    });
    EXPECT_EQ(town.ask("undo"), "ok");
    at_each("get", [](const std::vector<Edit>& list) { return list.back().block; });
}

TEST(EditHistory, UsingAVandalsBlockDoesNotKeepIt) {
    const Town town;
    Player* ada = town.join("ada");
    Player* vic = town.join("vic");
    ASSERT_EQ(town.ask("fill 0 1 0 2 1 0 chest", ada), "ok");
    ASSERT_EQ(town.ask("set 0 1 0 chest[open=true]", vic), "ok");
    ASSERT_EQ(town.ask("fill 0 1 5 2 1 5 chest", vic), "ok");
    ASSERT_EQ(town.ask("set 0 1 5 chest[open=true]", ada), "ok");
    ASSERT_EQ(town.ask("set 1 1 5 chest[open=true]"), "ok");
    ASSERT_EQ(town.ask("set 2 1 5 stone", ada), "ok");
    EXPECT_EQ(town.ask("who 0 1 0") + town.ask("who 1 1 5"), "vicvic");
    EXPECT_EQ(town.ask("rollback vic 5"), "3 blocks are as they were");
    EXPECT_EQ(town.ask("get 0 1 0"), "chest");
    EXPECT_EQ(town.ask("get 0 1 5") + town.ask("get 1 1 5") + town.ask("get 2 1 5"), "airairstone");
}

TEST(EditHistory, TakesBackWhatAnEditSetOff) {
    const Town town;
    Player* ada = town.join("ada");
    Player* vic = town.join("vic");
    const auto run = [&](Player* player, std::initializer_list<const char*> lines) {
        for (const char* line : lines) must(town.host->run_line(player, line));
        for (int tick = 0; tick < 180; ++tick) {
            must(town.host->update());
            must(town.host->tick());
        }
    };
    // The wall is in one cube, and what hangs on it in the next.
    run(ada,
        {"fill 4 1 -1 8 3 -1 stone", "set 5 2 0 torch[facing=south]", "set 6 4 -1 sand",
         "set 7 2 0 wall_sign[facing=south]", R"(data 7 2 0 {"text":"Shop"})", "set 12 1 6 poppy"});
    const std::string hash = "hash -9 0 -9 25 40 20", built = town.ask(hash);
    run(vic, {"fill 4 1 -1 8 3 -1 air", "fill 0 36 5 1 37 6 gravel", "set 13 1 6 water"});
    ASSERT_EQ(town.ask("get 5 2 0") + town.ask("get 0 1 5"), "airgravel");
    EXPECT_EQ(town.ask("who 5 2 0") + town.ask("who 0 1 5") + town.ask("who 12 1 6"), "vicvicvic");
    run(nullptr, {"rollback vic 5"});
    EXPECT_EQ(town.ask(hash), built);
    EXPECT_EQ(town.ask("data 7 2 0"), R"({"text":"Shop"})");
}

TEST(EditHistory, KeepsToItsBudgetByForgettingTheOldest) {
    const Town town({}, 64 << 10);
    Player* ada = town.join("ada");
    for (int x = 0; x < 6'000; ++x) {
        ASSERT_EQ(town.ask(fmt::format("set {} 9 {} stone", x % 100, x / 100), ada), "ok");
        if (x % 100 == 0) must(town.host->tick());
    }
    EXPECT_EQ(town.ask("who 0 9 0"), "none");
    EXPECT_EQ(town.ask("who 99 9 59"), "ada");
    std::size_t bytes = 0;
    for (const std::string& key : must(town.host->world().data_keys("history/")))
        bytes += town.host->world().data(key)->size();
    EXPECT_LT(bytes, 84U << 10);
    EXPECT_EQ(town.ask("rollback eve 5"), "nobody named 'eve' has changed a block in that time");
    EXPECT_EQ(town.ask("rollback ada nan"), "a rollback's minutes must be over 0");
}

TEST(ProtectedAreas, AreSavedAndRefuseAWholeEdit) {
    const TempFolder folder;
    EXPECT_EQ(Town(folder / "w.talus").ask("protect hall 2 0 2 4 9 4 Ada"), "ok");
    const Town town(folder / "w.talus");
    Player* vic = town.join("vic", Role::builder);
    EXPECT_NE(town.ask("fill 0 5 0 2 5 2 stone", vic), "ok");
    EXPECT_EQ(town.ask("get 0 5 0"), "air");
    EXPECT_EQ(town.ask("fill 0 5 0 1 5 2 stone", vic), "ok");
    EXPECT_EQ(town.ask("set 3 5 3 stone", town.join("ada", Role::builder)), "ok");
    EXPECT_EQ(town.ask("protected"), "hall 2 0 2 4 9 4 Ada");
    EXPECT_EQ(town.ask("unprotect hall"), "ok");
    EXPECT_EQ(town.ask("set 3 5 3 air", vic), "ok");
}

TEST(ProtectedAreas, HoldAgainstUndoAndRedoFromAnywhere) {
    const Town town;
    Player* vic = town.join("vic", Role::builder);
    ASSERT_EQ(town.ask("set 3 0 3 air", vic), "ok");
    ASSERT_EQ(town.ask("undo", vic), "ok");
    ASSERT_EQ(town.ask("protect hall 2 0 2 4 9 4"), "ok");
    must(town.host->teleport(*vic, {5'000, 1, 0}));
    EXPECT_EQ(town.ask("redo", vic), "that place is protected");
    ASSERT_EQ(town.ask("unprotect hall"), "ok");
    ASSERT_EQ(town.ask("redo", vic), "ok");
    EXPECT_EQ(town.ask("get 3 0 3"), "air");
}

TEST(HostsConsole, NamesItsOwnCommandsToo) {
    const Town town;
    EXPECT_THAT(town.ask("rolback vic 5"), testing::HasSubstr("rollback"));
    const std::string told = town.ask("help", town.join("vic", Role::builder));
    EXPECT_THAT(told, testing::HasSubstr("who"));
    EXPECT_THAT(told, testing::Not(testing::HasSubstr("rollback")));
}

TEST(Backups, AYearOfHourlyOnesThinsToDaysAndWeeks) {
    constexpr std::int64_t hour = 3'600, day = 24 * hour, end = 365 * day;
    std::vector<std::int64_t> times;
    for (std::int64_t now = 0; now <= end; now += hour) {
        times.push_back(now);
        for (const std::int64_t old : server::surplus_backups(times, 24, now))
            std::erase(times, old);
    }
    EXPECT_LE(times.size(), 24U + 7 + 8);
    EXPECT_EQ(times[times.size() - 24], end - 23 * hour);
    EXPECT_LT(times.front(), end - 49 * day);
    for (std::size_t i = 1; i < times.size(); ++i)
        EXPECT_LE(times[i] - times[i - 1], end - times[i] < 5 * day ? day : 7 * day);
}

}  // namespace
}  // namespace talus
