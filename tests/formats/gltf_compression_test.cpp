#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <set>

#include "formats/gltf/gltf.hpp"
#include "support/gltf_writer.hpp"

namespace talus {
namespace {

constexpr std::array<std::uint32_t, 6> square_triangles{0, 1, 2, 2, 1, 3};

class GltfCompression : public testing::Test {
protected:
    TempFolder folder;
    GltfSquare square;

    /// Each triangle's corners, as x, y, u and v rounded to hundredths, from its least corner on.
    static std::set<std::vector<std::array<long, 4>>> triangles_in(
        const std::filesystem::path& file) {
        const TriangleModel model = must(read_gltf(file)).model;
        std::set<std::vector<std::array<long, 4>>> triangles;
        std::vector<std::array<long, 4>> corners;
        for (const std::uint32_t index : model.surfaces.at(0).indices) {
            const TriangleModel::Vertex& v = model.vertices[index];
            corners.push_back({std::lround(100 * v.position[0]), std::lround(100 * v.position[1]),
                               std::lround(100 * v.uv[0]), std::lround(100 * v.uv[1])});
            if (corners.size() < 3) continue;
            std::ranges::rotate(corners, std::ranges::min_element(corners));
            triangles.insert(std::exchange(corners, {}));
        }
        return triangles;
    }

    void expect_the_plain_square() const {
        const auto plain = triangles_in(GltfSquare().write(folder));
        EXPECT_EQ(triangles_in(square.write(folder)), plain);
        EXPECT_EQ(triangles_in(folder.write("square.glb", square.glb())), plain);
    }

    /// Moves a view into the fallback buffer, which has no data.
    void compress_view(std::size_t view, const Bytes& encoded, nlohmann::json stream) {
        const std::size_t data = square.add_view(folder, encoded);
        stream["buffer"] = square.json["bufferViews"][data]["buffer"];
        stream["byteLength"] = encoded.size();
        square.json["bufferViews"][view]["buffer"] = 1;
        square.json["bufferViews"][view]["extensions"]["EXT_meshopt_compression"] = stream;
    }

    void declare_meshopt() {
        square.set("/extensionsRequired", R"(["EXT_meshopt_compression"])");
        square.set(
            "/buffers/1",
            R"({"byteLength": 4000, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    }

    void use_meshopt() {
        declare_meshopt();
        square.set("/bufferViews/1", R"({"byteLength": 24})");
        square.set("/accessors/2",
                   R"({"bufferView": 1, "componentType": 5125, "count": 6, "type": "SCALAR"})");
        square.primitive().update({{"indices", 2}, {"mode", 4}});
        std::array<std::uint32_t, 20> filtered{};
        // Each is an exponent of 0 above a 24-bit mantissa.
        std::ranges::transform(square.data, filtered.begin(), [](float value) {
            return static_cast<std::uint32_t>(static_cast<int>(value)) & 0xffffffU;
        });
        Bytes encoded(1024);
        encoded.resize(
            meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), filtered.data(), 4, 20));
        compress_view(
            0, encoded,
            {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 4}, {"byteStride", 20}});
        encoded.resize(1024);
        encoded.resize(
            meshopt_encodeIndexBuffer(encoded.data(), encoded.size(), square_triangles.data(), 6));
        compress_view(1, encoded, {{"mode", "TRIANGLES"}, {"count", 6}, {"byteStride", 4}});
    }

    [[nodiscard]] Bytes draco_square(draco::MeshEncoderMethod method) const {
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(2);
        const int position =
            builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
        const int uv =
            builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
        for (std::uint32_t face = 0; face < 2; ++face) {
            const auto corner = [&](std::uint32_t i) {
                return &square.data[std::size_t{5} * square_triangles[3 * face + i]];
            };
            builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), corner(0),
                                              corner(1), corner(2));
            builder.SetAttributeValuesForFace(uv, draco::FaceIndex(face), corner(0) + 3,
                                              corner(1) + 3, corner(2) + 3);
        }
        draco::Encoder encoder;
        encoder.SetEncodingMethod(method);
        encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
        draco::EncoderBuffer buffer;
        EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
        return {buffer.data(), buffer.data() + buffer.size()};
    }

    void use_draco(const Bytes& encoded) {
        square = {};
        square.set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
        square.set("/accessors", R"([{"componentType": 5126, "count": 4, "type": "VEC3"},
            {"componentType": 5126, "count": 4, "type": "VEC2"}, {"componentType": 5123, "count": 6, "type": "SCALAR"}])");
        square.primitive().update({{"indices", 2}, {"mode", 4}});
        square.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
            {"bufferView", square.add_view(folder, encoded)},
            {"attributes", {{"POSITION", 0}, {"TEXCOORD_0", 1}}}};
    }
};

TEST_F(GltfCompression, MeshoptGivesThePlainModel) {
    use_meshopt();
    expect_the_plain_square();
}

TEST_F(GltfCompression, BadMeshoptDataIsRefusedByName) {
    declare_meshopt();
    EXPECT_TRUE(fails_with(read_gltf(square.write(folder)), "EXT_meshopt_compression"));
    use_meshopt();
    for (const auto& [view, key, value, code] :
         std::initializer_list<std::tuple<int, const char*, nlohmann::json, ErrorCode>>{
             {0, "count", 2'000'000'000, ErrorCode::too_large},
             {0, "count", -4, ErrorCode::invalid},
             {0, "byteStride", 6, ErrorCode::invalid},
             {0, "byteLength", 9, ErrorCode::invalid},
             {0, "byteOffset", 1, ErrorCode::invalid},
             {0, "filter", "QUATERNION", ErrorCode::invalid},
             {0, "filter", "COLOR", ErrorCode::unsupported},
             {1, "count", 5, ErrorCode::invalid},
             {1, "byteStride", 3, ErrorCode::invalid}}) {
        GltfSquare changed = square;
        changed.json["bufferViews"][view]["extensions"]["EXT_meshopt_compression"][key] = value;
        const auto read = read_gltf(changed.write(folder));
        ASSERT_TRUE(fails_with(read, "EXT_meshopt_compression")) << key;
        EXPECT_EQ(read.error().code, code) << key;
    }
}

TEST_F(GltfCompression, DracoGivesThePlainModelByEitherMethod) {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        use_draco(draco_square(method));
        expect_the_plain_square();
    }
}

TEST_F(GltfCompression, BadDracoDataIsRefusedByNameAndHugeCountsBeforeDecoding) {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const Bytes whole = draco_square(method);
        for (std::ptrdiff_t size = 1; size < std::ssize(whole); size += 9) {
            use_draco({whole.begin(), whole.begin() + size});
            EXPECT_TRUE(fails_with(read_gltf(square.write(folder)), "KHR_draco_mesh_compression"))
                << size;
        }
        // Byte 12 starts a count of vertices in both methods. This makes it a billion.
        Bytes huge = whole;
        huge.insert(huge.begin() + 12, {0x80, 0x80, 0x80, 0x80});
        use_draco(huge);
        EXPECT_EQ(read_gltf(square.write(folder)).error().code, ErrorCode::too_large);
    }
}

}  // namespace
}  // namespace talus
