// Keeping a place loaded and ticking without drawing it, as a server does around each player.
//
//     auto around = must(talus::Interest::create(world, player.position, 64));
//     while (playing) {
//         must(around.move(player.position));
//         must(world.update());
//         must(world.tick());
//     }
//
// No light or meshes are made for an interest. Its blocks arrive during `World::update`, or by the
// end of `World::settle`, and leave some time after the last interest or camera has. Use it on the
// world's thread. It may outlive its world.
#pragma once

#include <talus/world.hpp>

namespace talus {

class Interest {
public:
    static constexpr double max_radius = 1'024;

    /// Loads at least the blocks within `radius` of `position`. They do not give way to the world's
    /// memory budget. Fails unless the position is in or near the world.
    [[nodiscard]] static Result<Interest> create(World& world, Vec3d position, double radius = 64);

    Interest(Interest&&) noexcept = default;
    Interest& operator=(Interest&& other) noexcept;
    ~Interest();

    /// Costs almost nothing until it has gone a few blocks.
    [[nodiscard]] Status move(Vec3d position);
    /// Whether all its blocks have arrived, so that `World::peek` answers for each.
    [[nodiscard]] bool is_loaded() const;

private:
    Interest(std::shared_ptr<WorldState> world, std::uint64_t id)
        : world_(std::move(world)), id_(id) {}

    std::shared_ptr<WorldState> world_;
    std::uint64_t id_;
};

}  // namespace talus
