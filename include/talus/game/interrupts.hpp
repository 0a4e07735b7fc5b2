// Lets a program save before it is stopped from outside. A Shell has one of its own.
//
//     const talus::InterruptCatcher catcher;
//     must(server.run([] { return !talus::InterruptCatcher::is_interrupted(); }));
#pragma once

namespace talus {

/// While any lives, Ctrl-C and SIGTERM only set a flag, and end a wait for input. So does closing
/// the console on Windows, which leaves the program about five seconds. Make and destroy them on
/// one thread.
class InterruptCatcher {
public:
    InterruptCatcher();
    InterruptCatcher(const InterruptCatcher&) = delete;
    InterruptCatcher& operator=(const InterruptCatcher&) = delete;
    ~InterruptCatcher();

    /// Safe on any thread.
    [[nodiscard]] static bool is_interrupted();
};

}  // namespace talus
