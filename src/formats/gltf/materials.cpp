#include "formats/gltf/materials.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>

#include "formats/gltf/extensions.hpp"
#include "formats/image/png.hpp"

namespace talus {
namespace {

/// Decodes a PNG or a JPEG, which counts against `pixels_left`.
Image decode_gltf_image(const tinygltf::Model& gltf, int image, std::size_t& pixels_left) {
    const tinygltf::Image& source = gltf_item(gltf.images, image, "image");
    const ByteSpan bytes =
        source.bufferView >= 0 ? view_bytes(gltf, source.bufferView) : ByteSpan(source.image);
    if (bytes.empty())
        throw GltfFault(fmt::format("its texture '{:.200}' cannot be read", source.uri),
                        ErrorCode::not_found);
    const bool is_jpeg = bytes.size() > 2 && bytes[0] == 0xff && bytes[1] == 0xd8;
    Size size;
    if ((!is_jpeg && !is_png(bytes)) ||
        stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &size.width,
                              &size.height, nullptr) == 0)
        throw GltfFault(fmt::format("image {} is not a sound PNG or JPEG", image));
    const std::size_t pixels = static_cast<std::size_t>(size.width) * size.height;
    if (std::max(size.width, size.height) > model_limits::image_side || pixels > pixels_left) {
        throw GltfFault(
            fmt::format("image {} is {}x{}: the limits are {} a side, and {} pixels in all", image,
                        size.width, size.height, model_limits::image_side,
                        model_limits::image_pixels),
            ErrorCode::too_large);
    }
    pixels_left -= pixels;
    if (!is_jpeg) {
        auto png = decode_png(bytes);
        if (!png) throw GltfFault(fmt::format("image {}: {}", image, png.error().message));
        return std::move(*png);
    }
    const std::unique_ptr<void, decltype(&stbi_image_free)> rgba(
        stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &size.width,
                              &size.height, nullptr, 4),
        stbi_image_free);
    if (!rgba) throw GltfFault(fmt::format("image {} is a damaged JPEG", image));
    const auto* first = static_cast<const Colour*>(rgba.get());
    return {size, {first, first + pixels}};
}

/// A material's reference to a texture.
struct GltfTextureUse {
    int texture, uv_set;
    GltfJson transform;

    static GltfTextureUse of(const tinygltf::TextureInfo& info) {
        return {info.index, info.texCoord, {info.extensions, "KHR_texture_transform"}};
    }
    static GltfTextureUse of(GltfJson info) {
        return {info["index"].integer(), info["texCoord"].integer(0),
                info["extensions"]["KHR_texture_transform"]};
    }

    /// Scales, then rotates, then offsets. V points down, and the rotation is anticlockwise.
    [[nodiscard]] GltfUvMapping mapping() const {
        GltfUvMapping result{.set = transform["texCoord"].integer(uv_set)};
        std::array scale{1.0, 1.0};
        transform["scale"].read_numbers(scale);
        transform["offset"].read_numbers(result.offset);
        const double angle = transform["rotation"].number(0);
        result.u_axis = {scale[0] * std::cos(angle), -scale[0] * std::sin(angle)};
        result.v_axis = {scale[1] * std::sin(angle), scale[1] * std::cos(angle)};
        return result;
    }
};

TriangleModel::Sampler sampler_of_texture(const tinygltf::Model& gltf, int texture) {
    using Wrap = TriangleModel::Wrap;
    const int index = texture < 0 ? -1 : gltf_item(gltf.textures, texture, "texture").sampler;
    if (index < 0) return {};
    const tinygltf::Sampler& sampler = gltf_item(gltf.samplers, index, "sampler");
    const auto wrap = [](int mode) {
        if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
        return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
    };
    return {wrap(sampler.wrapS), wrap(sampler.wrapT),
            sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
}

}  // namespace

std::array<float, 2> GltfUvMapping::apply(const GltfVector& uv) const {
    const auto along = [&](std::size_t axis) {
        return static_cast<float>(offset[axis] + u_axis[axis] * uv[0] + v_axis[axis] * uv[1]);
    };
    return {along(0), along(1)};
}

const GltfMaterial& GltfMaterials::get(int index) {
    const auto [found, is_new] = materials_.try_emplace(index);
    if (is_new && index >= 0)
        found->second = convert(gltf_item(gltf_.materials, index, "material"));
    return found->second;
}

std::int32_t GltfMaterials::image_of(int texture) {
    const int source = texture < 0 ? -1 : gltf_item(gltf_.textures, texture, "texture").source;
    if (source < 0) return TriangleModel::no_image;
    const auto [found, is_new] =
        image_indices_.try_emplace(source, static_cast<std::int32_t>(images_.size()));
    if (is_new)
        images_.push_back(
            std::make_shared<const Image>(decode_gltf_image(gltf_, source, pixels_left_)));
    return found->second;
}

GltfMaterial GltfMaterials::convert(const tinygltf::Material& source) {
    GltfMaterial material;
    TriangleModel::Material& drawn = material.drawn;
    drawn.cutoff = static_cast<float>(source.alphaCutoff);
    const bool is_unlit = source.extensions.contains("KHR_materials_unlit");
    for (const auto& [flag, is_set] : {std::pair{TriangleModel::masked, source.alphaMode == "MASK"},
                                       {TriangleModel::blended, source.alphaMode == "BLEND"},
                                       {TriangleModel::two_sided, source.doubleSided},
                                       {TriangleModel::unlit, is_unlit}})
        drawn.flags |= is_set ? std::uint32_t{flag} : 0;

    const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
    auto colour = GltfTextureUse::of(surface.baseColorTexture);
    if (const GltfJson glossy{source.extensions, "KHR_materials_pbrSpecularGlossiness"};
        glossy && !is_unlit) {
        colour = GltfTextureUse::of(glossy["diffuseTexture"]);
        glossy["diffuseFactor"].read_numbers(material.colour);
    } else if (surface.baseColorFactor.size() == material.colour.size()) {
        std::ranges::copy(surface.baseColorFactor, material.colour.begin());
    }
    drawn.image = image_of(colour.texture);
    drawn.sampler = drawn.glow_sampler = sampler_of_texture(gltf_, colour.texture);
    material.colour_uvs = material.glow_uvs = colour.mapping();
    if (is_unlit || source.emissiveFactor.size() != drawn.glow.size()) return material;

    const double strength =
        GltfJson(source.extensions, "KHR_materials_emissive_strength")["emissiveStrength"].number(
            1);
    for (std::size_t c = 0; c < drawn.glow.size(); ++c) {
        constexpr double brightest = 1000;  // well within the HDR buffer's half floats
        drawn.glow[c] =
            static_cast<float>(std::clamp(source.emissiveFactor[c] * strength, 0.0, brightest));
    }
    const auto glow = GltfTextureUse::of(source.emissiveTexture);
    drawn.glow_image = image_of(glow.texture);
    if (drawn.glow_image == TriangleModel::no_image) return material;
    drawn.glow_sampler = sampler_of_texture(gltf_, glow.texture);
    material.glow_uvs = glow.mapping();
    if (drawn.image == TriangleModel::no_image) material.colour_uvs = material.glow_uvs;
    return material;
}

}  // namespace talus
