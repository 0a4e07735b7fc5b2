#include "blocks/shorthand.hpp"

#include "blocks/properties.hpp"

namespace talus {
namespace {

constexpr Bounds whole_box{{0, 0, 0}, {16, 16, 16}};
constexpr Bounds bottom_half_box{{0, 0, 0}, {16, 8, 16}};

void add_property(BlockDesc& desc, BlockProperty property) {
    if (StateSpace(desc.properties).find(property.name) == nullptr)
        desc.properties.push_back(std::move(property));
}

std::vector<Bounds> upside_down(std::vector<Bounds> boxes) {
    for (Bounds& box : boxes) box.min.y = 16 - std::exchange(box.max.y, 16 - box.min.y);
    return boxes;
}

/// Boxes whose textures line up with those of the cubes around them, however they are turned.
BlockPart locked_boxes(const std::vector<Bounds>& boxes, std::string when, int y = 0) {
    BlockPart part = BlockPart::boxes(boxes, std::move(when));
    part.models[0].uv_lock = true;
    part.models[0].y = y;
    return part;
}

void expand_pillar(BlockDesc& desc) {
    add_property(desc, {"axis", {"y", "x", "z"}, Placing::out_of_face});
    if (!desc.parts.empty()) return;
    const auto first_of = [](const std::string& own, const std::string& fallback) {
        return own.empty() ? fallback : own;
    };
    const FaceTextures& given = desc.textures;
    const ModelFace end{first_of(given.top, given.all)};
    const ModelFace side{first_of(given.west, first_of(given.sides, given.all))};
    const ModelFace lying{side.texture, {{16, 0, 0, 16}}, 270};
    const auto part = [](const ModelElement& element, std::string when) {
        return BlockPart{{BlockModel{{element}}}, std::move(when)};
    };
    desc.parts = {part({}, "axis=y"),
                  part({.faces = {end, end, lying, lying, lying, lying}}, "axis=x"),
                  part({.faces = {lying, lying, side, side, end, end}}, "axis=z")};
}

void expand_slab(BlockDesc& desc) {
    add_property(desc, {"half", {"bottom", "top", "both"}, Placing::clicked_half});
    if (!desc.parts.empty()) return;
    desc.parts = {BlockPart::boxes({bottom_half_box}, "half=bottom"),
                  BlockPart::boxes(upside_down({bottom_half_box}), "half=top"),
                  BlockPart::boxes({whole_box}, "half=both")};
}

void expand_stairs(BlockDesc& desc) {
    add_property(desc, BlockProperty::facing("facing", Placing::away_from_player));
    add_property(desc, {"half", {"bottom", "top"}, Placing::clicked_half});
    add_property(desc,
                 {"shape", {"straight", "inner_left", "inner_right", "outer_left", "outer_right"}});
    desc.corners = true;
    if (!desc.parts.empty()) return;
    desc.turns_with = "facing";
    const auto add = [&](const std::string& shapes, const Bounds& box) {
        desc.parts.push_back(locked_boxes({box}, "half=bottom" + shapes));
        desc.parts.push_back(locked_boxes(upside_down({box}), "half=top" + shapes));
    };
    add("", bottom_half_box);
    add(",shape=straight|inner_left|inner_right", {{0, 8, 0}, {16, 16, 8}});
    add(",shape=inner_left", {{0, 8, 8}, {8, 16, 16}});
    add(",shape=inner_right", {{8, 8, 8}, {16, 16, 16}});
    add(",shape=outer_left", {{0, 8, 0}, {8, 16, 8}});
    add(",shape=outer_right", {{8, 8, 0}, {16, 16, 8}});
}

void expand_torch(BlockDesc& desc) {
    add_property(desc, {"facing", {"up", "north", "east", "south", "west"}, Placing::out_of_face});
    if (!desc.collision) desc.collision.emplace();
    if (!desc.support) {
        desc.support = {{BlockSide::down, "facing=up"},
                        {BlockSide::south, "facing=north"},
                        {BlockSide::west, "facing=east"},
                        {BlockSide::north, "facing=south"},
                        {BlockSide::east, "facing=west"}};
    }
    if (!desc.parts.empty()) return;
    const auto add = [&](const std::vector<Bounds>& boxes, const Bounds& around, Facing facing,
                         int y) {
        desc.parts.push_back(locked_boxes(boxes, "facing=" + std::string(facing_names[facing]), y));
        desc.parts.back().models[0].ambient_occlusion = false;
        desc.parts.back().models[0].selection = std::vector{around};
    };
    add({{{7, 0, 7}, {9, 9, 9}}, {{6, 9, 6}, {10, 13, 10}}, {{7, 13, 7}, {9, 15, 9}}},
        {{6, 0, 6}, {10, 15, 10}}, up, 0);
    // It leans out in steps. Its flame is as high as a standing one's, so one texture serves both.
    for (int turn = 0; turn < 4; ++turn) {
        add({{{7, 2, 14}, {9, 6, 16}},
             {{7, 6, 13}, {9, 9, 15}},
             {{6, 9, 11}, {10, 13, 15}},
             {{7, 13, 12}, {9, 15, 14}}},
            {{6, 2, 11}, {10, 15, 16}}, compass[turn], 90 * turn);
    }
}

void expand_plant(BlockDesc& desc) {
    if (!desc.collision) desc.collision.emplace();
    if (!desc.selection && desc.parts.empty())
        desc.selection = std::vector{Bounds{{3, 0, 3}, {13, 13, 13}}};
    if (!desc.support) desc.support = std::vector{BlockSupport{.itself = true}};
    desc.sways = true;
}

void expand_liquid(BlockDesc& desc) {
    if (!desc.collision) desc.collision.emplace();
    // A `level` of the block's own may run on to 15, where 8 and more mean a fall.
    if (StateSpace(desc.properties).find("level") != nullptr) return;
    add_property(desc, BlockProperty::range("level", 0, 7));
    add_property(desc, BlockProperty::flag("falling"));
}

}  // namespace

BlockPart BlockPart::boxes(const std::vector<Bounds>& boxes, std::string when) {
    BlockPart part{std::vector<BlockModel>(1), std::move(when)};
    part.models[0].elements.reserve(boxes.size());
    for (const Bounds& box : boxes) part.models[0].elements.push_back({.box = box});
    return part;
}

BlockDesc expanded(BlockDesc desc, bool has_water) {
    const BlockShape shape = std::exchange(desc.shape, BlockShape::cube);
    switch (shape) {
        case BlockShape::cube: break;
        case BlockShape::pillar: expand_pillar(desc); break;
        case BlockShape::slab: expand_slab(desc); break;
        case BlockShape::stairs: expand_stairs(desc); break;
        case BlockShape::torch: expand_torch(desc); break;
    }
    if ((shape == BlockShape::slab || shape == BlockShape::stairs) && has_water &&
        desc.holds.empty() && desc.name != "water")
        desc.holds = "water";
    if (!desc.holds.empty()) add_property(desc, BlockProperty::flag("waterlogged"));
    if (desc.style == BlockStyle::plant) expand_plant(desc);
    if (desc.liquid) expand_liquid(desc);
    return desc;
}

const BlockModel& crossed_quads() {
    static const BlockModel model = [] {
        const ModelFace face{.uv = {{0, 0, 16, 16}}};
        const ElementRotation diagonal{.degrees = {0, 45, 0}, .rescale = true};
        return BlockModel{
            .elements = {{{{8, 0, 1.6}, {8, 16, 14.4}}, {face, face}, diagonal, false},
                         {{{1.6, 0, 8}, {14.4, 16, 8}},
                          {std::nullopt, std::nullopt, std::nullopt, std::nullopt, face, face},
                          diagonal,
                          false}},
            .ambient_occlusion = false};
    }();
    return model;
}

}  // namespace talus
