// The spatial index of props, a quadtree: each is in the smallest node that holds it. A branch has
// the key of its node, so the two are walked together, and a branch needs no node where nothing is
// loaded.
#pragma once

#include <map>
#include <memory>
#include <talus/animation.hpp>
#include <talus/block.hpp>
#include <vector>

#include "core/affine.hpp"
#include "formats/gltf/triangle_model.hpp"

namespace talus {

struct PropBranch;

/// All that drawing needs to know about a prop.
struct PlacedProp {
    std::uint64_t id = 0;
    std::shared_ptr<const TriangleModel> model;
    Affine transform;
    Bounds bounds{};  ///< With an animator, around every pose.
    Colour tint;
    float opacity = 1;
    std::shared_ptr<const Animator> animator;  ///< Null if it is at rest. Otherwise it has a rig.
    double still_from = 0;                     ///< When its pose stops changing.
    std::uint64_t version = 0;                 ///< The index's, when it was last inserted.

    // The index keeps the rest.
    Box blocks = {};  ///< Around its bounds.
    double size = 0;  ///< Their diagonal.
    PropBranch* branch = nullptr;
    std::size_t place = 0;
};

struct PropBranch {
    NodeKey key;
    PropBranch* parent = nullptr;
    std::array<std::unique_ptr<PropBranch>, 4> children;
    std::vector<PlacedProp*> props;
    Box bounds;          ///< Around every prop in it or below it.
    double largest = 0;  ///< The greatest size among those.
    bool is_stale = false;
};

class PropIndex {
public:
    using Roots = std::map<NodeKey, std::unique_ptr<PropBranch>>;

    /// After its bounds have changed. They must lie in or near the world, and it must stay where
    /// it is in memory until it is removed.
    void insert(PlacedProp& prop);
    void remove(PlacedProp& prop);
    /// Shrinks the branches' bounds to what they now hold, and drops empty branches. In between,
    /// bounds only grow, so a walk is always right.
    void refit();
    /// Sets the animators' clock.
    void set_time(double seconds);
    [[nodiscard]] double time() const { return seconds_; }

    [[nodiscard]] const Roots& roots() const { return roots_; }
    /// Those that lie across the border of two roots.
    [[nodiscard]] const std::vector<PlacedProp*>& straddlers() const { return straddlers_->props; }
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// Visits the props on the branches that `enters`.
    template <class Enters, class Visit>
    void search(Enters enters, Visit visit) const {
        const auto descend = [&](const auto& self,
                                 const std::unique_ptr<PropBranch>& branch) -> void {
            if (!branch || !enters(*branch)) return;
            for (const PlacedProp* prop : branch->props) visit(*prop);
            for (const auto& child : branch->children) self(self, child);
        };
        for (const PlacedProp* prop : straddlers()) visit(*prop);
        for (const auto& [key, root] : roots_) descend(descend, root);
    }

private:
    PropBranch& branch_for(NodeKey key);

    Roots roots_;
    /// On the heap, so that the index can be moved.
    std::unique_ptr<PropBranch> straddlers_ =
        std::make_unique<PropBranch>(PropBranch{.key = {max_lod + 1}});
    double seconds_ = 0;
    bool has_had_animators_ = false;
    std::uint64_t version_ = 0;
};

}  // namespace talus
