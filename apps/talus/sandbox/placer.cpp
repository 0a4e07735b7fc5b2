#include "sandbox/placer.hpp"

#include <fmt/format.h>

#include <talus/game/saves.hpp>

#include "minecraft.hpp"
#include "sandbox/schematic_preview.hpp"
#include "scene.hpp"

namespace sandbox {

using talus::Prop;
using talus::Vec3d;

talus::Status Placer::carry(talus::PropDesc desc, AddProp source) {
    desc.saved = false;
    return props_.add(desc).map([&](Prop preview) {
        drop_preview();
        preview_ = preview;
        carried_ = desc;
        source_ = std::move(source);
    });
}

talus::Result<talus::PropModel> Placer::preview_of_blocks(const std::filesystem::path& file) {
    if (cli::kind_of(file) != cli::SourceKind::schematic)
        return talus::Model::read(file).and_then(talus::PropModel::from);
    std::vector<std::string> notices;
    const auto schematic = cli::read_schematic(game_.world(), file, notices);
    if (!schematic) return tl::unexpected(schematic.error());
    for (const std::string& notice : notices) game_.shell().warn(notice);
    return preview_of(*schematic, game_.world());
}

talus::Status Placer::pick_up(const std::filesystem::path& file) {
    // Not even looked into: closing any handle to the open world would drop SQLite's locks.
    if (file.extension() == ".talus")
        return tl::unexpected(
            talus::Error{"a world cannot be placed: drop a schematic, .vox, .gltf or .glb"});
    const talus::Transform here{.position = game_.client().self().body.position};
    const AddProp source{.file = talus::display_name(file)};
    if (cli::kind_of(file) == cli::SourceKind::minecraft)
        return tl::unexpected(
            talus::Error{"a Minecraft world cannot be placed: open it with talus play FOLDER"});
    if (cli::kind_of(file) == cli::SourceKind::gltf)
        return talus::PropModel::read(file).and_then([&](const talus::PropModel& model) {
            for (const std::string& notice : model.notices()) game_.shell().warn(notice);
            return carry({.model = model, .transform = here}, source);
        });
    return preview_of_blocks(file)
        .and_then([&](const talus::PropModel& model) {
            return carry({.model = model, .transform = here, .tint = {200, 228, 255}}, source);
        })
        .map([&] { is_voxels_ = true; });
}

void Placer::drop_preview() {
    std::ignore = props_.remove(std::exchange(preview_, Prop::none));
    is_voxels_ = false;
    turns_ = 0;
}

void Placer::follow_crosshair() {
    if (!is_carrying()) return;
    const talus::Camera& camera = game_.camera();
    talus::Transform& transform = carried_.transform;
    const auto [min, max] = carried_.model->bounds();
    const double size = length(max - min) * transform.scale;
    const auto hit = game_.world()
                         .raycast({camera.position, camera.forward(),
                                   std::min(128 + 2 * size, 4096.0), talus::RayTargets::all})
                         .value_or(std::nullopt);
    Vec3d foot = camera.position + camera.forward() * (4 + size);
    if (hit)
        foot = game_.world().info(hit->block).replaceable && !game_.world().info(hit->block).liquid
                   ? Vec3d{hit->point.x, 1.0 * hit->position.y, hit->point.z}
                   : hit->point;

    transform.position =
        foot - transform.rotation *
                   (Vec3d{(min.x + max.x) / 2, min.y, (min.z + max.z) / 2} * transform.scale);
    if (!props_.move(preview_, transform) || !is_voxels_) return;
    const Vec3d corner = props_.bounds(preview_)->min;
    transform.position =
        transform.position + to_vec3d(block_at(corner + Vec3d{0.5, 0.5, 0.5})) - corner;
    std::ignore = props_.move(preview_, transform);
}

void Placer::put_down() {
    if (is_voxels_) {
        const talus::BlockPos corner =
            block_at(props_.bounds(preview_)->min + Vec3d{0.5, 0.5, 0.5});
        game_.send(PasteVoxels{source_.file, corner, turns_});
    } else {
        game_.send(AddProp{source_.like, source_.file, carried_.transform});
    }
    drop_preview();
}

bool Placer::work_on_aimed_prop() {
    const talus::Ray ray{game_.camera().position, game_.camera().forward(), 32};
    const auto prop = props_.raycast(ray).value_or(std::nullopt);
    const auto block = prop ? game_.world().raycast(ray).value_or(std::nullopt) : std::nullopt;
    // One that the player stands in would hide everything else.
    aimed_at_ = prop && prop->distance > 0 && (!block || prop->distance < block->distance)
                    ? prop->prop
                    : Prop::none;
    if (aimed_at_ == Prop::none) return false;
    const talus::Input& input = game_.input();
    if (input.pressed("pick")) {
        const talus::PropDesc like = *props_.get(aimed_at_);
        game_.shell().check(
            carry({.model = like.model, .transform = like.transform, .tint = like.tint},
                  {.like = aimed_at_}));
    } else if (input.pressed("clear")) {
        game_.send(DeleteProp{std::exchange(aimed_at_, Prop::none)});
    }
    return input.pressed("pick") || input.pressed("clear") || input.held("dig") ||
           input.held("place");
}

bool Placer::take_input() {
    if (!is_carrying()) return work_on_aimed_prop();
    const talus::Input& input = game_.input();
    talus::Transform& transform = carried_.transform;
    if (input.pressed("rotate")) {
        ++turns_;
        transform.rotation =
            talus::Rotation::about({0, 1, 0}, is_voxels_ ? -90 : -30) * transform.rotation;
    }
    if (!is_voxels_)
        transform.scale = std::clamp(transform.scale * std::pow(1.25, input.wheel()), 1e-3, 1e3);
    follow_crosshair();
    if (input.pressed("place")) put_down();
    if (input.pressed("deselect")) drop_preview();
    return true;
}

void Placer::draw_outline() const {
    if (const auto bounds = props_.bounds(is_carrying() ? preview_ : aimed_at_))
        game_.renderer().outline(*bounds, {120, 220, 255}, is_carrying());
}

void Placer::draw_hints(talus::Ui& ui) const {
    const auto key = [&](const char* action) { return game_.input().describe(action); };
    const std::string size =
        is_voxels_ ? "" : fmt::format("    Wheel size (\u00d7{:.2g})", carried_.transform.scale);
    const std::string hints = is_carrying()
                                  ? fmt::format("{} put down    {} turn{}    {} cancel",
                                                key("place"), key("rotate"), size, key("deselect"))
                                  : fmt::format("{} copy    {} remove", key("pick"), key("clear"));
    ui.text({ui.size().x / 2, ui.size().y - 134}, hints,
            {.align = 0.5, .backdrop = talus::hud_backdrop});
}

}  // namespace sandbox
