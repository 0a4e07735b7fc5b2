// Long work: showing how far it has got, and stopping it cleanly.
#pragma once

#include <string_view>

#include "scene.hpp"

namespace cli {

/// From now on Ctrl-C and SIGTERM only set a flag, and end any wait for input.
void catch_interrupts();
bool is_interrupted();

/// A closed pipe or a file size limit then fails a write, instead of ending the program unsaved.
void ignore_write_signals();

/// Reports on standard error, once work has gone on for a second.
class Progress {
public:
    /// False once the work should stop.
    bool show(std::string_view what, double share);
    /// The same for work that goes at an even pace.
    bool show_with_time_left(std::string_view what, double share);
    /// Ends the line, if there is one, so that something else can be printed.
    void end_line();
    /// The same, and starts timing afresh.
    void finish();

private:
    [[nodiscard]] bool is_due() const { return since_shown_.seconds() > (has_line_ ? 0.25 : 1); }
    void print(std::string_view what, double share, std::string_view remark);

    Stopwatch since_shown_, since_begun_;
    std::optional<double> first_share_;  ///< Work that is resumed does not begin at 0.
    bool has_line_ = false;
};

}  // namespace cli
