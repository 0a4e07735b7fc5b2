#include "store/model_codec.hpp"

#include <span>

#include "store/codec.hpp"

namespace talus {
namespace {

static_assert(sizeof(TriangleModel::Vertex) == 36 && sizeof(TriangleModel::Material) == 28);

struct ModelWriter {
    std::string bytes;

    template <class T>
    void put(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
    }
    template <class T>
    void put_all(const std::vector<T>& items) {
        put(static_cast<std::uint32_t>(items.size()));
        bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
    }
};

/// Past the end it gives zeros, and is no longer sound.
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
};

}  // namespace

std::string encode_model(const TriangleModel& model) {
    ModelWriter out;
    out.put_all(model.vertices);
    out.put(static_cast<std::uint32_t>(model.surfaces.size()));
    for (const auto& [material, indices] : model.surfaces) {
        out.put(material);
        out.put_all(indices);
    }
    out.put(static_cast<std::uint32_t>(model.images.size()));
    for (const auto& image : model.images) {
        out.put(image->size);
        out.put_all(image->pixels);
    }
    return compress(out.bytes);
}

std::optional<TriangleModel> decode_model(std::string_view stored) {
    constexpr std::size_t largest = 512 << 20;
    const auto plain = decompress(stored, largest);
    if (!plain) return std::nullopt;
    ModelReader in{*plain};
    TriangleModel model;
    model.vertices = in.take_all<TriangleModel::Vertex>();
    for (auto left = in.take<std::uint32_t>(); left > 0 && in.is_sound; --left)
        model.surfaces.push_back(
            {in.take<TriangleModel::Material>(), in.take_all<std::uint32_t>()});
    for (auto left = in.take<std::uint32_t>(); left > 0 && in.is_sound; --left) {
        Image image{in.take<Size>(), in.take_all<Colour>()};
        const auto [width, height] = image.size;
        if (std::min(width, height) < 1 || std::max(width, height) > model_limits::image_side ||
            image.pixels.size() != static_cast<std::size_t>(width) * height)
            return std::nullopt;
        model.images.push_back(std::make_shared<const Image>(std::move(image)));
    }
    return in.is_sound && model.finish() ? std::optional(std::move(model)) : std::nullopt;
}

}  // namespace talus
