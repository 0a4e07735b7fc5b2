#include "formats/gltf/triangle_model.hpp"

#include <algorithm>
#include <talus/prop_model.hpp>
#include <utility>

namespace talus {

void TriangleModel::fill_glow_uvs() {
    while (glow_uvs.size() < vertices.size()) glow_uvs.push_back(vertices[glow_uvs.size()].uv);
}

bool TriangleModel::finish() {
    if (!glow_uvs.empty() && glow_uvs.size() != vertices.size()) return false;
    std::erase_if(surfaces, [](const Surface& surface) { return surface.indices.empty(); });
    const auto is_image = [&](std::int32_t image) {
        return image == no_image || (image >= 0 && image < std::ssize(images));
    };
    bool is_first = true;
    for (const auto& [material, indices] : surfaces) {
        if (indices.size() % 3 != 0 || !is_image(material.image) || !is_image(material.glow_image))
            return false;
        for (const std::uint32_t index : indices) {
            if (index >= vertices.size() || !(length(position(index)) <= model_limits::reach))
                return false;
            const Vec3d point = position(index);
            if (std::exchange(is_first, false)) bounds = {point, point};
            for (int axis = 0; axis < 3; ++axis) {
                bounds.min[axis] = std::min(bounds.min[axis], point[axis]);
                bounds.max[axis] = std::max(bounds.max[axis], point[axis]);
            }
        }
    }
    return true;
}

const std::shared_ptr<const TriangleModel>& TriangleModel::of(const PropModel& model) {
    return model.model_;
}

PropModel TriangleModel::handle(std::shared_ptr<const TriangleModel> model) {
    return PropModel(std::move(model));
}

}  // namespace talus
