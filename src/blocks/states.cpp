#include "blocks/states.hpp"

#include <algorithm>
#include <map>

#include "blocks/model_baker.hpp"
#include "blocks/shorthand.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

using SideTextures = std::array<int, cube_facings>;

/// Over all the states of one block.
constexpr std::size_t max_faces_of_a_block = std::size_t{1} << 19;
/// A model that fills less of its cell than this is left out from afar, and lets light through.
constexpr double slight_fill = 0.4;
constexpr int last_liquid_level = 7;

Result<int> texture_number(const std::string& name, const TextureSet& textures) {
    if (name.empty()) return no_texture;
    if (const auto found = textures.find(name)) return *found;
    return fail(ErrorCode::not_found, "uses texture '{}', which has not been added", name);
}

Result<SideTextures> side_textures(const FaceTextures& given, const TextureSet& textures) {
    const std::array own{&given.west, &given.east,  &given.bottom,
                         &given.top,  &given.north, &given.south};
    SideTextures numbers{};
    for (int side = 0; side < cube_facings; ++side) {
        const std::string* name = own[side];
        if (name->empty() && axis_of(side) != 1) name = &given.sides;
        const auto number = texture_number(name->empty() ? given.all : *name, textures);
        if (!number) return fail(number.error());
        numbers[side] = *number;
    }
    return numbers;
}

struct PartSize {
    std::size_t elements = 0, faces = 0;
};

/// Also checks that its textures are there.
Result<PartSize> measure_part(const BlockPart& part, const TextureSet& textures) {
    PartSize size;
    for (const BlockModel& model : part.models) {
        size.elements += std::max<std::size_t>(model.elements.size(), 1);
        for (const ModelElement& element : model.elements) {
            for (const std::optional<ModelFace>& face : element.faces) {
                if (!face) continue;
                ++size.faces;
                if (const auto found = texture_number(face->texture, textures); !found)
                    return fail(found.error());
            }
        }
    }
    return size;
}

ModelTurn turn_for_value(std::string_view value) {
    if (const auto facing = facing_named(value)) return ModelTurn::towards(*facing);
    if (const auto step = parse_integer(value))
        return ModelTurn::of_model(0, 180 + 22.5 * static_cast<double>(*step));
    return ModelTurn::of_model(value == "x" || value == "z" ? 90 : 0, value == "x" ? 90 : 0);
}

BlockKind cube_kind(BlockStyle style) {
    constexpr std::array kinds{BlockKind::opaque, BlockKind::cutout, BlockKind::translucent,
                               BlockKind::plant};
    return kinds[static_cast<std::size_t>(style)];
}

/// Whether every choice is a cube, and they differ only in how their textures lie. Such a model is
/// drawn as its first choice, so that its faces merge.
bool is_plain_cube(const BakedModel& model) {
    if (model.choices.empty() || model.style == BlockStyle::plant ||
        model.choices[0].total != model.choices.back().hashes.end ||
        std::ranges::count(model.covers, whole_side) != cube_facings)
        return false;
    const auto first = std::span(model.faces).first(model.choices[0].faces.size());
    for (const BakedModel::Choice& choice : model.choices) {
        const auto faces = std::span(model.faces).subspan(choice.faces.begin, choice.faces.size());
        if (faces.size() != cube_facings || (choice.hashes.begin == 0 && choice.faces.begin != 0) ||
            !std::ranges::is_permutation(faces, first, {}, &BakedFace::texture,
                                         &BakedFace::texture) ||
            !std::ranges::all_of(
                faces, [](const BakedFace& face) { return cube_orientation(face).has_value(); }))
            return false;
    }
    return true;
}

/// Gives each side the texture and tint of the largest face that looks that way.
void take_likeness(BlockType& type, const BakedModel& model, bool is_cube) {
    std::array<double, cube_facings> largest{};
    const BakedFace* largest_of_all = nullptr;
    for (const BakedFace& face : model.faces) {
        const double area = length(area_vector(face.corners));
        if (area <= largest[face.facing]) continue;
        if (area > std::ranges::max(largest)) largest_of_all = &face;
        largest[face.facing] = area;
        type.textures[face.facing] = face.texture;
        type.tints[face.facing] = face.tint;
        if (is_cube) type.orientations[face.facing] = cube_orientation(face).value_or(0);
    }
    for (int side = 0; side < cube_facings; ++side) {
        if (largest[side] > 0 || largest_of_all == nullptr) continue;
        type.textures[side] = largest_of_all->texture;
        type.tints[side] = largest_of_all->tint;
    }
}

BlockOpacity opacity_by_default(const BlockType& type, const BakedModel* model) {
    const auto full_sides =
        model == nullptr ? cube_facings : std::ranges::count(model->covers, whole_side);
    if (type.liquid) return BlockOpacity::dappled;
    if (full_sides == 0 || type.form.is_slight) return BlockOpacity::clear;
    if (type.style == BlockStyle::cutout) return BlockOpacity::dappled;
    if (type.style != BlockStyle::opaque) return BlockOpacity::clear;
    return full_sides == cube_facings ? BlockOpacity::full : BlockOpacity::partial;
}

void fill_with_liquid(BlockType& type) {
    const auto level = std::max(parse_integer(type.property("level")).value_or(0), 0LL);
    type.falling = level > last_liquid_level || type.property("falling") == "true";
    type.level = type.falling ? 0 : static_cast<int>(level);
    const int depth =
        std::max(Form::full_depth - type.level * Form::full_depth / (type.desc->flow.reach + 1), 1);
    type.form.depth = static_cast<std::uint8_t>(depth);
    type.form.is_slight = depth < Form::full_depth;
    type.selection = {Bounds{{0, 0, 0}, {1, type.liquid_height(), 1}}};
    // A source stays a plain cube, so that the sea's faces merge.
    if (!type.is_source()) type.kind = BlockKind::shaped;
}

std::vector<Bounds> within_cell(std::vector<Bounds> boxes) {
    for (Bounds& box : boxes) {
        for (int axis = 0; axis < 3; ++axis) {
            box.min[axis] = std::clamp(box.min[axis], 0.0, 1.0);
            box.max[axis] = std::clamp(box.max[axis], 0.0, 1.0);
        }
    }
    std::erase_if(boxes, [](const Bounds& box) { return !overlap(box, box); });
    return boxes;
}

class StateBuilder {
public:
    StateBuilder(const std::shared_ptr<const BlockDesc>& desc, const TextureSet& textures,
                 BlockId liquid)
        : shared_(desc), textures_(textures), liquid_(liquid) {}

    Result<BlockType> run_for(int state) {
        return prepare().map([&] { return build(state); });
    }

    Result<std::vector<BlockType>> run() {
        if (const Status sound = prepare(); !sound) return fail(sound.error());
        std::vector<BlockType> states;
        states.reserve(space_.size());
        for (int state = 0; state < space_.size(); ++state) states.push_back(build(state));
        if (desc_.covered && states[0].textures[up] == no_texture)
            return fail("is covered, so it needs a top texture");
        const bool is_flimsy = std::ranges::none_of(states, [](const BlockType& type) {
            return type.is_solid() || type.climbable || type.holds != air_id || type.liquid;
        });
        for (BlockType& type : states) type.washes_away = desc_.washes_away.value_or(is_flimsy);
        return states;
    }

private:
    using StateSets = std::vector<std::vector<bool>>;

    [[nodiscard]] Status prepare() {
        if (Status sound = read_conditions(); !sound) return sound;
        if (Status sound = read_textures(); !sound) return sound;
        return check_sizes();
    }

    template <class Rule>
    [[nodiscard]] Status read_conditions(const std::vector<Rule>& rules, StateSets& sets) const {
        for (const Rule& rule : rules) {
            auto states = space_.meeting(rule.when);
            if (!states) return fail(states.error());
            sets.push_back(std::move(*states));
        }
        return {};
    }

    [[nodiscard]] Status read_conditions() {
        if (Status sound = read_conditions(desc_.parts, in_part_); !sound) return sound;
        if (Status sound = read_conditions(desc_.cases, in_case_); !sound) return sound;
        return desc_.support ? read_conditions(*desc_.support, in_support_) : Status();
    }

    [[nodiscard]] Status read_textures() {
        for (std::size_t i = 0; i <= desc_.cases.size(); ++i) {
            const auto numbers =
                side_textures(i == 0 ? desc_.textures : desc_.cases[i - 1].textures, textures_);
            if (!numbers) return fail(numbers.error());
            case_textures_.push_back(*numbers);
        }
        return {};
    }

    [[nodiscard]] Status check_sizes() const {
        std::vector<PartSize> sizes(space_.size());
        std::size_t all_faces = 0;
        for (std::size_t part = 0; part < desc_.parts.size(); ++part) {
            const auto size = measure_part(desc_.parts[part], textures_);
            if (!size) return fail(size.error());
            for (std::size_t state = 0; state < sizes.size(); ++state) {
                if (!in_part_[part][state]) continue;
                sizes[state].elements += size->elements;
                sizes[state].faces += size->faces;
                all_faces += size->faces;
                if (sizes[state].elements > max_model_elements ||
                    sizes[state].faces > max_model_faces || all_faces > max_faces_of_a_block) {
                    return fail(ErrorCode::too_large,
                                "has too many elements: a state may have {}, with {} faces, and "
                                "all its states together {} faces",
                                max_model_elements, max_model_faces, max_faces_of_a_block);
                }
            }
        }
        return {};
    }

    /// The description's own traits under the cases that apply, and their textures.
    [[nodiscard]] BlockCase traits_of(int state, SideTextures& textures) const {
        BlockCase traits{.light = desc_.light,
                         .opacity = desc_.opacity,
                         .collision = desc_.collision,
                         .selection = desc_.selection,
                         .climbable = desc_.climbable,
                         .friction = desc_.friction,
                         .route_cost = desc_.route_cost};
        textures = case_textures_[0];
        for (std::size_t i = 0; i < desc_.cases.size(); ++i) {
            if (!in_case_[i][state]) continue;
            const auto take = [&](auto... members) {
                const BlockCase& given = desc_.cases[i];
                ((traits.*members = given.*members ? given.*members : traits.*members), ...);
            };
            take(&BlockCase::light, &BlockCase::opacity, &BlockCase::collision,
                 &BlockCase::selection, &BlockCase::climbable, &BlockCase::friction,
                 &BlockCase::route_cost);
            for (int side = 0; side < cube_facings; ++side) {
                if (const int number = case_textures_[i + 1][side]; number != no_texture)
                    textures[side] = number;
            }
        }
        return traits;
    }

    /// Gives a state its kind, model and default boxes. States that look alike share the work.
    void shape(BlockType& type, std::string_view turned_to, bool is_wet) {
        static const BlockModel cube{{ModelElement{}}};
        const bool is_plant = desc_.style == BlockStyle::plant;
        // The mesher finds liquid only in the cells of models.
        const bool must_be_model = is_wet && desc_.style != BlockStyle::opaque;
        type.kind = cube_kind(desc_.style);
        if (desc_.parts.empty() && !must_be_model && (turned_to.empty() || is_plant)) {
            type.collision = type.selection = {Bounds{{0, 0, 0}, {1, 1, 1}}};
            type.form.is_slight = is_plant;
            return;
        }
        BakeInput input{{}, turn_for_value(turned_to), type.textures, desc_.style};
        std::vector<int> key(type.textures.begin(), type.textures.end());
        for (std::size_t part = 0; part < desc_.parts.size(); ++part) {
            if (!in_part_[part][type.state]) continue;
            input.parts.emplace_back(desc_.parts[part].models);
            key.push_back(static_cast<int>(part));
        }
        if (desc_.parts.empty()) input.parts.emplace_back(is_plant ? &crossed_quads() : &cube, 1);
        key.push_back(int{must_be_model});

        const auto [entry, is_new] = looks_.try_emplace({std::move(key), turned_to});
        BlockType& look = entry->second;
        if (is_new) {
            BakeOutput baked = bake_model(input, textures_);
            const bool is_cube = !must_be_model && is_plain_cube(baked.model);
            take_likeness(look, baked.model, is_cube);
            look.form.is_slight = is_plant || baked.fill < slight_fill;
            look.collision = std::move(baked.collision);
            look.selection = within_cell(std::move(baked.selection));
            if (!is_cube) look.model = std::make_shared<const BakedModel>(std::move(baked.model));
        }
        type.textures = look.textures;
        type.tints = look.tints;
        type.orientations = look.orientations;
        type.form = look.form;
        type.collision = look.collision;
        type.selection = look.selection;
        type.model = look.model;
        if (type.model) type.kind = BlockKind::shaped;
    }

    BlockType build(int state) {
        BlockType type{.name = desc_.name + space_.suffix(state, desc_.full_names),
                       .desc = shared_,
                       .style = desc_.style,
                       .colour = desc_.colour,
                       .sways = desc_.sways,
                       .covered = desc_.covered,
                       .replaceable = desc_.replaceable.value_or(desc_.liquid ||
                                                                 desc_.style == BlockStyle::plant),
                       .falls = desc_.falls,
                       .liquid = desc_.liquid,
                       .state = state};
        const BlockCase traits = traits_of(state, type.textures);
        const std::string_view turned_to = space_.value(state, desc_.turns_with);
        const ModelTurn turn = turn_for_value(turned_to);
        const bool is_wet = liquid_ != air_id && space_.value(state, "waterlogged") == "true";
        shape(type, desc_.liquid ? "" : turned_to, is_wet);
        if (desc_.liquid) fill_with_liquid(type);
        if (is_wet && type.kind == BlockKind::shaped) {
            type.holds = liquid_;
            type.form.depth = Form::full_depth;
        }

        if (traits.collision) type.collision = turned_boxes(*traits.collision, turn);
        if (traits.selection) type.selection = within_cell(turned_boxes(*traits.selection, turn));
        for (int side = 0; side < cube_facings; ++side) {
            if (side_filled_by(type.collision, side) == whole_side)
                type.full_faces |= static_cast<std::uint8_t>(1U << side);
        }
        type.glow = traits.light.value_or(desc_.light);
        type.opacity = traits.opacity.value_or(opacity_by_default(type, type.model.get()));
        type.climbable = traits.climbable.value_or(false);
        type.friction = traits.friction.value_or(1);
        type.route_cost = traits.route_cost.value_or(1);
        for (std::size_t i = 0; desc_.support && i < in_support_.size(); ++i) {
            const BlockSupport& rule = (*desc_.support)[i];
            if (in_support_[i][state])
                type.supports.push_back({turn.side(static_cast<int>(rule.side)), &rule});
        }
        return type;
    }

    const std::shared_ptr<const BlockDesc>& shared_;
    const BlockDesc& desc_ = *shared_;
    const StateSpace space_{desc_.properties};
    const TextureSet& textures_;
    BlockId liquid_;
    StateSets in_part_, in_case_, in_support_;
    std::vector<SideTextures> case_textures_;  ///< The description's own, then each case's.
    /// By textures and parts, and by the way that they are turned.
    std::map<std::pair<std::vector<int>, std::string_view>, BlockType> looks_;
};

}  // namespace

BlockType::OtherHalf other_half_of(const BlockType& type, BlockId other) {
    const BlockPair& pair = *type.desc->pair;
    auto side = static_cast<Facing>(pair.side);
    if (const auto facing = facing_named(type.property("facing")); facing && axis_of(side) != 1)
        side = ModelTurn::towards(*facing).side(side);
    const bool is_second = type.space().cycled(type.state, pair.property) > type.state;
    return {is_second ? side : opposite(side), other, is_second};
}

Result<BlockType> one_state_of(const std::shared_ptr<const BlockDesc>& desc, int state,
                               const TextureSet& textures, BlockId liquid) {
    return StateBuilder(desc, textures, liquid).run_for(state);
}

Result<std::vector<BlockType>> states_of(const std::shared_ptr<const BlockDesc>& desc,
                                         const TextureSet& textures, BlockId liquid) {
    return StateBuilder(desc, textures, liquid).run();
}

void link_states(std::span<BlockType> states, std::span<const BlockId> ids) {
    if (ids.size() > 1) states[0].states.assign(ids.begin(), ids.end());
    for (BlockType& type : states) {
        const BlockDesc& desc = *type.desc;
        const StateSpace space = type.space();
        const auto other = [&](std::optional<int> state) {
            return state && *state != type.state ? std::optional(ids[*state]) : std::nullopt;
        };
        type.base = ids[0];
        type.turned = other(space.turned(type.state));
        type.mirrored = other(space.mirrored(type.state));
        type.toggled = other(space.cycled(type.state, desc.toggles));
        if (desc.growth) type.grown = other(space.advanced(type.state, desc.growth->property));
        if (desc.pair)
            type.other_half =
                other_half_of(type, ids[space.cycled(type.state, desc.pair->property)]);
        if (type.holds != air_id) type.dry = other(space.with(type.state, "waterlogged", "false"));
        if (const auto wet = space.with(type.state, "waterlogged", "true");
            wet && states[*wet].holds != air_id)
            type.wet = other(wet);
    }
}

}  // namespace talus
