#include "generate/presets.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "generate/hills.hpp"
#include "generate/landscape.hpp"
#include "generate/map_relief.hpp"
#include "generate/wilds_relief.hpp"

namespace talus {
namespace {

class Void final : public Generator {
public:
    [[nodiscard]] Land generate(NodeKey /*key*/, Range /*buried*/) const override { return Land(); }
    [[nodiscard]] std::optional<Box> extent() const override { return Box{}; }
    [[nodiscard]] Viewpoint viewpoint() const override { return {{0.5, 3, 8}, {0.5, 0.5, 0.5}}; }
};

class Flat final : public Generator {
public:
    explicit Flat(const BlockRegistry& blocks)
        : grass_(blocks.builtin("grass")),
          dirt_(blocks.builtin("dirt")),
          stone_(blocks.builtin("stone")) {}

    [[nodiscard]] Land generate(NodeKey key, Range /*buried*/) const override {
        const auto top = static_cast<std::int16_t>(top_cell(0, key.level));
        Ground ground;
        ground.top.fill(top);
        ground.soil_top.fill(static_cast<std::int16_t>(top - 1));
        ground.rock_top.fill(static_cast<std::int16_t>(top - 4));
        ground.cover.fill(grass_);
        ground.soil.fill(dirt_);
        ground.rock = stone_;
        return {ground.to_column()};
    }
    [[nodiscard]] Viewpoint viewpoint() const override {
        return {{0.5, 2.6, 0.5}, {0.5, -8, -100}};
    }

private:
    BlockId grass_, dirt_, stone_;
};

}  // namespace

Result<std::unique_ptr<Generator>> make_preset(std::string_view name, std::uint64_t seed,
                                               const BlockRegistry& blocks) {
    const std::string preset = lower_case(trimmed(name));
    if (preset == "wilds") {
        return std::make_unique<Landscape>(std::make_unique<WildsRelief>(seed), seed, false,
                                           blocks);
    }
    if (preset == "hills") return std::make_unique<Hills>(seed, blocks);
    if (preset == "flat") return std::make_unique<Flat>(blocks);
    if (preset == "void") return std::make_unique<Void>();
    return fail("there is no preset named '{}': choose wilds, hills, flat or void", name);
}

Result<std::unique_ptr<Generator>> make_map_land(std::shared_ptr<const HeightSamples> samples,
                                                 const HeightmapDesc& desc, std::uint64_t seed,
                                                 const BlockRegistry& blocks) {
    const auto scale = MapRelief::choose_scale(*samples, desc);
    if (!scale) return fail(scale.error());
    return std::make_unique<Landscape>(
        std::make_unique<MapRelief>(std::move(samples), *scale, desc.bare, seed), seed, desc.bare,
        blocks);
}

}  // namespace talus
