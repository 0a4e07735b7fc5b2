#include "sandbox/rules/wildlife.hpp"

#include <random>
#include <talus/block_catalog.hpp>

#include "sandbox/rules/messages.hpp"

namespace sandbox {
namespace {

using talus::BlockPos;
using talus::Entity;
using talus::Status;
using talus::Steering;
using talus::Vec3d;

constexpr double spawning_range = 96, removal_range = 144;
constexpr std::uint64_t ticks_to_fade_in = 16;

struct Temper {
    double alarm_range, running_speed;
    int largest_herd;
};

Temper temper_of(const figures::Animal& animal) {
    if (animal.name == "deer") return {9, 4.6, 3};
    return animal.name == "boar" ? Temper{5, 3.2, 2} : Temper{3.5, 2.2, 5};
}

bool lives_in(const figures::Animal& animal, std::string_view biome) {
    const auto is_any = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) {
            return biome.find(word) != std::string_view::npos;
        });
    };
    if (biome.empty()) return true;
    if (animal.name == "deer") return is_any({"forest", "taiga", "grove", "savanna", "meadow"});
    return animal.name == "boar" ? is_any({"forest", "jungle", "swamp"})
                                 : is_any({"meadow", "alp", "tundra", "savanna"});
}

talus::EntityDesc desc_of(const figures::Animal& animal) {
    return {.kind = animal.name,
            .model = animal.model,
            .body =
                talus::Character{
                    .width = animal.width, .height = animal.height, .walking_speed = animal.pace},
            .solid = true,
            .steering = {.mode = Steering::wander, .range = 6, .pause = 7}};
}

double distance_in_plan(Vec3d a, Vec3d b) {
    return std::hypot(a.x - b.x, a.z - b.z);
}

Vec3d middle_of(std::pair<int, int> pasture) {
    return Vec3d{pasture.first + 0.5, 0, pasture.second + 0.5} * Wildlife::pasture_size;
}

/// On grass with room above it. It reads only what is loaded.
std::optional<Vec3d> grazing_at(talus::World& world, int x, int z) {
    const BlockPos ground{x, world.ground(x, z), z};
    const auto floor = world.peek(ground);
    if (!floor || !talus::BlockCatalog(world).has_tag(*floor, "grass")) return std::nullopt;
    for (const int height : {1, 2}) {
        const auto above = world.peek(ground + BlockPos{0, height, 0});
        if (!above || world.info(*above).solid || world.info(*above).liquid) return std::nullopt;
    }
    return to_vec3d(ground) + Vec3d{0.5, 1, 0.5};
}

}  // namespace

Status Wildlife::define_kinds() {
    Status defined;
    for (const figures::Animal& animal : animals_) {
        if (defined) defined = entities_.define(desc_of(animal));
    }
    return defined;
}

Status Wildlife::spawn_herd(Pasture pasture) {
    talus::World& world = host_.world();
    const BlockPos middle = block_at(middle_of(pasture));
    if (!world.peek({middle.x, world.ground(middle.x, middle.z), middle.z})) return {};
    std::vector<Entity>& herd = herds_[pasture];

    // The standard fixes this engine's numbers, but not its distributions'.
    std::seed_seq seed{static_cast<std::uint32_t>(world.seed()),
                       static_cast<std::uint32_t>(pasture.first),
                       static_cast<std::uint32_t>(pasture.second)};
    std::mt19937 random(seed);
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    std::vector<const figures::Animal*> natives;
    for (const figures::Animal& animal : animals_) {
        if (lives_in(animal, world.biome(middle.x, middle.z))) natives.push_back(&animal);
    }
    if (below(5) >= 3 || natives.empty()) return {};
    const figures::Animal& animal = *natives[below(natives.size())];
    const BlockPos home = middle + BlockPos{below(25) - 12, 0, below(25) - 12};
    talus::EntityDesc desc = desc_of(animal);
    desc.scope = talus::Scope::session;
    desc.opacity = 0;
    const int count = 2 + below(temper_of(animal).largest_herd - 1);
    for (int index = 0; index < count; ++index) {
        const BlockPos spot = home + BlockPos{2 * index - count, 0, below(9) - 4};
        desc.transform.rotation = talus::Rotation::about({0, 1, 0}, below(360));
        const auto feet = grazing_at(world, spot.x, spot.z);
        if (!feet) continue;
        desc.transform.position = *feet;
        desc.steering.place = feet;
        const auto spawned = entities_.spawn(desc);
        if (!spawned)
            return spawned.error().code == talus::ErrorCode::read_only
                       ? Status()
                       : tl::unexpected(spawned.error());
        herd.push_back(*spawned);
        fading_in_[*spawned] = ticks_;
    }
    return {};
}

Status Wildlife::spawn_herds_around(Vec3d place) {
    constexpr int steps = static_cast<int>(spawning_range) / pasture_size;
    const BlockPos own = block_at(place * (1.0 / pasture_size));
    for (int z = own.z - steps; z <= own.z + steps; ++z) {
        for (int x = own.x - steps; x <= own.x + steps; ++x) {
            const Pasture pasture{x, z};
            if (herds_.contains(pasture) ||
                distance_in_plan(middle_of(pasture), place) > spawning_range ||
                herds_.size() >= max_herds)
                continue;
            if (Status spawned = spawn_herd(pasture); !spawned) return spawned;
        }
    }
    return {};
}

bool Wildlife::is_watched(Vec3d place) const {
    return std::ranges::any_of(host_.players(), [&](const talus::Player* player) {
        return distance_in_plan(player->body.position, place) < removal_range;
    });
}

/// An animal that has come along with a player, as on a vessel, stays until they leave it.
void Wildlife::remove_distant_herds() {
    for (auto& [pasture, herd] : herds_) {
        if (is_watched(middle_of(pasture))) continue;
        std::erase_if(herd, [&](Entity id) {
            const auto bounds = entities_.bounds(id);
            return !bounds || (!is_watched(bounds->min) && entities_.remove(id));
        });
    }
    std::erase_if(herds_, [&](const auto& entry) {
        return entry.second.empty() && !is_watched(middle_of(entry.first));
    });
}

const talus::Player* Wildlife::threat_to(Vec3d place, double alarm_range) const {
    const talus::Player* nearest = nullptr;
    double least = alarm_range;
    for (const talus::Player* player : host_.players()) {
        const double distance =
            length(player->body.position - place) * (player->movement.intent.sneak ? 3 : 1);
        if (distance >= least || player->body.gait == talus::Gait::ghost) continue;
        least = distance;
        nearest = player;
    }
    return nearest;
}

Status Wildlife::animate(Entity id, const talus::EntityDesc& desc, double pace) {
    const double speed = std::hypot(desc.body->velocity.x, desc.body->velocity.z);
    // In steps, so that a steady walk writes nothing. A run has longer strides, not only faster
    // ones.
    if (speed > 0.25)
        return entities_.play(id, "walk",
                              {.speed = std::ceil(2 * std::pow(speed / pace, 0.75) - 0.3) / 2});
    constexpr std::uint64_t ticks_of_a_mood = 160;
    const auto number = static_cast<std::uint64_t>(id);
    const bool grazes = (ticks_ + 67 * number) / ticks_of_a_mood % 2 == 0 &&
                        desc.steering.mode == Steering::wander && desc.body->on_ground;
    return entities_.play(id, grazes ? "graze" : "idle",
                          {.fade = 0.4, .offset = 0.37 * static_cast<double>(number % 11)});
}

Status Wildlife::behave(Entity id, const figures::Animal& animal) {
    auto desc = entities_.get(id);
    if (!desc || !desc->body || !desc->model) return {};
    const Temper temper = temper_of(animal);
    const Vec3d place = desc->transform.position;
    const bool was_fleeing = desc->steering.mode == Steering::flee;
    // It calms down only well outside the range at which it took fright.
    const talus::Player* threat = threat_to(place, temper.alarm_range * (was_fleeing ? 1.8 : 1));
    const bool is_steered = threat != nullptr
                                ? was_fleeing && length(desc->steering.place.value_or(place) -
                                                        threat->body.position) < 1
                                : !was_fleeing;
    if (!is_steered) {
        desc->steering = desc_of(animal).steering;
        desc->steering.place = place;
        if (threat != nullptr)
            desc->steering = {.mode = Steering::flee,
                              .place = threat->body.position,
                              .range = 2.2 * temper.alarm_range};
        desc->body->walking_speed = threat != nullptr ? temper.running_speed : animal.pace;
        if (Status set = entities_.set(id, *desc); !set) return set;
    }
    return animate(id, *desc, animal.pace);
}

Status Wildlife::tick() {
    Status done;
    const auto keep_first = [&](Status status) {
        if (done) done = std::move(status);
    };
    if (ticks_++ % world_ticks_a_second == 0) {
        remove_distant_herds();
        for (const talus::Player* player : host_.players())
            keep_first(spawn_herds_around(player->body.position));
    }
    std::erase_if(fading_in_, [&](const auto& entry) {
        const std::uint64_t age = ticks_ - entry.second;
        return !entities_.set_opacity(entry.first, static_cast<double>(age) / ticks_to_fade_in) ||
               age == ticks_to_fade_in;
    });
    // The kinds take turns.
    const figures::Animal& animal = animals_[ticks_ % animals_.size()];
    for (const Entity id : entities_.awake(animal.name)) keep_first(behave(id, animal));
    return !done && done.error().code == talus::ErrorCode::read_only ? Status() : done;
}

}  // namespace sandbox
