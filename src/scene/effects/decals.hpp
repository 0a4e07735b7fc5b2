// Pictures in the world: decals and cracks on the faces of blocks, and labels that face the eye.
#pragma once

#include <map>
#include <span>
#include <talus/effects.hpp>

#include "scene/effects/block_faces.hpp"
#include "scene/effects/crack_art.hpp"
#include "scene/effects/effect_view.hpp"

namespace talus {

/// Descriptions must have been checked. An `epoch` changes whenever any block may have.
class DecalSet {
public:
    /// False if there is no room for it.
    bool add(std::uint64_t id, const Decal& decal, const SceneSource& source, double now);
    void remove(std::uint64_t id) { decals_.erase(id); }
    [[nodiscard]] bool has(std::uint64_t id) const { return decals_.contains(id); }
    [[nodiscard]] int size() const { return static_cast<int>(decals_.size()); }

    /// Projects those whose land has loaded, and drops what has expired or lost its block.
    void update(const SceneSource& source, std::uint64_t epoch, double now);
    void extract(EffectView& view, double now, EffectFrame& frame);

private:
    struct Placed {
        Decal decal;
        double expiry;
        bool is_projected = false;
        std::vector<CoveredFace> faces = {};
        std::uint64_t lit_in = 0;  ///< An epoch.
    };

    std::map<std::uint64_t, Placed> decals_;  ///< Oldest first, which is how they are layered.
    std::uint64_t epoch_ = 0;
};

class CrackPainter {
public:
    void extract(const Crack& crack, EffectView& view, EffectFrame& frame);

private:
    std::array<std::shared_ptr<const EffectTexture>, crack_stages> stages_;
};

void extract_labels(std::vector<Label> labels, EffectView& view, EffectFrame& frame);

}  // namespace talus
