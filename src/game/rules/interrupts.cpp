#ifdef _WIN32
#include <windows.h>
#endif

#include <atomic>
#include <csignal>
#include <talus/game/interrupts.hpp>

namespace talus {
namespace {

std::atomic<bool> was_interrupted = false;
int catchers = 0;

#ifdef _WIN32
BOOL WINAPI note_interrupt(DWORD event) {
    was_interrupted = true;
    // After any other event Windows ends the process as soon as this returns.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

void set_catching(bool on) {
    SetConsoleCtrlHandler(note_interrupt, on ? TRUE : FALSE);
}
#else
void set_catching(bool on) {
    static struct sigaction former_interrupt{}, former_terminate{};
    struct sigaction noting{};  // without SA_RESTART
    noting.sa_handler = [](int /*signal*/) { was_interrupted = true; };
    sigaction(SIGINT, on ? &noting : &former_interrupt, on ? &former_interrupt : nullptr);
    sigaction(SIGTERM, on ? &noting : &former_terminate, on ? &former_terminate : nullptr);
}
#endif

}  // namespace

InterruptCatcher::InterruptCatcher() {
    if (catchers++ == 0) set_catching(true);
}

InterruptCatcher::~InterruptCatcher() {
    if (--catchers > 0) return;
    set_catching(false);
    was_interrupted = false;
}

bool InterruptCatcher::is_interrupted() {
    return was_interrupted;
}

}  // namespace talus
