#include "interrupts.hpp"

#include <fmt/format.h>

#include <cmath>
#include <csignal>
#include <talus/game/interrupts.hpp>
#include <utility>

namespace cli {

void catch_interrupts() {
    static const talus::InterruptCatcher catcher;
}

bool is_interrupted() {
    return talus::InterruptCatcher::is_interrupted();
}

void ignore_write_signals() {
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void Progress::print(std::string_view what, double share, std::string_view remark) {
    std::fputs(fmt::format("\r{}: {:3.0f}%{}", what, 100 * share, remark).c_str(), stderr);
    has_line_ = true;
    since_shown_ = {};
}

bool Progress::show(std::string_view what, double share) {
    if (is_due()) print(what, share, "");
    return !is_interrupted();
}

bool Progress::show_with_time_left(std::string_view what, double share) {
    if (!first_share_) {
        first_share_ = share;
        since_begun_ = {};
    }
    if (is_due() && share > *first_share_) {
        const auto left =
            std::llround(since_begun_.seconds() * (1 - share) / (share - *first_share_));
        print(what, share,
              fmt::format(", {}:{:02}:{:02} left  ", left / 3600, left / 60 % 60, left % 60));
    }
    return !is_interrupted();
}

void Progress::end_line() {
    if (std::exchange(has_line_, false)) std::fputc('\n', stderr);
}

void Progress::finish() {
    end_line();
    since_shown_ = {};
    first_share_.reset();
}

}  // namespace cli
