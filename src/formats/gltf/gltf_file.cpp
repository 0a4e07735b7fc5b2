#include "formats/gltf/gltf_file.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <cstring>

#include "core/text.hpp"
#include "formats/image/png.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

/// Gives tinygltf the files beside or below the model, and no others.
struct Companions {
    fs::path folder;
    std::size_t bytes_left;
    std::string refusal = {};
    std::string unread = {};  ///< It matters only if what was in that file is needed.

    static bool read(std::vector<unsigned char>* out, std::string* /*error*/,
                     const std::string& name, void* self) {
        auto& [folder, bytes_left, refusal, unread] = *static_cast<Companions*>(self);
        std::error_code error;
        const fs::path file =
            fs::weakly_canonical(folder / std::u8string(name.begin(), name.end()), error);
        if (error || std::ranges::mismatch(folder, file).in1 != folder.end()) {
            refusal = fmt::format(
                "it names '{}', and a glTF may read only files beside or below it", name);
            return false;
        }
        auto bytes = read_file(file, bytes_left);
        if (!bytes) unread = bytes.error().message;
        if (!bytes) return false;
        bytes_left -= bytes->size();
        *out = std::move(*bytes);
        return true;
    }
};

/// If any is missing, newer versions of tinygltf keep their own, which read any file.
template <class Callbacks>
Callbacks callbacks_of(Companions& companions) {
    Callbacks callbacks{};
    callbacks.FileExists = [](const std::string& /*name*/, void* /*self*/) { return true; };
    callbacks.ExpandFilePath = [](const std::string& name, void* /*self*/) { return name; };
    callbacks.ReadWholeFile = Companions::read;
    callbacks.WriteWholeFile = [](std::string* /*error*/, const std::string& /*name*/,
                                  const std::vector<unsigned char>& /*bytes*/,
                                  void* /*self*/) { return false; };
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        // It is only for a limit, and `read` has its own.
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string* /*error*/,
                                          const std::string& /*name*/, void* /*self*/) {
            *size = 0;
            return true;
        };
    }
    callbacks.user_data = &companions;
    return callbacks;
}

/// The parsers recurse, and make an object of every brace. tinygltf also copies a .glb's
/// `data_bytes` for each buffer that names no file.
void check_json(std::string_view json, std::size_t data_bytes = 0) {
    constexpr std::size_t most_items = 2'000'000;
    std::size_t items = 0;
    int depth = 0;
    bool in_text = false;
    std::string list;  // the last text at the top level
    std::size_t copied_bytes = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char c = json[at];
        if (in_text && c == '\\') ++at;
        in_text = in_text != (c == '"');
        if (in_text && depth == 1) c == '"' ? list.clear() : list.push_back(c);
        if (in_text) continue;
        // An escape could spell it too.
        if (c == '{' && depth == 2 &&
            (list == "buffers" || list.substr(0, 8).find('\\') != std::string::npos))
            copied_bytes += data_bytes;
        if (copied_bytes > model_limits::file_bytes) throw GltfFault("it has too many buffers");
        depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
        items += c == '{' ? 8 : std::size_t{c == ',' || c == '['};
        if (depth > model_limits::depth)
            throw GltfFault(
                fmt::format("its JSON is nested more than {} deep", model_limits::depth));
        if (items > most_items)
            throw GltfFault("its JSON has too many items: the limit is about 200,000 objects");
    }
}

template <class T>
T number_at(const std::uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

double component_at(const std::uint8_t* bytes, int type, bool normalised) {
    const auto scaled = [&](auto value) {
        return normalised ? std::max(static_cast<double>(value) /
                                         std::numeric_limits<decltype(value)>::max(),
                                     -1.0)
                          : static_cast<double>(value);
    };
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return scaled(number_at<std::int8_t>(bytes));
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return scaled(*bytes);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return scaled(number_at<std::int16_t>(bytes));
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return scaled(number_at<std::uint16_t>(bytes));
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return number_at<std::uint32_t>(bytes);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return number_at<float>(bytes);
        default: throw GltfFault(fmt::format("{} is not a component type", type));
    }
}

ByteSpan view_of(const tinygltf::Model& gltf, int index) {
    const tinygltf::BufferView& view = gltf_item(gltf.bufferViews, index, "buffer view");
    const ByteSpan buffer = gltf_item(gltf.buffers, view.buffer, "buffer").data;
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset)
        throw GltfFault(fmt::format("buffer view {} runs past the end of its buffer", index));
    return buffer.subspan(view.byteOffset, view.byteLength);
}

/// Elements in a buffer view, checked to lie within it.
class Elements {
public:
    Elements(const tinygltf::Model& gltf, int view, std::size_t offset, std::size_t count, int type,
             int components)
        : type_(type),
          size_(static_cast<std::size_t>(std::max(tinygltf::GetComponentSizeInBytes(type), 1))) {
        const ByteSpan bytes = view_of(gltf, view);
        stride_ = std::max(gltf.bufferViews[view].byteStride, size_ * components);
        if (count > 0 && (offset > bytes.size() ||
                          (count - 1) * stride_ + size_ * components > bytes.size() - offset))
            throw GltfFault(fmt::format("an accessor runs past the end of buffer view {}", view));
        first_ = bytes.data() + std::min(offset, bytes.size());
    }
    [[nodiscard]] double get(std::size_t element, int component, bool normalised) const {
        return component_at(first_ + element * stride_ + component * size_, type_, normalised);
    }

private:
    int type_;
    std::size_t size_, stride_;
    const std::uint8_t* first_;
};

/// Calls `put(element, component, value)`, and again for what a sparse accessor replaces.
template <class T, class Put>
std::vector<T> read_accessor(const tinygltf::Model& gltf, int index, std::size_t most, T blank,
                             Put put) {
    const tinygltf::Accessor& accessor = gltf_item(gltf.accessors, index, "accessor");
    const int components = tinygltf::GetNumComponentsInType(accessor.type);
    if (accessor.count > most)
        throw GltfFault(
            fmt::format("an accessor has {} elements, and the limit is {}", accessor.count, most));
    if (components < 1 || components > 4)
        throw GltfFault(fmt::format("accessor {} is of the wrong type", index));
    std::optional<Elements> stored;
    if (accessor.bufferView >= 0)
        stored.emplace(gltf, accessor.bufferView, accessor.byteOffset, accessor.count,
                       accessor.componentType, components);
    std::vector<T> values(accessor.count, blank);
    const auto copy = [&](const Elements* from, std::size_t element, T& to) {
        for (int c = 0; c < components; ++c)
            put(to, c, from != nullptr ? from->get(element, c, accessor.normalized) : 0);
    };
    for (std::size_t i = 0; i < values.size(); ++i) copy(stored ? &*stored : nullptr, i, values[i]);
    if (!accessor.sparse.isSparse) return values;

    const auto& sparse = accessor.sparse;
    const std::size_t count =
        std::min(static_cast<std::size_t>(std::max(sparse.count, 0)), values.size());
    const Elements places(gltf, sparse.indices.bufferView, sparse.indices.byteOffset, count,
                          sparse.indices.componentType, 1);
    const Elements changes(gltf, sparse.values.bufferView, sparse.values.byteOffset, count,
                           accessor.componentType, components);
    for (std::size_t i = 0; i < count; ++i) {
        const double place = places.get(i, 0, false);
        if (place >= 0 && place < static_cast<double>(values.size()))
            copy(&changes, i, values[static_cast<std::size_t>(place)]);
    }
    return values;
}

}  // namespace

tinygltf::Model load_gltf_file(const fs::path& file) {
    const auto bytes = read_file(file, model_limits::file_bytes);
    if (!bytes) throw GltfFault(bytes.error().message);
    std::error_code unknown;
    Companions companions{fs::canonical(fs::absolute(file, unknown).parent_path(), unknown),
                          model_limits::file_bytes - bytes->size()};
    if (unknown) throw GltfFault(unknown.message());

    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacks_of<tinygltf::FsCallbacks>(companions));
    // Those in a buffer view come unchecked, so they are not touched yet.
    loader.SetImageLoader(
        [](tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
           int /*width*/, int /*height*/, const unsigned char* encoded, int size, void* /*data*/) {
            if (image->bufferView < 0) image->image.assign(encoded, encoded + size);
            return true;
        },
        nullptr);

    tinygltf::Model gltf;
    std::string error;
    std::string warning;
    bool loaded = false;
    const std::string_view contents(reinterpret_cast<const char*>(bytes->data()), bytes->size());
    if (contents.starts_with("glTF")) {
        constexpr std::size_t header = 20;
        if (contents.size() < header || number_at<std::uint32_t>(&(*bytes)[8]) > contents.size())
            throw GltfFault("it is cut short");
        const std::size_t json_bytes = number_at<std::uint32_t>(&(*bytes)[12]);
        const std::size_t binary = header + json_bytes + 8;
        if (binary <= contents.size() &&
            number_at<std::uint32_t>(&(*bytes)[binary - 8]) > contents.size() - binary)
            throw GltfFault("it is cut short");
        check_json(contents.substr(header, json_bytes),
                   contents.size() - std::min(binary, contents.size()));
        loaded = loader.LoadBinaryFromMemory(&gltf, &error, &warning, bytes->data(),
                                             static_cast<unsigned>(bytes->size()));
    } else {
        const std::string json = as_utf8(contents);
        check_json(json);
        loaded = loader.LoadASCIIFromString(&gltf, &error, &warning, json.c_str(),
                                            static_cast<unsigned>(json.size()), "");
    }
    if (!companions.refusal.empty()) throw GltfFault(companions.refusal);
    if (!loaded && !companions.unread.empty()) throw GltfFault(companions.unread);
    if (!loaded)
        throw GltfFault(
            fmt::format("it is not valid glTF 2.0: {:.200}", error.substr(0, error.find('\n'))));
    for (const std::string& extension : gltf.extensionsRequired) {
        if (extension != "KHR_mesh_quantization" && !extension.starts_with("KHR_materials_") &&
            extension != "KHR_lights_punctual")
            throw GltfFault(
                fmt::format("it needs {:.60}: export it again without that", extension));
    }
    return gltf;
}

std::vector<std::array<float, 4>> read_vectors(const tinygltf::Model& gltf, int accessor) {
    return read_accessor(gltf, accessor, model_limits::vertices, std::array<float, 4>{1, 1, 1, 1},
                         [](std::array<float, 4>& vector, int component, double value) {
                             vector[component] = static_cast<float>(value);
                         });
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& gltf, int accessor) {
    return read_accessor(gltf, accessor, 3 * model_limits::triangles, std::uint32_t{0},
                         [](std::uint32_t& index, int /*component*/, double value) {
                             index = value >= 0 && value < UINT32_MAX
                                         ? static_cast<std::uint32_t>(value)
                                         : UINT32_MAX;
                         });
}

Image read_gltf_image(const tinygltf::Model& gltf, int image, std::size_t& pixels_left) {
    const tinygltf::Image& source = gltf_item(gltf.images, image, "image");
    const ByteSpan bytes =
        source.bufferView >= 0 ? view_of(gltf, source.bufferView) : ByteSpan(source.image);
    if (bytes.empty())
        throw GltfFault(fmt::format("its texture '{:.200}' cannot be read", source.uri));
    const bool is_jpeg = bytes.size() > 2 && bytes[0] == 0xff && bytes[1] == 0xd8;
    Size size;
    if ((!is_jpeg && !is_png(bytes)) ||
        stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &size.width,
                              &size.height, nullptr) == 0)
        throw GltfFault(fmt::format("image {} is not a sound PNG or JPEG", image));
    const std::size_t pixels = static_cast<std::size_t>(size.width) * size.height;
    if (std::max(size.width, size.height) > model_limits::image_side || pixels > pixels_left) {
        throw GltfFault(fmt::format(
            "image {} is {}x{}: the limits are {} a side, and {} pixels in all", image, size.width,
            size.height, model_limits::image_side, model_limits::image_pixels));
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

}  // namespace talus
