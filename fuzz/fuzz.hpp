// Each target feeds one parser, and checks what it gives. docs/engine/testing.md says how to run
// them.
#pragma once

#include <string_view>
#include <vector>

#include "core/file.hpp"

namespace talus {

struct FuzzTarget {
    /// Sound inputs to start from.
    std::vector<Bytes> (*seeds)();
    void (*run)(ByteSpan input);
};

extern const FuzzTarget block_json_target, changes_target, console_target, gltf_target,
    heightmap_target, pack_target, records_target, section_target, vox_target;

extern const FuzzTarget layout_target, replica_target, subscriber_target, text_target;
extern const FuzzTarget from_client_target, from_server_target, sound_target;
extern const FuzzTarget nbt_target, region_target, schematic_target;
extern const FuzzTarget state_name_target, zip_target;

/// Ends the run as a finding unless it holds.
void insist(bool holds, const char* what);

/// True if it worked. A failure must say why.
template <class T>
bool succeeded(const Result<T>& result) {
    insist(result || !result.error().message.empty(), "an error has a message");
    return result.has_value();
}

/// In a folder that lasts as long as the process, for parsers that take only files.
std::filesystem::path scratch_file(const std::string& name, ByteSpan contents = {});

/// So that a changed PNG gets past the decoder's first check. Anything else is left as it is.
Bytes with_png_checksums(ByteSpan file);

inline std::string_view text_in(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline Bytes bytes_in(std::string_view text) {
    return {text.begin(), text.end()};
}

}  // namespace talus
