#include "packs/pack_models.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/vox/vox_block.hpp"

namespace talus {
namespace {

/// In the game a tint is nearly always that of grass or leaves, whose textures are grey.
constexpr std::array default_tints{Colour{0x7c, 0xb3, 0x4e}};

/// The styles are declared in the order in which one overrules another.
void suggest_style(PackModels::Use& use, BlockStyle style) {
    use.style = std::max(use.style.value_or(style), style);
}

}  // namespace

PackModels::PackModels(const PackFiles& files, PackTextures& textures, PackWarnings& warnings)
    : files_(files),
      textures_(textures),
      warnings_(warnings),
      resolver_([this](const std::string& resource) { return read_json_model(resource); }) {}

Status PackModels::spend(std::size_t elements) {
    elements_ += std::max<std::size_t>(elements, 1);
    if (elements_ <= max_elements) return {};
    return fail(ErrorCode::too_large, "the pack has too many elements: the limit is {}",
                max_elements);
}

Result<std::string> PackModels::read_json_model(const std::string& resource) const {
    const std::size_t colon = resource.find(':');
    const std::string path = resource.substr(colon + 1);
    // Blockstates from before 1.13 leave out `block/`.
    const std::string old_style = resource.substr(0, colon) + ":block/" + path;
    const std::string usual = resource_file(resource, "models", ".json");
    for (const std::string& file :
         {usual, resource_file(old_style, "models", ".json"), path, path + ".json"}) {
        if (!files_.paths.contains(pack_file_key(file))) continue;
        return files_.read(file).map(
            [](const Bytes& bytes) { return std::string(text_of_bytes(bytes)); });
    }
    return fail(ErrorCode::not_found, "there is no file '{}' inside the pack's folder",
                path.ends_with(".json") ? path : usual);
}

Result<BlockModel> PackModels::json_model(const std::string& name, Use& use) {
    auto resolved = resolver_.resolve(
        name, use.tints.empty() ? std::span<const Colour>(default_tints) : use.tints);
    if (!resolved) return fail(resolved.error());
    for (const std::string& notice : resolved->notices) warnings_.add(use.line, notice);
    if (resolved->style) suggest_style(use, *resolved->style);
    if (resolved->model.elements.empty() && !resolved->particle.empty())
        use.particle = textures_.require_resource(resolved->particle, use.line);
    for (ModelElement& element : resolved->model.elements) {
        for (std::optional<ModelFace>& face : element.faces) {
            if (!face || face->texture.empty()) continue;
            face->texture = textures_.require_resource(face->texture, use.line);
            suggest_style(use, textures_.style_of(face->texture));
        }
    }
    return std::move(resolved->model);
}

Result<BlockModel> PackModels::vox_model(const std::string& file, Use& use) {
    const std::string texture = fmt::format("{}:{}", pack_name(files_.folder), pack_file_key(file));
    const auto bytes = files_.read(file);
    if (!bytes) return fail(bytes.error());
    auto block = parse_vox(*bytes).and_then(
        [&](const VoxScene& scene) { return vox_as_block(scene, texture); });
    if (!block)
        return fail(block.error().code, "{}: {}", files_.path_of(file), block.error().message);
    textures_.put_made(texture, std::move(block->texture), use.line);
    textures_.put_made(texture + std::string(emissive_suffix), std::move(block->emissive_mask),
                       use.line);
    suggest_style(use, block->has_glass ? BlockStyle::translucent : BlockStyle::opaque);
    use.light = std::max(use.light, block->light);
    return std::move(block->model);
}

Result<BlockModel> PackModels::model(const std::string& name, Use& use) {
    if (const Status room = spend(0); !room) return fail(room.error());
    auto read =
        pack_file_key(name).ends_with(".vox") ? vox_model(name, use) : json_model(name, use);
    if (const Status room = read ? spend(read->elements.size()) : Status(); !room)
        return fail(room.error());
    return read;
}

Result<BlockDesc> PackModels::blockstates(const std::string& file, Use& use) {
    const auto bytes = files_.read(file);
    if (!bytes) return fail(bytes.error());
    const auto about = [&](const Error& error) {
        return fail(error.code, "{}: {}", files_.path_of(file), error.message);
    };
    auto states = parse_json_blockstates(text_of_bytes(*bytes));
    if (!states) return about(states.error());
    BlockDesc block{.properties = std::move(states->properties)};
    for (JsonBlockstates::Part& part : states->parts) {
        block.parts.push_back({{}, std::move(part.when)});
        for (JsonBlockstates::Choice& choice : part.choices) {
            auto read = model(choice.model, use);
            if (!read) return about(read.error());
            choice.placement.elements = std::move(read->elements);
            choice.placement.ambient_occlusion = read->ambient_occlusion;
            block.parts.back().models.push_back(std::move(choice.placement));
        }
    }
    return block;
}

std::map<std::string, std::string> blockstates_files(const PackFiles& files) {
    std::map<std::string, std::string> found;
    for (const auto& [key, path] : files.paths) {
        const std::vector<std::string_view> steps = split(key, "/");
        if (steps.size() == 4 && steps[0] == "assets" && steps[2] == "blockstates" &&
            key.ends_with(".json"))
            found[fmt::format("{}:{}", steps[1], steps[3].substr(0, steps[3].size() - 5))] = key;
    }
    return found;
}

}  // namespace talus
