#include "scene/culler.hpp"

#include <algorithm>

namespace talus {
namespace {

/// From inside rock, or with the near plane in it, one sees through the backs of faces, so solid
/// ground hides nothing.
bool eye_touches_rock(const Quadtree& tree, const BlockRegistry& blocks, Vec3d eye) {
    const Vec3d reach = Vec3d{1, 1, 1} * (1.1 * near_plane_reach);
    bool touches = false;
    for_each_cell(Box::spanning(block_at(eye - reach), block_at(eye + reach)), [&](BlockPos block) {
        const Node* node = tree.shown_at(block.x, block.z);
        if (node == nullptr) return;
        const int lod = node->key.lod;
        const BlockPos cell = (block - node->origin()) >> lod;
        touches =
            touches || blocks.kinds(lod)[node->column().cells->get(cell)] == BlockKind::opaque;
    });
    return touches;
}

/// Quads are drawn a hair larger than their blocks.
Extent padded(const Extent& box, int lod) {
    const Vec3d pad = Vec3d{1, 1, 1} * (0.05 * (1 << lod));
    return {box.min - pad, box.max + pad};
}

const Node* only_shown_child(const Node& node) {
    const Node* only = nullptr;
    for (const auto& child : node.children) {
        if (!child || child->bounds.empty()) continue;
        if (only != nullptr) return nullptr;
        only = child.get();
    }
    return only;
}

}  // namespace

class Culler::Walk {
public:
    Walk(Culler& culler, const Camera& camera, const CullOptions& options)
        : list_(culler.list_),
          occlusion_(culler.occlusion_),
          camera_(camera),
          options_(options),
          frustum_(camera, options.aspect) {}

    /// `sides` are those that its parent crosses. Tests whose answer is known are not made.
    void visit(const Node& node, const PropBranch* props, Frustum::Sides sides,
               bool known_in_view = false) {
        if (node.bounds.empty()) return visit_props(props, sides);
        if (node.distance_from(camera_.position) >= camera_.distance) return;
        if (node.shows == Node::Shows::children && props == nullptr) {
            if (const Node* only = only_shown_child(node))
                return visit(*only, nullptr, sides);  // it has the same bounds
        }
        // One test serves the land and the props on it.
        const Box bounds = props != nullptr ? enclosing(node.bounds, props->bounds) : node.bounds;
        const Extent box = padded(from_eye(bounds), node.key.lod);
        const auto crossed = known_in_view || bounds.contains(eye_block_)
                                 ? sides
                                 : test(box, sides, list_.node_tests);
        if (!crossed || is_occluded(box)) return;

        if (props != nullptr) add_props(props->props, *crossed);
        const auto branch = [&](int quarter) {
            return props != nullptr ? props->children[quarter].get() : nullptr;
        };
        if (node.shows == Node::Shows::own_mesh) {
            for (int quarter = 0; quarter < 4; ++quarter) visit_props(branch(quarter), *crossed);
            add_sections(node, *crossed);
            if (options_.occlusion) add_occluders(node);
            return;
        }
        // The eye's quarter, the two beside it, then the far one: no ray meets them out of order.
        const double half = node.key.span() / 2.0;
        const int nearest = int{camera_.position.x >= node.key.min_x() + half} |
                            int{camera_.position.z >= node.key.min_z() + half} << 1;
        const int innermost = frustum_.innermost_quarter(*crossed);
        for (int step = 0; step < 4; ++step) {
            const Node* child = node.children[nearest ^ step].get();
            // Above the leaves the test is still worth making, since it may clear a whole subtree.
            if (child == nullptr) visit_props(branch(nearest ^ step), *crossed);
            if (child != nullptr)
                visit(*child, branch(nearest ^ step), *crossed,
                      (nearest ^ step) == innermost && child->shows == Node::Shows::own_mesh);
        }
    }

    /// Culls props where there is no land, or the land has no finer nodes.
    void visit_props(const PropBranch* branch, Frustum::Sides sides) {
        if (branch == nullptr ||
            horizontal_distance(branch->key, camera_.position) >= camera_.distance)
            return;
        const Extent box = from_eye(branch->bounds);
        const auto crossed = test(box, sides, list_.node_tests);
        if (!crossed || is_occluded(box)) return;
        add_props(branch->props, *crossed);
        for (const auto& child : branch->children) visit_props(child.get(), *crossed);
    }

    void add_props(const std::vector<PlacedProp*>& props, Frustum::Sides sides) {
        for (const PlacedProp* prop : props) {
            if (test({prop->bounds.min - camera_.position, prop->bounds.max - camera_.position},
                     sides, list_.section_tests))
                list_.props.push_back(prop);
        }
    }

private:
    [[nodiscard]] Extent from_eye(const Box& blocks) const {
        return {to_vec3d(blocks.min) - camera_.position, to_vec3d(blocks.max) - camera_.position};
    }

    /// A box inside a side passes it on to all that it holds, with no further test.
    std::optional<Frustum::Sides> test(const Extent& box, Frustum::Sides sides,
                                       int& frustum_tests) {
        if (sides == 0) return sides;
        ++frustum_tests;
        return frustum_.test(box, sides);
    }

    bool is_occluded(const Extent& box) {
        if (!options_.occlusion) return false;
        ++list_.occlusion_tests;
        const bool hidden = occlusion_.hides(box);
        list_.occluded += hidden ? 1 : 0;
        return hidden;
    }

    [[nodiscard]] std::uint8_t facings_seen(const Extent& box) const {
        if (!options_.frustum_and_facing) return (1U << cube_facings) - 1;
        unsigned facings = 0;
        for (int axis = 0; axis < 3; ++axis) {
            facings |= (unsigned{box.max[axis] > 0} | unsigned{box.min[axis] < 0} << 1)
                       << (2 * axis);
        }
        return static_cast<std::uint8_t>(facings);
    }

    void add_section(const Node& node, const ColumnMesh::Entry& entry, Frustum::Sides sides) {
        const int scale = 1 << node.key.lod;
        const BlockPos corner = node.origin() + BlockPos{0, entry.y * section_size * scale, 0};
        const auto extent_of = [&](const Box& cells) {
            return from_eye(moved({cells.min * scale, cells.max * scale}, corner));
        };
        Box cells = entry.mesh->bounds;
        unsigned skirts = 0;
        const Extent whole = extent_of(section_box);
        for (std::size_t side = 0; side < skirt_facings.size(); ++side) {
            const Facing facing = skirt_facings[side];
            const int axis = axis_of(facing);
            const bool turned_away =
                is_positive(facing) ? whole.max[axis] > 0 : whole.min[axis] < 0;
            if ((node.skirts >> side & 1) != 0 && !(turned_away && options_.frustum_and_facing))
                skirts |= 1U << side;
        }
        if (skirts != 0) {
            const int top =
                std::min(section_size, node.mesh->bounds.max.y - entry.y * section_size);
            cells = enclosing(cells, {{0, 0, 0}, {section_size, top, section_size}});
        }
        if (cells.empty()) return;
        const Extent box = extent_of(cells);
        const Extent drawn = padded(box, node.key.lod);
        if (node.mesh->sections.size() > 1 &&
            (!test(drawn, sides, list_.section_tests) || is_occluded(drawn)))
            return;
        // The distance is to the whole section, so that it does not depend on what is culled.
        const Vec3d nearest{std::clamp(0.0, whole.min.x, whole.max.x),
                            std::clamp(0.0, whole.min.y, whole.max.y),
                            std::clamp(0.0, whole.min.z, whole.max.z)};
        list_.sections.push_back({&entry.mesh, corner, node.key.lod,
                                  static_cast<float>(length(nearest)), facings_seen(box),
                                  static_cast<std::uint8_t>(skirts)});
    }

    void add_sections(const Node& node, Frustum::Sides sides) {
        const std::size_t before = list_.sections.size();
        const auto& sections = node.mesh->sections;
        const int eye_section = (eye_block_.y - node.origin().y) >> (section_shift + node.key.lod);
        const auto first_above =
            std::ranges::upper_bound(sections, eye_section, {}, &ColumnMesh::Entry::y);
        for (auto entry = first_above; entry != sections.begin();)
            add_section(node, *--entry, sides);
        for (auto entry = first_above; entry != sections.end(); ++entry)
            add_section(node, *entry, sides);
        if (list_.sections.size() > before) list_.nodes.push_back(&node);
    }

    void add_occluders(const Node& node) {
        const int scale = 1 << node.key.lod;
        const int width = tile_size * scale;
        const auto height = [&](int cell) {
            return static_cast<float>(static_cast<double>(cell) * scale + node.origin().y -
                                      camera_.position.y);
        };
        int tile = -1;
        OcclusionMap::Footprint plan{};
        for (const ColumnMesh::Occluder& occluder : node.mesh->occluders) {
            if (occluder.tile != tile) {
                tile = occluder.tile;
                const BlockPos corner{node.key.min_x() + tile % tiles_across * width, 0,
                                      node.key.min_z() + tile / tiles_across * width};
                plan =
                    OcclusionMap::footprint(from_eye({corner, corner + BlockPos{width, 0, width}}));
            }
            occlusion_.add(plan, height(occluder.cells.begin), height(occluder.cells.end));
        }
    }

    DrawList& list_;
    OcclusionMap& occlusion_;
    const Camera& camera_;
    BlockPos eye_block_ = block_at(camera_.position);
    CullOptions options_;
    Frustum frustum_;
};

const DrawList& Culler::cull(const Quadtree& tree, const BlockRegistry& blocks,
                             const Camera& camera, const CullOptions& options) {
    list_.sections.clear();
    list_.nodes.clear();
    list_.props.clear();
    list_.node_tests = list_.section_tests = list_.occlusion_tests = list_.occluded = 0;
    CullOptions effective = options;
    effective.occlusion = options.occlusion && !eye_touches_rock(tree, blocks, camera.position);
    if (effective.occlusion) occlusion_.clear();

    // On a grid, a ray only ever moves to cells that are more steps from where it began.
    const BlockPos home = block_at(camera.position) >> (section_shift + max_lod);
    std::vector<const Node*> roots;
    roots.reserve(tree.roots().size());
    for (const auto& [key, root] : tree.roots()) roots.push_back(root.get());
    std::ranges::sort(roots, {}, [&](const Node* root) {
        return std::pair(std::abs(root->key.x - home.x) + std::abs(root->key.z - home.z),
                         root->key);
    });
    Walk walk(*this, camera, effective);
    const Frustum::Sides sides = options.frustum_and_facing ? Frustum::all_sides : 0;
    const PropIndex no_props;
    const PropIndex& props = options.props != nullptr ? *options.props : no_props;
    walk.add_props(props.straddlers(), sides);
    for (const auto& [key, branch] : props.roots()) {
        if (!tree.roots().contains(key)) walk.visit_props(branch.get(), sides);
    }
    for (const Node* root : roots) {
        const auto branch = props.roots().find(root->key);
        walk.visit(*root, branch == props.roots().end() ? nullptr : branch->second.get(), sides);
    }
    return list_;
}

}  // namespace talus
