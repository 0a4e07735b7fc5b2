#include "packs/part_keys.hpp"

#include <algorithm>

#include "blocks/properties.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

/// A condition with its compass words a quarter turn further round.
std::string condition_turned(std::string_view when) {
    std::string turned;
    while (!when.empty()) {
        const std::size_t length = std::max<std::size_t>(when.find_first_of("=!|,; "), 1);
        std::string_view word = when.substr(0, length);
        when.remove_prefix(word.size());
        const auto* side =
            std::ranges::find(compass, word, [](Facing one) { return facing_names[one]; });
        if (side != compass.end()) word = facing_names[compass[(side - compass.begin() + 1) % 4]];
        turned += word;
    }
    return turned;
}

}  // namespace

void PartKeys::add_model_file(const TomlValue& value, BlockModel& model) {
    auto read = models_.model(value.text, use_);
    if (!read) {
        values_.refuse(value, read.error().message);
        const ModelFace placeholder{"unknown"};
        model.elements.push_back({.faces = {placeholder, placeholder, placeholder, placeholder,
                                            placeholder, placeholder}});
        return;
    }
    std::ranges::move(read->elements, std::back_inserter(model.elements));
    model.ambient_occlusion = model.ambient_occlusion && read->ambient_occlusion;
    if (!model.collision) model.collision = std::move(read->collision);
    if (!model.selection) model.selection = std::move(read->selection);
}

void PartKeys::add_boxes(const TomlValue& value, BlockModel& model) {
    std::vector<Bounds> boxes;
    values_.read(value, boxes);
    for (const Bounds& box : boxes) model.elements.push_back({.box = box});
}

void PartKeys::read_face(const TomlValue& value, std::optional<ModelFace>& face) {
    if (!face) face.emplace();
    if (value.kind == TomlValue::Kind::string) {
        values_.read(value, TextureField{face->texture});
        return;
    }
    values_.read_table(value, pack_field("texture", TextureField{face->texture}),
                       pack_field("uv", face->uv), pack_field("uv_rotation", face->uv_rotation),
                       pack_field("cull", face->cull), pack_field("tint", face->tint));
}

ModelElement PartKeys::read_element(const TomlValue& table) {
    ModelElement element;
    ModelFace common;
    std::optional<std::vector<BlockSide>> drawn;
    std::array<const TomlValue*, cube_facings> own{};
    const auto side = [&](int facing) {
        return [&own, facing](const TomlValue& value) { own[facing] = &value; };
    };
    values_.read_table(
        table, pack_field("box", element.box), pack_field("texture", TextureField{common.texture}),
        pack_field("uv", common.uv), pack_field("tint", common.tint), pack_field("faces", drawn),
        pack_field("shade", element.shade), pack_field("rotate", element.rotation.degrees),
        pack_field("origin", element.rotation.origin),
        pack_field("rescale", element.rotation.rescale), pack_field("west", side(west)),
        pack_field("east", side(east)), pack_field("down", side(down)), pack_field("up", side(up)),
        pack_field("north", side(north)), pack_field("south", side(south)));
    for (int facing = 0; facing < cube_facings; ++facing) {
        element.faces[facing] = common;
        if (own[facing] != nullptr) {
            read_face(*own[facing], element.faces[facing]);
        } else if (drawn && std::ranges::count(*drawn, static_cast<BlockSide>(facing)) == 0) {
            element.faces[facing].reset();
        }
    }
    return element;
}

template <class... More>
BlockModel PartKeys::read_choice(const TomlValue& table, PackField<More>... more) {
    BlockModel model;
    const auto elements = [&](const TomlValue& list) {
        for (const TomlValue& one : PackValues::items_of(list))
            model.elements.push_back(read_element(one));
    };
    values_.read_table(
        table, pack_field("model", [&](const TomlValue& value) { add_model_file(value, model); }),
        pack_field("boxes", [&](const TomlValue& value) { add_boxes(value, model); }),
        pack_field("elements", elements), pack_field("x", model.x), pack_field("y", model.y),
        pack_field("uv_lock", model.uv_lock), pack_field("weight", model.weight),
        pack_field("ambient_occlusion", model.ambient_occlusion),
        pack_field("collision", model.collision), pack_field("selection", model.selection),
        std::move(more)...);
    return model;
}

void PartKeys::read_part(const TomlValue& table) {
    BlockPart part;
    bool each_side = false;
    const auto choices = [&](const TomlValue& list) {
        for (const TomlValue& one : PackValues::items_of(list))
            part.models.push_back(read_choice(one));
    };
    BlockModel own =
        read_choice(table, pack_field("when", part.when), pack_field("each_side", each_side),
                    pack_field("choices", choices));
    if (part.models.empty() || !own.elements.empty())
        part.models.insert(part.models.begin(), std::move(own));
    std::size_t elements = 0;
    for (const BlockModel& model : part.models) elements += model.elements.size();
    for (int turn = 0; turn < (each_side ? 4 : 1); ++turn) {
        if (const Status room = models_.spend(elements); !room) {
            values_.refuse(table, room.error().message);
            return;
        }
        parts.push_back(part);
        part.when = condition_turned(part.when);
        for (BlockModel& model : part.models) model.y += 90;
    }
}

void PartKeys::read_model(const TomlValue& value) {
    add_model_file(value, parts.emplace_back().models.emplace_back());
}

void PartKeys::read_boxes(const TomlValue& value) {
    BlockModel model;
    add_boxes(value, model);
    if (!model.elements.empty()) parts.push_back({{std::move(model)}});
}

void PartKeys::read_parts(const TomlValue& value) {
    for (const TomlValue& table : PackValues::items_of(value)) read_part(table);
}

}  // namespace talus
