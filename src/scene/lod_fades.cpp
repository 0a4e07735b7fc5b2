#include "scene/lod_fades.hpp"

#include <absl/container/flat_hash_set.h>

namespace talus {
namespace {

constexpr double fade_seconds = 0.35;
/// While land streams in, more than this would double the cost of a frame.
constexpr std::size_t most_fading_nodes = 96;

std::int8_t fade_after(double seconds) {
    return static_cast<std::int8_t>(std::clamp(127 * seconds / fade_seconds, 1.0, 127.0));
}

NodeKey parent_key(NodeKey key) {
    return {key.lod + 1, key.x >> 1, key.z >> 1};
}

}  // namespace

void LodFades::start_fades(const DrawList& list, double seconds, const Frame& frame) {
    absl::flat_hash_set<NodeKey> drawn;
    drawn.reserve(list.nodes.size());
    for (const Node* node : list.nodes) drawn.insert(node->key);
    for (Drawn& old : last_) {
        if (drawn.contains(old.key) || outgoing_.size() >= most_fading_nodes) continue;
        std::vector<NodeKey> heirs{parent_key(old.key)};
        for (int quarter = 0; quarter < 4 && old.key.lod > 0; ++quarter)
            heirs.push_back(
                {old.key.lod - 1, 2 * old.key.x + (quarter & 1), 2 * old.key.z + (quarter >> 1)});
        std::erase_if(heirs, [&](NodeKey key) { return !drawn.contains(key); });
        // What is close to the eye changes LOD only after a jump, when a fade would only delay it.
        if (heirs.empty() ||
            horizontal_distance(old.key, frame.camera.position) < frame.camera.detail / 2)
            continue;
        for (const NodeKey key : heirs) incoming_.try_emplace(key, seconds);
        old.since = seconds;
        outgoing_.push_back(std::move(old));
    }
}

void LodFades::apply(const DrawList& list, double seconds, Frame& frame) {
    const auto is_over = [&](double since) {
        return seconds - since >= fade_seconds || seconds < since;
    };
    absl::erase_if(incoming_, [&](const auto& entry) { return is_over(entry.second); });
    std::erase_if(outgoing_, [&](const Drawn& old) { return is_over(old.since); });
    if (std::exchange(last_version_, frame.terrain_version) != frame.terrain_version)
        start_fades(list, seconds, frame);
    last_.clear();
    for (const Node* node : list.nodes) last_.push_back({node->key, node->mesh, node->origin()});
    if (incoming_.empty()) return;

    for (SectionDraw& section : frame.sections) {
        const int shift = section.lod + section_shift;
        const auto since =
            incoming_.find({section.lod, section.corner.x >> shift, section.corner.z >> shift});
        if (since != incoming_.end() && (*section.mesh)->patch.empty())
            section.fade = fade_after(seconds - since->second);
    }
    for (const Drawn& old : outgoing_) {
        frame.meshes.push_back(old.mesh);
        const auto distance =
            static_cast<float>(horizontal_distance(old.key, frame.camera.position));
        for (const ColumnMesh::Entry& entry : old.mesh->sections) {
            if (!entry.mesh->patch.empty()) continue;
            constexpr std::uint8_t all_facings = 63, all_skirts = 15;
            frame.sections.push_back(
                {&entry.mesh,
                 old.origin + BlockPos{0, entry.y * section_size * (1 << old.key.lod), 0},
                 old.key.lod, distance, all_facings, all_skirts,
                 static_cast<std::int8_t>(-fade_after(seconds - old.since))});
        }
    }
}

}  // namespace talus
