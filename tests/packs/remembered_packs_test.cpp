#include <gmock/gmock.h>

#include <talus/packs.hpp>

#include "core/text.hpp"
#include "packs/pack_list.hpp"
#include "support/packs.hpp"

namespace talus {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class RememberedPacks : public testing::Test {
protected:
    RememberedPacks() {
        write_pack("gems", 9);
        EXPECT_THAT(open({home / "gems"}), IsEmpty());
        must(world.set({0, 0, 0}, must(world.block("ruby"))));
    }

    void write_pack(const std::string& folder, int light) const {
        std::filesystem::create_directories(home / folder);
        home.add(folder + "/pack.toml",
                 "[block.ruby]\ncolour = '#ff0000'\nlight = " + std::to_string(light));
    }
    std::vector<std::string> open(const std::vector<std::filesystem::path>& folders = {},
                                  FileMode mode = FileMode::open_or_create) {
        reopen(world, {.file = home / file, .mode = mode, .preset = "void", .workers = 0});
        return must(packs().load(folders));
    }
    WorldPacks packs() { return WorldPacks(world, home / list); }
    int glow() { return must(world.light({0, 0, 0})).red; }
    std::string contents(const std::string& name) {
        return std::string(text_of_bytes(must(read_file(home / name, 1 << 24))));
    }

    PackFolder home;
    std::string file = "w.talus", list = "packs.toml";
    World world = must(World::open({.preset = "void", .workers = 0}));
};

TEST_F(RememberedPacks, AreLoadedAgainByNameAndHashWithNoPathInTheWorld) {
    EXPECT_THAT(open(), IsEmpty());
    EXPECT_EQ(glow(), 9);
    ASSERT_EQ(packs().list().size(), 1);
    EXPECT_EQ(packs().list()[0].name, "gems");
    EXPECT_EQ(packs().list()[0].folder, home / "gems");
    reopen(world, {.preset = "void", .workers = 0});
    EXPECT_THAT(contents(file), testing::Not(HasSubstr(home.path().filename().string())));
}

TEST_F(RememberedPacks, AreMissingForAUserWhoNeverGaveThem) {
    list = "other.toml";
    EXPECT_THAT(open(), ElementsAre(HasSubstr("'gems' is missing")));
    EXPECT_EQ(glow(), 0);
    EXPECT_TRUE(packs().list().at(0).folder.empty());
    list = "packs.toml";
    EXPECT_THAT(open(), IsEmpty());
    EXPECT_EQ(glow(), 9);
}

TEST_F(RememberedPacks, AreNotMistakenForAnotherOfTheSameName) {
    write_pack("theirs/gems", 3);
    list = "other.toml";
    file = "theirs.talus";
    open({home / "theirs/gems"});
    file = "w.talus";
    EXPECT_THAT(open(), ElementsAre(HasSubstr("is a different one")));
    EXPECT_THAT(open({home / "theirs/gems"}), IsEmpty());
    EXPECT_EQ(glow(), 3);
    EXPECT_EQ(packs().list().size(), 1);
}

TEST_F(RememberedPacks, AreFollowedThroughEdits) {
    write_pack("gems", 5);
    EXPECT_THAT(open({}, FileMode::read), ElementsAre(HasSubstr("has changed")));
    write_pack("gems", 6);
    EXPECT_THAT(open(), ElementsAre(HasSubstr("has changed")));
    EXPECT_EQ(glow(), 6);
    EXPECT_THAT(open(), IsEmpty());
    write_pack("gems", 7);
    EXPECT_THAT(world.reload_packs(), IsEmpty());
    write_pack("gems", 8);
    EXPECT_THAT(open(), ElementsAre(HasSubstr("has changed")));
    EXPECT_EQ(glow(), 8);

    home.add("gems/pack.toml", "light = much");
    EXPECT_THAT(open(), ElementsAre(HasSubstr("line 1")));
    write_pack("gems", 8);
    EXPECT_THAT(world.reload_packs(), IsEmpty());
    EXPECT_EQ(glow(), 8);
}

TEST_F(RememberedPacks, AreFoundByEveryWorldOnceGivenAfterAMove) {
    std::filesystem::rename(home / "gems", home / "jewels");
    EXPECT_THAT(open(), ElementsAre(AllOf(HasSubstr("'gems'"), HasSubstr("no longer"))));
    EXPECT_THAT(open({home / "jewels"}, FileMode::read), IsEmpty());
    EXPECT_THAT(open(), IsEmpty());
    EXPECT_EQ(packs().list().at(0).name, "jewels");

    std::filesystem::remove_all(home / "jewels");
    write_pack("new/jewels", 4);
    file = "another.talus";
    open({home / "new/jewels/"});
    file = "w.talus";
    EXPECT_THAT(open(), ElementsAre(HasSubstr("has changed")));
    EXPECT_EQ(glow(), 4);
}

TEST_F(RememberedPacks, KeepTheirOrderAlsoUnderOneName) {
    write_pack("more/gems", 2);
    open({home / "gems", home / "more/gems"});
    write_pack("more/gems", 3);
    EXPECT_THAT(open({home / "more/gems"}), IsEmpty());
    EXPECT_THAT(open(), IsEmpty());
    EXPECT_EQ(packs().list().size(), 2);
    EXPECT_EQ(glow(), 3);
    open({home / "gems"});
    EXPECT_EQ(glow(), 9);
}

TEST_F(RememberedPacks, CanBeDroppedButNotByAReader) {
    write_pack("dim", 1);
    open({home / "dim"});
    EXPECT_EQ(packs().drop("dimm").error().code, ErrorCode::not_found);
    open({}, FileMode::read);
    must(packs().drop("dim"));
    EXPECT_EQ(glow(), 9);
    open();
    EXPECT_EQ(glow(), 1);
    must(packs().drop("dim"));
    open();
    EXPECT_EQ(glow(), 9);
    EXPECT_EQ(packs().list().size(), 1);
}

TEST_F(RememberedPacks, LeaveAProgramThatBringsItsOwnAsItWas) {
    const std::string listed = contents(list);
    for (const int light : {4, 5}) {
        write_pack("gems", light);
        reopen(world, {.file = home / file, .workers = 0});
        must(world.add_block({.name = "ruby"}));
        EXPECT_THAT(must(world.load_pack(home / "gems")), IsEmpty());
        EXPECT_THAT(world.reload_packs(), IsEmpty());
        EXPECT_EQ(glow(), light);
        EXPECT_EQ(packs().list().size(), 1);
    }
    EXPECT_EQ(contents(list), listed);
}

TEST_F(RememberedPacks, GoIntoTheFileThatAWorldIsSavedAs) {
    reopen(world, {.preset = "void", .workers = 0});
    must(packs().load({home / "gems"}));
    file = "saved.talus";
    must(world.save_as(home / file));
    EXPECT_THAT(open(), IsEmpty());
    EXPECT_TRUE(world.block("ruby"));
}

TEST_F(RememberedPacks, NeverOverwriteAListThatIsNotToml) {
    home.add(list, "mine");
    EXPECT_THAT(open({home / "gems"}), testing::Contains(HasSubstr("packs.toml, line 1")));
    EXPECT_EQ(glow(), 9);
    EXPECT_EQ(contents(list), "mine");
}

TEST_F(RememberedPacks, CannotNameAFolder) {
    const std::string hash = packs().list().at(0).hash;
    const auto named = packs_from_record("junk\n" + hash + " " + (home / "gems").string() + "\x1b");
    ASSERT_EQ(named.size(), 1);
    EXPECT_TRUE(named[0].folder.empty() && named[0].name.ends_with("gems?"));
    EXPECT_TRUE(PackList().find(named[0]).empty());
}

}  // namespace
}  // namespace talus
