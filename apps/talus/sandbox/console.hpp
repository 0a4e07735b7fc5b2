#pragma once

#include <deque>

#include "sandbox/placer.hpp"

namespace sandbox {

/// The commands of `talus edit`, with `tp`, `time`, `model` and `help`, and `~` for where the
/// player is.
class Console {
public:
    Console(talus::World& world, Player& player, Placer& placer, double& time_of_day);

    void open();
    void show(talus::Ui& ui);

private:
    using Words = std::vector<std::string>;

    [[nodiscard]] talus::Result<std::string> run(const std::string& line);
    [[nodiscard]] talus::Result<std::string> teleport(const Words& words);
    [[nodiscard]] talus::Result<std::string> set_time(const Words& words);
    [[nodiscard]] Words usage_of(const std::string& command) const;
    /// What the word that is being typed could become.
    [[nodiscard]] Words completions() const;
    void complete();
    void recall(int steps);

    talus::World& world_;
    Player& player_;
    Placer& placer_;
    double& time_of_day_;
    Words usages_;
    std::string line_;
    std::deque<std::pair<std::string, talus::Tone>> log_;
    Words history_;
    std::size_t recalled_ = 0;
};

}  // namespace sandbox
