#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <talus/image.hpp>
#include <vector>

namespace talus {

/// A texture with this after its name is the emissive mask of the one without.
inline constexpr std::string_view emissive_suffix = "_emissive";

struct Texture {
    /// One that is there `by_default` gives way to any other of its name, and its mask goes too.
    enum class Origin : std::uint8_t { host, pack, by_default, missing };

    Image strip;  ///< Square frames, from the top down.
    double frames_per_second = 8;
    Origin origin = Origin::host;
    /// It is a jar's or a stand-in's, and so is never sent to another player.
    bool is_private = false;

    [[nodiscard]] int side() const { return strip.size.width; }
    [[nodiscard]] int frames() const { return strip.size.height / side(); }
};

/// The textures of one world. Each keeps its number when it is replaced.
class TextureSet {
public:
    /// What a texture is scaled to fit.
    static constexpr int min_side = 16, max_side = 256, max_frames = 64;
    static constexpr std::size_t max_source_pixels = std::size_t{8192} * 8192;
    static constexpr std::size_t max_count = 2048;  // the layers that OpenGL 4.5 guarantees
    /// For all their frames as given, and again for one frame of each at the size of the largest.
    static constexpr std::size_t max_bytes = std::size_t{256} << 20;

    /// Whether `put` would take a picture of this size, which can be asked before decoding it.
    [[nodiscard]] Status check_room(const std::string& name, Size size) const;
    /// Adds it as `fitted` gives it, or replaces the one of that name.
    [[nodiscard]] Status put(const std::string& name, Texture texture);
    /// Marks those that came from packs as missing, until they are put again.
    void forget_packs();

    [[nodiscard]] std::optional<int> find(const std::string& name) const;
    /// False also for a placeholder.
    [[nodiscard]] bool has(const std::string& name) const;
    [[nodiscard]] bool is_default(const std::string& name) const;
    [[nodiscard]] std::vector<std::string_view> names() const;
    [[nodiscard]] const Texture& operator[](int number) const { return textures_[number]; }
    [[nodiscard]] std::span<const Texture> all() const { return textures_; }
    [[nodiscard]] int largest_side() const;
    /// Changes whenever any texture does.
    [[nodiscard]] int revision() const { return revision_; }

private:
    std::vector<Texture> textures_;
    absl::flat_hash_map<std::string, int> numbers_;
    int revision_ = 0;
};

/// Scales a picture of any size to what a TextureSet holds. One whose height is a multiple of its
/// width is a strip, and any other is stretched to a square. A long strip loses frames, not time.
Texture fitted(Texture texture);

/// A square of an image, resized to `side` by taking the nearest pixels.
Image square_of(const Image& image, int left, int top, int width, int side);

}  // namespace talus
