#include "sandbox/placer.hpp"

#include <fmt/format.h>

#include "scene.hpp"

namespace sandbox {

using talus::Prop;
using talus::Vec3d;

talus::Status Placer::carry(talus::PropDesc desc) {
    desc.saved = false;
    return props_.add(desc).map([&](Prop preview) {
        drop_preview();
        preview_ = preview;
        carried_ = desc;
        follow_crosshair();
    });
}

talus::Status Placer::pick_up(const std::filesystem::path& file) {
    // Not even looked into: closing any handle to the open world would drop SQLite's locks.
    if (file.extension() == ".talus")
        return tl::unexpected(talus::Error{"a world cannot be placed: drop a .vox, .gltf or .glb"});
    const talus::Transform here{.position = player_.body.position};
    if (cli::kind_of(file) == cli::SourceKind::gltf)
        return talus::PropModel::read(file).and_then([&](const talus::PropModel& model) {
            for (const std::string& notice : model.notices()) shell_.notices.warn(notice);
            return carry({.model = model, .transform = here});
        });
    return talus::Model::read(file).and_then([&](const talus::Model& voxels) {
        return talus::PropModel::from(voxels)
            .and_then([&](const talus::PropModel& model) {
                return carry({.model = model, .transform = here, .tint = {200, 228, 255}});
            })
            .map([&] { voxels_ = voxels; });
    });
}

void Placer::drop_preview() {
    std::ignore = props_.remove(std::exchange(preview_, Prop::none));
    voxels_.reset();
    turns_ = 0;
}

void Placer::follow_crosshair() {
    const talus::Camera& camera = player_.camera;
    talus::Transform& transform = carried_.transform;
    const auto [min, max] = carried_.model->bounds();
    const double size = length(max - min) * transform.scale;
    const auto hit = world_
                         .raycast({camera.position, camera.forward(),
                                   std::min(128 + 2 * size, 4096.0), talus::RayTargets::all})
                         .value_or(std::nullopt);
    Vec3d foot = camera.position + camera.forward() * (4 + size);
    if (hit)
        foot = world_.info(hit->block).replaceable && !world_.info(hit->block).liquid
                   ? Vec3d{hit->point.x, 1.0 * hit->position.y, hit->point.z}
                   : hit->point;

    transform.position =
        foot - transform.rotation *
                   (Vec3d{(min.x + max.x) / 2, min.y, (min.z + max.z) / 2} * transform.scale);
    if (!props_.move(preview_, transform) || !voxels_) return;
    const Vec3d corner = props_.bounds(preview_)->min;
    transform.position =
        transform.position + to_vec3d(block_at(corner + Vec3d{0.5, 0.5, 0.5})) - corner;
    std::ignore = props_.move(preview_, transform);
}

void Placer::put_down() {
    talus::PropDesc placed = carried_;
    placed.saved = true;
    const talus::BlockPos corner = block_at(props_.bounds(preview_)->min + Vec3d{0.5, 0.5, 0.5});
    const talus::Status done =
        voxels_ ? world_.paste(voxels_->turned(turns_), corner)
                : props_.add(placed).map([&](Prop /*added*/) { has_changed_props_ = true; });
    if (shell_.notices.check(done)) drop_preview();
}

bool Placer::work_on_aimed_prop() {
    const talus::Ray ray{player_.camera.position, player_.camera.forward(), 32};
    const auto prop = props_.raycast(ray).value_or(std::nullopt);
    const auto block = prop ? world_.raycast(ray).value_or(std::nullopt) : std::nullopt;
    // One that the player stands in would hide everything else.
    aimed_at_ = prop && prop->distance > 0 && (!block || prop->distance < block->distance)
                    ? prop->prop
                    : Prop::none;
    if (aimed_at_ == Prop::none) return false;
    const talus::Input& input = shell_.input();
    if (input.pressed("pick")) {
        const talus::PropDesc like = *props_.get(aimed_at_);
        shell_.notices.check(
            carry({.model = like.model, .transform = like.transform, .tint = like.tint}));
    } else if (input.pressed("clear")) {
        has_changed_props_ =
            shell_.notices.check(props_.remove(std::exchange(aimed_at_, Prop::none))) ||
            has_changed_props_;
    }
    return input.pressed("pick") || input.pressed("clear") || input.held("dig") ||
           input.held("place");
}

bool Placer::take_input() {
    if (!is_carrying()) return work_on_aimed_prop();
    const talus::Input& input = shell_.input();
    talus::Transform& transform = carried_.transform;
    if (input.pressed("rotate")) {
        ++turns_;
        transform.rotation =
            talus::Rotation::about({0, 1, 0}, voxels_ ? -90 : -30) * transform.rotation;
    }
    if (!voxels_)
        transform.scale = std::clamp(transform.scale * std::pow(1.25, input.wheel()), 1e-3, 1e3);
    follow_crosshair();
    if (input.pressed("place")) put_down();
    if (input.pressed("deselect")) drop_preview();
    return true;
}

void Placer::draw_outline(talus::Renderer& renderer) const {
    if (const auto bounds = props_.bounds(is_carrying() ? preview_ : aimed_at_))
        renderer.outline(*bounds, {120, 220, 255}, is_carrying());
}

void Placer::draw_hints(talus::Ui& ui) const {
    const auto key = [&](const char* action) { return shell_.input().describe(action); };
    const std::string size =
        voxels_ ? "" : fmt::format("    Wheel size (\u00d7{:.2g})", carried_.transform.scale);
    const std::string hints = is_carrying()
                                  ? fmt::format("{} put down    {} turn{}    {} cancel",
                                                key("place"), key("rotate"), size, key("deselect"))
                                  : fmt::format("{} copy    {} remove", key("pick"), key("clear"));
    ui.text({ui.size().x / 2, ui.size().y - 134}, hints, {.align = 0.5, .backdrop = backdrop});
}

}  // namespace sandbox
