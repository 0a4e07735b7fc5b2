// Settings by name, for command lines and consoles. docs/settings.md lists them.
//
//     talus::Settings settings;
//     settings.set("quality", "low").value();
//     auto renderer = talus::Renderer::create(world, settings.render).value();
//
// A plain value.
#pragma once

#include <string_view>
#include <talus/renderer.hpp>

namespace talus {

struct Settings {
    RenderSettings render = {};
    double fov = Camera{}.fov;
    double distance = Camera{}.distance;
    double detail = Camera{}.detail;
    std::size_t memory_budget = WorldDesc{}.memory_budget;
    bool vsync = true;
    bool overlay = true;

    /// Case and surrounding blanks do not matter. On failure nothing changes, and the error says
    /// what is allowed.
    [[nodiscard]] Status set(std::string_view key, std::string_view value);
};

}  // namespace talus
