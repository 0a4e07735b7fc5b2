// `talus selftest`: scenes whose right pictures are known, drawn on this machine's driver.
#include <fmt/format.h>

#include <talus/console.hpp>
#include <talus/headless.hpp>

#include "app/diagnostics.hpp"
#include "commands.hpp"
#include "report.hpp"
#include "scene.hpp"

namespace cli {
namespace {

using talus::Colour;
using talus::Image;
using talus::RenderSettings;

constexpr talus::Size selftest_size{192, 128};
constexpr Colour nothing_drawn{255, 0, 255};

Colour middle_of(const Image& picture) {
    return picture.at(picture.size.width / 2, picture.size.height / 2);
}

int brightness_of(Colour colour) {
    return (colour.r + colour.g + colour.b) / 3;
}

struct TestScene {
    const char* name;
    talus::Vec3d eye, target;
    bool (*is_right)(const Image&);
    void (*adjust)(RenderSettings&) = [](RenderSettings& /*settings*/) {};
    talus::Quality least = talus::Quality::low;
};

/// Each scene has a place of its own on flat land.
constexpr auto selftest_script = std::to_array({
    "fill 96 0 -4 104 8 4 bricks",
    "fill 97 1 -3 103 7 3 air",  // a sealed room
    "fill 196 0 -4 204 8 4 stone",
    "fill 197 1 -3 203 7 3 air",
    "set 200 1 -2 lamp",
    "fill 294 -6 -6 306 0 6 water",
    "fill 394 19 -6 406 19 6 stone",  // a roof whose shadow falls to the north
    "set 500 1 0 fence",
    "fill 498 1 -1 502 3 -1 #ff0000",
});

const auto test_scenes = std::to_array<TestScene>({
    {"land",
     {0, 9, 0},
     {0, 0, -12},
     [](const Image& p) { return middle_of(p).g > middle_of(p).b + 25; }},
    {"sky",
     {0, 9, 0},
     {0, 90, -99},
     [](const Image& p) { return middle_of(p).b > middle_of(p).r + 40; },
     [](RenderSettings& s) { s.cloud_cover = 0; }},
    {"night",
     {0, 9, 0},
     {0, 0, -12},
     [](const Image& p) { return brightness_of(middle_of(p)) < 60; },
     [](RenderSettings& s) { s.time_of_day = 0; }},
    {"seams",
     {100.3, 4.2, 0.7},
     {104, 8, -4},
     [](const Image& p) {
         return std::ranges::none_of(p.pixels, [](Colour c) { return brightness_of(c) > 50; });
     },
     [](RenderSettings& s) { s.background = nothing_drawn; }},
    {"lamplight",
     {200.5, 4, 3},
     {200.5, 1, 0},
     [](const Image& p) { return brightness_of(middle_of(p)) > 60; }},
    {"water",
     {300, 9, 4},
     {300, 0, 0},
     [](const Image& p) { return middle_of(p).b > middle_of(p).r + 15; }},
    {"under water",
     {300, -3, 0},
     {305, -3, 0},
     [](const Image& p) { return middle_of(p).b > middle_of(p).r; }},
    {"shadows",
     {400, 14, -11},
     {400, 0, -11.1},
     [](const Image& p) {
         return brightness_of(middle_of(p)) < 0.85 * brightness_of(p.at(3, p.size.height / 2));
     },
     [](RenderSettings& /*s*/) {},
     talus::Quality::medium},
    {"models",
     {500.5, 1.5, 2.5},
     {500.5, 1.5, 0},
     [](const Image& p) {
         return middle_of(p).g > 25 && p.at(p.size.width / 3, p.size.height / 3).g < 25;
     }},
    {"snow",
     {0, 9, 0},
     {0, 0, -12},
     [](const Image& p) { return middle_of(p).b > 130; },
     [](RenderSettings& s) { s.weather = talus::Weather::snow; }},
});

/// "ok", or what went wrong.
std::string try_scene(talus::World& world, talus::Renderer& renderer, const TestScene& scene) {
    talus::Camera camera{.position = scene.eye, .distance = 128, .detail = 64};
    camera.look_at(scene.target);
    scene.adjust(renderer.settings());
    const auto picture =
        world.settle(camera)
            .and_then([&] { return talus::draw_offscreen(renderer, camera, selftest_size); })
            .and_then([&] { return renderer.capture(camera, selftest_size); });
    if (!picture) return picture.error().message;
    if (const auto notices = renderer.take_notices(); !notices.empty()) return notices.front();
    if (const unsigned error = talus::take_driver_error())
        return fmt::format("OpenGL error {:#x}", error);
    const Colour seen = middle_of(*picture);
    return scene.is_right(*picture)
               ? "ok"
               : fmt::format("the picture is wrong: its middle is #{:02x}{:02x}{:02x}", seen.r,
                             seen.g, seen.b);
}

}  // namespace

talus::Status selftest(const Options& options) {
    const auto context = talus::HeadlessContext::create();
    if (!context) return tl::unexpected(context.error());
    auto world = talus::World::open({.preset = "flat"});
    if (!world) return tl::unexpected(world.error());
    for (const char* line : selftest_script) {
        if (const auto done = talus::run_command(*world, line); !done)
            return tl::unexpected(done.error());
    }
    auto renderer = talus::Renderer::create(*world);
    if (!renderer) return tl::unexpected(renderer.error());

    std::vector<std::string> failures;
    int checks = 0;
    using enum talus::Quality;
    const Stopwatch clock;
    for (const auto& [name, settings] : std::to_array<std::pair<const char*, RenderSettings>>(
             {{"low", {.quality = low}},
              {"medium", {.quality = medium}},
              {"high", {}},
              {"high with msaa", {.msaa = true}}})) {
        for (const TestScene& scene : test_scenes) {
            if (settings.quality < scene.least) continue;
            renderer->settings() = settings;
            renderer->settings().time_of_day = 12;
            ++checks;
            if (const std::string outcome = try_scene(*world, *renderer, scene); outcome != "ok")
                failures.push_back(fmt::format("{} at {}: {}", scene.name, name, outcome));
        }
    }
    Report report;
    report.add("talus", std::string(TALUS_VERSION));
    report.add("renderer", renderer->device());
    report.add("driver", talus::driver_version());
    report.count("checks", checks);
    report.count("passed", checks - std::ssize(failures));
    report.add("failures", failures);
    report.add("seconds", clock.seconds());
    report.print(options.json);
    if (failures.empty()) return {};
    return tl::unexpected(
        talus::Error{"this driver draws some scenes wrongly: please send in the report"});
}

}  // namespace cli
