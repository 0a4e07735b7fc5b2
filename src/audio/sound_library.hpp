#pragma once

#include <array>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "packs/pack_files.hpp"

namespace talus {

/// One file, still encoded.
struct SoundClip {
    Bytes owned = {};  ///< Empty if it is built in.
    std::string_view embedded = {};

    [[nodiscard]] ByteSpan bytes() const;
};
using SharedSoundClip = std::shared_ptr<const SoundClip>;

/// Sounds by name: those of packs, over those that the program added, over the built-in ones.
class SoundLibrary {
public:
    /// For the files of all packs, with short ones counted as decoded too.
    static constexpr std::size_t max_pack_bytes = std::size_t{512} << 20;

    explicit SoundLibrary(std::uint32_t seed);

    /// As `Audio::load_packs`. The packs that a server has sent lie under the folders.
    [[nodiscard]] std::vector<std::string> load_packs(
        const std::vector<std::filesystem::path>& folders, std::span<const PackFiles> served = {});
    [[nodiscard]] Status add(std::string_view name, ByteSpan file);

    /// One of the sound's variants, and never the same twice running.
    [[nodiscard]] Result<SharedSoundClip> choose(std::string_view name);
    [[nodiscard]] std::vector<std::string> names() const;

private:
    struct Variants {
        std::vector<SharedSoundClip> clips;
        std::size_t last = 0;
        bool is_listed = false;  ///< False for the name of a single variant, such as `step_2`.
    };
    using Layer = std::map<std::string, Variants, std::less<>>;

    /// `path` is from the folder `sounds`, and has its ending.
    static void add_file(Layer& layer, std::string_view path, const SharedSoundClip& clip);
    [[nodiscard]] Variants* find(std::string_view name);
    [[nodiscard]] Variants* find_substitute(std::string_view name);

    Layer packs_, added_, built_in_;
    std::mt19937 random_;
};

}  // namespace talus
