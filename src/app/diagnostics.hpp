// What the `talus` command's tools need beyond the public API. Never installed, and free to change.
#pragma once

#include <string_view>
#include <talus/prop_model.hpp>
#include <talus/renderer.hpp>
#include <vector>

#include "exchange/salvage.hpp"
#include "world/inspection.hpp"

namespace talus {

struct ProcessMemory {
    std::size_t resident = 0, peak = 0;  ///< In bytes. Zero where the system does not tell.
};
ProcessMemory process_memory();

struct ModelFigures {
    std::uint64_t voxels = 0, colours = 0, exposed_faces = 0, quads = 0;
};
/// Stores and meshes the model as a world would, with every voxel opaque.
Result<ModelFigures> measure(const Model& model);

struct GltfFigures {
    std::size_t triangles;
    Bounds bounds;
    double surface_area;
    std::size_t nodes, meshes, materials, images;
    std::vector<std::string> notices;
    std::size_t joints;  ///< The nodes that its skins use.
    std::vector<ClipInfo> clips;
};
Result<GltfFigures> measure_gltf(const std::filesystem::path& file);

struct PassTime {
    std::string_view name;
    double ms;
};
/// Of the last frame.
std::vector<PassTime> pass_times(const Renderer& renderer);
/// Makes `pass_times` include the GPU's work, at the price of waiting for it after each pass.
void time_passes_on_gpu(Renderer& renderer, bool on);
/// Draws with no window and no read-back. As a window would, it then waits until no more than that
/// many frames are still on the GPU.
Status draw_offscreen(Renderer& renderer, const Camera& camera, Size size,
                      int frames_in_flight = 0);
/// Of the current context.
std::string driver_version();
/// The first OpenGL error since the last call, or 0.
unsigned take_driver_error();
/// For a renderer that will draw only one scene: it builds each shader when a frame needs it.
void link_on_demand(Renderer& renderer);

}  // namespace talus
