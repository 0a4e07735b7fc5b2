#include "sandbox/builder.hpp"

#include <fmt/format.h>

#include <talus/behaviour.hpp>
#include <talus/block_catalog.hpp>

namespace sandbox {
namespace {

using talus::BlockPos;
using talus::Bounds;
using talus::Box;
using talus::Vec3d;

Bounds bounds_of(const Box& box) {
    return {to_vec3d(box.min), to_vec3d(box.max)};
}

Bounds in_cell(const Bounds& part, BlockPos cell) {
    return {part.min + to_vec3d(cell), part.max + to_vec3d(cell)};
}

}  // namespace

bool Builder::fires(const char* action, double& countdown) const {
    const talus::Input& input = shell_.input();
    countdown = input.held(action) ? countdown - shell_.window.frame_seconds() : never;
    if (!input.pressed(action) && countdown > 0) return false;
    countdown = input.pressed(action) ? 0.4 : 0.2;
    return true;
}

void Builder::aim() {
    const bool works_from_afar = is_pasting_ || corners_.size() == 1;
    const double reach =
        works_from_afar ? 96 : (player_.body.gait == talus::Gait::walking ? 8 : 32);
    // Water can be aimed at, and so dug away, while water is held.
    const bool hits_liquids = world_.info(hotbar_.held()).liquid && !player_.body.in_liquid;
    target_ = world_
                  .raycast({player_.camera.position, player_.camera.forward(), reach,
                            hits_liquids ? talus::RayTargets::all : talus::RayTargets::shapes})
                  .value_or(std::nullopt);
}

void Builder::edit(const talus::Status& outcome, const char* done) {
    if (!outcome) return shell_.notices.tell(outcome.error().message);
    if (done != nullptr) shell_.notices.tell(done);
}

bool Builder::use() {
    // Sneaking builds against a door instead.
    const talus::Input& input = shell_.input();
    if (!target_ || !input.pressed("place") || input.held("sneak")) return false;
    const auto used = use_block(world_, target_->position);
    if (!used) shell_.notices.tell(used.error().message);
    if (used == false) return false;
    let_go();
    return true;
}

void Builder::place() {
    const talus::Camera& camera = player_.camera;
    std::optional<talus::Placement> placed;
    if (target_) {
        placed = world_.placement(hotbar_.held(), *target_, camera.forward());
    } else if (const BlockPos ahead = block_at(camera.position + camera.forward() * 4);
               !world_.height(ahead.x, ahead.z).value_or(0)) {
        // Over the void there is nothing to build on, so a first block hangs in the air.
        placed = {ahead, hotbar_.held()};
    }
    if (!placed) return;
    const auto is_in_the_way = [&](const talus::Placement& part) {
        return std::ranges::any_of(world_.info(part.block).collision, [&](const Bounds& box) {
            return overlap(in_cell(box, part.position), player_.body.bounds());
        });
    };
    const auto other_half = talus::BlockCatalog(world_).other_half(*placed);
    if (player_.body.gait != talus::Gait::ghost &&
        (is_in_the_way(*placed) || (other_half && is_in_the_way(*other_half))))
        return;
    edit(world_.set(placed->position, placed->block));
}

void Builder::mark() {
    is_pasting_ = false;
    if (corners_.size() == 2) corners_.clear();
    corners_.push_back(aimed_cell());
}

std::optional<Box> Builder::selection() const {
    if (corners_.empty()) return std::nullopt;
    return Box::spanning(corners_.front(), corners_.size() == 2 ? corners_.back() : aimed_cell());
}

BlockPos Builder::aimed_cell() const {
    return target_ ? target_->position
                   : block_at(player_.camera.position + player_.camera.forward() * 5);
}

std::optional<Box> Builder::paste_box() const {
    if (!is_pasting_) return std::nullopt;
    BlockPos size = clipboard_->size();
    if (quarter_turns_ % 2 != 0) std::swap(size.x, size.z);
    const BlockPos foot =
        aimed_cell() +
        (target_ && !world_.info(target_->block).replaceable ? target_->normal : BlockPos{});
    const BlockPos corner = foot - BlockPos{size.x / 2, 0, size.z / 2};
    return Box{corner, corner + size};
}

void Builder::work_on_selection() {
    const talus::Input& input = shell_.input();
    if (input.pressed("mark")) mark();
    if (input.pressed("deselect")) {
        corners_.clear();
        is_pasting_ = false;
    }
    if (input.pressed("rotate") && is_pasting_) {
        if (input.held("sneak")) {
            clipboard_ = clipboard_->mirrored();
        } else {
            quarter_turns_ = (quarter_turns_ + 1) % 4;
        }
    }
    if (input.pressed("paste") && !is_pasting_) {
        is_pasting_ = clipboard_.has_value();
        if (!is_pasting_) shell_.notices.tell("Nothing has been copied");
    } else if (is_pasting_ && (input.pressed("paste") || input.pressed("place"))) {
        edit(world_.paste(*clipboard_, paste_box()->min, quarter_turns_), "Pasted");
        is_pasting_ = false;
    }

    if (!input.pressed("fill") && !input.pressed("clear") && !input.pressed("copy")) return;
    const auto box = selection();
    if (!box)
        return shell_.notices.tell(
            fmt::format("First mark two corners with {}", input.describe("mark")));
    if (input.pressed("copy")) {
        edit(world_.copy(*box).map([&](const talus::Clipboard& copied) {
            clipboard_ = copied;
            corners_.clear();
            quarter_turns_ = 0;
        }),
             fmt::format("Copied. {} pastes", input.describe("paste")).c_str());
    } else {
        edit(world_.fill(*box, input.pressed("fill") ? hotbar_.held() : talus::Block::air));
    }
}

void Builder::take_input() {
    const talus::Input& input = shell_.input();
    aim();
    if (is_pasting_) {
        let_go();
    } else if (fires("dig", repeat_in_[0]) && target_) {
        edit(world_.set(target_->position, talus::Block::air));
    } else if (fires("place", repeat_in_[1]) && !use()) {
        place();
    }
    if (input.pressed("pick") && target_) hotbar_.pick(world_.info(target_->block).base);
    if (input.pressed("undo")) edit(world_.undo());
    if (input.pressed("redo")) edit(world_.redo());
    work_on_selection();
    aim();
}

void Builder::draw_outlines(talus::Renderer& renderer) const {
    if (const auto box = paste_box())
        return renderer.outline(bounds_of(*box), {120, 220, 255}, true);
    if (const auto box = selection()) renderer.outline(bounds_of(*box), {255, 214, 80}, true);
    if (!target_) return;
    for (const Bounds& part : world_.info(target_->block).shape)
        renderer.outline(in_cell(part, target_->position), {10, 10, 14, 170});
}

void Builder::draw_hints(talus::Ui& ui) const {
    const auto box = is_pasting_ ? paste_box() : selection();
    if (!box) return;
    const auto key = [&](const char* action) { return shell_.input().describe(action); };
    std::string hints =
        fmt::format("{} fill    {} clear    {} copy", key("fill"), key("clear"), key("copy"));
    if (corners_.size() == 1) hints = key("mark") + " marks the other corner";
    if (is_pasting_)
        hints = fmt::format("{} paste    {} turn ({}\u00b0)", key("place"), key("rotate"),
                            90 * quarter_turns_);
    const BlockPos size = box->max - box->min;
    ui.text({ui.size().x / 2, ui.size().y - 134},
            fmt::format("{} \u00d7 {} \u00d7 {}    {}    {} cancel", size.x, size.y, size.z, hints,
                        key("deselect")),
            {.align = 0.5, .backdrop = backdrop});
}

}  // namespace sandbox
