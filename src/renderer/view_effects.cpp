#include <talus/view_effects.hpp>

#include "core/error.hpp"
#include "renderer/renderer_state.hpp"
#include "scene/effects/descriptions.hpp"
#include "scene/effects/effect_scene.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

template <class Item>
Status show_for_a_frame(std::vector<Item>& shown, const Status& valid, const Item& item) {
    constexpr std::size_t limit = 4096;
    if (!valid) return valid;
    if (shown.size() == limit) {
        return fail(ErrorCode::too_large,
                    "{} effects of one kind are shown already: call `update` in each frame", limit);
    }
    shown.push_back(item);
    return {};
}

}  // namespace

ViewEffects::ViewEffects(Renderer& renderer) {
    RendererState& state = RendererState::of(renderer);
    if (!state.effect_scene) state.effect_scene = std::make_shared<EffectScene>();
    world_ = state.world;
    scene_ = state.effect_scene;
}

Status ViewEffects::update(double seconds) {
    constexpr double day = 86'400;
    if (!is_between(seconds, 0, day))
        return fail("effects cannot go on by {} seconds: it must be from 0 to {}", seconds, day);
    scene_->update(scene_source_of(*world_), seconds);
    return {};
}

Status ViewEffects::burst(const ParticleDesc& particles, Vec3d position) {
    if (Status valid = check_effect(particles, world_->blocks); !valid) return valid;
    if (Status valid = check_effect_position(position); !valid) return valid;
    scene_->particles.burst(particles, position, scene_->now());
    return {};
}

Status ViewEffects::show(const Crack& crack) {
    return show_for_a_frame(scene_->shown.cracks, check_effect(crack), crack);
}

Status ViewEffects::show(const Label& label) {
    return show_for_a_frame(scene_->shown.labels, check_effect(label), label);
}

Status ViewEffects::show(const NameTag& tag) {
    if (Status valid = check_effect(tag); !valid || tag.text.empty()) return valid;
    const Result<Label> label = scene_->name_tags.label_of(tag);
    return label ? show(*label) : fail(label.error());
}

Status ViewEffects::show(const MovingLight& light) {
    return show_for_a_frame(scene_->shown.lights, check_effect(light), light);
}

Status ViewEffects::show(const HeldItem& item) {
    return show_for_a_frame(scene_->shown.held, check_effect(item), item);
}

Result<Effect> ViewEffects::add(const Emitter& emitter) {
    if (const Status valid = check_effect(emitter, world_->blocks); !valid)
        return fail(valid.error());
    if (scene_->particles.emitters() == max_emitters)
        return fail(ErrorCode::too_large, "a view has room for only {} emitters", max_emitters);
    const std::uint64_t id = scene_->new_id();
    scene_->particles.add(id, emitter);
    return Effect{id};
}

Result<Effect> ViewEffects::add(const Decal& decal) {
    if (const Status valid = check_effect(decal); !valid) return fail(valid.error());
    const std::uint64_t id = scene_->new_id();
    if (!scene_->decals.add(id, decal, scene_source_of(*world_), scene_->now()))
        return fail(ErrorCode::too_large, "a view has room for only {} decals that stay",
                    max_decals);
    return Effect{id};
}

Result<Effect> ViewEffects::add(const Sign& sign) {
    if (const Status valid = check_effect(sign); !valid) return fail(valid.error());
    if (sign.text.empty()) return Effect::none;
    const Result<Decal> decal = decal_of(sign);
    return decal ? add(*decal) : fail(decal.error());
}

Status ViewEffects::move(Effect emitter, Vec3d position) {
    if (Status valid = check_effect_position(position); !valid) return valid;
    if (scene_->particles.move(static_cast<std::uint64_t>(emitter), position)) return {};
    return fail(ErrorCode::not_found, "there is no such emitter");
}

void ViewEffects::remove(Effect effect) {
    scene_->particles.remove(static_cast<std::uint64_t>(effect));
    scene_->decals.remove(static_cast<std::uint64_t>(effect));
}

bool ViewEffects::has(Effect effect) const {
    const auto id = static_cast<std::uint64_t>(effect);
    return scene_->particles.has(id) || scene_->decals.has(id);
}

void ViewEffects::clear() {
    scene_->particles = {};
    scene_->decals = {};
    scene_->shown = {};
}

EffectStats ViewEffects::stats() const {
    return {scene_->particles.particles(), scene_->particles.emitters(), scene_->decals.size()};
}

}  // namespace talus
