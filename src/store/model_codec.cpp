#include "store/model_codec.hpp"

#include <algorithm>

#include "formats/gltf/rig.hpp"
#include "store/codec.hpp"

namespace talus {
namespace {

struct StoredMaterial {
    /// These flags give one sampler to both images, unless the list of samplers follows.
    static constexpr std::uint32_t nearest = 8, clamped = 16;

    std::int32_t image, glow_image;
    std::array<float, 3> glow;
    float cutoff;
    std::uint32_t flags;

    static StoredMaterial of(const TriangleModel::Material& material) {
        const auto [wrap_u, wrap_v, is_nearest] = material.sampler;
        const bool is_clamped = wrap_u == TriangleModel::Wrap::clamp && wrap_v == wrap_u;
        return {material.image, material.glow_image, material.glow, material.cutoff,
                material.flags | (is_nearest ? nearest : 0) | (is_clamped ? clamped : 0)};
    }
    [[nodiscard]] TriangleModel::Material material() const {
        const auto wrap =
            (flags & clamped) != 0 ? TriangleModel::Wrap::clamp : TriangleModel::Wrap::repeat;
        const TriangleModel::Sampler sampler{wrap, wrap, (flags & nearest) != 0};
        return {image, glow_image, glow, cutoff, flags & ~(nearest | clamped), sampler, sampler};
    }
};

/// The wrap modes of u and v, and whether it magnifies with the nearest texel.
using StoredSampler = std::array<std::uint8_t, 3>;

static_assert(sizeof(TriangleModel::Vertex) == 36 && sizeof(StoredMaterial) == 28);
static_assert(sizeof(Rig::Bone) == 52 && sizeof(Rig::Vertex) == 56 && sizeof(Rig::Delta) == 32 &&
              sizeof(Rig::Track) == 20);

struct ModelWriter {
    std::string bytes;

    template <class T>
    void put(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
    }
    template <class List>
    void put_all(const List& items) {
        put(static_cast<std::uint32_t>(items.size()));
        bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
    }
};

/// Reading past the end gives zeros, and clears `is_sound`.
struct ModelReader {
    std::string_view bytes;
    bool is_sound = true;

    void take_bytes(void* into, std::size_t count) {
        is_sound = is_sound && count <= bytes.size();
        if (is_sound) bytes.remove_prefix(bytes.copy(static_cast<char*>(into), count));
    }
    template <class T>
    T take() {
        T value{};
        take_bytes(&value, sizeof(T));
        return value;
    }
    template <class T>
    std::vector<T> take_all() {
        const std::size_t count = take<std::uint32_t>();
        is_sound = is_sound && count * sizeof(T) <= bytes.size();
        std::vector<T> items(is_sound ? count : 0);
        take_bytes(items.data(), items.size() * sizeof(T));
        return items;
    }
    std::string take_text() {
        const auto letters = take_all<char>();
        return {letters.begin(), letters.end()};
    }
};

/// Writes the optional lists, if the model has anything that the first three cannot hold.
void put_texture_mapping(const TriangleModel& model, ModelWriter& out) {
    bool is_needed = !model.glow_uvs.empty() || model.rig;
    std::vector<StoredSampler> samplers;
    for (const auto& [material, indices] : model.surfaces) {
        const TriangleModel::Sampler implied = StoredMaterial::of(material).material().sampler;
        for (const TriangleModel::Sampler& sampler : {material.sampler, material.glow_sampler}) {
            is_needed = is_needed || sampler != implied;
            samplers.push_back({static_cast<std::uint8_t>(sampler.wrap_u),
                                static_cast<std::uint8_t>(sampler.wrap_v),
                                static_cast<std::uint8_t>(sampler.nearest)});
        }
    }
    if (!is_needed) return;
    out.put_all(samplers);
    out.put_all(model.glow_uvs);
}

bool take_texture_mapping(ModelReader& in, TriangleModel& model) {
    using Wrap = TriangleModel::Wrap;
    const auto samplers = in.take_all<StoredSampler>();
    model.glow_uvs = in.take_all<std::array<float, 2>>();
    if (samplers.size() != 2 * model.surfaces.size()) return false;
    for (std::size_t i = 0; i < samplers.size(); ++i) {
        const auto [wrap_u, wrap_v, nearest] = samplers[i];
        if (Wrap{std::max(wrap_u, wrap_v)} > Wrap::mirror) return false;
        TriangleModel::Material& material = model.surfaces[i / 2].material;
        (i % 2 == 0 ? material.sampler : material.glow_sampler) = {Wrap{wrap_u}, Wrap{wrap_v},
                                                                   nearest != 0};
    }
    return true;
}

void put_rig(const Rig& rig, ModelWriter& out) {
    out.put(static_cast<std::uint32_t>(rig.joints.size()));
    for (const Rig::Joint& joint : rig.joints) {
        out.put(joint.parent);
        out.put_all(joint.name);
    }
    out.put_all(rig.rest);
    out.put_all(rig.bones);
    out.put_all(rig.vertices);
    out.put_all(rig.deltas);
    out.put_all(rig.times);
    out.put_all(rig.values);
    out.put(static_cast<std::uint32_t>(rig.clips.size()));
    for (const Rig::Clip& clip : rig.clips) {
        out.put_all(clip.name);
        out.put(clip.duration);
        out.put_all(clip.tracks);
    }
}

bool take_rig(ModelReader& in, TriangleModel& model) {
    Rig rig;
    const auto joints = in.take<std::uint32_t>();
    if (joints > rig_limits::joints) return false;
    while (rig.joints.size() < joints)
        rig.joints.push_back({in.take<std::int32_t>(), in.take_text()});
    rig.rest = in.take_all<Rig::Value>();
    rig.bones = in.take_all<Rig::Bone>();
    rig.vertices = in.take_all<Rig::Vertex>();
    rig.deltas = in.take_all<Rig::Delta>();
    rig.times = in.take_all<float>();
    rig.values = in.take_all<Rig::Value>();
    const auto clips = in.take<std::uint32_t>();
    if (clips > rig_limits::clips) return false;
    while (rig.clips.size() < clips)
        rig.clips.push_back({in.take_text(), in.take<float>(), in.take_all<Rig::Track>()});
    if (rig.vertices.size() != model.vertices.size() || !rig.finish()) return false;
    model.rig = std::make_shared<const Rig>(std::move(rig));
    return true;
}

}  // namespace

std::string encode_model(const TriangleModel& model) {
    ModelWriter out;
    out.put_all(model.vertices);
    out.put(static_cast<std::uint32_t>(model.surfaces.size()));
    for (const auto& [material, indices] : model.surfaces) {
        out.put(StoredMaterial::of(material));
        out.put_all(indices);
    }
    out.put(static_cast<std::uint32_t>(model.images.size()));
    for (const auto& image : model.images) {
        out.put(image->size);
        out.put_all(image->pixels);
    }
    put_texture_mapping(model, out);
    if (model.rig) put_rig(*model.rig, out);
    return compress(out.bytes);
}

std::optional<TriangleModel> decode_model(std::string_view stored) {
    constexpr std::size_t largest = 640 << 20;
    const auto plain = decompress(stored, largest);
    if (!plain) return std::nullopt;
    ModelReader in{*plain};
    TriangleModel model;
    model.vertices = in.take_all<TriangleModel::Vertex>();
    for (auto left = in.take<std::uint32_t>(); left > 0 && in.is_sound; --left)
        model.surfaces.push_back(
            {in.take<StoredMaterial>().material(), in.take_all<std::uint32_t>()});
    for (auto left = in.take<std::uint32_t>(); left > 0 && in.is_sound; --left) {
        Image image{in.take<Size>(), in.take_all<Colour>()};
        const auto [width, height] = image.size;
        if (std::min(width, height) < 1 || std::max(width, height) > model_limits::image_side ||
            image.pixels.size() != static_cast<std::size_t>(width) * height)
            return std::nullopt;
        model.images.push_back(std::make_shared<const Image>(std::move(image)));
    }
    if (!in.bytes.empty() && !take_texture_mapping(in, model)) return std::nullopt;
    if (!in.bytes.empty() && !take_rig(in, model)) return std::nullopt;
    return in.is_sound && model.finish() ? std::optional(std::move(model)) : std::nullopt;
}

}  // namespace talus
