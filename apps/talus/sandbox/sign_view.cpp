#include "sandbox/sign_view.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <numbers>
#include <sstream>
#include <talus/behaviour.hpp>
#include <talus/block_catalog.hpp>

namespace sandbox {
namespace {

using talus::BlockPos;
using talus::Vec3d;

/// Where the front of a sign's board is: it stands and has a `rotation`, or hangs with a `facing`.
talus::Sign board_of(const talus::World& world, talus::Block block, BlockPos at) {
    const talus::BlockCatalog catalog(world);
    const std::optional<std::string> rotation = catalog.property(block, "rotation");
    int sixteenths = 0;  // Clockwise from south.
    if (rotation) {
        std::from_chars(rotation->data(), rotation->data() + rotation->size(), sixteenths);
    } else {
        constexpr std::array sides{"south", "west", "north", "east"};
        const std::string facing = catalog.property(block, "facing").value_or("south");
        sixteenths = 4 * static_cast<int>(std::ranges::find(sides, facing) - sides.begin());
    }
    const double angle = sixteenths * std::numbers::pi / 8;
    const Vec3d normal{-std::sin(angle), 0, std::cos(angle)};
    const double height = rotation ? 11.5 : 8.5;
    const double forward = rotation ? 1 : -6.5;
    return {.position = to_vec3d(at) + Vec3d{0.5, height / 16, 0.5} + normal * (forward / 16),
            .normal = normal,
            .width = 0.88,
            .height = 0.5,
            .line_height = 0.2};
}

}  // namespace

std::vector<std::pair<BlockPos, SignView::Writing>> SignView::nearby() const {
    constexpr BlockPos range{40, 40, 40};
    constexpr std::size_t most_signs = 256;
    const talus::World& world = game_.world();
    const Vec3d eye = game_.camera().position;
    std::vector<BlockPos> places =
        loaded_blocks_with_data(world, {block_at(eye) - range, block_at(eye) + range})
            .value_or(std::vector<BlockPos>());
    if (draft_ && std::ranges::count(places, draft_->position) == 0)
        places.push_back(draft_->position);
    std::ranges::sort(places, {}, [&](BlockPos at) { return length(to_vec3d(at) - eye); });

    std::vector<std::pair<BlockPos, Writing>> signs;
    for (const BlockPos at : places) {
        const talus::Block block = world.peek(at).value_or(talus::Block::air);
        if (signs.size() == most_signs || !is_sign(world, block)) continue;
        std::string text = draft_ && draft_->position == at ? draft_->text : sign_text(world, at);
        if (!text.empty()) signs.emplace_back(at, Writing{block, std::move(text)});
    }
    return signs;
}

void SignView::follow(double seconds) {
    look_again_in_ -= seconds;
    if (look_again_in_ > 0) return;
    look_again_in_ = 0.25;
    if (editors_ == 0 && game_.client().is_caught_up()) draft_.reset();

    // Text takes a while to rasterise, so a street of signs is spread over several frames.
    int budget = 6;
    std::map<Cell, Writing> before = std::exchange(shown_, {});
    for (auto& [at, wanted] : nearby()) {
        const Cell cell{at.x, at.y, at.z};
        const auto old = before.find(cell);
        if (old != before.end() && old->second.block == wanted.block &&
            old->second.text == wanted.text &&
            (old->second.decal == talus::Effect::none || effects_.has(old->second.decal))) {
            shown_.insert(before.extract(old));
        } else if (budget-- > 0) {
            talus::Sign sign = board_of(game_.world(), wanted.block, at);
            sign.text = wanted.text;
            wanted.decal = effects_.add(sign).value_or(talus::Effect::none);
            shown_.emplace(cell, std::move(wanted));
        } else {
            look_again_in_ = 0;
        }
    }
    for (const auto& [cell, gone] : before) effects_.remove(gone.decal);
}

talus::Screen SignView::editor(const WriteSign& sign) {
    draft_ = sign;
    ++editors_;
    lines_ = {};
    std::istringstream text(sign.text);
    for (std::string& line : lines_)
        std::getline(text, line, &line == &lines_.back() ? '\0' : '\n');
    return {.name = "sign",
            .show = [this](talus::Ui& ui) { show_editor(ui); },
            .pauses = false,
            .on_close =
                [this, before = sign.text] {
                    if (--editors_ == 0 && draft_->text != before) game_.send(*draft_);
                }};
}

void SignView::show_editor(talus::Ui& ui) {
    bool is_done = false;
    ui.panel({.title = "Sign", .width = 340, .anchor = {1, 1}}, [&] {
        constexpr std::array hints{"Write here", "Tab goes to the next line", "", ""};
        for (std::size_t row = 0; row < lines_.size(); ++row) {
            const std::string id = std::to_string(row);
            const talus::FieldDesc desc{.hint = hints[row], .takes_keyboard = row == 0, .id = id};
            is_done = ui.field("", lines_[row], desc) == talus::FieldEvent::enter || is_done;
        }
        is_done = ui.button("Done", talus::Tone::accent) || is_done;
    });
    std::string text = fmt::format("{}", fmt::join(lines_, "\n"));
    text.erase(text.find_last_not_of('\n') + 1);
    if (draft_ && std::exchange(draft_->text, text) != text) look_again_in_ = 0;
    if (is_done) game_.close();
}

}  // namespace sandbox
