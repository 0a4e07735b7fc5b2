// libFuzzer's entry points: talus_fuzz --target=NAME [--seeds=FOLDER] [LIBFUZZER'S ARGUMENTS]
#include "fuzz.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "formats/image/png.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

const FuzzTarget* chosen_target = nullptr;

/// libFuzzer passes over arguments that start with two dashes.
std::string_view argument_after(std::string_view prefix, std::span<char*> arguments) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(prefix)) return argument.substr(prefix.size());
    }
    return {};
}

void choose_target(std::span<char*> arguments) {
    const std::map<std::string_view, const FuzzTarget*> targets{
        {"replica", &replica_target},
        {"subscriber", &subscriber_target},
        {"nbt", &nbt_target},
        {"region", &region_target},
        {"schematic", &schematic_target},
        {"block_json", &block_json_target},
        {"changes", &changes_target},
        {"console", &console_target},
        {"gltf", &gltf_target},
        {"from_client", &from_client_target},
        {"from_server", &from_server_target},
        {"heightmap", &heightmap_target},
        {"layout", &layout_target},
        {"text", &text_target},
        {"pack", &pack_target},
        {"records", &records_target},
        {"section", &section_target},
        {"sound", &sound_target},
        {"vox", &vox_target},
        {"state_name", &state_name_target},
        {"zip", &zip_target}};
    const auto found = targets.find(argument_after("--target=", arguments));
    if (found == targets.end()) {
        for (const auto& [name, target] : targets) fmt::print(stderr, "use --target={}\n", name);
        std::_Exit(2);
    }
    chosen_target = found->second;
    const std::filesystem::path folder = argument_after("--seeds=", arguments);
    if (folder.empty()) return;
    int count = 0;
    for (const Bytes& seed : chosen_target->seeds())
        must(write_file(folder / fmt::format("seed-{}", ++count), seed));
}

}  // namespace

void insist(bool holds, const char* what) {
    if (holds) return;
    fmt::print(stderr, "this does not hold: {}\n", what);
    std::abort();
}

std::filesystem::path scratch_file(const std::string& name, ByteSpan contents) {
    static const TempFolder folder;
    std::error_code absent;
    std::filesystem::remove(folder / name, absent);  // to overwrite it would wait for the disk
    std::ofstream(folder / name, std::ios::binary) << text_in(contents);
    return folder / name;
}

Bytes with_png_checksums(ByteSpan file) {
    Bytes png(file.begin(), file.end());
    for (std::size_t at = 8; is_png(png) && at + 12 <= png.size();) {
        std::size_t length = 0;
        for (int i = 0; i < 4; ++i) length = length << 8 | png[at + i];
        if (length > png.size() - at - 12) break;
        const uLong sum = crc32_z(0, &png[at + 4], length + 4);
        at += length + 8;
        for (const int shift : {24, 16, 8, 0}) png[at++] = static_cast<std::uint8_t>(sum >> shift);
    }
    return png;
}

}  // namespace talus

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    talus::choose_target({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    talus::chosen_target->run({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
