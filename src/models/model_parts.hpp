// What the ways of making a model in memory have in common.
#pragma once

#include <talus/prop_model.hpp>

#include "formats/gltf/triangle_model.hpp"

namespace talus {

/// The light that a glowing surface gives, as a multiple of its colour.
inline constexpr std::array<float, 3> full_model_glow{2, 2, 2};

[[nodiscard]] Status check_model_image(const Image& image, int largest_side);

/// Appends a quad whose corners run anticlockwise, with its own normal.
void add_model_quad(TriangleModel& model, std::size_t surface, const std::array<Vec3d, 4>& corners,
                    const std::array<std::array<float, 2>, 4>& uvs,
                    Colour colour = {255, 255, 255});

/// A side of a box as seen from outside: its top left, bottom left, bottom right and top right.
std::array<Vec3d, 4> corners_of_side(const Bounds& box, int facing);

/// The UVs of those corners, for a rectangle of an image.
inline std::array<std::array<float, 2>, 4> uvs_of_rectangle(Size image, double left, double top,
                                                            double width, double height) {
    const auto uv = [&](double x, double y) {
        return std::array{static_cast<float>((left + x) / image.width),
                          static_cast<float>((top + y) / image.height)};
    };
    return {uv(0, 0), uv(0, height), uv(width, height), uv(width, 0)};
}

/// Gives clear texels the colour of opaque ones beside them, so that mipmaps have no dark fringe.
void bleed_into_holes(Image& image);

[[nodiscard]] Result<PropModel> finished_model(TriangleModel model);

}  // namespace talus
