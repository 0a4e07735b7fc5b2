// World: exporting a box of it.
#include <talus/export.hpp>

#include "core/error.hpp"
#include "exchange/export.hpp"
#include "world/world_state.hpp"

namespace talus {

Result<Exported> export_blocks(const World& world, const std::filesystem::path& file,
                               std::optional<Box> box) {
    WorldState& state = *WorldState::of(world);
    const auto refuse = [&](const Error& error) {
        return fail(error.code, "cannot export {}: {}", display_name(file), error.message);
    };
    const Result<Box> chosen = box ? *box : box_around_edits(state.edits);
    if (!chosen) return refuse(chosen.error());
    Exported exported;
    exported.box = *chosen;
    const auto bytes = encode_box(state.reader, state.blocks, file, exported,
                                  [&](double share) { return state.report(share); });
    if (!bytes) return refuse(bytes.error());
    if (const Status written = write_file(file, *bytes); !written) return fail(written.error());
    return exported;
}

}  // namespace talus
