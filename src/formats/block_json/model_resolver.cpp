#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/block_json/block_json.hpp"

namespace talus {
namespace {

using Ancestry = std::vector<const JsonModel*>;

/// Follows `#name` through the model and its parents. Empty if that leads nowhere, or round.
std::string texture_of_variable(const Ancestry& models, std::string_view variable) {
    for (int hops = 0; hops < 32; ++hops) {
        const std::string name(variable.substr(variable.starts_with('#') ? 1 : 0));
        const auto owner = std::ranges::find_if(
            models, [&](const JsonModel* model) { return model->textures.contains(name); });
        if (owner == models.end()) break;
        variable = (*owner)->textures.at(name);
        if (!variable.starts_with('#')) return resource_name(variable);
    }
    return "";
}

template <class T>
const std::optional<T>& inherited(const Ancestry& models, std::optional<T> JsonModel::* member) {
    const auto owner = std::ranges::find_if(
        models, [&](const JsonModel* model) { return (model->*member).has_value(); });
    return (owner == models.end() ? models.front() : *owner)->*member;
}

/// The texture that best stands for the whole model.
std::string particle_of(const Ancestry& models) {
    std::string texture = texture_of_variable(models, "particle");
    for (const auto& variable : models.front()->textures) {
        if (!texture.empty()) break;
        texture = texture_of_variable(models, variable.first);
    }
    return texture;
}

void add_resolved_element(ResolvedModel& resolved, const JsonModel::Element& given,
                          const Ancestry& models, std::span<const Colour> tints,
                          std::string& unresolved) {
    ModelElement& element = resolved.model.elements.emplace_back(given.element);
    for (std::size_t side = 0; side < element.faces.size(); ++side) {
        std::optional<ModelFace>& face = element.faces[side];
        if (!face) continue;
        const std::string variable = face->texture;
        face->texture = texture_of_variable(models, variable);
        // Blockbench writes `#missing` on faces that were left bare, usually since they are hidden.
        if (face->texture.empty() && variable != "#missing") unresolved = variable;
        if (face->texture.empty()) face->texture = resolved.particle;
        if (const int index = given.tint_indices[side]; index >= 0 && !tints.empty())
            face->tint = tints[std::min(static_cast<std::size_t>(index), tints.size() - 1)];
    }
}

}  // namespace

std::string resource_name(std::string_view given) {
    const std::string name = lower_case(trimmed(given).substr(0, 256));
    return name.find(':') == std::string::npos ? "minecraft:" + name : name;
}

const Result<JsonModel>& JsonModelResolver::file(const std::string& resource) {
    if (const auto known = files_.find(resource); known != files_.end()) return known->second;
    Result<JsonModel> model = source_(resource).and_then(parse_json_model);
    if (!model && model.error().code == ErrorCode::not_found) {
        if (auto stand_in = stand_in_model(resource)) model = std::move(*stand_in);
    }
    return files_.emplace(resource, std::move(model)).first->second;
}

Result<Ancestry> JsonModelResolver::ancestry(const std::string& resource) {
    Ancestry models;
    std::vector<std::string> names{resource};
    while (true) {
        const Result<JsonModel>& model = file(names.back());
        if (!model) {
            if (!models.empty() && model.error().code == ErrorCode::not_found) return models;
            return fail(model.error().code, "model '{}': {}", names.back(), model.error().message);
        }
        models.push_back(&*model);
        if (model->parent.empty()) return models;
        names.push_back(resource_name(model->parent));
        if (std::ranges::count(names, names.back()) > 1)
            return fail("model '{}' has a cycle of parents: {}", resource, fmt::join(names, " > "));
        if (models.size() > max_parents)
            return fail(ErrorCode::too_large, "model '{}' has over {} parents", resource,
                        max_parents);
    }
}

Result<ResolvedModel> JsonModelResolver::resolve(std::string_view name,
                                                 std::span<const Colour> tints) {
    const std::string resource = resource_name(name);
    const auto models = ancestry(resource);
    if (!models) return fail(models.error());
    ResolvedModel resolved{
        {.ambient_occlusion = inherited(*models, &JsonModel::ambient_occlusion).value_or(true)},
        particle_of(*models),
        inherited(*models, &JsonModel::style),
        {}};
    const auto& elements = inherited(*models, &JsonModel::elements);
    if (const std::string& absent = models->back()->parent; !elements && !absent.empty()) {
        const ModelFace face{resolved.particle};
        resolved.model.elements = {{.faces = {face, face, face, face, face, face}}};
        resolved.notices.push_back(
            fmt::format("model '{}' is drawn as a cube, since the pack lacks its parent '{}'",
                        resource, resource_name(absent)));
    }
    if (!elements) return resolved;
    std::string unresolved;
    for (const JsonModel::Element& element : *elements)
        add_resolved_element(resolved, element, *models, tints, unresolved);
    if (!unresolved.empty()) {
        resolved.notices.push_back(
            fmt::format("model '{}' gives no texture for '{:.60}'", resource, unresolved));
    }
    return resolved;
}

}  // namespace talus
