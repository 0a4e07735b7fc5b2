#include "entities/entity_codec.hpp"
#include "store/codec.hpp"
#include "support/entities.hpp"
#include "support/rigs.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

/// Every entity that is not local, as it would be saved, with the colour of its model.
std::string all_entities_of(World& world, bool only_saved = false) {
    std::string bytes;
    for (const Entity id : must(Entities(world).within(everywhere))) {
        const EntityDesc desc = must(Entities(world).get(id));
        if (desc.scope > (only_saved ? Scope::world : Scope::session)) continue;
        append_entity(bytes, *WorldState::of(world)->entities.layer.table().peek(id));
        if (desc.model)
            bytes += std::to_string(TriangleModel::of(*desc.model)->vertices[0].colour.r);
    }
    return bytes;
}

class EntityReplica : public EntityTest {
protected:
    void catch_up() {
        while (const auto change = must(reader.next()))
            must(apply_changes(replica, must(change->encode())));
    }

    /// Many of these fail, and must then change nothing.
    void write_at_random() {
        const auto any = [&] { return ids[random.between(0, static_cast<int>(ids.size()) - 1)]; };
        const Transform place{to_vec3d(random.inside({{-90, 1, -90}, {90, 4, 90}})),
                              Rotation::about({0, 1, 0}, random.real(0, 360))};
        EntityDesc entity = walker_at(place.position, {.mode = Steering::wander, .pause = 0});
        entity.scope = static_cast<Scope>(random.between(0, 5) % 4);
        entity.model = cube_model(static_cast<std::uint8_t>(random.between(0, 20)));
        switch (random.between(0, 9)) {
            case 0: std::ignore = entities.remove(any()); break;
            case 1: std::ignore = entities.move(any(), place); break;
            case 2: std::ignore = entities.glide(any(), place); break;
            case 3: std::ignore = entities.detach(any()); break;
            case 4: std::ignore = entities.set_data(any(), std::to_string(ids.size())); break;
            case 5:
                std::ignore = entities.set(any(), {.kind = "other", .model = entity.model});
                break;
            case 6:
            case 7: {
                const Entity child = any();
                std::ignore = entities.attach(child, any(), {.position = {1, 2, 3}});
                break;
            }
            default: ids.push_back(spawn(entity));
        }
    }

    Random random{1};
    std::vector<Entity> ids{Entity{1}};
    ChangeReader reader{world};
    World replica = must(World::open({.preset = "flat", .workers = 0}));
};

TEST_F(EntityReplica, EqualsItsOwnerAndSoDoesTheFile) {
    // What is not saved is found only while its parent is awake, so both load the same land.
    const Interest there = must(Interest::create(replica, {}, 40));
    must(replica.settle());
    const Entity own = must(Entities(replica).spawn({.kind = "spark", .scope = Scope::local}));
    for (int step = 0; step < 150; ++step) {
        must(Editor(world).transact([&] {
            for (int i = random.between(0, 9); i > 0; --i) write_at_random();
            return Status();
        }));
        tick(1);
        catch_up();
        for (World* each : {&world, &replica}) must(each->update());
        if (step % 10 == 9) {
            ASSERT_TRUE(all_entities_of(world) == all_entities_of(replica)) << step;
        }
    }
    EXPECT_EQ(must(Entities(replica).get(own)).kind, "spark");
    const std::string saved = all_entities_of(world, true);
    EXPECT_GT(saved.size(), 5000);
    open(desc);
    EXPECT_TRUE(all_entities_of(world) == saved);
    must(replica.save_as(folder / "replica.talus"));
    reopen(replica, {.file = folder / "replica.talus", .mode = FileMode::read});
    EXPECT_TRUE(all_entities_of(replica) == saved);
    reopen(replica, {.preset = "void"});
}

TEST_F(EntityReplica, InterpolatesAndDoesNotReplayTheLastMove) {
    const Entity cart = spawn({.kind = "cart"});
    must(entities.glide(cart, {.position = {8, 0, 0}}));
    tick(1);
    must(entities.glide(cart, {.position = {16, 0, 0}}));
    catch_up();
    Entities copies(replica);
    std::vector<double> xs;
    for (const double blend : {0.25, 0.75, 0.25}) {
        copies.set_blend(blend);
        xs.push_back(must(copies.drawn_at(cart)).position.x);
    }
    EXPECT_EQ(xs, (std::vector<double>{10, 14, 16}));
}

TEST_F(EntityReplica, AnimatesOnThroughTicksInWhichNothingChanges) {
    tick(40);
    const Entity post = spawn({.kind = "post", .model = signpost()});
    const Entity flag = spawn({.kind = "flag"});
    must(entities.attach_to_joint(flag, post, "tip"));
    must(entities.play(post, "spin", {.fade = 0}));
    catch_up();
    Entities copies(replica);
    for (int half = 1; half <= 10; ++half) copies.set_blend(half % 2 == 1 ? 0.5 : 1);
    EXPECT_LT(length(must(copies.drawn_at(flag)).position - Vec3d{1, 2, 0}), 0.01);
}

TEST_F(EntityReplica, DamagedBytesAreRefusedWhole) {
    must(Editor(world).transact([&] {
        set({0, 5, 0}, "stone");
        return entities.attach(spawn({.kind = "a", .model = cube_model()}), spawn(walker_at({})));
    }));
    const std::string magic = "TalusChanges1";
    const std::string plain =
        decompress(must(must(reader.next())->encode()).substr(magic.size()), 1 << 20).value();
    ChangeReader applied(replica);
    for (std::size_t cut = 1; cut < 150; ++cut)
        EXPECT_FALSE(apply_changes(replica, magic + compress(plain.substr(0, plain.size() - cut))));
    EXPECT_FALSE(must(applied.next()));
    EXPECT_EQ(all_entities_of(replica), "");
}

}  // namespace
}  // namespace talus
