// Whether a process's memory stays flat. Only for Linux.
#pragma once

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <vector>

namespace talus {

/// In MiB. The heap includes a software renderer's buffers and textures.
struct Memory {
    double heap, resident;

    static Memory now() {
        constexpr double mebibyte = 1 << 20;
        const struct mallinfo2 heap = mallinfo2();
        std::ifstream status("/proc/self/status");
        std::string word;
        while (status >> word && word != "VmRSS:") {
        }
        double kibibytes = 0;
        if (!(status >> kibibytes)) throw std::runtime_error("cannot read /proc/self/status");
        return {static_cast<double>(heap.uordblks + heap.hblkhd) / mebibyte, kibibytes / 1024};
    }
};

/// The first third is left out, while caches and the history of undo fill.
inline void check_flat(const std::vector<Memory>& readings) {
    const std::size_t third = readings.size() / 3;
    if (third < 10) {
        throw std::runtime_error(fmt::format(
            "{} readings are too few to judge its memory: run it for longer", readings.size()));
    }
    for (const auto& [name, kind, allowance] :
         {std::tuple{"heap", &Memory::heap, 4}, {"resident", &Memory::resident, 16}}) {
        const auto median_from = [&, member = kind](std::size_t first) {
            std::vector<Memory> part(&readings[first], &readings[first] + third);
            std::ranges::sort(part, {}, member);
            return part[third / 2].*member;
        };
        const double middle = median_from(third);
        const double last = median_from(readings.size() - third);
        fmt::print("{} memory: {:.1f} MiB in the middle third, {:.1f} in the last\n", name, middle,
                   last);
        if (last > middle + allowance)
            throw std::runtime_error(fmt::format("{} memory grew by over {} MiB", name, allowance));
    }
}

}  // namespace talus
