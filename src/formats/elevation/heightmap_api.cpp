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

}  // namespace talus
