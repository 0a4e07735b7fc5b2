#include "entities/entity_codec.hpp"

#include <tuple>

#include "entities/entity_looks.hpp"

namespace talus {
namespace {

static_assert(sizeof(Rotation) == 32 && sizeof(Bounds) == 48 && sizeof(Colour) == 4 &&
              sizeof(Box) == 24);

constexpr std::uint8_t end_of_components = 0, has_body_tag = 4;

/// The one list of components, for reading and for writing. Each ties some fields of an entity's
/// state, its body or its traits. A tag keeps its meaning and its fields for ever.
template <class Codec>
void for_each_component(Codec& codec) {
    codec.state(1, [](auto& e) { return std::tie(e.transform.position); });
    codec.state(2, [](auto& e) { return std::tie(e.transform.rotation); });
    codec.state(3, [](auto& e) { return std::tie(e.transform.scale); });
    codec.body(5, [](auto& b) {
        return std::tie(b.gait, b.width, b.height, b.eye_height, b.step_height, b.jump_height,
                        b.walking_speed, b.flying_speed, b.climbing_speed, b.gravity, b.drag);
    });
    codec.body(6, [](auto& b) { return std::tie(b.velocity, b.last_move); });
    codec.body(7, [](auto& b) {
        return std::tie(b.on_ground, b.in_liquid, b.on_ladder, b.landing_speed, b.friction);
    });
    codec.body(8, [](auto& b) { return std::tie(b.eye_drop, b.last_eye_drop); });
    codec.trait(9, [](auto& t) { return std::tie(t.kind); });
    codec.trait(10, [](auto& t) { return std::tie(t.scope); });
    codec.trait(11, [](auto& t) { return std::tie(t.parent); });
    codec.trait(12, [](auto& t) { return std::tie(t.look); });
    codec.trait(13, [](auto& t) { return std::tie(t.tint); });
    codec.trait(14, [](auto& t) { return std::tie(t.solid); });
    codec.trait(15, [](auto& t) {
        auto& s = t.steering;
        return std::tie(s.mode, s.target, s.place, s.range, s.pause);
    });
    codec.trait(16, [](auto& t) {
        auto& i = t.steering.intent;
        return std::tie(i.forward, i.right, i.yaw, i.pitch, i.jump, i.sneak, i.sprint);
    });
    codec.trait(17, [](auto& t) { return std::tie(t.data); });
    codec.trait(18, [](auto& t) { return std::tie(t.animator.playbacks); });
    codec.trait(19, [](auto& t) { return std::tie(t.animator.turns); });
    codec.trait(20, [](auto& t) { return std::tie(t.joint); });
    codec.trait(21, [](auto& t) { return std::tie(t.stretch); });
    codec.trait(22, [](auto& t) { return std::tie(t.opacity); });
    codec.trait(32, [](auto& t) { return std::tie(t.grid, t.grid_box); });
    codec.body(33, [](auto& b) {
        auto& r = b.ride;
        return std::tie(r.on, r.seen_at.position, r.seen_at.rotation, r.last_carry, r.last_turn);
    });
}

const EntityState& blank_entity() {
    static const EntityState blank{.traits = std::make_shared<const EntityTraits>()};
    return blank;
}

struct ComponentEncoder {
    EntityWriter& out;
    const EntityState &entity, &base;

    template <class Fields>
    void put(std::uint8_t tag, const Fields& fields, const Fields& old) {
        if (fields == old) return;
        out(tag, std::uint32_t{0});
        const std::size_t start = out.bytes.size();
        std::apply(out, fields);
        const auto size = static_cast<std::uint32_t>(out.bytes.size() - start);
        std::copy_n(reinterpret_cast<const char*>(&size), sizeof(size),
                    &out.bytes[start - sizeof(size)]);
    }
    void state(std::uint8_t tag, auto tie) { put(tag, tie(entity), tie(base)); }
    void body(std::uint8_t tag, auto tie) {
        static constexpr Character blank;
        if (entity.body) put(tag, tie(*entity.body), tie(base.body ? *base.body : blank));
    }
    void trait(std::uint8_t tag, auto tie) {
        if (entity.traits != base.traits) put(tag, tie(*entity.traits), tie(*base.traits));
    }
};

struct ComponentDecoder {
    EntityState entity;
    std::shared_ptr<EntityTraits> own_traits = {};
    // The component that is being read.
    std::uint8_t tag = 0;
    EntityReader in = {};
    bool is_known = false;

    /// They are copied only if they change.
    EntityTraits& traits() {
        if (!own_traits)
            entity.traits = own_traits = std::make_shared<EntityTraits>(*entity.traits);
        return *own_traits;
    }
    bool is(std::uint8_t candidate) {
        is_known = is_known || candidate == tag;
        return candidate == tag;
    }
    void state(std::uint8_t candidate, auto tie) {
        if (is(candidate)) std::apply(in, tie(entity));
    }
    void body(std::uint8_t candidate, auto tie) {
        if (is(candidate) && entity.body) std::apply(in, tie(*entity.body));
    }
    void trait(std::uint8_t candidate, auto tie) {
        if (is(candidate)) std::apply(in, tie(traits()));
    }

    bool read() {
        is_known = false;
        if (is(has_body_tag)) {
            bool has_body = false;
            in(has_body);
            entity.body = has_body ? std::optional(Character{}) : std::nullopt;
        }
        for_each_component(*this);
        if (!is_known) traits().unknown_components[tag] = in.take(in.bytes.size());
        return in.is_sound && in.bytes.empty();
    }
};

auto tie_playback(auto& playback) {
    auto& options = playback.options;
    return std::tie(playback.clip, playback.start, playback.from_weight, options.speed,
                    options.weight, options.fade, options.offset, options.end, options.overlay);
}

auto tie_joint_turn(auto& turn) {
    return std::tie(turn.joint, turn.start, turn.seconds, turn.from, turn.to);
}

std::optional<EntityState> take_saved_entity(EntityReader& in, Scope scope) {
    Entity id = Entity::none;
    in(id);
    auto entity = decode_components(in, id, nullptr);
    if (!entity || entity->scope() != scope) return std::nullopt;
    return entity;
}

}  // namespace

void encode_field(EntityWriter& out, const std::string& text) {
    out(static_cast<std::uint32_t>(text.size()));
    out.bytes += text;
}

void decode_field(EntityReader& in, std::string& text) {
    std::uint32_t size = 0;
    in(size);
    text = in.take(size);
}

void encode_field(EntityWriter& out, const SharedLook& look) {
    out(look ? look->hash : 0);
    if (look) out(look->bounds);
}

void decode_field(EntityReader& in, SharedLook& look) {
    EntityLook named;
    in(named.hash);
    look = nullptr;
    if (named.hash == 0) return;
    in(named.bounds);
    in.is_sound = in.is_sound && length(named.bounds.min) + length(named.bounds.max) < 1e8;
    if (!in.is_sound) return;
    look = in.looks != nullptr ? in.looks->named(named.hash, named.bounds)
                               : std::make_shared<EntityLook>(named);
}

void encode_field(EntityWriter& out, const std::vector<Playback>& playbacks) {
    for (const Playback& playback : playbacks) std::apply(out, tie_playback(playback));
}

void decode_field(EntityReader& in, std::vector<Playback>& playbacks) {
    playbacks.clear();
    while (!in.bytes.empty() && playbacks.size() < Animator::max_playbacks)
        std::apply(in, tie_playback(playbacks.emplace_back()));
}

void encode_field(EntityWriter& out, const std::vector<JointTurn>& turns) {
    for (const JointTurn& turn : turns) std::apply(out, tie_joint_turn(turn));
}

void decode_field(EntityReader& in, std::vector<JointTurn>& turns) {
    turns.clear();
    while (!in.bytes.empty() && turns.size() < Animator::max_turns)
        std::apply(in, tie_joint_turn(turns.emplace_back()));
}

void encode_components(EntityWriter& out, const EntityState& entity, const EntityState* base) {
    ComponentEncoder encoder{out, entity, base != nullptr ? *base : blank_entity()};
    encoder.put(has_body_tag, std::tuple(entity.body.has_value()),
                std::tuple(encoder.base.body.has_value()));
    for_each_component(encoder);
    if (entity.traits != encoder.base.traits) {
        for (const auto& [tag, bytes] : entity.traits->unknown_components) out(tag, bytes);
    }
    out(end_of_components);
}

std::optional<EntityState> decode_components(EntityReader& in, Entity id, const EntityState* base) {
    ComponentDecoder decoder{base != nullptr ? *base : blank_entity()};
    for (in(decoder.tag); in.is_sound && decoder.tag != end_of_components; in(decoder.tag)) {
        std::uint32_t size = 0;
        in(size);
        decoder.in = {in.take(size), in.looks};
        in.is_sound = in.is_sound && decoder.read();
    }
    EntityState& entity = decoder.entity;
    entity.id = id;
    if (entity.body) entity.body->position = entity.transform.position;
    if (!in.is_sound || id == Entity::none || number_of(id) > EntityState::max_id ||
        entity.scope() == Scope::local || !check_entity(entity))
        return std::nullopt;
    return std::move(entity);
}

void append_entity(std::string& bytes, const EntityState& entity) {
    EntityWriter out{bytes};
    out(entity.id);
    encode_components(out, entity, nullptr);
}

std::optional<std::vector<EntityState>> decode_herd(std::string_view bytes, NodeKey column,
                                                    EntityLooks* looks) {
    std::vector<EntityState> herd;
    for (EntityReader in{bytes, looks}; !in.bytes.empty();) {
        auto entity = take_saved_entity(in, Scope::column);
        if (!entity || (!herd.empty() && herd.back().id >= entity->id) ||
            (entity->parent() == Entity::none &&
             node_at(block_at(entity->transform.position)) != column))
            return std::nullopt;
        entity->column = column;
        herd.push_back(std::move(*entity));
    }
    return herd;
}

std::optional<EntityState> decode_world_entity(std::string_view bytes, Entity id,
                                               EntityLooks* looks) {
    EntityReader in{bytes, looks};
    auto entity = take_saved_entity(in, Scope::world);
    if (!entity || entity->id != id || !in.bytes.empty()) return std::nullopt;
    return entity;
}

}  // namespace talus
