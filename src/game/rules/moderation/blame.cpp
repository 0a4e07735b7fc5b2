#include "game/rules/moderation/blame.hpp"

#include <algorithm>

namespace talus {
namespace {

constexpr std::array<BlockPos, 7> itself_and_neighbours{
    {{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

}  // namespace

void Blame::note(Cube cube, Culprit culprit, Runs runs) {
    constexpr std::size_t most_marks = 16'384, most_runs = 1 << 20;
    run_count_ += runs.size();
    marks_[cube].push_back({++serial_, std::move(culprit), std::move(runs)});
    order_.push_back(cube);
    for (; order_.size() > most_marks || run_count_ > most_runs; order_.pop_front()) {
        const auto oldest = marks_.find(order_.front());
        run_count_ -= oldest->second.front().runs.size();
        oldest->second.pop_front();
        if (oldest->second.empty()) marks_.erase(oldest);
    }
}

bool Blame::is_near(Cube cube) const {
    return std::ranges::any_of(itself_and_neighbours, [&](BlockPos step) {
        return marks_.contains({cube[0] + step.x, cube[1] + step.y, cube[2] + step.z});
    });
}

const Blame::Mark* Blame::newest_at(BlockPos cell) const {
    const auto cube = marks_.find(cube_of(cell));
    if (cube == marks_.end()) return nullptr;
    const int index = cell_in_cube(cell);
    int left = 256;  // bounds a tick's work
    for (auto mark = cube->second.rbegin(); mark != cube->second.rend() && left-- > 0; ++mark) {
        const auto after =
            std::ranges::upper_bound(mark->runs, index, {}, &Runs::value_type::first);
        if (after != mark->runs.begin() && index < after[-1].first + after[-1].second)
            return &*mark;
    }
    return nullptr;
}

const Blame::Culprit* Blame::find(BlockPos cell) const {
    // A machine that runs for ever must not fill the history in its builder's name.
    constexpr int most_steps = 512;
    const Mark* newest = nullptr;
    for (const BlockPos step : itself_and_neighbours) {
        const Mark* mark = newest_at(cell + step);
        if (mark != nullptr && (newest == nullptr || mark->serial > newest->serial)) newest = mark;
    }
    return newest != nullptr && newest->culprit.steps < most_steps ? &newest->culprit : nullptr;
}

}  // namespace talus
