// Replica: opening its world, and thin calls on its link and its follower.
#include "core/error.hpp"
#include "generate/layered_land.hpp"
#include "replicate/client/follower.hpp"
#include "store/recipe_records.hpp"

namespace talus {
namespace {

struct ServersLand {
    Records records;
    std::uint64_t hash = 0;
};

Result<ServersLand> servers_land(const Mirror& mirror) {
    if (!mirror.is_ready())
        return fail(ErrorCode::io, "the server has not sent enough to open its world");
    const wire::Welcome& welcome = *mirror.welcome();
    ServersLand land{{{record_key::world, welcome.recipe}}, welcome.land_hash};
    // The preset says which of the two it is.
    if (welcome.land.hash != 0)
        land.records[record_key::heightmap] = land.records[record_key::land] =
            **mirror.assets.find(welcome.land.hash);
    return land;
}

Result<World> open_same_land(const WorldDesc& given, const ServersLand& land) {
    auto recipe = recipe_from(land.records);
    if (!recipe) return fail("the server's world cannot be made: {}", recipe.error().message);
    WorldDesc desc = given;
    desc.file.clear();
    if (recipe->generator.empty()) desc.generator = nullptr;
    if (!recipe->generator.empty() &&
        (!desc.generator || name_of(*desc.generator) != recipe->generator)) {
        return fail(
            ErrorCode::generator,
            "the server's world needs the generator {:?}: join it in the program that has it",
            recipe->generator);
    }
    auto world = WorldState::open(desc, std::move(*recipe));
    if (!world) return world;
    const WorldState& state = *WorldState::of(*world);
    const auto hash = land_hash(*state.generator, state.blocks);
    if (!hash) return fail(hash.error());
    if (*hash == land.hash) return world;
    return fail(
        ErrorCode::generator,
        "this program does not make the same land as the server: use the same version of it");
}

}  // namespace

struct Replica::State {
    std::shared_ptr<ReplicaLink> link;
    std::weak_ptr<WorldState> world = {};
    Follower* follower = nullptr;  ///< The world owns it.
};

Result<Replica> Replica::create(ReplicaDesc desc) {
    if (desc.patience.count() < 0) return fail("a replica's patience cannot be negative");
    return Replica(std::make_shared<State>(State{std::make_shared<ReplicaLink>(std::move(desc))}));
}

void Replica::connect() {
    state_->link->connect();
}

void Replica::disconnect() {
    state_->link->disconnect();
}

Status Replica::receive(std::string_view message) {
    return state_->link->receive(message);
}

std::vector<std::string> Replica::take() {
    return state_->link->with([](Mirror& mirror) { return mirror.take_messages(); });
}

bool Replica::is_ready() const {
    return state_->link->with([](const Mirror& mirror) { return mirror.is_ready(); });
}

double Replica::progress() const {
    return state_->link->with([](const Mirror& mirror) { return mirror.progress(); });
}

void Replica::watch(const Camera& camera) {
    state_->link->with([&](Mirror& mirror) { mirror.watch(camera); });
}

bool Replica::is_caught_up() const {
    return state_->link->with(
        [](const Mirror& mirror) { return mirror.is_ready() && !mirror.is_waiting(); });
}

Result<World> Replica::open() {
    if (state_->follower != nullptr)
        return fail(ErrorCode::already_exists, "a replica has only one world, which it has given");
    auto world = state_->link->with(servers_land).and_then([&](const ServersLand& land) {
        return open_same_land(state_->link->desc().world, land);
    });
    if (!world) return world;
    const std::shared_ptr<WorldState>& state = WorldState::of(*world);
    auto follower = std::make_unique<Follower>(*state, state_->link);
    if (const Status usable = follower->follow_catalogue(); !usable) return fail(usable.error());
    state_->world = state;
    state_->follower = follower.get();
    state->remote = std::move(follower);
    if (const Status updated = state->remote->update(); !updated) return fail(updated.error());
    return world;
}

Status Replica::apply() {
    const auto world = state_->world.lock();
    if (!world) return fail("the replica's world is not open");
    return state_->follower->apply();
}

bool Replica::has_arrived(Vec3d position) const {
    const auto world = state_->world.lock();
    return world && state_->follower->has_arrived(position);
}

Status Replica::predict(std::uint64_t sequence, const std::function<Status()>& writes) {
    const auto world = state_->world.lock();
    if (!world) return fail("the replica's world is not open");
    return state_->follower->predict(sequence, writes);
}

}  // namespace talus
