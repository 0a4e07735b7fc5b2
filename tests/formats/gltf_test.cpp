#include "formats/gltf/gltf.hpp"

#include "support/gltf_writer.hpp"
#include "support/samples.hpp"

namespace talus {
namespace {

TEST(Gltf, SamplesGiveTheirExpectedValues) {
    const std::vector<Sample> samples = samples_of_kind("gltf");
    if (samples.empty()) GTEST_SKIP() << "there are no samples";
    for (const Sample& sample : samples) {
        SCOPED_TRACE(sample.file);
        const Gltf gltf = must(read_gltf(sample.file));
        double triangles = 0;
        double area = 0;
        for (const auto& [material, indices] : gltf.model.surfaces) {
            for (std::size_t i = 0; i < indices.size(); i += 3, ++triangles) {
                const auto edge = [&](int to) {
                    return gltf.model.position(indices[i + to]) - gltf.model.position(indices[i]);
                };
                area += length(cross(edge(1), edge(2))) / 2;
            }
        }
        EXPECT_EQ(triangles, sample.numbers.at("/triangles"));
        EXPECT_NEAR(area, sample.numbers.at("/surface_area"), 1e-4 * area);
        for (int axis = 0; axis < 3; ++axis) {
            EXPECT_NEAR(gltf.model.bounds.min[axis],
                        sample.numbers.at("/bounds_min/" + std::to_string(axis)), 1e-4);
            EXPECT_NEAR(gltf.model.bounds.max[axis],
                        sample.numbers.at("/bounds_max/" + std::to_string(axis)), 1e-4);
        }
        for (const auto& [key, count] : {std::pair{"/nodes", gltf.nodes},
                                         {"/meshes", gltf.meshes},
                                         {"/materials", gltf.materials},
                                         {"/images", gltf.images}})
            EXPECT_EQ(count, sample.numbers.at(key));
    }
}

TEST(Gltf, NodesNestAndMirroredOnesStillFaceOutwards) {
    const TempFolder folder;
    GltfSquare square;
    square.json["nodes"] = nlohmann::json::parse(
        R"([{"translation": [10, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "children": [1]},
                                                     {"mesh": 0, "scale": [-2, 1, 1], "translation": [0, 0, 3]}])");
    for (const auto& file : {square.write(folder), folder.write("square.glb", square.glb())}) {
        const TriangleModel model = must(read_gltf(file)).model;
        EXPECT_LT(length(model.bounds.min - Vec3d{13, 0, -2}) +
                      length(model.bounds.max - Vec3d{13, 2, 2}),
                  1e-5);
        const auto& indices = model.surfaces.at(0).indices;
        ASSERT_EQ(indices.size(), 6);
        for (const int first : {0, 3}) {
            const Vec3d corner = model.position(indices[first]);
            EXPECT_GT(cross(model.position(indices[first + 1]) - corner,
                            model.position(indices[first + 2]) - corner)
                          .x,
                      1);
        }
    }
}

TEST(Gltf, ReadsOnlyFilesBesideOrBelowIt) {
    const TempFolder elsewhere;
    const TempFolder folder;
    GltfSquare square;
    const auto outside = square.write(elsewhere).parent_path() / "the data.bin";
    std::filesystem::copy_file(outside, folder / "near.bin");
    std::vector<std::string> uris{"../x.bin", "%2e%2e/x.bin", "/x.bin"};
#ifdef _WIN32  // MinGW makes no symbolic links
    uris.insert(uris.end(), {"..\\x.bin", "C:/x.bin", "Z:x.bin"});
#else
    std::filesystem::create_symlink(outside, folder / "link.bin");
    uris.emplace_back("link.bin");
#endif
    for (const std::string& uri : uris) {
        square.json["buffers"][0]["uri"] = uri;
        EXPECT_TRUE(fails_with(read_gltf(square.write(folder)), "beside or below")) << uri;
    }
    square.json["buffers"][0]["uri"] = "gone.bin";
    EXPECT_TRUE(fails_with(read_gltf(square.write(folder)), "gone.bin"));
    square.json["buffers"][0]["uri"] = "./near.bin";
    EXPECT_TRUE(read_gltf(square.write(folder)));
}

TEST(Gltf, DamagedAndOversizedFilesAreRefusedWithTheCause) {
    const TempFolder folder;
    for (const auto& [path, value, words] :
         std::initializer_list<std::tuple<const char*, const char*, const char*>>{
             {"/accessors/0/count", "4000000000", "too large"},
             {"/accessors/0/byteOffset", "60", "past the end"},
             {"/accessors/1/count", "3", "different number"},
             {"/bufferViews/0/byteLength", "800", "past the end"},
             {"/nodes/0/children", "[0]", "its own ancestor"},
             {"/nodes/0/mesh", "7", "mesh 7"},
             {"/nodes/0/translation", "[1e30, 0, 0]", "origin"},
             {"/meshes/0/primitives/0/material", "9", "material 9"},
             {"/nodes/0/skin", "2", "skin 2"},
             {"/extensionsRequired", R"(["KHR_texture_basisu"])", "KHR_texture_basisu"}}) {
        GltfSquare square;
        square.json[nlohmann::json::json_pointer(path)] = nlohmann::json::parse(value);
        EXPECT_TRUE(fails_with(read_gltf(square.write(folder)), words)) << path;
    }
    EXPECT_TRUE(fails_with(read_gltf(folder.write("deep.gltf", Bytes(100'000, '['))), "nested"));
    GltfSquare copied;
    for (int i = 0; i < 300; ++i) copied.json["buffers"].push_back({{"byteLength", 80}});
    Bytes padded = copied.glb();
    padded.resize(padded.size() + (1 << 20));
    EXPECT_TRUE(fails_with(read_gltf(folder.write("copies.glb", padded)), "too many buffers"));
    const Bytes whole = GltfSquare().glb();
    for (std::size_t size = 0; size < whole.size(); size += 7)
        EXPECT_FALSE(read_gltf(folder.write("cut.glb", ByteSpan(whole).first(size)))) << size;
}

}  // namespace
}  // namespace talus
