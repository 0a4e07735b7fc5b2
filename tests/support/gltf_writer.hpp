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

    /// Sets the value at a JSON pointer.
    void set(const char* pointer, const char* value) {
        json[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(value);
    }

    /// Adds a buffer in a file of its own, and a view of it. Returns the view's index.
    std::size_t add_view(const TempFolder& folder, ByteSpan bytes) {
        const std::size_t buffer = json["buffers"].size();
        const std::string name = std::to_string(buffer) + ".bin";
        std::ignore = folder.write(name, bytes);
        json["buffers"].push_back({{"uri", name}, {"byteLength", bytes.size()}});
        json["bufferViews"].push_back({{"buffer", buffer}, {"byteLength", bytes.size()}});
        return json["bufferViews"].size() - 1;
    }

    /// Adds an accessor of `count` elements of a type such as "VEC3". Returns its index.
    std::size_t add_floats(const TempFolder& folder, const char* type, int count,
                           const std::vector<float>& numbers) {
        const std::size_t view =
            add_view(folder, {reinterpret_cast<const std::uint8_t*>(numbers.data()),
                              numbers.size() * sizeof(float)});
        json["accessors"].push_back(
            {{"bufferView", view}, {"componentType", 5126}, {"count", count}, {"type", type}});
        return json["accessors"].size() - 1;
    }

    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }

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
