#pragma once

#include <string_view>

#include "support/testing.hpp"

namespace talus {

/// A strip with a square frame of each colour.
inline Image strip_of(int side, std::initializer_list<Colour> frames) {
    Image strip{{side, side * static_cast<int>(frames.size())}, {}};
    for (const Colour colour : frames)
        strip.pixels.insert(strip.pixels.end(), static_cast<std::size_t>(side) * side, colour);
    return strip;
}

class PackFolder : public TempFolder {
public:
    PackFolder() = default;
    explicit PackFolder(std::string_view list) { add("pack.toml", list); }

    void add(const std::string& name, std::string_view text) const {
        std::ignore = write(name, Bytes(text.begin(), text.end()));
    }
    void add(const std::string& name, const Image& picture) const {
        must(write_png(*this / name, picture));
    }
};

}  // namespace talus
