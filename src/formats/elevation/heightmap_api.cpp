#include "formats/elevation/heightmap.hpp"

#include <talus/heightmap.hpp>

namespace talus {

Result<Heightmap> Heightmap::read(const std::filesystem::path& file,
                                  const HeightmapFormat& format) {
    return read_heights(file, format).map([](HeightSamples samples) {
        return Heightmap(std::make_shared<const HeightSamples>(std::move(samples)));
    });
}

Size Heightmap::size() const {
    return samples_->size;
}

double Heightmap::min() const {
    return samples_->min;
}

double Heightmap::max() const {
    return samples_->max;
}

std::size_t Heightmap::voids() const {
    return samples_->voids;
}

std::optional<double> Heightmap::metres_per_unit() const {
    const double metres = samples_->geography.metres_per_unit;
    return metres > 0 ? std::optional(metres) : std::nullopt;
}

std::optional<SampleSpacing> Heightmap::spacing() const {
    const Geography& real = samples_->geography;
    if (real.metres_per_column == 0) return std::nullopt;
    return SampleSpacing{real.metres_per_column, real.metres_per_row};
}

std::optional<double> Heightmap::latitude() const {
    const Geography& real = samples_->geography;
    return real.has_latitude ? std::optional(real.latitude) : std::nullopt;
}

const std::vector<std::string>& Heightmap::notices() const {
    return samples_->notices;
}

}  // namespace talus
