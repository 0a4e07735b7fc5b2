#pragma once

#include <span>
#include <talus/camera.hpp>

#include "edit/remote_edits.hpp"
#include "packs/pack_files.hpp"

namespace talus {

/// What a World needs of the server that it is a replica of.
class RemoteWorld : public RemoteEdits {
public:
    /// Brings the world up to date with what has arrived. It never waits.
    [[nodiscard]] virtual Status update() = 0;
    /// In place of `Streamer::settle`: it also waits for the server.
    [[nodiscard]] virtual Status settle(std::span<const Camera> viewers) = 0;
    /// Whether nothing that has been asked for is still on its way.
    [[nodiscard]] virtual bool is_complete() const = 0;
    /// Only then does the world take edits.
    [[nodiscard]] virtual bool is_predicting() const = 0;
    /// The sounds of the server's packs, in the order in which those are laid.
    [[nodiscard]] virtual const std::vector<PackFiles>& sounds() const = 0;
};

}  // namespace talus
