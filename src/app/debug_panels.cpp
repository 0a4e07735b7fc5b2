#include "app/debug_panels.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include <bit>
#include "app/diagnostics.hpp"
#include "app/ui_painting.hpp"

namespace talus {
namespace {

template <class... Args>
void row(const char* label, fmt::format_string<Args...> format, Args&&... args) {
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine(ImGui::GetFontSize() * 7.5F);
    ImGui::TextUnformatted(fmt::format(format, std::forward<Args>(args)...).c_str());
}

double mib(std::size_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

void slider(const char* label, double& value, double low, double high, const char* format,
            ImGuiSliderFlags flags) {
    ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &low, &high, format,
                        flags | ImGuiSliderFlags_AlwaysClamp);
}

template <class Enum>
void choice(const char* label, Enum& value, const char* names) {
    int index = static_cast<int>(value);
    if (ImGui::Combo(label, &index, names)) value = static_cast<Enum>(index);
}

}  // namespace

void FrameHistory::add(double seconds) {
    ms_[frames_++ % ms_.size()] = static_cast<float>(seconds * 1000);
}

void FrameHistory::show() const {
    // Over the last half second, so that the figure can be read.
    float total = 0;
    std::size_t count = 0;
    while (count < std::min(frames_, ms_.size()) && total < 500)
        total += ms_[(frames_ - ++count) % ms_.size()];
    const float mean = std::max(total / static_cast<float>(std::max<std::size_t>(count, 1)), 0.01F);
    row("Frame", "{:.0f} fps, {:.1f} ms", 1000 / mean, mean);
    ImGui::PlotHistogram("##frames", ms_.data(), static_cast<int>(ms_.size()),
                         static_cast<int>(frames_ % ms_.size()), nullptr, 0, 2.5F * mean,
                         {ImGui::GetFontSize() * 25, ImGui::GetFontSize() * 3});
}

void show_place(const World& world, const Camera& camera) {
    const LandFigures land = land_figures(world);
    const BlockPos eye = block_at(camera.position);
    const BlockPos chunk = eye >> section_shift;
    row("Camera", "{:.1f}, {:.1f}, {:.1f}", camera.position.x, camera.position.y,
        camera.position.z);
    row("Chunk", "{}, {}, {}", chunk.x, chunk.y, chunk.z);
    constexpr auto bearings = std::to_array({"north (-z)", "east (+x)", "south (+z)", "west (-x)"});
    row("Facing", "{}, yaw {:.0f}, pitch {:.0f}",
        bearings[std::lround(std::fmod(camera.yaw, 360) / 90) & 3], camera.yaw, camera.pitch);
    row("Seed", "{}, {}", land.seed, land.preset);
    if (const std::string biome = world.biome(eye.x, eye.z); !biome.empty())
        row("Biome", "{}", biome);

    const auto hit = world.raycast({camera.position, camera.forward(), 48}).value_or(std::nullopt);
    if (!hit) {
        row("Block", "none");
        return row("Light", "");
    }
    row("Block", "{} at {}, {}, {}", world.name(hit->block), hit->position.x, hit->position.y,
        hit->position.z);
    const Light light = world.light(hit->position + hit->normal).value_or(Light{});
    row("Light", "sky {}, red {}, green {}, blue {}", light.sky, light.red, light.green,
        light.blue);
}

void show_figures(const World& world, const FrameStats& stats) {
    const StreamingFigures streaming = streaming_figures(world);
    row("Chunks", "{} loaded, {} drawn", streaming.columns, stats.chunks_drawn);
    row("Quads", "{} in {} draw calls", stats.quads_drawn, stats.terrain_draw_calls);
    if (stats.props_drawn > 0)
        row("Props", "{} in {} draw calls", stats.props_drawn, stats.prop_draw_calls);
    row("CPU memory", "{:.0f} MiB: blocks {:.1f}, meshes {:.1f}", mib(process_memory().resident),
        mib(streaming.block_bytes), mib(streaming.mesh_bytes));
    row("GPU memory", "{:.1f} MiB", mib(stats.gpu_bytes));
}

void show_counters(const World& world, const RendererState& renderer) {
    const DrawList& list = renderer.extractor.last_cull();
    const StreamingFigures streaming = streaming_figures(world);
    const FrameRenderer& backend = renderer.backend;
    const RangeAllocator& pool = backend.pool.ranges();
    row("Frustum tests", "{} nodes, {} sections", list.node_tests, list.section_tests);
    row("Occlusion", "{} tests, {} hidden", list.occlusion_tests, list.occluded);
    row("Jobs", "{} queued, {} running, {} done", streaming.jobs_waiting, streaming.jobs_running,
        streaming.jobs_finished);
    row("Backlog", "{} nodes", streaming.backlog);
    row("Mesh pool", "{:.1f} of {:.0f} MiB, {} gaps", mib(pool.used()), mib(pool.capacity()),
        pool.gaps());
    row("Sections", "{} in pool, {} drawn", backend.pool.meshes(), list.sections.size());
    if (streaming.detail_scale < 1)
        row("Over budget", "detail cut to {:.0f}%", 100 * streaming.detail_scale);
    if (backend.batches.dropped() > 0)
        row("Pool is full", "{} sections left out", backend.batches.dropped());
}

void show_controls(RendererState& renderer, Camera& camera) {
    RenderSettings& settings = renderer.settings;
    ImGui::PushItemWidth(ImGui::GetFontSize() * 15);
    choice("View", settings.view, "Lit\0Mask\0Normals\0Detail levels\0Wireframe\0");
    choice("Quality", settings.quality, "Low\0Medium\0High\0");
    slider("Time", settings.time_of_day, 0, 24, "%.1f h", 0);
    slider("Distance", camera.distance, Camera::min_distance, Camera::max_distance, "%.0f",
           ImGuiSliderFlags_Logarithmic);
    slider("Detail", camera.detail, Camera::min_detail, Camera::max_detail, "%.0f",
           ImGuiSliderFlags_Logarithmic);
    ImGui::PopItemWidth();
    ImGui::Checkbox("Culling", &settings.culling);
    ImGui::SameLine();
    ImGui::Checkbox("Occlusion", &settings.occlusion);
    ImGui::SameLine();
    ImGui::Checkbox("Fog", &settings.fog);
    ImGui::Checkbox("Node bounds", &renderer.show_node_bounds);
    ImGui::SameLine();
    bool frozen = renderer.frozen_culling_camera.has_value();
    if (ImGui::Checkbox("Freeze culling", &frozen)) {
        renderer.frozen_culling_camera = frozen ? std::optional(camera) : std::nullopt;
    }
}

void show_effects(RenderSettings& settings) {
    Effects effects(settings);
    int column = 0;
    for (const Switch& effect : switches) {
        if (column++ % 3 != 0)
            ImGui::SameLine(ImGui::GetFontSize() * 8 * static_cast<float>((column - 1) % 3));
        if (ImGui::Checkbox(effect.name, &(effects.*effect.enabled)))
            settings.*effect.requested = effects.*effect.enabled;
    }
    ImGui::PushItemWidth(ImGui::GetFontSize() * 15);
    int size = static_cast<int>(
                   std::bit_width(static_cast<unsigned>(effects.shadow_size / min_shadow_size))) -
               1;
    if (ImGui::Combo("shadow_size", &size, "256\000512\0001024\0002048\0004096\0"))
        settings.shadow_size = min_shadow_size << size;
    for (const NumericSetting& setting : numeric_settings)
        slider(setting.name, settings.*setting.value, setting.low, setting.high, "%.2f",
               setting.low > 0 ? ImGuiSliderFlags_Logarithmic : 0);
    ImGui::PopItemWidth();
}

void show_pass_times(const PassTimer& timer) {
    for (const PassTimer::Lap& lap : timer.gpu_laps()) {
        const auto own = std::ranges::find(timer.laps(), lap.name, &PassTimer::Lap::name);
        row(std::string(lap.name).c_str(), "{:.2f} ms GPU, {:.2f} ms CPU", lap.ms,
            own == timer.laps().end() ? 0 : own->ms);
    }
}

void show_buffers(FrameRenderer& renderer, BufferPreviews& previews) {
    const float height = std::round(ImGui::GetFontSize() * 7);
    const Size screen = renderer.scene.size();
    const float width = std::min(
        height * static_cast<float>(screen.width) / static_cast<float>(std::max(screen.height, 1)),
        2 * height);
    using enum BufferPreviews::Buffer;
    for (const auto& [buffer, name] :
         {std::pair{depth, "Depth"}, {occlusion, "Occlusion"}, {shadow, "Shadow maps"}}) {
        const ImVec2 size =
            buffer == shadow ? ImVec2{2 * height, 2 * height} : ImVec2{width, height};
        const GLuint texture =
            previews.draw(renderer, buffer, {static_cast<int>(size.x), static_cast<int>(size.y)});
        if (buffer == occlusion) ImGui::SameLine();
        ImGui::BeginGroup();
        ImGui::TextDisabled(texture != 0 ? "%s" : "%s: not in use", name);
        if (texture != 0) ImGui::Image(texture_id(texture), size, {0, 1}, {1, 0});
        ImGui::EndGroup();
    }
}

}  // namespace talus
