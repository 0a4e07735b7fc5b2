#include "formats/gltf/gltf.hpp"
#include "fuzz.hpp"
#include "support/gltf_writer.hpp"

namespace talus {
namespace {

std::vector<Bytes> gltf_seeds() {
    GltfSquare square;
    const Bytes plain = square.glb();
    square.json.merge_patch(nlohmann::json::parse(R"({
        "nodes": [{"children": [1], "scale": [1, -1, 2]}, {"mesh": 0, "rotation": [0, 1, 0, 1]}],
        "materials": [{"alphaMode": "MASK", "emissiveTexture": {"index": 0}}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{}],
        "images": [{"uri": "paint.png"}, {"bufferView": 0, "mimeType": "image/png"}]})"));
    square.json["meshes"][0]["primitives"][0]["indices"] = 2;
    square.json["accessors"].push_back(nlohmann::json::parse(R"({
        "bufferView": 0, "componentType": 5121, "count": 4, "type": "SCALAR", "sparse": {"count": 1,
        "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}})"));
    scratch_file("the data.bin",
                 {reinterpret_cast<const std::uint8_t*>(square.data.data()), sizeof(square.data)});
    scratch_file("paint.png", must(encode_png({{1, 1}, {Colour{}}})));

    GltfSquare posed;
    posed.json.merge_patch(nlohmann::json::parse(R"({
        "scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1, 0]}],
        "nodes": [{"mesh": 0, "skin": 0, "weights": [0.5]},
                  {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}]})"));
    posed.primitive()["attributes"].update({{"JOINTS_0", 1}, {"WEIGHTS_0", 1}});
    posed.set("/meshes/0/primitives/0/targets", R"([{"POSITION": 0}])");
    GltfSquare packed;
    packed.set(
        "/bufferViews/0/extensions/EXT_meshopt_compression",
        R"({"buffer": 0, "byteLength": 80, "byteStride": 20, "count": 4, "mode": "ATTRIBUTES"})");
    GltfSquare draco;
    draco.set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression",
              R"({"bufferView": 0, "attributes": {"POSITION": 0}})");
    return {plain,       square.glb(), bytes_in(square.json.dump()),
            posed.glb(), packed.glb(), draco.glb()};
}

void run_gltf(ByteSpan input) {
    // Making the seeds writes the files that they name.
    static const std::vector<Bytes> seeds = gltf_seeds();
    const auto gltf = read_gltf(scratch_file("model.gltf", input));
    if (!succeeded(gltf)) return;
    for (const TriangleModel::Node& node : gltf->model.nodes) {
        insist(
            node.first_vertex <= node.end_vertex && node.end_vertex <= gltf->model.vertices.size(),
            "a node's vertices are in the model");
    }
}

}  // namespace

const FuzzTarget gltf_target{gltf_seeds, run_gltf};

}  // namespace talus
