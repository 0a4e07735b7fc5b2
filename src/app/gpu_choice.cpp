#include "app/gpu_choice.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#ifdef _WIN32
// NVIDIA's and AMD's drivers look for these in the program.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}
#endif

namespace talus {

void ask_for_fast_gpu() {
#ifdef __linux__
    // DRI_PRIME=1 means the GPU that does not drive the display. On a desktop that is the slow one.
    constexpr int portable = 8, notebook = 10, convertible = 31;  // SMBIOS's kinds of chassis
    int chassis = 0;
    std::ifstream("/sys/class/dmi/id/chassis_type") >> chassis;
    std::error_code ignored;
    if (((chassis >= portable && chassis <= notebook) || chassis == convertible) &&
        std::filesystem::exists("/dev/dri/renderD129", ignored))
        setenv("DRI_PRIME", "1", 0);  // NOLINT(concurrency-mt-unsafe): Mesa reads it nowhere else
#endif
}

}  // namespace talus
