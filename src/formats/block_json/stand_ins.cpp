// The parents that packs expect the game to have, in boxes of our own. Each lies the way that
// blockstates assume, and takes the texture variables that its children set.
#include <algorithm>

#include "core/facing.hpp"
#include "formats/block_json/block_json.hpp"

namespace talus {
namespace {

/// By Facing. An empty one leaves the face out.
using SideVariables = std::array<std::string_view, cube_facings>;
using StandIns = std::map<std::string, JsonModel, std::less<>>;

constexpr Bounds stand_in_cube{{0, 0, 0}, {16, 16, 16}};

constexpr SideVariables all_round(std::string_view side, std::string_view top,
                                  std::string_view bottom) {
    return {side, side, bottom, top, side, side};
}

constexpr SideVariables all_over(std::string_view variable) {
    return all_round(variable, variable, variable);
}

JsonModel stand_in_boxes(const SideVariables& variables, const std::vector<Bounds>& boxes) {
    std::vector<JsonModel::Element> elements;
    for (const Bounds& box : boxes) {
        ModelElement& element = elements.emplace_back(JsonModel::Element{{box, {}}}).element;
        for (int side = 0; side < cube_facings; ++side) {
            if (!variables[side].empty()) element.faces[side] = {std::string(variables[side])};
        }
    }
    return {.elements = std::move(elements)};
}

/// Calls `change(element)` for each.
template <class Change>
JsonModel each_element(JsonModel model, Change change) {
    if (model.elements) std::ranges::for_each(*model.elements, change);
    return model;
}

JsonModel with_tint(JsonModel model) {
    return each_element(std::move(model), [](JsonModel::Element& one) { one.tint_indices = {}; });
}

void set_face_uv(JsonModel::Element& one, int side, const std::array<double, 4>& uv) {
    if (std::optional<ModelFace>& face = one.element.faces[side]) {
        face->uv = uv;
    }
}

void add_stand_in_cubes(StandIns& models) {
    const auto cube = [](const SideVariables& variables) {
        return stand_in_boxes(variables, {stand_in_cube});
    };
    models["block"] = models["thin_block"] = {};
    for (const char* name : {"cube", "cube_mirrored", "cube_directional"})
        models[name] = cube({"west", "east", "down", "up", "north", "south"});
    for (const char* name : {"cube_all", "cube_mirrored_all", "cube_north_west_mirrored_all"})
        models[name] = cube(all_over("all"));
    for (const char* name : {"cube_column", "cube_column_horizontal", "cube_column_mirrored"})
        models[name] = cube(all_round("side", "end", "end"));
    models["cube_top"] = cube(all_round("side", "top", "side"));
    models["cube_bottom_top"] = cube(all_round("side", "top", "bottom"));
    models["orientable"] = cube({"side", "side", "top", "top", "front", "side"});
    models["orientable_with_bottom"] = cube({"side", "side", "bottom", "top", "front", "side"});
    models["orientable_vertical"] = cube(all_round("side", "front", "side"));
    models["template_glazed_terracotta"] = cube(all_over("pattern"));
    models["leaves"] = with_tint(cube(all_over("all")));
}

void add_stand_in_plants(StandIns& models) {
    const auto sheets = [](std::string_view variable, std::initializer_list<double> places,
                           const ElementRotation& rotation) {
        std::vector<Bounds> boxes;
        for (const double at : places) {
            boxes.push_back({{at, 0, 0}, {at, 16, 16}});
            boxes.push_back({{0, 0, at}, {16, 16, at}});
        }
        JsonModel model = each_element(stand_in_boxes(all_round(variable, "", ""), boxes),
                                       [&](JsonModel::Element& one) {
                                           one.element.rotation = rotation;
                                           one.element.shade = false;
                                       });
        model.ambient_occlusion = false;
        model.style = BlockStyle::plant;
        return model;
    };
    models["cross"] = sheets("cross", {8}, {.degrees = {0, 45, 0}});
    models["tinted_cross"] = with_tint(models["cross"]);
    models["crop"] = sheets("crop", {4, 12}, {});
}

void add_stand_in_steps(StandIns& models) {
    constexpr SideVariables faces = all_round("side", "top", "bottom");
    constexpr Bounds lower{{0, 0, 0}, {16, 8, 16}};
    constexpr Bounds east_step{{8, 8, 0}, {16, 16, 16}};
    models["slab"] = stand_in_boxes(faces, {lower});
    models["slab_top"] = stand_in_boxes(faces, {{{0, 8, 0}, {16, 16, 16}}});
    models["stairs"] = stand_in_boxes(faces, {lower, east_step});
    models["inner_stairs"] = stand_in_boxes(faces, {lower, east_step, {{0, 8, 8}, {8, 16, 16}}});
    models["outer_stairs"] = stand_in_boxes(faces, {lower, {{8, 8, 8}, {16, 16, 16}}});
    models["carpet"] = stand_in_boxes(all_over("wool"), {{{0, 0, 0}, {16, 1, 16}}});
    constexpr SideVariables plain = all_over("texture");
    models["pressure_plate_up"] = stand_in_boxes(plain, {{{1, 0, 1}, {15, 1, 15}}});
    models["pressure_plate_down"] = stand_in_boxes(plain, {{{1, 0, 1}, {15, 0.5, 15}}});
    models["button"] = stand_in_boxes(plain, {{{5, 0, 6}, {11, 2, 10}}});
    models["button_pressed"] = stand_in_boxes(plain, {{{5, 0, 6}, {11, 1, 10}}});
}

void add_stand_in_barriers(StandIns& models) {
    constexpr SideVariables plain = all_over("texture");
    models["fence_post"] = stand_in_boxes(plain, {{{6, 0, 6}, {10, 16, 10}}});
    models["fence_side"] =
        stand_in_boxes(plain, {{{7, 5, 0}, {9, 8, 6}}, {{7, 11, 0}, {9, 14, 6}}});
    constexpr Bounds west_post{{0, 4, 7}, {2, 16, 9}};
    constexpr Bounds east_post{{14, 4, 7}, {16, 16, 9}};
    models["template_fence_gate"] = models["template_fence_gate_wall"] =
        stand_in_boxes(plain, {west_post,
                               east_post,
                               {{2, 5, 7}, {14, 8, 9}},
                               {{2, 11, 7}, {14, 14, 9}},
                               {{6, 8, 7}, {10, 11, 9}}});
    models["template_fence_gate_open"] = models["template_fence_gate_wall_open"] = stand_in_boxes(
        plain, {west_post, east_post, {{0, 5, 9}, {2, 14, 15}}, {{14, 5, 9}, {16, 14, 15}}});
    constexpr SideVariables wall = all_over("wall");
    models["template_wall_post"] = stand_in_boxes(wall, {{{4, 0, 4}, {12, 16, 12}}});
    models["template_wall_side"] = stand_in_boxes(wall, {{{5, 0, 0}, {11, 14, 8}}});
    models["template_wall_side_tall"] = stand_in_boxes(wall, {{{5, 0, 0}, {11, 16, 8}}});
    constexpr Bounds post{{7, 0, 7}, {9, 16, 9}};
    models["template_glass_pane_post"] = stand_in_boxes(all_round("", "edge", "edge"), {post});
    models["template_glass_pane_noside"] = stand_in_boxes({"", "", "", "", "pane", ""}, {post});
    models["template_glass_pane_noside_alt"] = stand_in_boxes({"", "pane", "", "", "", ""}, {post});
    models["template_glass_pane_side"] =
        stand_in_boxes({"pane", "pane", "edge", "edge", "edge", ""}, {{{7, 0, 0}, {9, 16, 7}}});
    models["template_glass_pane_side_alt"] =
        stand_in_boxes({"pane", "pane", "edge", "edge", "", "edge"}, {{{7, 0, 9}, {9, 16, 16}}});
}

void add_stand_in_doors(StandIns& models) {
    for (const std::string half : {"bottom", "top"}) {
        const auto leaf = [&](bool is_mirrored) {
            return each_element(stand_in_boxes(all_over(half), {{{0, 0, 0}, {3, 16, 16}}}),
                                [&](JsonModel::Element& one) {
                                    set_face_uv(one, is_mirrored ? east : west, {0, 0, 16, 16});
                                    set_face_uv(one, is_mirrored ? west : east, {16, 0, 0, 16});
                                });
        };
        for (const char* ending : {"", "_left", "_right_open"})
            models["door_" + half + ending] = leaf(false);
        for (const char* ending : {"_rh", "_right", "_left_open"})
            models["door_" + half + ending] = leaf(true);
    }
    for (const std::string name : {"template_trapdoor", "template_orientable_trapdoor"}) {
        constexpr SideVariables plain = all_over("texture");
        models[name + "_bottom"] = stand_in_boxes(plain, {{{0, 0, 0}, {16, 3, 16}}});
        models[name + "_top"] = stand_in_boxes(plain, {{{0, 13, 0}, {16, 16, 16}}});
        models[name + "_open"] = stand_in_boxes(plain, {{{0, 0, 13}, {16, 16, 16}}});
    }
}

void add_stand_in_torches(StandIns& models) {
    const auto torch = [](Vec3d foot, double lean) {
        return each_element(
            stand_in_boxes(all_over("torch"), {{foot - Vec3d{1, 0, 1}, foot + Vec3d{1, 10, 1}}}),
            [&](JsonModel::Element& one) {
                for (int side = 0; side < cube_facings; ++side)
                    set_face_uv(one, side,
                                {7, side == down ? 14.0 : 6.0, 9, side == up ? 8.0 : 16.0});
                one.element.rotation = {{0, 0, -lean}, foot};
                one.element.shade = false;
            });
    };
    models["template_torch"] = torch({8, 0, 8}, 0);
    models["template_torch_wall"] = torch({0.5, 3, 8}, 20);
}

}  // namespace

std::optional<JsonModel> stand_in_model(std::string_view resource) {
    static const StandIns models = [] {
        StandIns all;
        for (const auto add : {add_stand_in_cubes, add_stand_in_plants, add_stand_in_steps,
                               add_stand_in_barriers, add_stand_in_doors, add_stand_in_torches})
            add(all);
        return all;
    }();
    constexpr std::string_view prefix = "minecraft:block/";
    if (!resource.starts_with(prefix)) return std::nullopt;
    const auto found = models.find(resource.substr(prefix.size()));
    return found == models.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace talus
