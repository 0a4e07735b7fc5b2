#include "fuzz.hpp"
#include "support/vox_writer.hpp"

namespace talus {
namespace {

std::vector<Bytes> vox_seeds() {
    VoxWriter file;
    file.model({3, 2, 4}, {{0, 0, 0, 1}, {2, 1, 3, 2}, {1, 1, 1, 255}});
    const Bytes plain = file.bytes();
    file.model({1, 1, 1}, {{0, 0, 0, 3}})
        .transform(0, 1)
        .group(1, {2, 4, 2})
        .transform(2, 3, {{{"_t", "5 -7 9"}, {"_r", "17"}}, {{"_f", "3"}}}, 0)
        .shape(3, {{0, {{"_f", "2"}}}, {1, {}}})
        .transform(4, 5, {{{"_t", "15990 0 0"}}}, 1, {{"_hidden", "0"}})
        .shape(5, 0)
        .layer(2, {{"_hidden", "1"}})
        .material(1, {{"_type", "_glass"}, {"_trans", "0.5"}})
        .material(2, {{"_type", "_emit"}, {"_emit", "0.3"}, {"_flux", "2"}})
        .material(3, {{"_type", "_blend"}, {"_weight", "1e9"}, {"_alpha", "1"}})
        .chunk("MATT", {4, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 63});
    const Bytes scene = file.bytes();
    return {plain, scene, file.palette({}).bytes()};
}

void run_vox(ByteSpan input) {
    const auto scene = parse_vox(input);
    if (!succeeded(scene)) return;
    const Box reach = grown({{0, 0, 0}, {1, 1, 1}}, vox_limits::reach);
    for (const VoxInstance& instance : scene->instances) {
        const VoxModel& model = scene->models.at(instance.model);
        const Box box = intersection(instance.place(model.occupied), reach);
        for (const VoxVoxel voxel : model.voxels) {
            insist(box.contains(instance.place(BlockPos{voxel.x, voxel.y, voxel.z})),
                   "a voxel is within its model and within reach");
            insist(voxel.colour_index != 0 && scene->paint(voxel.colour_index).light <= full_light,
                   "a voxel has a sound paint");
        }
    }
}

}  // namespace

const FuzzTarget vox_target{vox_seeds, run_vox};

}  // namespace talus
