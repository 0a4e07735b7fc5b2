// A world that is all your own: terraced violet mesas in a sea, with glowing crystals on them.
#include <cstdio>
#include <talus/generator.hpp>
#include <talus/window.hpp>

namespace {

using talus::BlockPos;

talus::Image speckled(talus::Colour base) {
    talus::Image image{{16, 16}, {}};
    for (int i = 0; i < 16 * 16; ++i) {
        const auto shaded = [shade = 85 + talus::hash(1, {i, 0, 0}) % 16](std::uint8_t value) {
            return static_cast<std::uint8_t>(value * shade / 100);
        };
        image.pixels.push_back({shaded(base.r), shaded(base.g), shaded(base.b)});
    }
    return image;
}

class Mesas final : public talus::Generator {
public:
    [[nodiscard]] std::string name() const override { return "mesas 1"; }

    talus::Status prepare(talus::World& world) override {
        seed_ = world.seed();
        must(world.add_texture("moss", speckled({150, 96, 190})));
        must(world.add_texture("chalk", speckled({226, 206, 176})));
        moss_ =
            must(world.add_block({.name = "moss",
                                  .textures = {.top = "moss", .bottom = "chalk", .sides = "chalk"},
                                  .covered = true}));
        chalk_ = must(world.add_block({.name = "chalk", .textures = {"chalk"}}));
        crystal_ = must(
            world.add_block({.name = "crystal", .colour = {90, 240, 230}, .light = {6, 15, 14}}));
        water_ = must(world.block("water"));
        return {};
    }

    void generate(talus::Chunk& chunk) const override {
        chunk.lay_ground(
            [&](int x, int z) {
                const int top = height(x, z);
                return talus::Strata{top, top > 2 ? moss_ : chalk_, chalk_};
            },
            chalk_, water_);
        if (chunk.cell_size() > 4) return;
        // One crystal to a plot of 64 blocks. It may reach over from the plot before this chunk's.
        const talus::Box box = chunk.box();
        for (int z = (box.min.z - 3) >> 6; z <= box.max.z >> 6; ++z) {
            for (int x = (box.min.x - 3) >> 6; x <= box.max.x >> 6; ++x) {
                const auto luck = static_cast<int>(talus::hash(seed_, {x, 0, z}) >> 1);
                BlockPos foot{x * 64 + luck % 64, 0, z * 64 + luck / 64 % 64};
                foot.y = height(foot.x, foot.z) - 2;
                if (foot.y < 3) continue;
                chunk.fill({foot, foot + BlockPos{3, 7, 3}}, crystal_);
                chunk.fill({foot + BlockPos{1, 0, 1}, foot + BlockPos{2, 12, 2}}, crystal_);
            }
        }
    }

private:
    [[nodiscard]] int height(int x, int z) const {
        const double broad = 150 * talus::perlin(seed_, x / 700.0 + 0.5, z / 700.0 + 0.5) +
                             40 * talus::perlin(seed_ + 1, x / 130.0, z / 130.0);
        const double terraced = 0.25 * broad + 0.75 * 16 * std::floor(broad / 16);
        return static_cast<int>(
            std::floor(terraced + 3 * talus::perlin(seed_ + 2, x / 21.0, z / 21.0)));
    }

    std::uint64_t seed_ = 0;
    talus::Block moss_{}, chalk_{}, crystal_{}, water_{};
};

}  // namespace

int main() try {
    auto window = must(talus::Window::open({.title = "Mesas"}));
    auto world =
        must(talus::World::open({.preset = "void", .generator = std::make_shared<Mesas>()}));
    const talus::Quality quality = talus::Renderer::suitable_quality();
    auto renderer = must(talus::Renderer::create(world, {.quality = quality}));
    talus::Camera camera = world.viewpoint();
    camera.position.y += 50;
    while (window.next_frame()) {
        window.fly(camera);
        must(world.update(camera));
        must(renderer.draw(camera, window.target()));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "generator: %s\n", error.what());
    return 1;
}
