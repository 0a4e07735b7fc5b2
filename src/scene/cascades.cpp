#include "scene/cascades.hpp"

#include <bit>
#include <cmath>

#include "core/hash.hpp"

namespace talus {
namespace {

/// A map's radius, as a multiple of its reach.
constexpr double cascade_margin = 1.2;
constexpr double must_redraw = 1e9;
constexpr int first_wide_cascade = tinted_cascades;
/// About a fifth of the sections in a view.
constexpr std::size_t casters_a_frame = 160;

bool may_cast_into(const Cascade& cascade, const Box& blocks) {
    if (blocks.empty()) return false;
    const Vec3d half = (to_vec3d(blocks.max) - to_vec3d(blocks.min)) * 0.5;
    const Vec3d middle = cascade.project(to_vec3d(blocks.min) + half);
    const auto limit = [&](Vec3d axis) {
        return 1 +
               dot(half, {std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)}) / cascade.radius;
    };
    // There is no limit towards the light: a mountain far outside the map may shade it.
    return std::abs(middle.x) < limit(cascade.right) && std::abs(middle.y) < limit(cascade.up) &&
           middle.z < limit(cascade.to_light);
}

template <class Visit>
void for_each_caster(const Node& node, const Cascade& cascade, Visit& visit) {
    if (!may_cast_into(cascade, node.bounds)) return;
    if (node.shows == Node::Shows::own_mesh) return visit(node);
    for (const auto& child : node.children) {
        if (child) for_each_caster(*child, cascade, visit);
    }
}

/// Returns a digest that changes when any caster does, and lists the casters in `redraw` if given.
std::uint64_t find_casters(const Quadtree& tree, const Cascade& cascade, Cascades::Redraw* redraw) {
    unsigned facings = 0;
    for (int facing = 0; facing < cube_facings; ++facing)
        facings |= unsigned{dot(to_vec3d(normal_of(facing)), cascade.to_light) > 0} << facing;
    const unsigned skirts = (facings & 3) | (facings >> 2 & 12);

    std::uint64_t digest = 0;
    auto add = [&](const Node& node) {
        digest += mix64(node.mesh_version << 4 | node.skirts);
        if (redraw == nullptr) return;
        redraw->meshes.push_back(node.mesh);
        const int scale = 1 << node.key.lod;
        for (const ColumnMesh::Entry& entry : node.mesh->sections) {
            const BlockPos corner = node.origin() + BlockPos{0, entry.y * section_size * scale, 0};
            const Box cells =
                enclosing(entry.mesh->bounds, (node.skirts & skirts) != 0 ? section_box : Box{});
            if (!may_cast_into(cascade, moved({cells.min * scale, cells.max * scale}, corner)))
                continue;
            redraw->casters.push_back({&entry.mesh, corner, node.key.lod, 0,
                                       static_cast<std::uint8_t>(facings),
                                       static_cast<std::uint8_t>(node.skirts & skirts)});
        }
    };
    for (const auto& [key, root] : tree.roots()) for_each_caster(*root, cascade, add);
    return digest;
}

/// The same digest and list for props. A prop that would hardly cover a texel is left out, so that
/// small things which move do not keep the wide maps busy.
std::uint64_t find_props(const PropIndex* index, const Cascade& cascade,
                         std::vector<const PlacedProp*>* props) {
    if (index == nullptr) return 0;
    const double smallest = 4 * cascade.texel();
    std::uint64_t digest = 0;
    index->search(
        [&](const PropBranch& branch) {
            return branch.largest >= smallest && may_cast_into(cascade, branch.bounds);
        },
        [&](const PlacedProp& prop) {
            if (prop.size < smallest || !may_cast_into(cascade, prop.blocks)) return;
            // A shadow changes with its pose.
            const double posed_at = prop.animator ? std::min(index->time(), prop.still_from) : 0;
            digest += mix64(~prop.version + mix64(std::bit_cast<std::uint64_t>(posed_at)));
            if (props != nullptr) props->push_back(&prop);
        });
    return digest;
}

/// The same for block bodies. The cascade serves the eye from `inner_reach` outwards. A move of an
/// eighth of a texel counts, since more than that would put a body in its own old shadow.
BodyDigests find_bodies(const ShadowParameters& parameters, const Cascade& cascade,
                        double inner_reach, std::vector<const PlacedBody*>* casters) {
    BodyDigests digests;
    for (const PlacedBody& body : parameters.bodies) {
        const Box blocks = Box::spanning(block_at(body.bounds.min), block_at(body.bounds.max));
        if (!may_cast_into(cascade, blocks)) continue;
        if (casters != nullptr) casters->push_back(&body);
        const Bounds cells = bounds_of_cells(body.mesh->grid->box());
        std::uint64_t digest = body.mesh->version;
        for (const Vec3d corner :
             {cells.min, cells.max, Vec3d{cells.min.x, cells.min.y, cells.max.z}}) {
            const Vec3d steps = (body.pose * corner) * (8 / cascade.texel());
            for (const double step : {steps.x, steps.y, steps.z})
                digest = mix64(digest + static_cast<std::uint64_t>(std::llround(step)));
        }
        digests.casters += digest;
        const double radius = length(cells.max - cells.min) / 2;
        const double range = length(body.pose * ((cells.min + cells.max) * 0.5) - parameters.eye);
        if (range - radius < cascade.reach && range + radius > inner_reach)
            digests.receivers += digest;
    }
    return digests;
}

std::uint64_t version_of(const Quadtree& tree, const ShadowParameters& parameters) {
    return tree.version() + (parameters.props != nullptr ? parameters.props->version() : 0);
}

}  // namespace

double Cascades::redraw_priority(Slot& slot, int index, const Quadtree& tree,
                                 const ShadowParameters& parameters, bool exact) {
    const Cascade& cascade = slot.cascade;
    const double drift =
        length(parameters.eye - cascade.centre) / ((cascade_margin - 1) * cascade.reach);
    const double turned = length(parameters.to_light - cascade.to_light);
    if (drift > 0.9 || turned > (exact ? 0 : 0.1)) return must_redraw;

    const BodyDigests bodies = find_bodies(parameters, cascade, slot.inner_reach, nullptr);
    if (bodies.receivers != slot.bodies.receivers) return must_redraw;

    // Wide maps cost the most, and land that is streaming in changes them all the time.
    const int frames_between_checks = exact ? 0 : index * index * index * 2;
    if (++slot.age > frames_between_checks && !slot.casters_changed &&
        std::exchange(slot.tree_version, version_of(tree, parameters)) !=
            version_of(tree, parameters))
        slot.casters_changed =
            find_casters(tree, cascade, nullptr) + find_props(parameters.props, cascade, nullptr) !=
            slot.casters_digest;
    if (slot.age > frames_between_checks && bodies.casters != slot.bodies.casters)
        slot.casters_changed = true;
    if (slot.casters_changed) return exact || index == 0 ? must_redraw : 2;

    // The sun may turn until the shadow of something of a size to suit this map has moved a texel.
    const double height = 0.25 * cascade.reach + 16 * std::sqrt(cascade.texel());
    return std::max(drift / (index < first_wide_cascade ? 0.7 : 0.3),
                    turned * height / cascade.texel());
}

int Cascades::free_layer() const {
    int layer = first_wide_cascade;
    while (
        std::ranges::any_of(slots_, [&](const Slot& slot) { return slot.cascade.layer == layer; }))
        ++layer;
    return layer;
}

Cascades::Spread Cascades::begin(int index, double reach, const Quadtree& tree,
                                 const ShadowParameters& parameters) const {
    const Cascade old = slots_[index].cascade;
    const Vec3d reference = std::abs(parameters.to_light.x) + std::abs(parameters.to_light.y) > 1e-3
                                ? Vec3d{0, 0, 1}
                                : Vec3d{1, 0, 0};
    Cascade cascade{.centre = parameters.eye,
                    .to_light = parameters.to_light,
                    .radius = cascade_margin * reach,
                    .reach = reach,
                    .map_size = parameters.map_size,
                    .layer = index < first_wide_cascade ? index : free_layer()};
    cascade.right = normalised(cross(parameters.to_light, reference));
    cascade.up = cross(parameters.to_light, cascade.right);
    if (old.reach == reach && old.map_size == parameters.map_size) {
        // The eye keeps its place within a texel. Under a still sun the grid then never moves, and
        // under a moving one it pivots about the eye.
        const auto within_texel = [&](Vec3d axis) {
            return std::remainder(dot(parameters.eye - old.centre, axis), old.texel());
        };
        cascade.centre = parameters.eye - cascade.right * within_texel(old.right) -
                         cascade.up * within_texel(old.up);
    }
    Redraw whole{index, cascade};
    const std::uint64_t digest = find_casters(tree, cascade, &whole);
    return {{cascade, version_of(tree, parameters), digest}, std::move(whole)};
}

bool Cascades::advance(Spread& spread, std::size_t most_casters,
                       const ShadowParameters& parameters) {
    auto& [slot, whole, drawn] = spread;
    const std::size_t count = std::min(most_casters, whole.casters.size() - drawn);
    const std::span part = std::span(whole.casters).subspan(drawn, count);
    Redraw& planned = redraws_.emplace_back(
        Redraw{whole.index, whole.cascade, drawn == 0, {part.begin(), part.end()}});
    drawn += count;
    if (drawn < whole.casters.size()) {
        planned.meshes = whole.meshes;
        return false;
    }
    planned.meshes = std::move(whole.meshes);
    slot.casters_digest += find_props(parameters.props, slot.cascade, &planned.props);
    // A cascade blends into the next over the last quarter of its reach.
    slot.inner_reach = whole.index == 0 ? 0 : 0.75 * slots_[whole.index - 1].cascade.reach;
    slot.bodies = find_bodies(parameters, slot.cascade, slot.inner_reach, &planned.bodies);
    slots_[whole.index] = slot;
    return true;
}

const std::vector<Cascades::Redraw>& Cascades::plan(const Quadtree& tree,
                                                    const ShadowParameters& parameters,
                                                    bool exact) {
    redraws_.clear();
    count_ = parameters.distance > 512 ? max_count : max_count - 1;
    const double nearest = std::min(24.0, parameters.distance / 6);
    const auto reach_of = [&](int index) {
        return nearest * std::pow(parameters.distance / nearest, index / (count_ - 1.0));
    };

    const auto redraw_now = [&](int index) {
        // It may take the spare layer.
        if (index >= first_wide_cascade) spread_.reset();
        Spread whole = begin(index, reach_of(index), tree, parameters);
        advance(whole, SIZE_MAX, parameters);
    };

    int most_urgent = -1;
    double highest_priority = 1;
    for (int index = 0; index < count_; ++index) {
        Slot& slot = slots_[index];
        const bool fits =
            slot.cascade.reach == reach_of(index) && slot.cascade.map_size == parameters.map_size;
        const double priority =
            fits ? redraw_priority(slot, index, tree, parameters, exact) : must_redraw;
        if (priority == must_redraw) {
            redraw_now(index);
        } else if (priority > 1 && priority * slot.age > highest_priority &&
                   (index < first_wide_cascade || !spread_)) {
            highest_priority = priority * slot.age;
            most_urgent = index;
        }
    }
    if (exact || (spread_ && spread_->whole.index >= count_)) spread_.reset();
    if (!exact && most_urgent >= first_wide_cascade) {
        spread_ = begin(most_urgent, reach_of(most_urgent), tree, parameters);
    } else if (!exact && most_urgent >= 0) {
        redraw_now(most_urgent);
    }
    if (spread_ && advance(*spread_, casters_a_frame, parameters)) spread_.reset();
    return redraws_;
}

}  // namespace talus
