#include "blocks/block_checks.hpp"

#include <algorithm>

#include "blocks/optics.hpp"
#include "blocks/properties.hpp"
#include "core/coords.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

constexpr std::size_t max_body_boxes = 64;
constexpr std::size_t max_conditions = 4096;

template <class Items, class Check>
Status check_each(const Items& items, Check check) {
    for (const auto& item : items) {
        if (Status sound = check(item); !sound) return sound;
    }
    return {};
}

Status check_model_box(const Bounds& box) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!is_between(box.min[axis], -16, 32) || !is_between(box.max[axis], -16, 32))
            return fail("has a box that is not within -16 to 32 sixteenths");
    }
    return {};
}

Status check_body_boxes(const std::optional<std::vector<Bounds>>& boxes) {
    if (!boxes) return {};
    if (boxes->size() > max_body_boxes) {
        return fail(ErrorCode::too_large, "has more than {} collision or selection boxes",
                    max_body_boxes);
    }
    return check_each(*boxes, [](const Bounds& box) -> Status {
        if (box.min.x >= box.max.x || box.min.y >= box.max.y || box.min.z >= box.max.z)
            return fail("has a collision or selection box with nothing inside it");
        return check_model_box(box);
    });
}

Status check_model_face(const std::optional<ModelFace>& face) {
    if (!face) return {};
    if (face->uv_rotation % 90 != 0) return fail("turns a texture by other than quarter turns");
    if (face->cull > BlockSide::south) return fail("culls a face by no valid side");
    const auto is_sane = [](double place) { return is_between(place, -48, 64); };
    if (face->uv && !std::ranges::all_of(*face->uv, is_sane))
        return fail("has texture coordinates that are not within -48 to 64");
    return {};
}

Status check_model_element(const ModelElement& element) {
    const ElementRotation& rotation = element.rotation;
    if (!is_finite(rotation.degrees) || !is_between(length(rotation.origin), 0, 1024))
        return fail("turns an element by what is not a number, or about a point too far off");
    if (Status sound = check_model_box(element.box); !sound) return sound;
    return check_each(element.faces, check_model_face);
}

Status check_block_model(const BlockModel& model) {
    if (model.elements.size() > max_model_elements) {
        return fail(ErrorCode::too_large, "has too many elements: {}, and the limit is {}",
                    model.elements.size(), max_model_elements);
    }
    if (model.x % 90 != 0 || model.y % 90 != 0)
        return fail("turns a model by other than a multiple of 90 degrees");
    if (model.weight < 1 || model.weight > UINT16_MAX)
        return fail("has a model of weight {}: use 1 to {}", model.weight, UINT16_MAX);
    if (Status sound = check_body_boxes(model.collision); !sound) return sound;
    if (Status sound = check_body_boxes(model.selection); !sound) return sound;
    return check_each(model.elements, check_model_element);
}

Status check_block_case(const BlockCase& traits) {
    if (traits.light && std::ranges::max(*traits.light) > full_light)
        return fail("gives too much light: red, green and blue go up to {}", full_light);
    if (traits.opacity > BlockOpacity::full) return fail("has no valid opacity");
    if (!is_between(traits.friction.value_or(1), 0, 100))
        return fail("has a friction that is not from 0 to 100");
    if (const double cost = traits.route_cost.value_or(1); std::isnan(cost) || cost < 1)
        return fail("has a route cost that is not 1 or more");
    if (Status sound = check_body_boxes(traits.collision); !sound) return sound;
    return check_body_boxes(traits.selection);
}

Status check_flow(const LiquidDesc& flow) {
    if (flow.ticks < 1 || flow.ticks > 200) return fail("must take 1 to 200 ticks to spread");
    if (flow.reach < 1 || flow.reach > 7) return fail("must have a reach of 1 to 7");
    if (!is_between(flow.push, 0, 100)) return fail("must have a push of 0 to 100");
    if (!is_between(flow.visibility, 0.1, 4096))
        return fail("must have a visibility of 0.1 to 4096");
    return check_each(flow.reactions, [](const LiquidReaction& reaction) -> Status {
        if (reaction.with.empty() || reaction.flow_becomes.empty())
            return fail("has a reaction that does not say with what, or what it becomes");
        return {};
    });
}

Status check_rule_properties(const BlockDesc& desc) {
    std::vector<std::pair<std::string_view, std::string_view>> needs;
    if (!desc.turns_with.empty()) needs.emplace_back(desc.turns_with, "turns");
    if (!desc.toggles.empty()) needs.emplace_back(desc.toggles, "toggles");
    if (desc.growth) needs.emplace_back(desc.growth->property, "grows");
    if (desc.pair) needs.emplace_back(desc.pair->property, "is a pair");
    for (const Facing side : compass) {
        if (desc.connects) needs.emplace_back(facing_names[side], "connects");
    }
    for (const char* name : {"facing", "half", "shape"}) {
        if (desc.corners) needs.emplace_back(name, "forms corners");
    }
    for (const auto& [name, reason] : needs) {
        if (StateSpace(desc.properties).find(name) == nullptr)
            return fail("{}, so it needs a property '{}'", reason, name);
    }
    return {};
}

Status check_rules(const BlockDesc& desc) {
    const StateSpace space(desc.properties);
    if (desc.pair &&
        (space.find(desc.pair->property)->values.size() != 2 || desc.pair->side > BlockSide::south))
        return fail("is a pair, so it needs a side, and two values of '{}'", desc.pair->property);
    if (desc.growth && (!is_between(desc.growth->seconds, 0.05, 1e7) ||
                        !is_between(desc.growth->light, 0, full_light)))
        return fail("must grow in 0.05 to 10,000,000 seconds, in a light of 0 to 15");
    if (desc.support && std::ranges::any_of(*desc.support, [](const BlockSupport& rule) {
            return rule.side > BlockSide::south;
        }))
        return fail("has a support on no valid side");
    if (const BlockProperty* turning = space.find(desc.turns_with);
        turning != nullptr && !is_rotation(*turning)) {
        for (const std::string& value : turning->values) {
            if (!facing_named(value) && value != "x" && value != "y" && value != "z")
                return fail("turns with '{}', but '{}' is no side or axis", turning->name, value);
        }
    }
    return check_flow(desc.flow);
}

}  // namespace

Status check_shorthand(const BlockDesc& desc) {
    if (desc.style > BlockStyle::plant) return fail("has no valid style");
    if (desc.shape > BlockShape::torch) return fail("has no valid shape");
    if (desc.style == BlockStyle::plant && desc.shape != BlockShape::cube)
        return fail("is a plant, so it cannot have another shape");
    if (desc.liquid && (desc.style != BlockStyle::translucent || desc.shape != BlockShape::cube ||
                        !desc.parts.empty() || !desc.holds.empty()))
        return fail("is a liquid, so it must be a translucent cube");
    if (desc.falls &&
        (desc.liquid || desc.style == BlockStyle::plant || desc.shape == BlockShape::torch))
        return fail("falls, so it must be solid");
    return {};
}

Status check_expanded(const BlockDesc& desc) {
    if (desc.parts.size() + desc.cases.size() + (desc.support ? desc.support->size() : 0) >
        max_conditions) {
        return fail(ErrorCode::too_large, "has more than {} parts, cases and supports",
                    max_conditions);
    }
    if (Status sound = check_properties(desc.properties); !sound) return sound;
    if (Status sound = check_rule_properties(desc); !sound) return sound;
    if (Status sound = check_rules(desc); !sound) return sound;
    if (Status sound = check_block_case({.light = desc.light,
                                         .opacity = desc.opacity,
                                         .collision = desc.collision,
                                         .selection = desc.selection,
                                         .friction = desc.friction,
                                         .route_cost = desc.route_cost});
        !sound)
        return sound;
    if (Status sound = check_each(desc.cases, check_block_case); !sound) return sound;
    return check_each(desc.parts, [](const BlockPart& part) -> Status {
        if (part.models.empty()) return fail("has a part with no model");
        return check_each(part.models, check_block_model);
    });
}

}  // namespace talus
