// Interest: a program's handle on a place that is kept loaded.
#include <talus/interest.hpp>

#include "core/error.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

Status check_interest_position(Vec3d position) {
    if (Camera{.position = position}.check()) return {};
    return fail(ErrorCode::outside_world, "an interest must be in or near the world");
}

}  // namespace

Result<Interest> Interest::create(World& world, Vec3d position, double radius) {
    if (!is_between(radius, 0, max_radius))
        return fail("an interest's radius is {}, and must be from 0 to {}", radius, max_radius);
    if (const Status valid = check_interest_position(position); !valid) return fail(valid.error());
    const std::shared_ptr<WorldState>& state = WorldState::of(world);
    return Interest(state, state->streamer.interests().add(position, radius, radius));
}

Interest& Interest::operator=(Interest&& other) noexcept {
    std::swap(world_, other.world_);
    std::swap(id_, other.id_);
    return *this;
}

Interest::~Interest() {
    if (world_) world_->streamer.interests().remove(id_);
}

Status Interest::move(Vec3d position) {
    if (Status valid = check_interest_position(position); !valid) return valid;
    world_->streamer.interests().move(id_, position);
    return {};
}

bool Interest::is_loaded() const {
    return world_->streamer.interests().is_loaded(id_);
}

}  // namespace talus
