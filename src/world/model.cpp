#include <talus/model.hpp>

#include "core/error.hpp"
#include "formats/vox.hpp"

namespace talus {

Model::Model(std::shared_ptr<const VoxScene> scene) : scene_(std::move(scene)) {
    for (const VoxInstance& instance : scene_->instances) {
        const VoxModel& model = scene_->models[instance.model];
        if (!model.voxels.empty()) bounds_ = enclosing(bounds_, instance.place(model.occupied));
    }
}

Result<Model> Model::read(const std::filesystem::path& file) {
    auto scene = read_vox(file);
    if (!scene) return fail(scene.error());
    return Model(std::make_shared<const VoxScene>(std::move(*scene)));
}

Model Model::without_materials() const {
    auto plain = std::make_shared<VoxScene>(*scene_);
    plain->materials = {};
    return Model(std::move(plain));
}

}  // namespace talus
