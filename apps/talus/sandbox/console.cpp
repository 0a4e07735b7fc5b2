#include "sandbox/console.hpp"

#include <fmt/ranges.h>

#include <iterator>
#include <sstream>
#include <talus/console.hpp>
#include <talus/game/saves.hpp>

#include "values.hpp"

namespace sandbox {
namespace {

using talus::Tone;
using Words = std::vector<std::string>;

constexpr auto named_times =
    std::to_array<std::pair<std::string_view, const char*>>({{"dawn", "6:00"},
                                                             {"day", "9:00"},
                                                             {"noon", "12:00"},
                                                             {"dusk", "17:50"},
                                                             {"night", "22:00"},
                                                             {"midnight", "0:00"}});

Words words_of(std::string line) {
    for (char& c : line) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    std::istringstream stream(line.substr(line.starts_with('/') ? 1 : 0));
    return {std::istream_iterator<std::string>(stream), {}};
}

talus::Result<double> coordinate(const std::string& word) {
    return cli::number_from(-talus::max_horizontal, talus::max_horizontal)(word);
}

}  // namespace

Console::Console(talus::Game& game, Placer& placer)
    : game_(game), placer_(placer), usages_(talus::command_usages()) {
    usages_.insert(usages_.end(), {"tp X Y Z", "time HH:MM", "model FILE", "help"});
}

talus::Screen Console::screen() {
    clear_line();
    return {.show = [this](talus::Ui& ui) { show(ui); }, .pauses = false};
}

void Console::log(const Answer& answer) {
    log_.emplace_back(answer.text, answer.is_error ? Tone::danger : Tone::plain);
    while (log_.size() > 8) log_.pop_front();
}

void Console::enter() {
    if (line_.empty()) return;
    if (history_.empty() || history_.back() != line_) history_.push_back(line_);
    log_.emplace_back("> " + line_, Tone::muted);
    if (const talus::Status sent = run(line_); !sent) log({sent.error().message, true});
    clear_line();
}

void Console::clear_line() {
    line_.clear();
    recalled_ = history_.size();
}

Words Console::usage_of(const std::string& command) const {
    const auto usage = std::ranges::find(
        usages_, command, [](const std::string& text) { return text.substr(0, text.find(' ')); });
    return usage == usages_.end() ? Words() : words_of(*usage);
}

talus::Status Console::teleport(const Words& words) {
    if (words.size() != 3 && words.size() != 4)
        return refusal("tp takes X Y Z, or X Z for the ground there");
    talus::Vec3d feet;
    for (std::size_t word = 1; word < words.size(); ++word) {
        const auto number = coordinate(words[word]);
        if (!number) return refusal(number.error().message);
        const int axis = word + 1 == words.size() ? 2 : static_cast<int>(word) - 1;
        feet[axis] = *number + (axis != 1 && std::floor(*number) == *number ? 0.5 : 0);
    }
    game_.send(Teleport{feet, words.size() == 3});
    return {};
}

talus::Status Console::set_time(const Words& words) {
    std::optional<double> hour;
    if (words.size() > 1) {
        const auto named = std::ranges::find(named_times, words.back(),
                                             &std::pair<std::string_view, const char*>::first);
        talus::Settings parsed;
        if (!parsed.set("time", named != named_times.end() ? named->second : words.back()))
            return refusal("time takes HH:MM, or dawn, day, noon, dusk, night or midnight");
        hour = parsed.render.time_of_day;
    }
    game_.send(SetTime{hour});
    return {};
}

talus::Status Console::run(const std::string& line) {
    Words words = words_of(line);
    if (words.empty() || line.find_first_not_of(" /") == std::string::npos) return {};
    const Words roles =
        words[0] == "tp" && words.size() == 3 ? words_of("tp x z") : usage_of(words[0]);
    for (std::size_t index = 1; index < std::min(words.size(), roles.size()); ++index) {
        const int axis = roles[index][0] - 'x';
        if (!words[index].starts_with('~') || axis < 0) continue;
        const auto offset = words[index] == "~" ? 0.0 : coordinate(words[index].substr(1));
        if (!offset) return refusal(offset.error().message);
        words[index] = fmt::format(
            "{}", block_at(game_.client().self().body.position + talus::Vec3d{0, 0.01, 0})[axis] +
                      *offset);
    }
    // The rules may know it, as they do a mod's command.
    if (roles.empty()) {
        game_.send(RunLine{line.substr(line.find_first_not_of(" /"))});
        return {};
    }
    if (words[0] == "tp") return teleport(words);
    if (words[0] == "time") return set_time(words);
    if (words[0] == "model") {
        if (words.size() == 1) return refusal("model takes the path of a .vox or glTF file");
        return placer_
            .pick_up(talus::typed_path(line.substr(line.find(' ', line.find_first_not_of(" /")))))
            .map([&] { log({"Close the console to place it"}); });
    }
    if (words[0] == "help") {
        log({fmt::format("{}. In place of a coordinate, ~ is yours, and ~5 is 5 more.",
                         fmt::join(usages_, ";  "))});
        return {};
    }
    if (words[0] == "data" && words.size() > roles.size() - 1) {
        // The JSON keeps its case and its spaces.
        std::istringstream typed(line.substr(line.find_first_not_of(" /")));
        words.resize(roles.size());
        for (std::size_t index = 1; index < words.size(); ++index) typed >> words.back();
        std::getline(typed, words.back());
    }
    game_.send(RunLine{fmt::format("{}", fmt::join(words, " "))});
    return {};
}

Words Console::completions() const {
    Words words = words_of(line_);
    if (words.empty() || line_.ends_with(' ')) words.emplace_back();
    const Words roles = usage_of(words[0]);
    const std::string role = words.size() <= roles.size() ? roles[words.size() - 1] : "";
    Words options;
    if (words.size() == 1) {
        for (const std::string& usage : usages_) options.push_back(words_of(usage)[0]);
    } else if (role == "block" || role == "old" || role == "new" || role == "kind") {
        options.emplace_back("air");
        for (const talus::Block block : game_.world().blocks())
            options.push_back(game_.world().name(block));
    } else if (role == "hh:mm") {
        for (const auto& [name, time] : named_times) options.emplace_back(name);
    } else if (!role.empty() && role[0] >= 'x') {
        options.emplace_back("~");
    }
    std::erase_if(options,
                  [&](const std::string& option) { return !option.starts_with(words.back()); });
    std::ranges::sort(options);
    return options;
}

void Console::complete() {
    const Words options = completions();
    if (options.empty()) return;
    const auto shared_end = std::ranges::mismatch(options.front(), options.back()).in1;
    line_.erase(line_.find_last_of(" /") + 1);
    line_.append(options.front().begin(), shared_end).append(options.size() == 1 ? " " : "");
}

void Console::recall(int steps) {
    recalled_ = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
        static_cast<std::ptrdiff_t>(recalled_) + steps, 0, std::ssize(history_)));
    line_ = recalled_ < history_.size() ? history_[recalled_] : "";
}

void Console::show(talus::Ui& ui) {
    ui.panel({.width = 760, .anchor = {0, 1}}, [&] {
        for (const auto& [text, tone] : log_) ui.label(text, tone);
        switch (ui.field("", line_,
                         {.hint = "A command. Tab completes, Up recalls, Esc closes",
                          .takes_keyboard = true,
                          .takes_tab_and_arrows = true})) {
            case talus::FieldEvent::enter: enter(); break;
            case talus::FieldEvent::tab: complete(); break;
            case talus::FieldEvent::up: recall(-1); break;
            case talus::FieldEvent::down: recall(1); break;
            case talus::FieldEvent::none: break;
        }
        const Words words = words_of(line_);
        const Words options = completions();
        const auto usage = std::ranges::find_if(usages_, [&](const std::string& text) {
            return !words.empty() && words_of(text)[0] == words[0];
        });
        const bool shows_usage =
            usage != usages_.end() && (options.empty() || words.size() == 1 || options[0] == "~");
        ui.row({1});
        ui.label(shows_usage ? *usage : fmt::format("{}", fmt::join(options, "  ")), Tone::accent);
    });
}

}  // namespace sandbox
