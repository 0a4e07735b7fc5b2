#pragma once

#include <map>

#include "support/testing.hpp"
#include "world/world_state.hpp"

namespace talus {

inline const Quadtree& tree_of(const World& world) {
    return WorldState::of(world)->streamer.tree();
}

/// The nodes that are drawn.
inline std::map<NodeKey, const Node*> shown_nodes(const World& world) {
    std::map<NodeKey, const Node*> shown;
    const auto visit = [&](const auto& self, const Node& node) -> void {
        if (node.shows == Node::Shows::own_mesh) shown[node.key] = &node;
        if (node.shows != Node::Shows::children) return;
        for (const auto& child : node.children) {
            if (child) self(self, *child);
        }
    };
    for (const auto& [key, root] : tree_of(world).roots()) visit(visit, *root);
    return shown;
}

/// Whether every node's mesh is what meshing its cells afresh would give.
inline testing::AssertionResult meshes_are_current(const World& world) {
    int checked = 0;
    int wrong = 0;
    tree_of(world).for_each_node([&](const Node& node) {
        if (!node.mesh) return;
        const BlockRegistry& blocks = WorldState::of(world)->blocks;
        Surroundings around{{}, blocks.optics(node.key.lod), node.key.lod};
        for (std::size_t i = 0; i < around.cells.size(); ++i) {
            around.cells[i] = node.columns[i]->cells.get();
            around.lamps[i] = node.columns[i]->lamps.get();
        }
        const ColumnMesh fresh = mesh_column(around, blocks.kinds(node.key.lod));
        // How far down walls reach and where they are cut depends on what was loaded at the time.
        const auto visible = [](const ColumnMesh& mesh) {
            std::map<int, std::tuple<std::vector<Quad>, std::vector<Shade>, int>> sections;
            for (const auto& [y, section, light] : mesh.sections) {
                const auto quads = section->groups(0, quad_group::skirts);
                int wall_area = 0;
                for (const Quad wall : section->groups(quad_group::skirts, quad_group::count))
                    wall_area += wall.area();
                if (!quads.empty())
                    sections[y] = {{quads.begin(), quads.end()}, section->shades, wall_area};
            }
            return sections;
        };
        ++checked;
        wrong += visible(fresh) != visible(*node.mesh);
    });
    if (checked > 0 && wrong == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << wrong << " of " << checked << " meshes are stale";
}

}  // namespace talus
