#include "formats/vox/vox_graph.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/error.hpp"

namespace talus {
namespace {

/// Sizes a graph up without expanding it, since a few shared nodes can stand for billions.
class Census {
public:
    struct Count {
        std::uint64_t instances = 0;
        int depth = 0;
        /// The children that lead to an instance, so that the walk spends nothing on the others.
        std::vector<int> fruitful_children;
        bool finished = false;
    };

    Census(const VoxGraph& graph, std::size_t model_count)
        : graph_(graph), model_count_(model_count) {
        counts_.reserve(graph.nodes.size());  // so that references stay valid
    }

    Result<const Count*> count(int id, int depth) {
        const auto found = graph_.nodes.find(id);
        if (found == graph_.nodes.end()) return fail("scene node {} is missing", id);
        const auto [entry, is_new] = counts_.try_emplace(id);
        Count& total = entry->second;
        if (!is_new && !total.finished) return fail("scene node {} contains itself", id);
        if (depth + total.depth > vox_limits::depth) {
            return fail(ErrorCode::too_large, "the scene is nested more than {} nodes deep",
                        vox_limits::depth);
        }
        const VoxNode& node = found->second;
        if (is_new && !node.hidden && !graph_.hidden_layers.contains(node.layer)) {
            if (Status added = add_contents(node, depth, total); !added) return fail(added.error());
        }
        total.finished = true;
        return &total;
    }

    [[nodiscard]] const Count& of(int id) const { return counts_.at(id); }

private:
    Status add_contents(const VoxNode& node, int depth, Count& total) {
        if (node.model) {
            if (*node.model < 0 || static_cast<std::size_t>(*node.model) >= model_count_) {
                return fail("the scene uses model {}, but the file has {}", *node.model,
                            model_count_);
            }
            total.instances = 1;
        }
        for (const int child : node.children) {
            const auto below = count(child, depth + 1);
            if (!below) return fail(below.error());
            total.instances += (*below)->instances;
            total.depth = std::max(total.depth, (*below)->depth + 1);
            if (total.instances > vox_limits::instances) {
                return fail(ErrorCode::too_large,
                            "the scene has more than {} instances, which is the limit",
                            vox_limits::instances);
            }
            if ((*below)->instances > 0) total.fruitful_children.push_back(child);
        }
        return {};
    }

    const VoxGraph& graph_;
    std::size_t model_count_;
    absl::flat_hash_map<int, Count> counts_;
};

class Flattener {
public:
    explicit Flattener(const std::vector<VoxModel>& models) : models_(models) {}

    Status walk(const VoxGraph& graph, const Census& census, int id, const VoxTransform& outer) {
        const VoxNode& node = graph.nodes.at(id);
        const VoxTransform transform = outer.around(node.transform);
        if (node.model) return add(static_cast<std::size_t>(*node.model), transform);
        for (const int child : census.of(id).fruitful_children) {
            if (Status walked = walk(graph, census, child, transform); !walked) return walked;
        }
        return {};
    }

    Status add(std::size_t model_index, const VoxTransform& transform) {
        const VoxModel& model = models_[model_index];
        VoxInstance instance{.model = model_index, .offset = {}};
        // Our (x, y, z) is the file's (x, z, -y). Along a negated axis, cube n lands on -n - 1.
        constexpr std::array<int, 3> file_axis{0, 2, 1};
        for (int axis = 0; axis < 3; ++axis) {
            const int row = file_axis[axis];
            const int flip = axis == 2 ? -1 : 1;
            const int direction = flip * transform.sign[row];
            const int pivot = model.size[transform.column[row]] / 2;
            const std::int64_t offset =
                flip * transform.shift[row] + (direction > 0 ? -pivot : pivot - 1);
            if (std::abs(offset) > std::int64_t{2} * vox_limits::reach) return too_far();
            instance.source_axis[axis] = transform.column[row];
            instance.direction[axis] = direction;
            instance.offset[axis] = static_cast<int>(offset);
        }
        instances_.push_back(instance);
        return model.voxels.empty() ? Status() : count_against_limits(instance, model);
    }

    std::vector<VoxInstance> take() { return std::move(instances_); }

private:
    static tl::unexpected<Error> too_far() {
        return fail(ErrorCode::too_large,
                    "a model lies more than {} voxels from the origin, which is the limit",
                    vox_limits::reach);
    }

    Status count_against_limits(const VoxInstance& instance, const VoxModel& model) {
        const Box box = instance.place(model.occupied);
        if (!contains(grown({{0, 0, 0}, {1, 1, 1}}, vox_limits::reach), box)) {
            return too_far();
        }
        voxels_ += model.voxels.size();
        if (voxels_ > vox_limits::placed_voxels) {
            return fail(ErrorCode::too_large,
                        "the scene places more than {} voxels, which is the limit",
                        vox_limits::placed_voxels);
        }
        sections_ += std::min<std::uint64_t>(
            model.voxels.size(), static_cast<std::uint64_t>(volume(coarsened(box, section_shift))));
        if (sections_ > vox_limits::placed_sections) {
            return fail(ErrorCode::too_large,
                        "the scene's instances spread over more than {} regions of 32x32x32, "
                        "which is the limit",
                        vox_limits::placed_sections);
        }
        return {};
    }

    const std::vector<VoxModel>& models_;
    std::vector<VoxInstance> instances_;
    std::uint64_t voxels_ = 0, sections_ = 0;
};

}  // namespace

VoxTransform VoxTransform::around(const VoxTransform& inner) const {
    VoxTransform both;
    for (int row = 0; row < 3; ++row) {
        both.column[row] = inner.column[column[row]];
        both.sign[row] = sign[row] * inner.sign[column[row]];
        both.shift[row] = sign[row] * inner.shift[column[row]] + shift[row];
    }
    return both;
}

Result<std::vector<VoxInstance>> flatten(const VoxGraph& graph,
                                         const std::vector<VoxModel>& models) {
    Flattener flattener(models);
    Status done;
    if (graph.nodes.empty()) {
        // With no graph, any further models are later frames of an animation.
        if (!models.empty()) done = flattener.add(0, {});
    } else {
        Census census(graph, models.size());
        const auto root = census.count(0, 1);
        if (!root) return fail(root.error());
        if ((*root)->instances > 0) done = flattener.walk(graph, census, 0, {});
    }
    if (!done) return fail(done.error());
    return flattener.take();
}

}  // namespace talus
