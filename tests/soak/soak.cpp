// Flies, teleports, edits, undoes, resizes and changes settings at random. See
// docs/engine/testing.md.
//
//     talus_soak [MINUTES] [SEED]
//
// With 0 minutes it runs two rounds, and does not judge memory.
#include <epoxy/gl.h>
#include <fmt/format.h>

#include <talus/headless.hpp>

#include "core/text.hpp"
#include "renderer/renderer_state.hpp"
#include "soak/plain_world.hpp"
#include "support/memory_use.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

constexpr int frames_a_round = 40;

class Soak {
public:
    explicit Soak(unsigned seed)
        : random_(seed),
          desc_{.file = folder_ / "soak.talus",
                .seed = seed,
                .memory_budget = 32 << 20,
                .undo_budget = 8 << 20} {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(
            [](GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message,
               const void* self) {
                if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
                    static_cast<const Soak*>(self)->gl_error_ = message;
            },
            this);
        // Only a few sets of effects, or the whole run would go on building shaders.
        for (int i = 0; i < 8; ++i) looks_.push_back(random_look());
    }

    /// One world and one renderer last through every round, so that what they keep adds up.
    void run_round() {
        renderer_.settings() = looks_[rounds_++ % looks_.size()];
        for (const NumericSetting& setting : numeric_settings)
            renderer_.settings().*setting.value = random_.real(setting.low, setting.high);
        teleport();
        for (int frame = 0; frame < frames_a_round; ++frame) {
            act();
            fly();
            must(world_.update(camera_));
            must(renderer_.draw(camera_, {target_.size(), target_.framebuffer()}));
            glFinish();  // as a window's swap would
            ++frames_;
        }
        must(world_.file_status());
        if (!gl_error_.empty()) throw std::runtime_error("OpenGL says: " + gl_error_);
    }

    /// Always in the same place and with the same settings, so that readings can be compared.
    Memory check_at_home() {
        plain_.compare(world_);
        renderer_.settings() = {.quality = Quality::low};
        const Camera home{.position = {0, 200, 0}, .distance = 128, .detail = 32};
        must(world_.settle(home));
        must(world_.save());
        // A driver keeps a version of each shader for every state that it has met. There are only
        // so many, but they take long to turn up, and would hide a leak meanwhile.
        RendererState::of(renderer_).backend.programs = {};
        must(renderer_.capture(home, {64, 36}));
        return Memory::now();
    }

    void check_reopened() {
        reopen(world_, desc_);
        fmt::print("{} frames, {} edits, {} undos and redos, {} teleports, {} resizes\n", frames_,
                   edits_, steps_, teleports_, resizes_);
        fmt::print("no OpenGL error; {} blocks match the model, also after reopening\n",
                   plain_.compare(world_));
    }

private:
    RenderSettings random_look() {
        RenderSettings look{.quality = static_cast<Quality>(random_.between(0, 2)),
                            .view = static_cast<View>(std::max(random_.between(-12, 4), 0)),
                            .shadow_size = min_shadow_size << random_.between(0, 1)};
        for (const Switch& effect : switches) {
            if (random_.between(0, 2) == 0) look.*effect.requested = random_.between(0, 1) == 0;
        }
        return look;
    }

    void teleport() {
        ++teleports_;
        BlockPos to = random_.inside(grown(plain_.any_site(random_), 24));
        if (random_.between(0, 2) == 0) {
            to = random_.inside(world_box);
            to.y = must(world_.height(to.x, to.z)).value_or(0) + random_.between(-40, 200);
        }
        camera_ = {.position = to_vec3d(to),
                   .yaw = random_.real(0, 360),
                   .pitch = random_.real(-60, 20),
                   .fov = random_.real(30, 120),
                   .distance = 64.0 * (1 << random_.between(0, 8)),
                   .detail = random_.real(16, 96)};
        speed_ = std::exp2(random_.real(-3, 4));
    }

    void fly() {
        camera_.yaw += random_.real(-10, 10);
        camera_.position = camera_.position + camera_.forward() * speed_;
        for (const int axis : {0, 2})
            camera_.position[axis] =
                std::clamp<double>(camera_.position[axis], -max_horizontal, max_horizontal);
    }

    void act() {
        const int choice = target_.framebuffer() == 0 ? 0 : random_.between(0, 59);
        if (choice < 3) {
            ++resizes_;
            must(target_.resize({random_.between(1, 160), random_.between(1, 90)}, {}));
        } else if (choice < 15) {
            ++edits_;
            plain_.edit(world_, random_);
        } else if (choice < 21) {
            steps_ += int{choice < 19 ? plain_.undo(world_) : plain_.redo(world_)};
        } else if (choice < 24) {
            renderer_.settings().time_of_day = random_.real(0, 24);
            renderer_.settings().culling = choice != 21;
        } else if (choice == 24) {
            teleport();
        } else if (choice == 25) {
            must(renderer_.capture(camera_, target_.size()));
        } else if (choice < 36) {
            // Frames on a slow machine would otherwise seldom see finished land.
            world_.on_progress([steps = 0](double /*share*/) mutable { return ++steps < 3; });
            std::ignore = world_.settle(camera_);
            world_.on_progress({});
        }
    }

    Random random_;
    TempFolder folder_;
    WorldDesc desc_;
    mutable std::string gl_error_;
    HeadlessContext context_ = must(HeadlessContext::create());
    World world_ = must(World::open(desc_));
    PlainWorld plain_{world_};
    Renderer renderer_ = must(Renderer::create(world_, {.mesh_budget = 8 << 20}));
    RenderBuffers target_;
    std::vector<RenderSettings> looks_;
    Camera camera_;
    double speed_ = 0;
    std::size_t rounds_ = 0;
    int frames_ = 0, edits_ = 0, steps_ = 0, teleports_ = 0, resizes_ = 0;
};

void run_soak(double minutes, unsigned seed) {
    Soak soak(seed);
    const auto start = std::chrono::steady_clock::now();
    std::vector<Memory> readings;
    double passed = 0;
    while (passed <= minutes) {
        for (int round = 0; round < 2; ++round) soak.run_round();
        const Memory& memory = readings.emplace_back(soak.check_at_home());
        const double before = std::exchange(
            passed,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / 60);
        if (std::floor(passed) > before)
            fmt::print(stderr, "{:.0f} min: heap {:.1f} MiB, resident {:.1f}\n", passed,
                       memory.heap, memory.resident);
    }
    soak.check_reopened();
    if (minutes > 0) check_flat(readings);
}

}  // namespace
}  // namespace talus

int main(int count, char** arguments) try {
    const auto minutes = count > 1 ? talus::parse_number(arguments[1]) : 30;
    const auto seed = count > 2 ? talus::parse_integer(arguments[2]) : 1;
    if (count > 3 || !minutes || *minutes < 0 || !seed) {
        std::fputs("usage: talus_soak [MINUTES] [SEED]\n", stderr);
        return 2;
    }
    talus::run_soak(*minutes, static_cast<unsigned>(*seed));
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "soak: FAILED: %s\n", failure.what());
    return 1;
}
