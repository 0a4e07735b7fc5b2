#include "app/diagnostics.hpp"

#ifdef _WIN32
#include <windows.h>
// It needs windows.h.
#include <psapi.h>
#endif

#include <bit>
#include <bitset>
#include <fstream>

#include "core/error.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/gltf/rig.hpp"
#include "formats/vox/vox.hpp"
#include "renderer/renderer_state.hpp"
#include "world/model_meshes.hpp"

namespace talus {
namespace {

void count_voxels(const Column& column, ModelFigures& figures, std::bitset<1 << 16>& used) {
    for (int y = column.extent().begin; y < column.extent().end; ++y) {
        const Section& section = column.section(y);
        if (section.is_all(air_id)) continue;
        for_each_cell(coarsened(section_box, brick_shift), [&](BlockPos position) {
            const Brick brick = section.brick(position * brick_size);
            for (const Brick::Part& part : brick.parts()) {
                if (part.id == air_id) continue;
                figures.voxels += std::popcount(part.cells);
                used.set(part.id);
            }
        });
    }
}

}  // namespace

ProcessMemory process_memory() {
#ifdef _WIN32
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
    return {counters.WorkingSetSize, counters.PeakWorkingSetSize};
#else
    ProcessMemory memory;
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> memory.peak;
        if (word == "VmRSS:" && status >> memory.resident) break;
    }
    return {memory.resident * 1024, memory.peak * 1024};
#endif
}

Result<ModelFigures> measure(const Model& model) {
    ModelFigures figures;
    std::bitset<1 << 16> used;
    return for_each_model_column(
               VoxScene::without_materials(model),
               [&](NodeKey /*key*/, const Column& cells, const ColumnMesh& column,
                   const BlockRegistry& /*blocks*/) {
                   count_voxels(cells, figures, used);
                   for (const auto& section : column.sections) {
                       for (const Quad quad : section.mesh->groups(0, quad_group::skirts)) {
                           figures.exposed_faces += quad.area();
                           ++figures.quads;
                       }
                   }
               })
        .map([&] {
            figures.colours = used.count();
            return figures;
        });
}

Result<GltfFigures> measure_gltf(const std::filesystem::path& file) {
    return read_gltf(file).map([](const Gltf& gltf) {
        GltfFigures figures{
            0,           gltf.model.bounds,  0,           gltf.nodes, gltf.meshes, gltf.materials,
            gltf.images, gltf.model.notices, gltf.joints, {}};
        if (gltf.model.rig) {
            for (const Rig::Clip& clip : gltf.model.rig->clips)
                figures.clips.push_back({clip.name, clip.duration});
        }
        for (const auto& [material, indices] : gltf.model.surfaces) {
            for (std::size_t i = 0; i < indices.size(); i += 3, ++figures.triangles) {
                const Vec3d first = gltf.model.position(indices[i]);
                figures.surface_area += length(cross(gltf.model.position(indices[i + 1]) - first,
                                                     gltf.model.position(indices[i + 2]) - first)) /
                                        2;
            }
        }
        return figures;
    });
}

std::vector<PassTime> pass_times(const Renderer& renderer) {
    std::vector<PassTime> times;
    for (const auto& [name, ms] : RendererState::of(renderer).backend.timer.laps())
        times.push_back({name, ms});
    return times;
}

void time_passes_on_gpu(Renderer& renderer, bool on) {
    RendererState::of(renderer).backend.timer.waits_for_gpu = on;
}

Status draw_offscreen(Renderer& renderer, const Camera& camera, Size size, int frames_in_flight) {
    RendererState& state = RendererState::of(renderer);
    return state.capture_buffers.resize(size, {})
        .and_then(
            [&] { return renderer.draw(camera, {size, state.capture_buffers.framebuffer()}); })
        .map([&] {
            auto& fences = state.frames_in_flight;
            fences.emplace_back(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0),
                                [](GLsync fence) { glDeleteSync(fence); });
            glFlush();
            for (; std::ssize(fences) > frames_in_flight; fences.pop_front())
                glClientWaitSync(fences.front().get(), GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
        });
}

std::string driver_version() {
    return fmt::format("{}, {}", gl::text(GL_VENDOR), gl::text(GL_VERSION));
}

unsigned take_driver_error() {
    return glGetError();
}

void link_on_demand(Renderer& renderer) {
    RendererState::of(renderer).links_ahead = false;
}

}  // namespace talus
