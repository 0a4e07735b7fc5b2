#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "bench.hpp"

namespace talus::bench {

/// A program that runs until this is destroyed, or its parent dies.
class Child {
public:
    /// All that it prints goes to `log`.
    Child(std::vector<std::string> words, const std::filesystem::path& log) : log_(log) {
        std::vector<char*> arguments;
        arguments.reserve(words.size() + 1);
        for (std::string& word : words) arguments.push_back(word.data());
        arguments.push_back(nullptr);
        pid_ = fork();
        require(pid_ >= 0, "there is a process for " + words[0]);
        if (pid_ > 0) return;
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
        for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(output, stream);
        execvp(arguments[0], arguments.data());
        std::_Exit(127);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (has_ended_) return;
        kill(pid_, SIGTERM);
        waitpid(pid_, nullptr, 0);
    }

    void require_running() {
        has_ended_ = waitpid(pid_, nullptr, WNOHANG) != 0;
        require(!has_ended_, "a program has ended: see " + log_.string());
    }
    [[nodiscard]] double peak_mib() const {
        std::ifstream status("/proc/" + std::to_string(pid_) + "/status");
        double kibibytes = 0;
        for (std::string word; status >> word;) {
            if (word == "VmHWM:") status >> kibibytes;
        }
        return kibibytes / 1'024;
    }

private:
    std::filesystem::path log_;
    pid_t pid_ = -1;
    bool has_ended_ = false;
};

}  // namespace talus::bench
