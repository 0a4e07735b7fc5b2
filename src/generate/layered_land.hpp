#pragma once

#include <talus/generator.hpp>

#include "blocks/registry.hpp"
#include "generate/land_maker.hpp"

namespace talus {

/// Checked, since it goes in the file.
Result<std::string> name_of(const Generator& generator);

/// A preset with a game's generator over it.
class LayeredLand final : public LandMaker {
public:
    LayeredLand(std::unique_ptr<LandMaker> preset, std::shared_ptr<Generator> layer)
        : preset_(std::move(preset)), layer_(std::move(layer)) {}

    /// Until this has worked, all land fails.
    Status prepare(World& world, const BlockRegistry& blocks);

    [[nodiscard]] Land generate(NodeKey key, Range buried) const override;
    [[nodiscard]] bool gives_data() const override { return gives_data_; }
    [[nodiscard]] int ground_at(int x, int z) const override;
    [[nodiscard]] std::string_view biome(int x, int z) const override {
        return preset_->biome(x, z);
    }
    [[nodiscard]] Viewpoint viewpoint() const override;

private:
    std::unique_ptr<LandMaker> preset_;
    std::shared_ptr<Generator> layer_;
    std::size_t known_blocks_ = 0;
    bool gives_data_ = false;
};

}  // namespace talus
