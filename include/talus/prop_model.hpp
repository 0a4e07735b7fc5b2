// What a prop looks like: triangles and their textures.
//
//     auto truck = must(talus::PropModel::read("truck.glb"));
//
// A PropModel never changes, copies share their data, and any world or thread may use it.
#pragma once

#include <optional>
#include <span>
#include <talus/model.hpp>
#include <talus/transform.hpp>
#include <vector>

namespace talus {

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
