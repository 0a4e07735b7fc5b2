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
    /// Ends the line, if there is one, and starts timing afresh.
    void finish();

private:
    Stopwatch since_shown_;
    bool has_line_ = false;
};

}  // namespace cli
