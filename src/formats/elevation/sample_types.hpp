// Numbers as files store them.
#pragma once

#include <bit>
#include <span>

#include "formats/elevation/heightmap.hpp"

namespace talus {

struct SampleType {
    enum Kind : std::uint8_t { unsigned_integer, signed_integer, floating };

    Kind kind = unsigned_integer;
    int bits = 16;
    /// Of whole bytes. Other sizes are packed from the highest bit down.
    std::endian byte_order = std::endian::little;

    /// Integers of 8, 16, 32 or 64 bits, floats of 16, 32 or 64, and unsigned ones of under 32
    /// that are not whole bytes.
    [[nodiscard]] bool is_readable() const;
    /// An empty list of the smallest type that holds these exactly.
    [[nodiscard]] HeightSamples::Values storage() const;
    /// Fills `out` from every `stride`th sample, starting with number `first`.
    void decode(const std::uint8_t* bytes, std::size_t first, std::size_t stride,
                std::span<double> out) const;
};

/// Copies samples into a map's values from `index` on, and grows them as far as that takes.
void store_samples(std::span<const double> samples, std::size_t index,
                   HeightSamples::Values& values);

}  // namespace talus
