// Quadtree: splitting and merging nodes to suit the viewers.
#include "view/quadtree.hpp"

namespace talus {
namespace {

/// A node merges only this much further out than it split, so that hovering costs nothing.
constexpr double hysteresis = 1.1;
/// Empty space is kept ready this near a viewer, so that a block placed there shows at once.
constexpr double building_reach = 48;

/// Where a viewer is, or was at the last refinement.
struct Observer {
    const Camera* camera;
    int index;  ///< -1 for where one was: it asks for nothing, but its nodes need another look.
    bool has_moved;
};

/// The coarsest LOD that is drawn: a few of its nodes cover the whole view.
int top_lod_for(std::span<const Camera> viewers) {
    int lod = 0;
    for (const Camera& viewer : viewers) {
        while (lod < max_lod && section_size << lod < viewer.distance) ++lod;
    }
    return lod;
}

}  // namespace

class Quadtree::Refiner {
public:
    using Observers = std::span<const Observer>;

    Refiner(Quadtree& tree, absl::FunctionRef<bool(NodeKey)> may_hold_blocks,
            absl::FunctionRef<bool(NodeKey)> may_split, bool visits_all)
        : tree_(tree),
          may_hold_blocks_(may_hold_blocks),
          may_split_(may_split),
          visits_all_(visits_all) {}

    /// Whether it may have a say in anything at or under that node.
    [[nodiscard]] bool influences(const Observer& observer, NodeKey key) const {
        const Camera& viewer = *observer.camera;
        const double splits_within = viewer.detail * (1 << key.lod) / 2;
        const double reach =
            key.lod > tree_.top_lod_ ? viewer.distance : std::min(viewer.distance, splits_within);
        return horizontal_distance(key, viewer.position) <
               std::max(reach * hysteresis, building_reach);
    }

    static bool is_in_view(NodeKey key, bool is_there, Observers observers) {
        return any_viewer(observers, [&](const Camera& viewer) {
            return horizontal_distance(key, viewer.position) <
                   viewer.distance * (is_there ? hysteresis : 1);
        });
    }

    /// `around` are the observers that influence its parent.
    void refine(std::unique_ptr<Node>& place, Node* parent, NodeKey key, bool is_wanted,
                Observers around) {
        if (!is_wanted || (!may_hold_blocks_(key) && !is_within_reach(key, around))) {
            tree_.remove(place);
            return;
        }
        if (!place) {
            place = std::make_unique<Node>(Node{.key = key, .parent = parent});
            tree_.reshow(parent);
        }
        Node& node = *place;
        std::vector<Observer>& own = observers_by_lod_[key.lod];
        own.clear();
        std::ranges::copy_if(around, std::back_inserter(own),
                             [&](const Observer& observer) { return influences(observer, key); });
        if (!visits_all_ && !node.needs_refining && std::ranges::none_of(own, &Observer::has_moved))
            return;
        ++tree_.visits_;
        node.viewer = nearest_viewer(key, around);
        tree_.hold_cells(node, key.lod <= tree_.top_lod_ || !may_split_(key));
        refine_children(node, own);
        node.needs_refining = false;
    }

private:
    template <class Test>
    static bool any_viewer(Observers observers, Test test) {
        return std::ranges::any_of(observers, [&](const Observer& observer) {
            return observer.index >= 0 && test(*observer.camera);
        });
    }

    static bool is_within_reach(NodeKey key, Observers observers) {
        return any_viewer(observers, [&](const Camera& viewer) {
            return horizontal_distance(key, viewer.position) <
                   std::min(viewer.detail, building_reach);
        });
    }

    static int nearest_viewer(NodeKey key, Observers observers) {
        std::pair nearest{HUGE_VAL, 0};
        for (const Observer& observer : observers) {
            if (observer.index < 0) continue;
            nearest = std::min(
                nearest, {horizontal_distance(key, observer.camera->position), observer.index});
        }
        return nearest.second;
    }

    static bool wants_finer(const Node& node, Observers observers) {
        if (node.key.lod == 0) return false;
        if (!node.column().cells) return node.split;
        if (node.column().top == INT_MIN) return is_within_reach(node.key, observers);
        const double slack = node.split ? hysteresis : 1;
        return any_viewer(observers, [&](const Camera& viewer) {
            const double horizontal = node.distance_from(viewer.position);
            const double above = std::max(viewer.position.y - node.column().top, 0.0);
            const double reach = viewer.detail * (1 << (node.key.lod - 1)) * slack;
            return horizontal < viewer.distance * slack &&
                   horizontal * horizontal + above * above < reach * reach;
        });
    }

    void refine_children(Node& node, Observers observers) {
        // Children stay until their parent's mesh is there to replace them.
        const bool split = !node.has_cells() ||
                           (wants_finer(node, observers) && may_split_(node.key)) ||
                           (node.split && !node.mesh);
        if (!split && !node.split) return;
        if (std::exchange(node.split, split) != split) tree_.reshow(&node);
        for (int quarter = 0; quarter < 4; ++quarter) {
            auto& child = node.children[quarter];
            const NodeKey key = node.key.child(quarter);
            // A drawn node has all its children or none, so that they can replace it at once.
            refine(child, &node, key,
                   split && (node.has_cells() || is_in_view(key, child != nullptr, observers)),
                   observers);
        }
    }

    Quadtree& tree_;
    absl::FunctionRef<bool(NodeKey)> may_hold_blocks_, may_split_;
    bool visits_all_;
    std::array<std::vector<Observer>, max_lod + 1> observers_by_lod_;
};

void Quadtree::refine(std::span<const Camera> viewers,
                      absl::FunctionRef<bool(NodeKey)> may_hold_blocks,
                      absl::FunctionRef<bool(NodeKey)> may_split) {
    const int top_lod = top_lod_for(viewers);
    const bool is_new_cast =
        std::exchange(top_lod_, top_lod) != top_lod || viewers.size() != viewers_.size();
    std::vector<Observer> observers;
    std::vector<Observer> moved;
    for (std::size_t i = 0; i < viewers.size(); ++i) {
        const Camera& viewer = viewers[i];
        const bool has_moved = is_new_cast || viewer.position != viewers_[i].position ||
                               viewer.distance != viewers_[i].distance ||
                               viewer.detail != viewers_[i].detail;
        observers.push_back({&viewer, static_cast<int>(i), has_moved});
        if (!has_moved) continue;
        moved.push_back(observers.back());
        if (!is_new_cast) moved.push_back(observers.emplace_back(Observer{&viewers_[i], -1, true}));
        const Vec3d reach{viewer.distance, 0, viewer.distance};
        const Box roots = coarsened(
            Box::spanning(block_at(viewer.position - reach), block_at(viewer.position + reach)),
            max_lod + section_shift);
        for_each_cell(roots, [&](BlockPos root) { roots_.try_emplace({max_lod, root.x, root.z}); });
    }
    for (const NodeKey key : std::exchange(reconsidered_roots_, {})) roots_.try_emplace(key);

    Refiner refiner(*this, may_hold_blocks, may_split, is_new_cast);
    for (auto entry = roots_.begin(); entry != roots_.end();) {
        const NodeKey key = entry->first;
        std::unique_ptr<Node>& root = entry->second;
        const auto is_near = [&](const Observer& observer) {
            return horizontal_distance(key, observer.camera->position) <
                   observer.camera->distance * hysteresis;
        };
        if (is_new_cast || !root || root->needs_refining || std::ranges::any_of(moved, is_near) ||
            std::ranges::any_of(moved, [&](const auto& o) { return refiner.influences(o, key); })) {
            refiner.refine(root, nullptr, key, Refiner::is_in_view(key, root != nullptr, observers),
                           observers);
        }
        entry = root ? std::next(entry) : roots_.erase(entry);
    }
    viewers_.assign(viewers.begin(), viewers.end());
}

}  // namespace talus
