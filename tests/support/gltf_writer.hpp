#pragma once

#include <nlohmann/json.hpp>

#include "formats/image/png.hpp"
#include "support/testing.hpp"

namespace talus {

/// A square from (-1, 0) to (1, 2) that faces south, as a strip, with its data in a file beside it.
struct GltfSquare {
    nlohmann::json json = nlohmann::json::parse(R"({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20}],
        "buffers": [{"uri": "the%20data.bin", "byteLength": 80}]})");
    std::array<float, 20> data{-1, 0, 0, 0, 1, 1, 0, 0, 1, 1, -1, 2, 0, 0, 0, 1, 2, 0, 1, 0};

    void paint(const TempFolder& folder, const Image& image) {
        must(write_png(folder / "paint.png", image));
        json["images"] = {{{"uri", "paint.png"}}};
        json["samplers"] = {{{"magFilter", 9728}}};
        json["textures"] = {{{"source", 0}, {"sampler", 0}}};
        json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", 0}};
    }

    [[nodiscard]] std::filesystem::path write(const TempFolder& folder) const {
        std::ignore = folder.write(
            "the data.bin", {reinterpret_cast<const std::uint8_t*>(data.data()), sizeof(data)});
        const std::string text = json.dump();
        return folder.write("Square.GLTF",
                            {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
    }

    /// The same in one binary file.
    [[nodiscard]] Bytes glb() const {
        nlohmann::json inside = json;
        inside["buffers"][0].erase("uri");
        std::string text = inside.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        Bytes bytes;
        const auto put = [&](std::initializer_list<std::size_t> words) {
            for (const std::size_t word : words) {
                for (const int shift : {0, 8, 16, 24})
                    bytes.push_back(static_cast<std::uint8_t>(word >> shift));
            }
        };
        put({0x46546c67, 2, 28 + text.size() + sizeof(data), text.size(), 0x4e4f534a});
        bytes.insert(bytes.end(), text.begin(), text.end());
        put({sizeof(data), 0x004e4942});
        for (const float number : data) put({std::bit_cast<std::uint32_t>(number)});
        return bytes;
    }
};

}  // namespace talus
