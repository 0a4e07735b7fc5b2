// A seeded simulation of the protocol, with delays, stalls, lost links and a server that is killed.
#include <talus/edits.hpp>

#include "entities/entity_codec.hpp"
#include "support/replicating.hpp"

namespace talus {
namespace {

class LinkSimulation : public ReplicationTest, public testing::WithParamInterface<unsigned> {
protected:
    LinkSimulation() {
        serve(desc_of(lives));
        save();
        for (int number = 0; number < 3; ++number) {
            Guest& guest = invite();
            guest.access = {.detail = 16, .radius = 16, .sees_everywhere = number == 2};
            if (number != 1) guest.cameras = {{.distance = 300, .detail = 16}};
            join(guest);
        }
    }
    void TearDown() override { serve({.preset = "void", .workers = 0}); }

    /// Its budget is so small that edits are often only on the disk.
    [[nodiscard]] WorldDesc desc_of(int life) const {
        return {.file = folder / std::to_string(life),
                .preset = "void",
                .workers = 0,
                .memory_budget = 1 << 20,
                .journal_budget = GetParam() % 2 == 0 ? std::size_t{4'000} : 1 << 20};
    }

    /// The next life starts from the bytes that are on the disk when a save is confirmed.
    void save() {
        must(server.set_data("shared/saves", std::to_string(++saves)));
        set({saves, 200, 0}, "bricks");
        server.clear_history();
        must(server.save());
        for (const char* ending : {"", "-wal"}) {
            const auto path_of = [&](int life) { return desc_of(life).file += ending; };
            std::filesystem::remove(path_of(lives + 1));
            if (exists(path_of(lives))) copy_file(path_of(lives), path_of(lives + 1));
        }
    }

    void kill() {
        serve(desc_of(++lives));
        EXPECT_EQ(server.data("shared/saves"), std::to_string(saves));
        for (int x = 1; x <= saves; ++x) EXPECT_EQ(must(server.get({x, 200, 0})), block("bricks"));
        save();
    }

    Vec3d anywhere() {
        return {random.real(-250, 250), random.real(0, 40), random.real(-100, 100)};
    }
    Guest& anyone() { return *std::next(guests.begin(), random.between(0, 2)); }
    BlockPos near_someone() { return block_at(anyone().place) + random.inside(grown({}, 20)); }
    std::string any_block() {
        constexpr std::array names{"bricks", "air", "glass", "torch", "#ffc060[light=12]", "sand"};
        if (random.between(0, 9) == 0) return "#0000" + std::to_string(random.between(10, 99));
        return names[random.between(0, names.size() - 1)];
    }

    void change_entities() {
        Entities entities(server);
        const std::vector<Entity> all =
            must(entities.within({{-999, -999, -999}, {999, 999, 999}}));
        const auto any = [&] { return all[random.between(0, static_cast<int>(all.size()) - 1)]; };
        const Transform place{anyone().place +
                              Vec3d{random.real(-40, 40), 0, random.real(-40, 40)}};
        // Some of these make no sense, and are refused.
        switch (all.size() < 4 ? 0 : random.between(0, 6)) {
            case 0:
                must(
                    entities.spawn({"thing", place, {}, static_cast<Scope>(random.between(0, 2))}));
                break;
            case 1: must(entities.remove(any())); break;
            case 2: std::ignore = entities.attach(any(), all.front()); break;
            case 3: std::ignore = entities.detach(any()); break;
            case 4: must(entities.set_data(any(), any_block())); break;
            default: std::ignore = entities.glide(any(), place);
        }
    }

    void change_world() {
        const BlockPos at = random.between(0, 1) == 0 ? near_someone() : block_at(anywhere());
        switch (random.between(0, 9)) {
            case 0: fill(at, at + random.inside(grown({}, 24)), any_block()); break;
            case 1: std::ignore = server.undo(); break;
            case 2:
                set(marked.emplace_back(at), "bricks");
                must(set_block_data(server, at, any_block()));
                break;
            case 3: must(server.set_data("shared/" + any_block(), any_block())); break;
            case 4: must(server.tick()); break;
            case 5:
            case 6: change_entities(); break;
            default: set(at, any_block());
        }
    }

    void disturb(Guest& guest) {
        switch (random.between(0, 24)) {
            case 0: guest.disconnect(); break;
            case 1:
            case 2: guest.connect(*publisher); break;
            case 3: guest.go_to(anywhere()); break;
            case 4: guest.bytes_in_a_step = 0; break;
            case 5:
            case 6:
                guest.bytes_in_a_step = std::size_t{1} << random.between(9, 14);
                guest.delay = random.between(0, 8);
                break;
            case 7:
            case 8: {
                const BlockPos at = block_at(guest.place) + random.inside(grown({}, 4));
                const std::string name = any_block();
                World& world = *guest.world;
                std::ignore = guest.replica.predict(
                    ++sequence, [&] { return world.set(at, must(world.block(name))); });
                if (random.between(0, 1) == 0) set(at, name);
                if (guest.subscriber) guest.subscriber->acknowledge(sequence);
                break;
            }
            case 9: std::ignore = guest.world->get(block_at(anywhere())); break;
            default: guest.go_to(guest.place + Vec3d{random.real(-6, 6), 0, random.real(-6, 6)});
        }
    }

    void expect_same_entities(Guest& guest) {
        const auto bytes_of = [](World& world, Entity id) {
            std::string bytes;
            if (const EntityState* entity = must(WorldState::of(world)->entities.layer.find(id)))
                append_entity(bytes, *entity);
            return bytes;
        };
        std::vector<Entity> ids = must(Entities(server).within(
            {guest.place - Vec3d{11, 99, 11}, guest.place + Vec3d{11, 99, 11}}));
        // A child is sent with its root, which may be far off.
        std::erase_if(
            ids, [&](Entity id) { return must(Entities(server).get(id)).parent != Entity::none; });
        for (const auto& [id, entity] : WorldState::of(*guest.world)->entities.layer.table().all())
            ids.push_back(id);
        for (const Entity id : ids)
            EXPECT_EQ(bytes_of(*guest.world, id), bytes_of(server, id)) << number_of(id);
    }

    void expect_all_equal() {
        for (Guest& guest : guests) {
            if (!guest.subscriber) guest.connect(*publisher);
            guest.bytes_in_a_step = 4'000;
        }
        for (int tick = 0; tick < 5; ++tick) must(server.tick());
        // The entities that never sleep are read on a thread of their own.
        WorldState::of(server)->entities.layer.load_world_scope();
        settle();
        for (Guest& guest : guests) {
            World& world = *guest.world;
            for (const BlockPos at : marked) {
                const auto data = patiently([&] { return block_data(world, at); });
                EXPECT_TRUE(data ? *data == must(block_data(server, at))
                                 : length(Vec3d{at.x - guest.place.x, 0, at.z - guest.place.z}) >
                                       16);
            }
            ASSERT_TRUE(holds_the_same(world, server));
            const std::vector<std::string> keys = must(server.data_keys());
            EXPECT_EQ(must(world.data_keys()), keys);
            for (const std::string& key : keys) EXPECT_EQ(world.data(key), server.data(key));
            expect_same_entities(guest);
        }
    }

    TempFolder folder;
    Random random{GetParam()};
    int lives = 0, saves = 0;
    std::uint64_t sequence = 0;
    std::vector<BlockPos> marked;
};

TEST_P(LinkSimulation, EveryClientEndsEqualToTheServer) {
    for (int round = 1; round <= 360; ++round) {
        for (int change = random.between(0, 3); change > 0; --change) change_world();
        disturb(anyone());
        if (random.between(0, 49) == 0) save();
        if (random.between(0, 79) == 0) kill();
        step();
        Guest& guest = anyone();
        must(guest.world->update(guest.cameras));
        if (round % 120 == 0) {
            SCOPED_TRACE(round);
            ASSERT_NO_FATAL_FAILURE(expect_all_equal());
        }
    }
}

/// `TALUS_SEEDS` asks for more.
unsigned simulation_seeds() {
    const char* given =
        std::getenv("TALUS_SEEDS");  // NOLINT(concurrency-mt-unsafe): no thread has started
    return given != nullptr ? static_cast<unsigned>(std::strtoul(given, nullptr, 10)) : 4;
}

INSTANTIATE_TEST_SUITE_P(Seeds, LinkSimulation, testing::Range(0U, simulation_seeds()));

}  // namespace
}  // namespace talus
