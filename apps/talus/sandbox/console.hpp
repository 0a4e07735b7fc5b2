#pragma once

#include <deque>

#include "sandbox/placer.hpp"

namespace sandbox {

/// The commands of `talus edit`, with `tp`, `time`, `model` and `help`, and `~` for where the
/// player is.
class Console {
public:
    Console(talus::Game& game, Placer& placer);

    [[nodiscard]] talus::Screen screen();
    void log(const Answer& answer);

private:
    using Words = std::vector<std::string>;

    void show(talus::Ui& ui);
    void clear_line();
    void enter();
    /// What it sends to the rules is answered later.
    [[nodiscard]] talus::Status run(const std::string& line);
    [[nodiscard]] talus::Status teleport(const Words& words);
    [[nodiscard]] talus::Status set_time(const Words& words);
    [[nodiscard]] Words usage_of(const std::string& command) const;
    /// What the word that is being typed could become.
    [[nodiscard]] Words completions() const;
    void complete();
    void recall(int steps);

    talus::Game& game_;
    Placer& placer_;
    Words usages_;
    std::string line_;
    std::deque<std::pair<std::string, talus::Tone>> log_;
    Words history_;
    std::size_t recalled_ = 0;
};

}  // namespace sandbox
