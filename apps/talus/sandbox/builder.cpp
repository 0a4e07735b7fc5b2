#include "sandbox/builder.hpp"

#include <fmt/format.h>

namespace sandbox {
namespace {

using talus::BlockPos;
using talus::Bounds;
using talus::Box;

Bounds bounds_of(const Box& box) {
    return {to_vec3d(box.min), to_vec3d(box.max)};
}

}  // namespace

bool Builder::fires(const char* action, double& countdown) const {
    const talus::Input& input = game_.input();
    countdown = input.held(action) ? countdown - game_.frame_seconds() : never;
    if (!input.pressed(action) && countdown > 0) return false;
    countdown = input.pressed(action) ? 0.4 : 0.2;
    return true;
}

void Builder::follow(std::optional<BlockPos> clipboard_size) {
    clipboard_size_ = clipboard_size;
    is_pasting_ = is_pasting_ && clipboard_size;
}

void Builder::find_target() {
    const talus::Character& body = game_.client().self().body;
    const bool works_from_afar = is_pasting_ || corners_.size() == 1;
    target_ = target_of(game_.world(), aim(), works_from_afar ? longest_aim : reach_of(body), body,
                        hotbar_.held());
    aboard_ = works_from_afar || is_modded_game(game_) ? std::nullopt : helm_.target();
    if (aboard_) target_.reset();
}

void Builder::work_aboard() {
    const talus::Input& input = game_.input();
    WorkAboard command = Helm::work_on(*aboard_);
    command.digs = fires("dig", repeat_in_[0]);
    command.is_repeat = !input.pressed("place");
    command.is_sneaking = input.held("sneak");
    if (command.digs || fires("place", repeat_in_[1])) game_.send(command);
    if (input.pressed("pick")) hotbar_.pick(game_.world().info(aboard_->aboard.block).base);
}

void Builder::select(const std::optional<Box>& box) {
    corners_.clear();
    if (box && !box->empty()) corners_ = {box->min, box->max - BlockPos{1, 1, 1}};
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
                   : block_at(game_.camera().position + game_.camera().forward() * 5);
}

std::optional<Box> Builder::paste_box() const {
    if (!is_pasting_) return std::nullopt;
    BlockPos size = *clipboard_size_;
    if (quarter_turns_ % 2 != 0) std::swap(size.x, size.z);
    const BlockPos foot =
        aimed_cell() +
        (target_ && !game_.world().info(target_->block).replaceable ? target_->normal : BlockPos{});
    const BlockPos corner = foot - BlockPos{size.x / 2, 0, size.z / 2};
    return Box{corner, corner + size};
}

void Builder::work_on_paste() {
    const talus::Input& input = game_.input();
    if (input.pressed("rotate") && is_pasting_) {
        if (input.held("sneak")) {
            is_mirrored_ = !is_mirrored_;
        } else {
            quarter_turns_ = (quarter_turns_ + 1) % 4;
        }
    }
    if (input.pressed("paste") && !is_pasting_) {
        is_pasting_ = clipboard_size_.has_value();
        if (!is_pasting_) game_.shell().tell("Nothing has been copied");
    } else if (is_pasting_ && (input.pressed("paste") || input.pressed("place"))) {
        game_.send(Paste{paste_box()->min, quarter_turns_, is_mirrored_});
        is_pasting_ = false;
    }
}

void Builder::work_on_selection() {
    const talus::Input& input = game_.input();
    if (input.pressed("mark")) mark();
    if (input.pressed("deselect")) {
        corners_.clear();
        is_pasting_ = false;
    }
    if (!input.pressed("fill") && !input.pressed("clear") && !input.pressed("copy")) return;
    const auto box = selection();
    if (!box)
        return game_.shell().tell(
            fmt::format("First mark two corners with {}", input.describe("mark")));
    if (!input.pressed("copy")) return game_.send(Fill{*box, !input.pressed("fill")});
    game_.send(Copy{*box});
    clipboard_size_ = box->max - box->min;
    corners_.clear();
    quarter_turns_ = 0;
    is_mirrored_ = false;
}

void Builder::take_input() {
    const talus::Input& input = game_.input();
    find_target();
    if (is_pasting_) {
        let_go();
    } else if (aboard_) {
        work_aboard();
    } else if (fires("dig", repeat_in_[0]) && target_) {
        game_.send(Dig{aim()});
        foresight_.dig(*target_);
    } else if (fires("place", repeat_in_[1])) {
        const Place command{aim(), !input.pressed("place"), input.held("sneak")};
        game_.send(command);
        if (target_) foresight_.place(command, *target_, hotbar_.held());
    }
    if (is_modded_game(game_)) return;
    if (input.pressed("pick") && target_) hotbar_.pick(game_.world().info(target_->block).base);
    if (input.pressed("undo")) game_.send(StepHistory{.is_redo = false});
    if (input.pressed("redo")) game_.send(StepHistory{.is_redo = true});
    work_on_selection();
    work_on_paste();
}

void Builder::draw_outlines() {
    find_target();
    talus::Renderer& renderer = game_.renderer();
    if (const auto box = paste_box())
        return renderer.outline(bounds_of(*box), {120, 220, 255}, true);
    if (const auto box = selection()) renderer.outline(bounds_of(*box), {255, 214, 80}, true);
    if (target_) game_.outline(*target_);
    if (aboard_) game_.outline(*aboard_);
}

void Builder::draw_hints(talus::Ui& ui) const {
    const auto box = is_pasting_ ? paste_box() : selection();
    if (!box) return;
    const auto key = [&](const char* action) { return game_.input().describe(action); };
    std::string hints = fmt::format("{} fill    {} clear    {} copy    {} launch", key("fill"),
                                    key("clear"), key("copy"), key("launch"));
    if (corners_.size() == 1) hints = key("mark") + " marks the other corner";
    if (is_pasting_)
        hints = fmt::format("{} paste    {} turn ({}\u00b0)", key("place"), key("rotate"),
                            90 * quarter_turns_);
    const BlockPos size = box->max - box->min;
    ui.text({ui.size().x / 2, ui.size().y - 134},
            fmt::format("{} \u00d7 {} \u00d7 {}    {}    {} cancel", size.x, size.y, size.z, hints,
                        key("deselect")),
            {.align = 0.5, .backdrop = talus::hud_backdrop});
}

}  // namespace sandbox
