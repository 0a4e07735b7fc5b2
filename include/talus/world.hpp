// An endless world of blocks, loaded and meshed in the background around one or more cameras.
//
//     auto world = talus::World::open({.preset = "hills", .seed = 7}).value();
//     talus::Camera camera = world.viewpoint();
//     world.fill(talus::Box::spanning({0, 0, 0}, {3, 90, 3}),
//     world.block("bricks").value()).value(); while (playing) world.update(camera);
//
// A World owns its blocks and its worker threads, and needs no OpenGL. Use it from one thread at a
// time; separate worlds share nothing. One that has been moved from may only be destroyed or
// assigned to.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <talus/block.hpp>
#include <talus/camera.hpp>
#include <talus/heightmap.hpp>
#include <talus/image.hpp>
#include <talus/model.hpp>

namespace talus {

struct WorldDesc {
    std::string preset = "wilds";  ///< "wilds", "hills", "flat" or "void".
    std::uint64_t seed = 1;
    std::optional<HeightmapDesc> heightmap = {};  ///< If set, the ground, in place of the preset.
    /// From 0 to 256. Unset: one fewer than the cores. 0: jobs run inside `update`.
    std::optional<int> workers = {};
    /// Bytes for loaded land and its meshes, at least 1 MiB. Past it, detail is lowered.
    std::size_t memory_budget = std::size_t{256} << 20;
};

struct WorldStats {
    std::size_t chunks = 0;         ///< Loaded columns of 32 × 32 cells, at all levels.
    std::size_t storage_bytes = 0;  ///< Their blocks, and every edit.
    std::size_t mesh_bytes = 0;
    bool complete = false;  ///< Everything that the last update asked for is there.
};

struct WorldState;

class World {
public:
    [[nodiscard]] static Result<World> open(const WorldDesc& desc = {});

    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// A 16 × 16 texture for blocks added afterwards. A world holds up to 2,048.
    [[nodiscard]] Status add_texture(std::string_view name, Image image);
    [[nodiscard]] Result<Block> add_block(const BlockDesc& desc);
    /// By name, or a plain colour as `#rrggbb`. The error suggests the nearest name.
    [[nodiscard]] Result<Block> block(std::string_view name);
    /// Empty if the block is not one of this world's.
    [[nodiscard]] std::string name(Block block) const;

    /// Generates the place on this thread if it is not loaded. Air outside the world.
    [[nodiscard]] Block get(BlockPos position) const;
    /// Never waits. Empty if the place is not loaded.
    [[nodiscard]] std::optional<Block> peek(BlockPos position) const;

    // Edits work anywhere, loaded or not, and are all or nothing. They last until the world closes.
    [[nodiscard]] Status set(BlockPos position, Block block);
    /// May touch up to 65,536 sections of 32³ blocks.
    [[nodiscard]] Status fill(const Box& box, Block block);
    /// Puts the lowest corner of the model's voxels at `corner`. Its empty cells change nothing.
    [[nodiscard]] Status paste(const Model& model, BlockPos corner);

    /// Takes in finished work and asks for more. Call it once a frame: it never waits for a worker.
    /// Fails, and changes nothing, if a camera fails its `check`.
    Status update(std::span<const Camera> viewers);
    Status update(const Camera& viewer) { return update({&viewer, 1}); }
    /// Like `update`, but returns only when everything in range is at its final detail.
    Status settle(std::span<const Camera> viewers);
    Status settle(const Camera& viewer) { return settle({&viewer, 1}); }

    /// A camera in the open, over dry land, with a fine view. It does not take edits into account.
    [[nodiscard]] Camera viewpoint() const;
    [[nodiscard]] WorldStats stats() const;

private:
    friend WorldState;
    explicit World(std::shared_ptr<WorldState> state);
    std::shared_ptr<WorldState> state_;
};

}  // namespace talus
