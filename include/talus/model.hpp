// Voxel models from MagicaVoxel.
//
//     auto house = must(talus::Model::read("house.vox"));
//     must(world.paste(house, {10, 64, 10}));
//
// A Model never changes, copies share their data, and it may be used on any thread.
#pragma once

#include <filesystem>
#include <memory>
#include <talus/types.hpp>

namespace talus {

struct VoxScene;

class Model {
public:
    /// Reads the visible scene at frame 0. Fails on a damaged file, or one past the limits in
    /// docs/playing/vox.md.
    [[nodiscard]] static Result<Model> read(const std::filesystem::path& file);

    // Moving copies, so that it is never left empty.
    Model(const Model&) = default;
    Model& operator=(const Model&) = default;

    /// Around its voxels, where the file puts them. Empty if it has none.
    [[nodiscard]] Box bounds() const { return bounds_; }

    /// Clockwise as seen from above.
    [[nodiscard]] Model turned(int quarter_turns) const;

private:
    friend class World;
    friend VoxScene;
    friend class Chunk;
    explicit Model(std::shared_ptr<const VoxScene> scene);

    std::shared_ptr<const VoxScene> scene_;
    Box bounds_;
};

}  // namespace talus
