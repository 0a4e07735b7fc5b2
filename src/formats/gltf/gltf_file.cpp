#include "formats/gltf/gltf_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "formats/gltf/compression.hpp"
#include "formats/gltf/extensions.hpp"

namespace talus {
namespace {

namespace fs = std::filesystem;

/// Gives tinygltf the files beside or below the model, and no others.
struct Companions {
    fs::path folder;
    std::size_t bytes_left;
    std::string refusal = {};
    std::optional<Error> unread = {};  ///< Matters only if that file's contents are needed.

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
        if (!bytes) unread = bytes.error();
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
        if (copied_bytes > model_limits::file_bytes)
            throw GltfFault("it has too many buffers", ErrorCode::too_large);
        depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
        items += c == '{' ? 8 : std::size_t{c == ',' || c == '['};
        if (depth > model_limits::depth)
            throw GltfFault(
                fmt::format("its JSON is nested more than {} deep", model_limits::depth),
                ErrorCode::too_large);
        if (items > most_items)
            throw GltfFault("its JSON has too many items: the limit is about 200,000 objects",
                            ErrorCode::too_large);
    }
}

constexpr std::size_t glb_json_start = 20;

/// Checks the lengths in a .glb, and returns its JSON.
std::string_view json_of_glb(std::string_view glb) {
    const auto word_at = [&](std::size_t at) {
        return number_at<std::uint32_t>(reinterpret_cast<const std::uint8_t*>(&glb[at]));
    };
    if (glb.size() < glb_json_start || word_at(8) > glb.size() ||
        word_at(12) > glb.size() - glb_json_start)
        throw GltfFault("it is cut short");
    const std::string_view json = glb.substr(glb_json_start, word_at(12));
    const std::size_t binary = glb_json_start + json.size() + 8;
    if (binary <= glb.size() && word_at(binary - 8) > glb.size() - binary)
        throw GltfFault("it is cut short");
    check_json(json, glb.size() - std::min(binary, glb.size()));
    return json;
}

void replace_glb_json(Bytes& glb, std::size_t old_size, std::string json) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto total =
        static_cast<std::uint32_t>(number_at<std::uint32_t>(&glb[8]) + json.size() - old_size);
    const std::array lengths{total, static_cast<std::uint32_t>(json.size())};
    std::memcpy(&glb[8], lengths.data(), sizeof(lengths));
    const auto start = glb.begin() + glb_json_start;
    glb.insert(glb.erase(start, start + static_cast<std::ptrdiff_t>(old_size)), json.begin(),
               json.end());
}

}  // namespace

tinygltf::Model load_gltf_file(const fs::path& file) {
    auto bytes = read_file(file, model_limits::file_bytes);
    if (!bytes) throw GltfFault(bytes.error().message, bytes.error().code);
    std::error_code unknown;
    Companions companions{fs::canonical(fs::absolute(file, unknown).parent_path(), unknown),
                          model_limits::file_bytes - bytes->size()};
    if (unknown) throw GltfFault(unknown.message(), ErrorCode::io);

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
        const std::string_view json = json_of_glb(contents);
        if (auto patched = with_compression_placeholders(json))
            replace_glb_json(*bytes, json.size(), std::move(*patched));
        loaded = loader.LoadBinaryFromMemory(&gltf, &error, &warning, bytes->data(),
                                             static_cast<unsigned>(bytes->size()));
    } else {
        std::string json = as_utf8(contents);
        check_json(json);
        if (auto patched = with_compression_placeholders(json)) json = std::move(*patched);
        loaded = loader.LoadASCIIFromString(&gltf, &error, &warning, json.c_str(),
                                            static_cast<unsigned>(json.size()), "");
    }
    if (!companions.refusal.empty()) throw GltfFault(companions.refusal);
    // This comes first, because a missing extension is a likely cause of any other failure.
    check_required_extensions(gltf);
    if (!loaded && companions.unread)
        throw GltfFault(companions.unread->message, companions.unread->code);
    if (!loaded)
        throw GltfFault(
            fmt::format("it is not valid glTF 2.0: {:.200}", error.substr(0, error.find('\n'))));
    DecompressionBudget budget;
    decompress_meshopt_views(gltf, budget);
    decompress_draco_primitives(gltf, budget);
    return gltf;
}

ByteSpan view_bytes(const tinygltf::Model& gltf, int index) {
    const tinygltf::BufferView& view = gltf_item(gltf.bufferViews, index, "buffer view");
    const ByteSpan buffer = gltf_item(gltf.buffers, view.buffer, "buffer").data;
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset)
        throw GltfFault(fmt::format("buffer view {} runs past the end of its buffer", index));
    return buffer.subspan(view.byteOffset, view.byteLength);
}

int add_view(tinygltf::Model& gltf, Bytes bytes) {
    tinygltf::BufferView& view = gltf.bufferViews.emplace_back();
    view.buffer = static_cast<int>(gltf.buffers.size());
    view.byteLength = bytes.size();
    gltf.buffers.emplace_back().data = std::move(bytes);
    return static_cast<int>(gltf.bufferViews.size()) - 1;
}

}  // namespace talus
