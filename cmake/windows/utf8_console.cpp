// Has the console take and show UTF-8 for as long as the program runs.
#include <windows.h>

namespace {

const struct Utf8Console {
    Utf8Console() {
        SetConsoleCP(CP_UTF8);
        SetConsoleOutputCP(CP_UTF8);
    }
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console() {
        SetConsoleCP(former_input);
        SetConsoleOutputCP(former_output);
    }

    UINT former_input = GetConsoleCP(), former_output = GetConsoleOutputCP();
} console;

}  // namespace
