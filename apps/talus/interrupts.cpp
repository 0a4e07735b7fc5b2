#include "interrupts.hpp"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <utility>

namespace cli {
namespace {

std::atomic<bool> interrupted{false};

void on_signal(int /*signal*/) {
    interrupted = true;
}

}  // namespace

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM}) {
#ifdef _WIN32
        std::signal(signal, on_signal);
#else
        struct sigaction action{};  // without SA_RESTART
        action.sa_handler = on_signal;
        sigaction(signal, &action, nullptr);
#endif
    }
}

bool is_interrupted() {
    return interrupted;
}

void ignore_write_signals() {
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool Progress::show(std::string_view what, double share) {
    if (since_shown_.seconds() > (has_line_ ? 0.25 : 1)) {
        std::fputs(fmt::format("\r{}: {:3.0f}%", what, 100 * share).c_str(), stderr);
        has_line_ = true;
        since_shown_ = {};
    }
    return !is_interrupted();
}

void Progress::finish() {
    if (std::exchange(has_line_, false)) std::fputc('\n', stderr);
    since_shown_ = {};
}

}  // namespace cli
