// What a prop or an entity looks like: triangles and their textures, and any joints and clips.
//
//     auto truck = must(talus::PropModel::read("truck.glb"));
//     auto sword = must(talus::PropModel::from_sprite(must(talus::read_png("sword.png"))));
//
// Figure makes one that has joints in code.
// A PropModel never changes, copies share their data, and any world or thread may use it.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <talus/animation.hpp>
#include <talus/block.hpp>
#include <talus/image.hpp>
#include <talus/model.hpp>
#include <talus/transform.hpp>
#include <vector>

namespace talus {

struct PropBox {
    Bounds bounds;
    Colour colour;  ///< Translucent unless alpha is 255.
    bool glows = false;
};

struct ModelVertex {
    Vec3d position = {};
    Vec3d normal = {};    ///< Zero for each triangle's own.
    double u = 0, v = 0;  ///< (0, 0) is the image's top left, and it repeats past 1.
    Colour colour = {255, 255, 255};
};

enum class AlphaMode : std::uint8_t {
    opaque,
    mask,  ///< There is a hole where alpha is under a half.
    blend,
};

/// Triangles of one material. Their fronts run anticlockwise.
struct ModelMesh {
    std::vector<ModelVertex> vertices = {};
    std::vector<std::uint32_t> indices = {};  ///< Empty: the vertices in order.
    std::optional<Image> image = {};
    AlphaMode alpha = AlphaMode::opaque;
    bool two_sided = false;
    bool pixelated = true;  ///< Texels stay square when they are magnified.
    bool glows = false;
};

struct ClipInfo {
    std::string name;  ///< It may be empty.
    double duration = 0;
};

class World;
struct TriangleModel;
struct PropPart;

class PropModel {
public:
    /// A .vox, .gltf or .glb file, within the limits in docs/cpp/props.md. A glTF keeps its own
    /// origin and units, and reads only files beside or below it.
    [[nodiscard]] static Result<PropModel> read(const std::filesystem::path& file);
    /// A voxel is one unit, and the origin is under the middle.
    [[nodiscard]] static Result<PropModel> from(const Model& voxels);
    /// Up to 65,536 boxes, within 1,000,000 of the origin, for a model that is made in code.
    [[nodiscard]] static Result<PropModel> from_boxes(std::span<const PropBox> boxes);
    /// Within the limits of a glTF.
    [[nodiscard]] static Result<PropModel> from_mesh(const ModelMesh& mesh);
    /// A block state as it looks in `world`, on whose thread this must be called. It is one unit
    /// wide, and the origin is under the middle. An animated texture keeps its first frame.
    [[nodiscard]] static Result<PropModel> from_block(const World& world, Block block);
    /// A picture of up to 512 pixels a side, which stands on the origin and faces +z, with its
    /// longer side one unit. Its opaque pixels are extruded to `thickness`. At 0 it is a flat card,
    /// which may be as large as any image.
    [[nodiscard]] static Result<PropModel> from_sprite(const Image& image,
                                                       double thickness = 1.0 / 16);

    // Moving copies, so that it is never left empty.
    PropModel(const PropModel&) = default;
    PropModel& operator=(const PropModel&) = default;

    /// At rest.
    [[nodiscard]] Bounds bounds() const;
    /// What its file has that is not drawn, and would change its look: sentences fit to show to a
    /// user. A model that comes back from a world's file has none.
    [[nodiscard]] const std::vector<std::string>& notices() const;
    /// A glTF's nodes as models of their own, parents first, for making one prop of each.
    [[nodiscard]] std::vector<PropPart> parts() const;

    [[nodiscard]] std::vector<ClipInfo> clips() const;
    /// Their names, parents first. In a glTF that has a skin or animation, other nodes count too.
    [[nodiscard]] std::vector<std::string> joints() const;
    /// The first of that name. The error lists those that there are.
    [[nodiscard]] Result<int> find_clip(std::string_view name) const;
    [[nodiscard]] Result<int> find_joint(std::string_view name) const;
    /// Where a joint is in the model's space, and how it is turned, at a time on the animator's
    /// clock. The scale is 1.
    [[nodiscard]] Result<Transform> joint_at(int joint, const Animator& animator, double now) const;
    /// A still model in that pose, with no joints.
    [[nodiscard]] Result<PropModel> posed(const Animator& animator, double now) const;

private:
    friend class Props;
    friend TriangleModel;
    explicit PropModel(std::shared_ptr<const TriangleModel> model) : model_(std::move(model)) {}
    std::shared_ptr<const TriangleModel> model_;
};

struct PropPart {
    std::string name;
    std::optional<std::size_t> parent;
    Vec3d position;  ///< From its parent. It turns about this point.
    PropModel model;
};

}  // namespace talus
