// Props: models that stand in a world as objects, with parents and children.
//
//     talus::Props props(world);
//     auto truck = must(talus::PropModel::read("truck.glb"));
//     talus::Prop van = must(props.add({.model = truck, .transform = {.position = {9, 64, 9}}}));
//     must(props.move(van, {{9, 64, 10}, talus::Rotation::about({0, 1, 0}, 90)}));
//
// A prop is an entity of the kind "prop" that never sleeps, and its id is that entity's.
// Props are drawn, lit and saved, but stop nothing, and are not steps of undo. Use them on the
// world's thread.
#pragma once

#include <talus/prop_model.hpp>
#include <talus/world.hpp>

namespace talus {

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
