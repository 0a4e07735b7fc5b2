#include "formats/gltf/rig_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/gltf/morphs.hpp"
#include "formats/gltf/skins.hpp"

namespace talus {
namespace {

void check_rig_limit(std::size_t count, std::size_t limit, const char* what) {
    if (count > limit)
        throw GltfFault(fmt::format("an animated model may have up to {} {}", limit, what),
                        ErrorCode::too_large);
}

/// One that is all zeros stays so, for `Rig::finish` to refuse.
Rig::Value unit_gltf_quaternion(const Rig::Value& q) {
    const double size = std::hypot(length(as_vec3d(q)), q[3]);
    return size > 0 ? as_rig_value(as_vec3d(q) * (1 / size), q[3] / size) : q;
}

/// Translation, rotation and scale.
std::array<Rig::Value, 3> rest_channels(const tinygltf::Node& node) {
    const Affine local = local_transform(node);
    if (node.matrix.size() == 16) {
        const auto& [x, y, z] = local.axes;
        return {
            as_rig_value(local.origin), rotation_in(local),
            as_rig_value({length(x) * (local.determinant() < 0 ? -1 : 1), length(y), length(z)})};
    }
    const auto &q = node.rotation, &s = node.scale;
    const bool is_turned = q.size() == 4 && q != std::vector<double>(4);
    return {as_rig_value(local.origin),
            is_turned ? unit_gltf_quaternion(as_rig_value({q[0], q[1], q[2]}, q[3]))
                      : Rig::Value{0, 0, 0, 1},
            s.size() >= 3 ? as_rig_value({s[0], s[1], s[2]}) : Rig::Value{1, 1, 1, 0}};
}

std::optional<Rig::Channel> channel_named(const std::string& path) {
    if (path == "translation") return Rig::translation;
    if (path == "rotation") return Rig::rotation;
    if (path == "scale") return Rig::scale;
    return std::nullopt;
}

class GltfRigReader {
public:
    GltfRigReader(const tinygltf::Model& gltf, GltfNodeGraph& nodes) : gltf_(gltf), nodes_(nodes) {}

    Rig read(std::span<const GltfPlacedPrimitive> placed) {
        check_rig_limit(gltf_.animations.size(), rig_limits::clips, "clips");
        add_joints(placed);
        for (const auto& [node, primitive] : placed) add_morphs(node, *primitive);
        for (const auto& [node, primitive] : placed) add_primitive(node, *primitive);
        for (const tinygltf::Animation& animation : gltf_.animations) add_clip(animation);
        if (const Status sound = rig_.finish(); !sound)
            throw GltfFault(sound.error().message, sound.error().code);
        return std::move(rig_);
    }

    [[nodiscard]] bool has_dropped_weights() const { return has_dropped_weights_; }

private:
    struct Channels {
        std::size_t first, count;
    };
    struct Points {
        GltfVectors positions, normals;
    };
    struct Shape {
        Points base;
        std::vector<Points> targets = {};
        std::size_t first_morph = 0;
    };
    /// The nearest joint at or above a node, and the way from the node's space to the joint's.
    struct Anchor {
        std::int32_t joint = Rig::no_joint;
        Affine transform;
    };

    std::int32_t add_joint(int index) {
        const tinygltf::Node& node = gltf_item(gltf_.nodes, index, "node");
        if (joints_[index] != Rig::no_joint) return joints_[index];
        nodes_.global_transform(index);  // refuses a node that is its own ancestor
        const int above = nodes_.parent_of(index);
        const std::int32_t parent = above < 0 ? Rig::no_joint : add_joint(above);
        check_rig_limit(rig_.joints.size() + 1, rig_limits::joints, "joints");
        rig_.joints.push_back({parent, node.name.substr(0, rig_limits::name_bytes)});
        for (const Rig::Value& value : rest_channels(node)) rig_.rest.push_back(value);
        return joints_[index] = static_cast<std::int32_t>(rig_.joints.size()) - 1;
    }

    void add_joints(std::span<const GltfPlacedPrimitive> placed) {
        std::set<int> skins;
        for (const auto& [node, primitive] : placed) {
            const int skin = gltf_.nodes[node].skin;
            if (skin < 0 || !skins.insert(skin).second) continue;
            for (const int joint : gltf_.skins[skin].joints) add_joint(joint);
        }
        for (const tinygltf::Animation& animation : gltf_.animations) {
            for (const tinygltf::AnimationChannel& channel : animation.channels) {
                if (channel.target_node >= 0 && channel_named(channel.target_path))
                    add_joint(channel.target_node);
            }
        }
        // Nodes that nothing moves are places to attach things, but each adds to a pose's cost.
        constexpr std::size_t few_joints = 256;
        for (const GltfNodeGraph::SceneNode& node : nodes_.scene()) {
            if (rig_.joints.size() < few_joints) add_joint(node.index);
        }
    }

    void add_morphs(int index, const tinygltf::Primitive& primitive) {
        if (primitive.targets.empty()) return;
        const tinygltf::Node& node = gltf_.nodes[index];
        const auto weights = morph_weights(node, gltf_.meshes[node.mesh]);
        // A node's primitives come together, so its weights are the last.
        Channels& morphs = morphs_.try_emplace(index, Channels{rig_.rest.size(), 0}).first->second;
        for (; morphs.count < primitive.targets.size(); ++morphs.count)
            rig_.rest.push_back(
                as_rig_value({morphs.count < weights.size() ? weights[morphs.count] : 0, 0, 0}));
        check_rig_limit(rig_.rest.size() - rig_.first_morph(), rig_limits::morphs, "morph targets");
    }

    [[nodiscard]] Anchor anchor_of(int node) const {
        Affine transform;
        for (; node >= 0 && joints_[node] == Rig::no_joint; node = nodes_.parent_of(node))
            transform = local_transform(gltf_.nodes[node]) * transform;
        return {node < 0 ? Rig::no_joint : joints_[node], transform};
    }

    std::uint16_t add_bone(std::int32_t joint, const Affine& inverse_bind) {
        check_rig_limit(rig_.bones.size() + 1, rig_limits::bones, "bones");
        rig_.bones.push_back({joint, as_rig_matrix(inverse_bind)});
        return static_cast<std::uint16_t>(rig_.bones.size() - 1);
    }

    std::uint16_t rigid_bone(std::int32_t joint) {
        const auto [found, is_new] = rigid_bones_.try_emplace(joint);
        if (is_new) found->second = add_bone(joint, {});
        return found->second;
    }

    std::size_t first_bone_of(int index) {
        const auto [found, is_new] = skin_bones_.try_emplace(index, rig_.bones.size());
        if (!is_new) return found->second;
        const tinygltf::Skin& skin = gltf_.skins[index];
        const std::vector<Affine> matrices = inverse_bind_matrices(skin, accessors_);
        for (std::size_t i = 0; i < skin.joints.size(); ++i)
            add_bone(joints_[skin.joints[i]], matrices[i]);
        return found->second;
    }

    /// Keeps the four greatest.
    void weigh(Rig::Vertex& vertex, std::span<const GltfInfluences::Influence> all, int skin) {
        const auto kept = all.first(std::min<std::size_t>(all.size(), 4));
        double total = 0;
        for (const auto& influence : kept) total += influence.weight;
        has_dropped_weights_ =
            has_dropped_weights_ || (all.size() > 4 && all[4].weight > 0.01 * total);
        const std::size_t first = first_bone_of(skin);
        for (std::size_t i = 0; i < kept.size(); ++i) {
            vertex.bones[i] =
                static_cast<std::uint16_t>(std::min(first + kept[i].joint, rig_limits::bones));
            vertex.weights[i] = static_cast<float>(kept[i].weight / total);
        }
    }

    /// Gives a vertex its position, its normal and its deltas.
    void place(Rig::Vertex& vertex, const Shape& shape, std::size_t index,
               const Affine& transform) {
        const auto at = [&](const GltfVectors& all) {
            return all.empty() ? Vec3d{} : xyz(all[index]);
        };
        const Vec3d normal = turn_normal(transform, at(shape.base.normals));
        const bool has_normal = length(normal) > 0 && is_finite(normal);
        const auto unit = [&](Vec3d v) {
            return as_floats(has_normal ? v * (1 / length(normal)) : Vec3d{});
        };
        vertex.position = as_floats(transform * at(shape.base.positions));
        vertex.normal = unit(normal);
        vertex.first_delta = static_cast<std::uint32_t>(rig_.deltas.size());
        for (std::size_t target = 0; target < shape.targets.size(); ++target) {
            const Vec3d shift = at(shape.targets[target].positions),
                        tilt = at(shape.targets[target].normals);
            if (shift == Vec3d{} && tilt == Vec3d{}) continue;
            rig_.deltas.push_back({as_floats(transform.turn(shift)),
                                   static_cast<float>(shape.first_morph + target),
                                   unit(turn_normal(transform, tilt))});
            ++vertex.deltas;
        }
        check_rig_limit(rig_.deltas.size(), rig_limits::deltas, "morphed vertices");
    }

    Shape read_shape(int node, const tinygltf::Primitive& primitive, std::size_t count) {
        const auto read = [&](const GltfAttributes& attributes) {
            return Points{accessors_.attribute(attributes, "POSITION", count),
                          accessors_.attribute(attributes, "NORMAL", count)};
        };
        Shape shape{read(primitive.attributes)};
        shape.targets.reserve(primitive.targets.size());
        for (const GltfAttributes& target : primitive.targets)
            shape.targets.push_back(read(target));
        if (!shape.targets.empty()) shape.first_morph = morphs_.at(node).first - rig_.first_morph();
        return shape;
    }

    void add_primitive(int index, const tinygltf::Primitive& primitive) {
        const tinygltf::Node& node = gltf_.nodes[index];
        const std::size_t count = accessors_.count(primitive.attributes.at("POSITION"));
        const GltfInstances instances(node, accessors_);
        const std::size_t copies = node.skin >= 0 ? 1 : instances.size();
        if (copies == 0) return;
        constexpr std::size_t most_morphed = 8 * rig_limits::deltas;
        morphed_ += count * copies * primitive.targets.size();
        check_rig_limit(morphed_, most_morphed, "vertices in morph targets, moved or not");
        const Shape shape = read_shape(index, primitive, count);

        const Anchor anchor = anchor_of(index);
        std::optional<GltfInfluences> skinning;
        if (node.skin >= 0) skinning.emplace(primitive, count, accessors_);
        std::vector<GltfInfluences::Influence> influences;
        for (std::size_t copy = 0; copy < copies; ++copy) {
            const Affine rigid = skinning ? anchor.transform : anchor.transform * instances[copy];
            for (std::size_t i = 0; i < count; ++i) {
                Rig::Vertex vertex{.weights = {1, 0, 0, 0}};
                if (skinning) skinning->list(i, influences);
                if (influences.empty()) {
                    vertex.bones[0] = rigid_bone(anchor.joint);
                } else {
                    weigh(vertex, influences, node.skin);
                }
                place(vertex, shape, i, influences.empty() ? rigid : Affine{});
                rig_.vertices.push_back(vertex);
            }
        }
    }

    [[noreturn]] void refuse_clip(std::string_view fault) const {
        throw GltfFault(fmt::format("animation {} has {}", rig_.clips.size(), fault));
    }

    /// A track with a sampler's times and interpolation.
    Rig::Track timeline_of(const tinygltf::AnimationSampler& sampler) {
        const std::size_t keys = accessors_.count(sampler.input);
        if (keys == 0 || gltf_.accessors[sampler.input].type != TINYGLTF_TYPE_SCALAR)
            refuse_clip("a sampler with no key times");
        const auto [found, is_new] = timelines_.try_emplace(sampler.input, rig_.times.size());
        if (is_new) {
            check_rig_limit(rig_.times.size() + keys, rig_limits::keys, "keys");
            for (const GltfVector& time : accessors_.vectors(sampler.input))
                rig_.times.push_back(time[0]);
        }
        constexpr std::array<std::string_view, 3> names{"STEP", "LINEAR", "CUBICSPLINE"};
        const auto interpolation = std::ranges::find(names, sampler.interpolation) - names.begin();
        if (interpolation > Rig::cubic)
            refuse_clip(fmt::format("an unknown interpolation, '{:.40}'", sampler.interpolation));
        return {0, static_cast<std::uint32_t>(interpolation),
                static_cast<std::uint32_t>(found->second), static_cast<std::uint32_t>(keys), 0};
    }

    /// Adds a track for each of `channels.count` channels, whose values the output interleaves.
    void add_tracks(Rig::Clip& clip, Rig::Track track, int output, Channels channels, int type) {
        const std::size_t stride = track.interpolation == Rig::cubic ? 3 : 1;
        const std::size_t values = stride * track.keys, given = accessors_.count(output);
        if (given != values * channels.count || gltf_.accessors[output].type != type)
            refuse_clip(fmt::format(
                "{} key times, and values that differ from them in number or type", track.keys));
        check_rig_limit(rig_.values.size() + given, rig_limits::keys, "keys");
        const GltfVectors all = accessors_.vectors(output, 0);
        for (std::size_t own = 0; own < channels.count; ++own) {
            track.channel = static_cast<std::uint32_t>(channels.first + own);
            track.first_value = static_cast<std::uint32_t>(rig_.values.size());
            clip.tracks.push_back(track);
            for (std::size_t i = 0; i < values; ++i) {
                const GltfVector& value = all[i * channels.count + own];
                const bool is_rotation =
                    rig_.is_rotation(track.channel) && i % stride == stride / 2;
                rig_.values.push_back(is_rotation ? unit_gltf_quaternion(value) : value);
            }
        }
    }

    void add_clip(const tinygltf::Animation& animation) {
        Rig::Clip clip{animation.name.substr(0, rig_limits::name_bytes), 0, {}};
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const auto& sampler =
                gltf_item(animation.samplers, channel.sampler, "animation sampler");
            const Rig::Track track = timeline_of(sampler);
            clip.duration = std::max(clip.duration, rig_.times[track.first_time + track.keys - 1]);
            const int node = channel.target_node;
            if (node < 0) continue;  // an extension names its target
            gltf_item(gltf_.nodes, node, "node");
            if (const auto own = channel_named(channel.target_path)) {
                const std::size_t first =
                    static_cast<std::size_t>(joints_[node]) * Rig::channels_a_joint;
                add_tracks(clip, track, sampler.output, {first + *own, 1},
                           own == Rig::rotation ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
            } else if (channel.target_path == "weights" && morphs_.contains(node)) {
                add_tracks(clip, track, sampler.output, morphs_.at(node), TINYGLTF_TYPE_SCALAR);
            }
        }
        rig_.clips.push_back(std::move(clip));
    }

    const tinygltf::Model& gltf_;
    GltfNodeGraph& nodes_;
    GltfAccessors accessors_{gltf_};
    Rig rig_;
    std::vector<std::int32_t> joints_ =
        std::vector<std::int32_t>(gltf_.nodes.size(), Rig::no_joint);  // by node
    std::map<int, Channels> morphs_;                                   // channels, by node
    std::map<std::int32_t, std::uint16_t> rigid_bones_;                // by joint
    std::map<int, std::size_t> skin_bones_;                            // the first, by skin
    std::map<int, std::size_t> timelines_;  // the first time, by accessor
    std::size_t morphed_ = 0;
    bool has_dropped_weights_ = false;
};

}  // namespace

std::shared_ptr<const Rig> read_gltf_rig(const tinygltf::Model& gltf, GltfNodeGraph& nodes,
                                         std::span<const GltfPlacedPrimitive> placed,
                                         TriangleModel& model) {
    if (gltf.animations.empty() && gltf.skins.empty()) return nullptr;
    try {
        check_rig_limit(model.vertices.size(), rig_limits::vertices, "vertices");
        GltfRigReader reader(gltf, nodes);
        auto rig = std::make_shared<const Rig>(reader.read(placed));
        if (reader.has_dropped_weights())
            model.notices.emplace_back(
                "while it moves, a vertex follows only its four strongest joints");
        return rig;
    } catch (const GltfFault& fault) {
        if (fault.code != ErrorCode::too_large) throw;
        model.notices.push_back(fmt::format("it stays at rest, because {}", fault.what()));
        return nullptr;
    }
}

}  // namespace talus
