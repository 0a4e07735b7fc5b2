#include "scene/effects/effect_scene.hpp"

namespace talus {
namespace {

Affine affine_of_pose(Vec3d position, const Rotation& turn, double scale) {
    return Affine::from(position, {turn.x, turn.y, turn.z, turn.w}, {scale, scale, scale});
}

/// From the model to the world.
Affine held_transform(const HeldItem& item, const Camera& camera) {
    const Bounds bounds = item.model.bounds();
    const Vec3d size = bounds.max - bounds.min;
    const Affine centred{.origin = (bounds.min + bounds.max) * -0.5};
    // A blow is quick on the way out, and slower on the way back.
    const double blow = std::sin(std::numbers::pi * std::pow(item.swing, 0.6));
    const double arc = std::sin(2 * std::numbers::pi * std::pow(item.swing, 0.6));
    const Rotation swung =
        Rotation::about({0, 1, 0}, 25 * blow) * Rotation::about({1, 0, 0}, -55 * blow);
    const Vec3d reach{-0.5 * item.pose.position.x * blow, 0.08 * arc - 0.06 * blow, 0};
    const Affine in_hand = affine_of_pose(item.pose.position + reach, swung * item.pose.rotation,
                                          item.pose.scale / std::max(length(size), 1e-9));
    const Affine eye{{camera.right() * held_item_scale, camera.up() * held_item_scale,
                      camera.forward() * -held_item_scale},
                     camera.position};
    return eye * (in_hand * centred);
}

}  // namespace

void EffectScene::update(const SceneSource& source, double seconds) {
    const double before = std::exchange(now_, now_ + seconds);
    shown = {};
    name_tags.age();
    probes_.begin_frame(source, 1);
    particles.update(source, probes_, before, now_);
    decals.update(source, probes_.epoch(), now_);
}

void EffectScene::extract(const SceneSource& source, double aspect, bool exact, Frame& frame) {
    probes_.begin_frame(source, exact ? INT_MAX : 1);
    EffectView view{frame.camera, Frustum(frame.camera, aspect), BlockCursor(source), probes_};
    for (const HeldItem& item : shown.held) {
        frame.held.push_back(
            {.model = TriangleModel::of(item.model),
             .transform = held_transform(item, frame.camera),
             .tint = {item.tint.r, item.tint.g, item.tint.b},
             .light =
                 view.blocks.light(probes_, block_at(frame.camera.position)).value_or(Light{})});
    }
    particles.extract(view, now_, frame.effects);
    decals.update(source, probes_.epoch(), now_);
    decals.extract(view, now_, frame.effects);
    for (const Crack& crack : shown.cracks) cracks_.extract(crack, view, frame.effects);
    extract_labels(shown.labels, view, frame.effects);
    lights_.extract(shown.lights, probes_.epoch(), view, frame.effects);
}

}  // namespace talus
