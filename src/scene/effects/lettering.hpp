// Text in the world, as the pictures that show it. Descriptions must have been checked.
#pragma once

#include <map>
#include <talus/effects.hpp>

namespace talus {

[[nodiscard]] Result<Decal> decal_of(const Sign& sign);

class NameTagCache {
public:
    [[nodiscard]] Result<Label> label_of(const NameTag& tag);
    /// Once a frame. Forgets the pictures that have not been asked for lately.
    void age();

private:
    struct Entry {
        Font font;
        Result<EffectImage> image;
        int idle_frames = 0;
    };

    std::multimap<std::string, Entry, std::less<>> entries_;
};

}  // namespace talus
