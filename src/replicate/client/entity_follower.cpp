#include "replicate/client/entity_follower.hpp"

#include "entities/entity_codec.hpp"
#include "entities/entity_parcel.hpp"
#include "entities/entity_tree.hpp"
#include "store/model_codec.hpp"

namespace talus {
namespace {

void apply_motion(const EntityMotion& motion, EntityState& entity) {
    if (entity.body) {
        Character& body = *entity.body;
        body.last_move = motion.position - entity.transform.position;
        body.velocity = body.last_move * (1 / EntityStepper::tick_seconds);
        // A link that has stalled gives many ticks' moves as one.
        if (length(body.last_move) > 8) body.velocity = body.last_move = {};
        body.on_ground = motion.on_ground;
        body.in_liquid = motion.in_liquid;
        body.on_ladder = motion.on_ladder;
    }
    entity.transform.position = motion.position;
    entity.transform.rotation = motion.rotation;
}

}  // namespace

double EntityFollower::advance_clock(std::int64_t newest, Mirror::Clock::time_point arrival,
                                     bool hurries) {
    // In ticks. A move is needed a tick before it ends, and the rest is room for jitter.
    constexpr double delay = 2.5, longest_silence = 25, greatest_drift = 6;
    const auto now = Mirror::Clock::now();
    const auto ticks_since = [&](Mirror::Clock::time_point then) {
        return std::chrono::duration<double>(now - then).count() / EntityStepper::tick_seconds;
    };
    const double target =
        static_cast<double>(newest) + std::min(ticks_since(arrival), longest_silence) - delay;
    const double passed = std::min(ticks_since(std::exchange(last_update_, now)), greatest_drift);
    if (hurries) return *(time_ = static_cast<double>(newest));
    if (!time_ || std::abs(target - *time_) > greatest_drift) return *(time_ = target);
    // It runs faster or slower until it is on time, and never backwards.
    const double pace = std::clamp(1 + (target - *time_ - passed) / 4, 0.0, 2.0);
    return *time_ += passed * pace;
}

bool EntityFollower::give_model(const SharedLook& look) {
    if (!look || look->model || look->is_lost) return true;
    const auto bytes = link_.with([&](Mirror& mirror) {
        mirror.assets.want(look->hash);
        return mirror.assets.find(look->hash);
    });
    if (!bytes) return false;
    constexpr std::size_t most_model_bytes = std::size_t{1} << 30;
    std::erase_if(models_, [](const auto& model) { return model.first.expired(); });
    std::size_t total = 0;
    for (const auto& [model, size] : models_) total += size;
    auto decoded = *bytes && total < most_model_bytes ? decode_model(**bytes) : std::nullopt;
    look->is_lost = !decoded;
    if (!decoded) return true;
    const auto model = std::make_shared<const TriangleModel>(std::move(*decoded));
    models_.emplace_back(model, bytes_of_model(*model));
    std::ignore = world_.entities.looks.named(look->hash, look->bounds, model);
    return true;
}

void EntityFollower::remove(Entity id) {
    EntityLayer& layer = world_.entities.layer;
    if (layer.table().peek(id) == nullptr) return;
    std::vector<Entity> family{id};
    for (std::size_t at = 0; at < family.size(); ++at) {
        const std::set<Entity>& children = layer.table().children(family[at]);
        family.insert(family.end(), children.begin(), children.end());
    }
    remove_entity(layer, id);
    link_.with([&](const Mirror& mirror) {
        for (const Entity below : std::span(family).subspan(1)) {
            if (mirror.topics.has(below)) waiting_[below] = mirror.topics.entity(below);
        }
    });
}

EntityFollower::Outcome EntityFollower::write(Entity id, const EntityNews& news) {
    EntityLayer& layer = world_.entities.layer;
    const EntityState* old = layer.table().peek(id);
    std::optional<EntityState> next;
    if (news.whole) {
        EntityReader in{news.whole->components, &world_.entities.looks};
        next = decode_components(in, id, nullptr);
    } else if (old != nullptr) {
        next = *old;
    }
    if (!next) return Outcome::refused;
    if (!give_model(next->traits->look)) return Outcome::waits;
    const auto has_grid = [&](const Mirror& mirror) {
        return mirror.topics.has_given(body_prefix(id));
    };
    if (old == nullptr && next->traits->grid != 0 && !link_.with(has_grid)) return Outcome::waits;
    // A server that has lost its last moments may give an id out again.
    if (old != nullptr && old->scope() != next->scope()) {
        remove(id);
        old = nullptr;
    }
    if (next->parent() != Entity::none && layer.table().peek(next->parent()) == nullptr)
        return Outcome::waits;

    if (news.motion) apply_motion(*news.motion, *next);
    const std::int64_t tick = world_.entities.time().tick;
    if (old != nullptr && old->parent() == next->parent() && (!news.whole || news.whole->glides)) {
        next->previous = old->moved_in == tick ? old->previous : old->transform;
        next->moved_in = tick;
    }
    const std::size_t mark = layer.mark();
    if (write_entity(layer, std::move(*next))) return Outcome::written;
    layer.roll_back_to(mark);
    // Its family may be part of the way through a change.
    return news.whole ? Outcome::waits : Outcome::refused;
}

void EntityFollower::write_waiting() {
    std::vector<Entity> gone;
    std::erase_if(waiting_, [&](const auto& entry) {
        if (entry.second.is_gone()) gone.push_back(entry.first);
        return entry.second.is_gone();
    });
    for (const Entity id : gone) remove(id);
    // Each pass writes at least the next generation of every family.
    for (int pass = 0; pass < EntityState::max_depth; ++pass) {
        const auto is_done = [&](const auto& entry) {
            return write(entry.first, entry.second) != Outcome::waits;
        };
        if (std::erase_if(waiting_, is_done) == 0) break;
    }
}

void EntityFollower::update(bool hurries) {
    bool may_write = false;
    link_.with([&](Mirror& mirror) {
        const double time = advance_clock(mirror.tick(), mirror.tick_arrival(), hurries);
        world_.entities.set_time(std::max(time, 0.0));
        const auto news =
            mirror.topics.take_entities(hurries ? INT64_MAX : world_.entities.time().tick);
        for (const auto& [id, later] : news) waiting_[id].add_later(later);
        const bool has_arrivals = std::exchange(arrivals_, mirror.arrivals()) != mirror.arrivals();
        // A few cost nothing to try again, and may be waiting for records that were on their way.
        constexpr std::size_t few = 64;
        may_write =
            !news.empty() || (!waiting_.empty() && (has_arrivals || waiting_.size() <= few));
    });
    if (!may_write) return;
    // It writes no block, and takes back by itself each write that fails.
    std::ignore = world_.transactions.run(
        {Cause::applied, 0, History::passes},
        [&](Draft& /*draft*/) {
            write_waiting();
            return Status();
        },
        no_progress);
}

}  // namespace talus
