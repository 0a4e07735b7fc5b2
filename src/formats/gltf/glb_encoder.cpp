#include "formats/gltf/glb_encoder.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "formats/byte_writer.hpp"
#include "formats/image/png.hpp"

namespace talus {
namespace {

namespace gltf_code {
constexpr int unsigned_short = 5123, unsigned_int = 5125, real = 5126;
constexpr int vertices = 34'962, indices = 34'963;
constexpr int nearest = 9728, nearest_mipmap_linear = 9986, repeat = 10'497;
}  // namespace gltf_code

/// Apart from textures, glTF's colours are linear.
double linear_channel(std::uint8_t srgb) {
    const double value = srgb / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

std::array<std::uint16_t, 4> vertex_colour(Colour colour) {
    const auto wide = [](double value) {
        return static_cast<std::uint16_t>(std::lround(65'535 * value));
    };
    return {wide(linear_channel(colour.r)), wide(linear_channel(colour.g)),
            wide(linear_channel(colour.b)), wide(colour.a / 255.0)};
}

std::string material_json(const GlbPart& part) {
    constexpr auto modes = std::to_array({"OPAQUE", "MASK", "BLEND"});
    std::string name = part.name;
    std::ranges::replace_if(
        name, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }, '_');
    const auto texture = [](std::string_view use, std::optional<std::size_t> index) {
        return index ? fmt::format(R"("{}Texture":{{"index":{}}},)", use, *index) : "";
    };
    std::string glow;
    if (part.glow != Colour{0, 0, 0}) {
        glow = fmt::format(R"({}"emissiveFactor":[{:.5f},{:.5f},{:.5f}],)",
                           texture("emissive", part.glow_texture), linear_channel(part.glow.r),
                           linear_channel(part.glow.g), linear_channel(part.glow.b));
    }
    return fmt::format(R"({{"name":"{}",{}"alphaMode":"{}","doubleSided":{},)"
                       R"("pbrMetallicRoughness":{{{}"metallicFactor":0,"roughnessFactor":{}}}}})",
                       name, glow, modes[static_cast<std::size_t>(part.alpha)], part.two_sided,
                       texture("baseColor", part.texture),
                       part.alpha == GlbPart::Alpha::blend ? 0.2 : 1.0);
}

std::string position_bounds(std::span<const GlbQuad> quads) {
    std::array<float, 3> low = quads[0].corners[0], high = low;
    for (const GlbQuad& quad : quads) {
        for (const auto& corner : quad.corners) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                low[axis] = std::min(low[axis], corner[axis]);
                high[axis] = std::max(high[axis], corner[axis]);
            }
        }
    }
    // As doubles, which print every digit of a float.
    const auto list = [](const std::array<float, 3>& v) {
        return fmt::format("[{},{},{}]", double{v[0]}, double{v[1]}, double{v[2]});
    };
    return fmt::format(R"(,"min":{},"max":{})", list(low), list(high));
}

class GlbEncoder {
public:
    void add_texture(ByteSpan png) {
        const std::size_t start = data_.bytes.size();
        data_.bytes.insert(data_.bytes.end(), png.begin(), png.end());
        textures_.push_back(fmt::format(R"({{"sampler":0,"source":{}}})", images_.size()));
        images_.push_back(
            fmt::format(R"({{"mimeType":"image/png","bufferView":{}}})", end_view(start, "")));
    }

    void add_part(const GlbPart& part) {
        const std::span<const GlbQuad> quads = part.quads;
        const std::size_t positions =
            attribute(quads, gltf_code::real, "VEC3", position_bounds(quads),
                      [](const GlbQuad& quad) { return quad.corners; });
        const std::size_t normals =
            attribute(quads, gltf_code::real, "VEC3", "",
                      [](const GlbQuad& quad) { return on_each_corner(quad.normal); });
        const std::size_t look =
            part.texture ? attribute(quads, gltf_code::real, "VEC2", "",
                                     [](const GlbQuad& quad) { return quad.texture_places; })
                         : attribute(quads, gltf_code::unsigned_short, "VEC4",
                                     R"(,"normalized":true)", [](const GlbQuad& quad) {
                                         return on_each_corner(vertex_colour(quad.colour));
                                     });
        primitives_.push_back(fmt::format(
            R"({{"attributes":{{"POSITION":{},"NORMAL":{},"{}":{}}},"indices":{},"material":{}}})",
            positions, normals, part.texture ? "TEXCOORD_0" : "COLOR_0", look,
            triangles(quads.size()), materials_.size()));
        materials_.push_back(material_json(part));
    }

    Bytes finish() {
        std::string json = document();
        json.resize(aligned(json.size()), ' ');
        ByteWriter head;
        head.text("glTF");
        head.integer(2);
        constexpr std::size_t headers = 12 + 8 + 8;
        head.integer(headers + json.size() + data_.bytes.size());
        head.integer(json.size());
        head.text("JSON");
        head.text(json);
        head.integer(data_.bytes.size());
        head.integer(0x004e4942);  // "BIN" and a zero
        data_.bytes.insert(data_.bytes.begin(), head.bytes.begin(), head.bytes.end());
        return std::move(data_.bytes);
    }

private:
    static std::size_t aligned(std::size_t size) { return (size + 3) / 4 * 4; }
    template <class T>
    static std::array<T, 4> on_each_corner(const T& value) {
        return {value, value, value, value};
    }

    std::size_t end_view(std::size_t start, std::string_view more) {
        views_.push_back(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", start,
                                     data_.bytes.size() - start, more));
        data_.bytes.resize(aligned(data_.bytes.size()));
        return views_.size() - 1;
    }

    std::size_t end_accessor(std::size_t start, int target, int component, std::string_view type,
                             std::size_t count, std::string_view more) {
        accessors_.push_back(fmt::format(
            R"({{"bufferView":{},"componentType":{},"type":"{}","count":{}{}}})",
            end_view(start, fmt::format(R"(,"target":{})", target)), component, type, count, more));
        return accessors_.size() - 1;
    }

    template <class CornersOf>
    std::size_t attribute(std::span<const GlbQuad> quads, int component, std::string_view type,
                          std::string_view more, CornersOf corners_of) {
        const std::size_t start = data_.bytes.size();
        for (const GlbQuad& quad : quads) data_.plain(corners_of(quad));
        return end_accessor(start, gltf_code::vertices, component, type, 4 * quads.size(), more);
    }

    std::size_t triangles(std::size_t quads) {
        const std::size_t start = data_.bytes.size();
        for (std::uint32_t first = 0; first < 4 * quads; first += 4)
            data_.plain(std::array{first, first + 1, first + 2, first, first + 2, first + 3});
        return end_accessor(start, gltf_code::indices, gltf_code::unsigned_int, "SCALAR", 6 * quads,
                            "");
    }

    [[nodiscard]] std::string document() const {
        // glTF allows no empty lists.
        const auto list = [](std::string_view key, const std::vector<std::string>& items) {
            return items.empty() ? "" : fmt::format(R"("{}":[{}],)", key, fmt::join(items, ","));
        };
        std::vector<std::string> samplers;
        if (!textures_.empty()) {
            samplers.push_back(fmt::format(
                R"({{"magFilter":{},"minFilter":{},"wrapS":{},"wrapT":{}}})", gltf_code::nearest,
                gltf_code::nearest_mipmap_linear, gltf_code::repeat, gltf_code::repeat));
        }
        return R"({"asset":{"version":"2.0","generator":"Talus"},"scene":0,"scenes":[{"nodes":[0]}],)"
               R"("nodes":[{"name":"blocks","mesh":0}],"meshes":[{)" +
               list("primitives", primitives_) + R"("name":"blocks"}],)" +
               list("materials", materials_) + list("textures", textures_) +
               list("images", images_) + list("samplers", samplers) +
               list("accessors", accessors_) + list("bufferViews", views_) +
               fmt::format(R"("buffers":[{{"byteLength":{}}}]}})", data_.bytes.size());
    }

    ByteWriter data_;
    std::vector<std::string> views_, accessors_, images_, textures_, materials_, primitives_;
};

}  // namespace

Result<Bytes> encode_glb(std::span<const GlbPart> parts, std::span<const Image> textures) {
    GlbEncoder encoder;
    for (const Image& texture : textures) {
        const auto png = encode_png(texture);
        if (!png) return fail(png.error());
        encoder.add_texture(*png);
    }
    for (const GlbPart& part : parts) encoder.add_part(part);
    return encoder.finish();
}

}  // namespace talus
