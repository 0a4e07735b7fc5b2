// Props: models that stand in a world as objects, with parents and children.
//
//     talus::Props props(world);
//     auto truck = must(talus::PropModel::read("truck.glb"));
//     talus::Prop van = must(props.add({.model = truck, .transform = {.position = {9, 64, 9}}}));
//     must(props.move(van, {{9, 64, 10}, talus::Rotation::about({0, 1, 0}, 90)}));
//
// Props are drawn, lit and saved, but stop nothing, and are not steps of undo. Use them on the
// world's thread. A PropModel never changes, copies share their data, and any world may use it.
#pragma once

#include <talus/world.hpp>

namespace talus {

/// A quaternion. It need not have a length of 1.
struct Rotation {
    double x = 0, y = 0, z = 0, w = 1;

    /// Anticlockwise, as seen from where the axis points. Props refuse a turn about a zero axis.
    [[nodiscard]] static Rotation about(Vec3d axis, double degrees);
    /// `second`, and then `first`.
    friend Rotation operator*(const Rotation& first, const Rotation& second);
    friend Vec3d operator*(const Rotation& rotation, Vec3d point);
    friend bool operator==(const Rotation&, const Rotation&) = default;
};

/// Scales, then turns, then moves.
struct Transform {
    Vec3d position = {};
    Rotation rotation = {};
    double scale = 1;  ///< From 0.0001 to 10,000.

    friend bool operator==(const Transform&, const Transform&) = default;
};

struct PropBox {
    Bounds bounds;
    Colour colour;  ///< Translucent unless alpha is 255.
    bool glows = false;
};

struct TriangleModel;
struct PropPart;

class PropModel {
public:
    /// A .vox, .gltf or .glb file, within the limits in docs/props.md. A glTF keeps its own origin
    /// and units, and reads only files beside or below it.
    [[nodiscard]] static Result<PropModel> read(const std::filesystem::path& file);
    /// A voxel is one unit, and the origin is under the middle.
    [[nodiscard]] static Result<PropModel> from(const Model& voxels);
    /// Up to 65,536 boxes, within 1,000,000 of the origin, for a model that is made in code.
    [[nodiscard]] static Result<PropModel> from_boxes(std::span<const PropBox> boxes);

    // Moving copies, so that it is never left empty.
    PropModel(const PropModel&) = default;
    PropModel& operator=(const PropModel&) = default;

    [[nodiscard]] Bounds bounds() const;
    /// What its file has that is not drawn, and would change its look: sentences fit to show to a
    /// user. A model that comes back from a world's file has none.
    [[nodiscard]] const std::vector<std::string>& notices() const;
    /// A glTF's nodes as models of their own, parents first, for making one prop of each.
    [[nodiscard]] std::vector<PropPart> parts() const;

private:
    friend class Props;
    explicit PropModel(std::shared_ptr<const TriangleModel> model) : model_(std::move(model)) {}
    std::shared_ptr<const TriangleModel> model_;
};

struct PropPart {
    std::string name;
    std::optional<std::size_t> parent;
    Vec3d position;  ///< From its parent. It turns about this point.
    PropModel model;
};

/// Never reused while its world is open. That of a saved prop still names it after reopening.
enum class Prop : std::uint64_t { none = 0 };  // NOLINT(performance-enum-size)

struct PropDesc {
    std::optional<PropModel> model = {};  ///< Without one, it only carries its children.
    Transform transform = {};             ///< Within its parent.
    Prop parent = Prop::none;             ///< Up to 64 deep.
    Colour tint = {255, 255, 255};        ///< Multiplies its colours. Alpha is ignored.
    bool saved = true;                    ///< With its model. It needs a parent that is saved too.
};

struct PropHit {
    Prop prop = Prop::none;
    double distance = 0;
};

/// A view of one world's props, which costs nothing to make. It may outlive the world, but then
/// props that are saved cannot be changed.
class Props {
public:
    explicit Props(World& world);
    // Moving copies, so that it is never left empty.
    Props(const Props&) = default;
    Props& operator=(const Props&) = default;

    /// These fail, and change nothing, on a prop that has gone or a transform that is out of range.
    [[nodiscard]] Result<Prop> add(const PropDesc& desc);
    [[nodiscard]] Status move(Prop prop, const Transform& transform);
    [[nodiscard]] Status tint(Prop prop, Colour tint);
    /// With all its children.
    [[nodiscard]] Status remove(Prop prop);

    [[nodiscard]] Result<PropDesc> get(Prop prop) const;
    /// Around its own model, in the world.
    [[nodiscard]] Result<Bounds> bounds(Prop prop) const;
    /// Oldest first.
    [[nodiscard]] std::vector<Prop> all() const;
    /// Those whose bounds reach into a box, oldest first.
    [[nodiscard]] std::vector<Prop> within(const Bounds& box) const;
    /// The nearest whose model's box the ray meets. Blocks do not stop it, nor do props that
    /// `counts` turns down. That must not change any prop.
    [[nodiscard]] Result<std::optional<PropHit>> raycast(
        const Ray& ray, const std::function<bool(Prop)>& counts = {}) const;

private:
    std::shared_ptr<WorldState> world_;
};

}  // namespace talus
