// Stable hashes. Generated land depends on them, so they never change.
#pragma once

#include <cstdint>
#include <string_view>

namespace talus {

/// A bijection in which every input bit affects every output bit.
constexpr std::uint32_t mix(std::uint32_t h) {
    h = (h ^ (h >> 16)) * 0x7feb352dU;
    h = (h ^ (h >> 15)) * 0x846ca68bU;
    return h ^ (h >> 16);
}

constexpr std::uint64_t mix64(std::uint64_t h) {
    h = (h ^ (h >> 30)) * 0xbf58'476d'1ce4'e5b9;
    h = (h ^ (h >> 27)) * 0x94d0'49bb'1331'11eb;
    return h ^ (h >> 31);
}

/// It tells contents apart, and is no defence against forgery.
inline std::uint64_t hash_bytes(std::string_view bytes) {
    std::uint64_t hash = bytes.size();
    while (!bytes.empty()) {
        std::uint64_t word = 0;
        bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&word), sizeof(word)));
        hash = mix64(hash + word);
    }
    return hash;
}

/// One of many independent streams from a world's seed.
constexpr std::uint32_t derive_seed(std::uint64_t seed, std::uint32_t stream) {
    const auto low = static_cast<std::uint32_t>(seed);
    const auto high = static_cast<std::uint32_t>(seed >> 32);
    return mix(mix(low + 0x9e3779b9U * (stream + 1)) + high);
}

constexpr std::uint32_t hash_position(std::uint32_t seed, int x, int z) {
    return mix(mix(seed + static_cast<std::uint32_t>(x)) + static_cast<std::uint32_t>(z));
}

constexpr std::uint32_t hash_position(std::uint32_t seed, int x, int y, int z) {
    return mix(hash_position(seed, x, z) + static_cast<std::uint32_t>(y));
}

/// From 0 up to, but not including, 1.
constexpr float unit_float(std::uint32_t hash) {
    return static_cast<float>(hash >> 8) * 0x1p-24F;
}

}  // namespace talus
