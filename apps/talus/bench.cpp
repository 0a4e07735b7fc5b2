#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <talus/character.hpp>
#include <talus/headless.hpp>

#include "app/diagnostics.hpp"
#include "commands.hpp"
#include "report.hpp"
#include "scene.hpp"

namespace cli {
namespace {

using Times = std::vector<double>;

double mean(const Times& times) {
    return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
}

double percentile(Times times, double share) {
    std::ranges::sort(times);
    return times[static_cast<std::size_t>(std::ceil(share * static_cast<double>(times.size()))) -
                 1];
}

double mib(std::size_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

/// Runs frames as a game's loop would. It stops drawing at the first failure, and keeps that.
class Benchmark {
public:
    Benchmark(const Options& options, Scene& scene, talus::Renderer& renderer)
        : options_(options), world_(scene.world), camera_(scene.camera), renderer_(renderer) {}

    talus::Result<Report> run(const Stopwatch& since_start) {
        report_.add("renderer", renderer_.device());
        load(since_start);
        if (status_) stand_still();
        if (status_) walk();
        if (status_) fly();
        if (status_) dive();
        if (status_) weigh();
        return status_.map([&] { return report_; });
    }

private:
    void frame() {
        const Stopwatch whole;
        if (status_) status_ = world_.tick().and_then([&] { return world_.update(camera_); });
        update_ms_ = whole.ms();
        if (status_)
            status_ = talus::draw_offscreen(renderer_, camera_, options_.size, frames_in_flight_);
        frame_ms_ = whole.ms();
        if (frames_++ > 0) late_links_ += renderer_.stats().shader_links;
    }

    [[nodiscard]] double pass_ms(std::string_view name) const {
        const auto passes = talus::pass_times(renderer_);
        return std::ranges::find(passes, name, &talus::PassTime::name)->ms;
    }

    void load(const Stopwatch& since_start) {
        frame();
        report_.add("seconds_to_first_frame", since_start.seconds());
        while (status_ && !talus::streaming_figures(world_).reaches_horizon) frame();
        report_.add("seconds_to_horizon", since_start.seconds());
        while (status_ && !world_.stats().complete) frame();
        report_.add("seconds_to_full_view", since_start.seconds());
    }

    void stand_still() {
        constexpr int frames = 12;
        Times times;
        for (int i = 0; i < frames; ++i) {
            frame();
            times.push_back(frame_ms_);
        }
        still_ms_ = percentile(times, 0.5);
        report_.add("still_frame_ms", still_ms_);
        report_.count("still_quads_drawn", renderer_.stats().quads_drawn);
        report_.count("terrain_draw_calls", renderer_.stats().terrain_draw_calls);

        talus::time_passes_on_gpu(renderer_, true);
        std::vector<Times> passes(talus::pass_times(renderer_).size());
        for (int i = 0; i < frames && status_; ++i) {
            frame();
            std::size_t pass = 0;
            for (const talus::PassTime& time : talus::pass_times(renderer_))
                passes[pass++].push_back(time.ms);
        }
        talus::time_passes_on_gpu(renderer_, false);
        std::size_t pass = 0;
        for (const talus::PassTime& time : talus::pass_times(renderer_)) {
            report_.add(fmt::format("pass_{}_ms", time.name), percentile(passes[pass++], 0.5));
        }
    }

    /// At a walking pace, in a day of twenty minutes, both in real time.
    void walk() {
        constexpr double blocks_a_second = 4.3, hours_a_second = 24.0 / (20 * 60);
        const talus::Camera start = camera_;
        double& hours = renderer_.settings().time_of_day;
        const double first_hour = hours;
        Times times;
        int shadow_maps = 0;
        for (int i = 0; i < std::max(options_.frames / 3, 1) && status_; ++i) {
            const double seconds = still_ms_ / 1000;
            camera_.position = camera_.position + talus::Camera{.yaw = camera_.yaw}.forward() *
                                                      (blocks_a_second * seconds);
            hours = std::fmod(hours + hours_a_second * seconds, 24);
            frame();
            times.push_back(frame_ms_);
            shadow_maps += renderer_.stats().shadow_maps_drawn;
        }
        report_.add("walking_frame_ms", mean(times));
        report_.add("walking_vs_still", mean(times) / still_ms_);
        report_.add("walking_shadow_maps_a_frame", shadow_maps / static_cast<double>(times.size()));
        camera_ = start;
        hours = first_hour;
    }

    /// The path is worked out first, so that finding the ground is not part of any frame.
    [[nodiscard]] std::vector<talus::Vec3d> flight_path() const {
        const talus::Vec3d step =
            talus::Camera{.yaw = camera_.yaw}.forward() * (options_.flight / options_.frames);
        std::vector<talus::Vec3d> path;
        for (int i = 1; i <= options_.frames; ++i) {
            talus::Vec3d point = camera_.position + step * i;
            constexpr int clearance = 24;
            const auto ground = world_.height(static_cast<int>(std::floor(point.x)),
                                              static_cast<int>(std::floor(point.z)));
            if (ground && *ground) point.y = std::max<double>(point.y, **ground + clearance);
            path.push_back(point);
        }
        return path;
    }

    void fly() {
        Times frames, updates, own_work, with_uploads, quads, commands;
        double& hours = renderer_.settings().time_of_day;
        const double first_hour = hours;
        for (const talus::Vec3d point : flight_path()) {
            // In its last quarter the sun sets, at a day's pace for a flight of 60 frames a second.
            const int since_dusk = static_cast<int>(frames.size()) - options_.frames * 3 / 4;
            if (since_dusk > 0) hours = std::fmod(18.3 + since_dusk * 24.0 / (20 * 60 * 60), 24);
            // As the sandbox does, a flyer collides with the land and aims at it.
            const Stopwatch playing;
            talus::Character flyer{.position = camera_.position,
                                   .velocity = (point - camera_.position) * 60,
                                   .gait = talus::Gait::flying};
            status_ =
                flyer.climb_out(world_).and_then([&] { return flyer.step(world_, {}, 1.0 / 60); });
            camera_.position = point;
            if (status_)
                status_ =
                    world_.raycast({point, camera_.forward(), 32}).map([](const auto& /*hit*/) {});
            const double playing_ms = playing.ms();
            frame();
            if (!status_) return;
            frames.push_back(frame_ms_);
            updates.push_back(update_ms_);
            own_work.push_back(playing_ms + update_ms_ + pass_ms("cull"));
            with_uploads.push_back(own_work.back() + pass_ms("upload"));
            quads.push_back(static_cast<double>(renderer_.stats().quads_drawn));
            commands.push_back(renderer_.stats().draw_commands);
        }
        report_.add("frame_ms_mean", mean(frames));
        for (const int percent : {50, 90, 99}) {
            report_.add(fmt::format("frame_ms_p{}", percent), percentile(frames, percent / 100.0));
        }
        report_.add("frame_ms_max", percentile(frames, 1));
        report_.add("update_ms_p99", percentile(updates, 0.99));
        report_.add("main_thread_ms_mean", mean(own_work));
        report_.add("main_thread_ms_p99", percentile(own_work, 0.99));
        report_.add("main_thread_with_uploads_ms_mean", mean(with_uploads));
        report_.count("quads_drawn_mean", mean(quads));
        report_.add("commands_p99_vs_median",
                    percentile(commands, 0.99) / std::max(percentile(commands, 0.5), 1.0));
        hours = first_hour;
    }

    /// Into the nearest deep water, if the land has any, and out again.
    void dive() {
        const talus::Vec3d above = camera_.position;
        for (int step = 0; step < 4'000; ++step) {
            const talus::BlockPos at = block_at(
                above + talus::Camera{.yaw = 137.5 * step}.forward() * (64 * std::sqrt(step)));
            if (world_.ground(at.x, at.z) > -5) continue;
            camera_.position = talus::to_vec3d({at.x, -2, at.z});
            break;
        }
        status_ = world_.settle(camera_);
        for (int i = 0; i < 3; ++i) frame();
        camera_.position = above;
        report_.count("shader_links_after_start", late_links_);
    }

    void weigh() {
        status_ = world_.settle(camera_);
        frame();
        report_.add("storage_mib", mib(world_.stats().storage_bytes));
        report_.add("mesh_mib", mib(world_.stats().mesh_bytes));
        report_.add("gpu_mib", mib(renderer_.stats().gpu_bytes));
        report_.add("resident_mib", mib(talus::process_memory().resident));
        report_.add("peak_resident_mib", mib(talus::process_memory().peak));
    }

    const Options& options_;
    talus::World& world_;
    talus::Camera& camera_;
    talus::Renderer& renderer_;
    talus::Status status_;
    Report report_;
    double still_ms_ = 0, update_ms_ = 0, frame_ms_ = 0;
    int frames_ = 0, late_links_ = 0;
    /// A software renderer has no GPU to keep busy.
    int frames_in_flight_ = talus::Renderer::suitable_quality() == talus::Quality::low ? 0 : 2;
};

}  // namespace

talus::Status bench(const Options& options) {
    const Stopwatch since_start;
    auto scene = open_scene(options);
    if (!scene) return tl::unexpected(scene.error());
    const auto context = talus::HeadlessContext::create();
    if (!context) return tl::unexpected(context.error());
    auto renderer = talus::Renderer::create(scene->world, scene->settings.render);
    if (!renderer) return tl::unexpected(renderer.error());
    return Benchmark(options, *scene, *renderer).run(since_start).map([&](const Report& report) {
        report.print(options.json);
    });
}

}  // namespace cli
