#include <talus/model.hpp>

#include "core/error.hpp"
#include "formats/vox/vox.hpp"

namespace talus {

Model::Model(std::shared_ptr<const VoxScene> scene) : scene_(std::move(scene)) {
    for (const VoxInstance& instance : scene_->instances) {
        const VoxModel& model = scene_->models[instance.model];
        if (!model.voxels.empty()) bounds_ = enclosing(bounds_, instance.place(model.occupied));
    }
}

Model Model::turned(int quarter_turns) const {
    VoxScene scene = *scene_;
    for (VoxInstance& instance : scene.instances) {
        for (int turn = 0; turn < (quarter_turns & 3); ++turn) {
            std::swap(instance.source_axis[0], instance.source_axis[2]);
            instance.direction = {-instance.direction[2], instance.direction[1],
                                  instance.direction[0]};
            instance.offset = {-1 - instance.offset.z, instance.offset.y, instance.offset.x};
        }
    }
    return Model(std::make_shared<const VoxScene>(std::move(scene)));
}

Result<Model> Model::read(const std::filesystem::path& file) {
    auto scene = read_vox(file);
    if (!scene) return fail(scene.error());
    return Model(std::make_shared<const VoxScene>(std::move(*scene)));
}

Model VoxScene::without_materials(const Model& model) {
    auto plain = std::make_shared<VoxScene>(*model.scene_);
    plain->materials = {};
    return Model(std::move(plain));
}

}  // namespace talus
