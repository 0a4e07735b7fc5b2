#pragma once

#include <array>
#include <talus/types.hpp>

/// The host's own object, in plain OpenGL. It lives within one context.
class Ring {
public:
    Ring();
    Ring(const Ring&) = delete;
    Ring& operator=(const Ring&) = delete;
    ~Ring();

    void draw(const std::array<float, 16>& view_projection, talus::Vec3d from_camera) const;

private:
    unsigned program_ = 0, no_attributes_ = 0;
};
