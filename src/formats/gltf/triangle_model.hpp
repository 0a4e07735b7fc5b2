// What a prop looks like, as plain data.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <talus/image.hpp>
#include <vector>

#include "core/coords.hpp"

namespace talus {

namespace model_limits {
inline constexpr std::size_t file_bytes = 256 << 20;  ///< With every file that it names.
inline constexpr std::size_t vertices = 4'000'000, triangles = 4'000'000;
inline constexpr std::size_t decompressed_bytes = 512 << 20;
inline constexpr std::size_t accessor_elements = 128'000'000;  ///< Counted at each use.
inline constexpr std::size_t nodes = 65'536;
inline constexpr int depth = 128;
inline constexpr int image_side = 8'192;
inline constexpr std::size_t image_pixels = std::size_t{1} << 26;  ///< Of all its images.
inline constexpr double reach = 1e6;
}  // namespace model_limits

class PropModel;
struct Rig;

struct TriangleModel {
    static constexpr std::int32_t no_image = -1;

    struct Vertex {
        std::array<float, 3> position;
        std::array<float, 3> normal;  ///< Zero for the triangle's own.
        std::array<float, 2> uv;
        Colour colour;  ///< As displayed.
    };
    /// World files store these values, and use 8 and 16 for samplers.
    enum Flags : std::uint8_t {
        masked = 1,
        blended = 2,
        two_sided = 4,
        glows_as_coloured = 32,
        unlit = 64
    };
    enum class Wrap : std::uint8_t { repeat, clamp, mirror };
    struct Sampler {
        Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
        bool nearest = false;  ///< When the texture is magnified.

        friend bool operator==(const Sampler&, const Sampler&) = default;
    };
    struct Material {
        std::int32_t image = no_image, glow_image = no_image;
        std::array<float, 3> glow{};  ///< Linear.
        float cutoff = 0.5F;
        std::uint32_t flags = 0;
        Sampler sampler = {}, glow_sampler = {};
    };
    /// The triangles of one material.
    struct Surface {
        Material material;
        std::vector<std::uint32_t> indices;
    };
    /// A glTF node. Its vertices lie together, and are already in the model's space.
    struct Node {
        std::string name;
        std::optional<std::size_t> parent;
        Vec3d pivot;
        std::uint32_t first_vertex, end_vertex;
    };

    std::vector<Vertex> vertices;
    std::vector<Surface> surfaces;
    std::vector<std::shared_ptr<const Image>> images;
    std::vector<Node> nodes;
    Bounds bounds{};
    /// The glow images' own UVs: one for each vertex, or none if they share the vertices'.
    std::vector<std::array<float, 2>> glow_uvs;
    /// What the reader passed over. Neither these nor the nodes are saved.
    std::vector<std::string> notices;
    /// Null unless it can be posed. `vertices` are its rest pose.
    std::shared_ptr<const Rig> rig;

    [[nodiscard]] Vec3d position(std::uint32_t index) const {
        const auto [x, y, z] = vertices[index].position;
        return {x, y, z};
    }
    /// Extends `glow_uvs` to every vertex, with the vertices' own UVs.
    void fill_glow_uvs();
    /// Drops empty surfaces and finds the bounds. False if it has an index or a number out of
    /// range.
    [[nodiscard]] bool finish();

    /// To and from the public handle.
    static const std::shared_ptr<const TriangleModel>& of(const PropModel& model);
    static PropModel handle(std::shared_ptr<const TriangleModel> model);
};

}  // namespace talus
