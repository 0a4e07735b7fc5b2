// Lengths are in sixteenths of a block. Of a pair of boxes or limbs, the left is given.
#include "rules/figures.hpp"

#include <algorithm>
#include <talus/figure.hpp>
#include <utility>

namespace delve {
namespace {

using talus::Colour;
using talus::FigureBox;
using talus::FigureClip;
using Boxes = std::vector<FigureBox>;
using Keys = std::vector<FigureClip::Key>;

FigureBox glowing(talus::Bounds bounds, Colour colour) {
    return {.bounds = bounds, .colour = colour, .grain = 0, .glows = true};
}

FigureBox mirrored(FigureBox box) {
    box.bounds.min.x = -std::exchange(box.bounds.max.x, -box.bounds.min.x);
    return box;
}

/// A figure with the same on both sides. All of it hangs from `root`, by which it flinches and
/// falls.
struct Beast {
    Beast(double stride_seconds, double wind_up_seconds)
        : idle(figure.clip("idle", 3)),
          walk(figure.clip("walk", stride_seconds)),
          wind_up(figure.clip("wind_up", std::max(wind_up_seconds, 0.1))),
          strike(figure.clip("strike", 0.7)),
          die(figure.clip("die", 0.6)) {
        figure.joint("root", {});
        figure.clip("flinch", 0.25).turn("root", {{0, {}}, {0.25, {-14, 0, 0}}, {1, {}}});
    }

    void part(const std::string& name, talus::Vec3d pivot, const std::string& parent,
              const Boxes& middle, const Boxes& pairs = {}) {
        talus::FigureJoint& joint = figure.joint(name, pivot, parent);
        for (const FigureBox& box : middle) joint.box(box);
        for (const FigureBox& box : pairs) joint.box(box).box(mirrored(box));
    }
    /// Its parent is of the same side if `is_jointed`.
    void limbs(const std::string& name, talus::Vec3d pivot, const std::string& parent, Boxes boxes,
               bool is_jointed = false) {
        part("left_" + name, pivot, is_jointed ? "left_" + parent : parent, boxes);
        std::ranges::transform(boxes, boxes.begin(), mirrored);
        part("right_" + name, {-pivot.x, pivot.y, pivot.z}, is_jointed ? "right_" + parent : parent,
             boxes);
    }

    talus::Figure figure;
    FigureClip &idle, &walk, &wind_up, &strike, &die;
};

void turn_both(FigureClip& clip, const std::string& limb, Keys keys) {
    clip.turn("left_" + limb, keys);
    for (FigureClip::Key& key : keys) key.value = {key.value.x, -key.value.y, -key.value.z};
    clip.turn("right_" + limb, keys);
}

void swing_in_turn(FigureClip& clip, const std::string& limb, talus::Vec3d degrees,
                   double phase = 0) {
    clip.swing("left_" + limb, degrees, phase)
        .swing("right_" + limb, {degrees.x, -degrees.y, -degrees.z}, phase + 0.5);
}

/// For what has a `body`, a `head`, and legs with shins.
void walk_upright(Beast& beast, double stride) {
    beast.idle.bob("body", {0, 0.25, 0}).swing("head", {0, 12, 0}, 0.2);
    beast.walk.bob("root", {0, 0.4, 0}, -0.25, 2).swing("body", {0, -7, 2});
    swing_in_turn(beast.walk, "leg", {stride, 0, 0});
    swing_in_turn(beast.walk, "shin", {0.7 * stride, 0, 0}, 0.2);
    turn_both(beast.walk, "shin", {{0, {0.7 * stride, 0, 0}}});
    beast.die
        .turn(
            "root",
            {{0, {}}, {0.3, {-15, 0, 0}}, {0.8, {-90, 0, 0}}, {0.9, {-85, 0, 0}}, {1, {-90, 0, 0}}})
        .move("root", {{0, {}}, {1, {0, 3, 8}}});
    turn_both(beast.die, "arm", {{0, {}}, {0.5, {-70, 0, 20}}, {1, {0, 0, 60}}});
}

/// Both arms go up, and then come down with the whole body.
void pound(Beast& beast, double arms_at_rest, double stoop) {
    turn_both(beast.wind_up, "arm",
              {{0, {arms_at_rest, 0, 0}}, {0.65, {-170, 0, 12}}, {1, {-178, 0, 8}}});
    beast.wind_up.turn("body", {{0, {}}, {1, {-16, 0, 0}}});
    turn_both(
        beast.strike, "arm",
        {{0, {-178, 0, 8}}, {0.18, {-55, 0, -8}}, {0.55, {-50, 0, -8}}, {1, {arms_at_rest, 0, 0}}});
    beast.strike.turn("body",
                      {{0, {-16, 0, 0}}, {0.18, {stoop, 0, 0}}, {0.55, {stoop, 0, 0}}, {1, {}}});
}

void roll_over(Beast& beast, double degrees, double lift) {
    beast.die.turn("root", {{0, {}}, {0.8, {0, 0, degrees}}})
        .move("root", {{0, {}}, {0.4, {3, lift + 4, 0}}, {0.8, {4, lift, 0}}});
}

void shape_boar(Beast& beast) {
    constexpr Colour coat{132, 94, 66}, bristle{82, 58, 42}, snout{206, 142, 126};
    beast.part("body", {0, 8, 0}, "root",
               {{{{-4.5, 5, -8}, {4.5, 13, 6}}, coat, 0.14},
                {{{-1.5, 13, -5}, {1.5, 14.5, 7}}, bristle, 0.2}});
    beast.part("head", {0, 9, 6}, "body",
               {{{{-3.5, 5.5, 5}, {3.5, 12, 11}}, coat, 0.12}, {{{-2, 6, 11}, {2, 9, 13}}, snout}},
               {{{{2.2, 6.5, 12}, {3.2, 10, 13}}, {244, 238, 220}},
                {{{1.8, 10, 11}, {3, 11, 11.2}}, {16, 12, 12}},
                {{{2, 12, 7}, {4.4, 14, 8}}, bristle}});
    beast.part("tail", {0, 12, -8}, "body", {{{{-0.5, 7, -9}, {0.5, 12, -8}}, bristle}});
    beast.limbs("foreleg", {2.8, 5, 4}, "root", {{{{1.4, 0, 2.6}, {4.2, 6, 5.4}}, bristle}});
    beast.limbs("leg", {2.8, 5, -6}, "root", {{{{1.4, 0, -7.4}, {4.2, 6, -4.6}}, bristle}});
    beast.idle.turn("head", {{0, {}}, {0.2, {40, 0, 0}}, {0.7, {40, 0, 0}}, {0.9, {}}})
        .swing("head", {4, 6, 0}, 0, 6)
        .swing("tail", {0, 0, 25}, 0, 4);
    beast.walk.bob("body", {0, 0.4, 0}, 0, 2)
        .swing("head", {5, 0, 0}, 0, 2)
        .swing("tail", {0, 0, 30});
    swing_in_turn(beast.walk, "foreleg", {42, 0, 0});
    swing_in_turn(beast.walk, "leg", {42, 0, 0}, 0.5);
    roll_over(beast, 90, 4.5);
}

void shape_husk(Beast& beast) {
    constexpr Colour bone{222, 214, 180}, rags{128, 138, 94}, belt{92, 66, 46}, dark{30, 26, 24},
        ember{255, 190, 60};
    beast.part(
        "body", {0, 12, 0}, "root",
        {{{{-4, 12, -2.2}, {4, 22, 2.2}}, rags, 0.2},
         {{{-4.2, 12.5, -2.4}, {4.2, 14, 2.4}}, belt},
         glowing({{-1.6, 16, 2.2}, {1.6, 20, 2.3}}, {255, 140, 40})},
        {{{{0.3, 18.5, 2}, {3, 19.5, 2.6}}, bone}, {{{0.3, 16.5, 2}, {2.5, 17.5, 2.6}}, bone}});
    beast.part(
        "head", {0, 22, 0}, "body",
        {{{{-3, 22, -2.5}, {3, 29, 4}}, bone, 0.1}, {{{-1.8, 22.8, 4}, {1.8, 23.8, 4.1}}, dark}},
        {{{{0.5, 25, 4}, {2.6, 27.4, 4.1}}, dark},
         glowing({{0.8, 25.3, 4}, {2.3, 26.9, 4.2}}, ember)});
    beast.limbs("arm", {5.4, 20.5, 0}, "body",
                {{{{4, 16.5, -1.5}, {7, 21.5, 1.5}}, rags, 0.2},
                 {{{4.4, 8.5, -1}, {6.4, 16.5, 1}}, bone, 0.1}});
    beast.limbs("leg", {2, 12, 0}, "root", {{{{0.3, 5.5, -1.7}, {3.7, 12, 1.7}}, belt, 0.15}});
    beast.limbs("shin", {2, 6, 0}, "leg",
                {{{{0.9, 0, -1}, {3.1, 6, 1.2}}, bone, 0.1}, {{{0.9, 0, 1.2}, {3.1, 1, 3}}, bone}},
                true);
    walk_upright(beast, 30);
    beast.walk.turn("body", {{0, {8, 0, 0}}}).swing("head", {0, 0, 9}, 0.15);
    turn_both(beast.walk, "arm", {{0, {-75, 0, 0}}});
    swing_in_turn(beast.walk, "arm", {-9, 0, 0});
    swing_in_turn(beast.idle, "arm", {5, 0, 0});
    pound(beast, -40, 24);
}

void shape_skitter(Beast& beast) {
    constexpr Colour shell{146, 78, 86}, legs{196, 160, 140}, eye{255, 60, 40}, mark{255, 130, 40};
    beast.part("body", {0, 5, -2}, "root", {{{{-2.8, 3, 0}, {2.8, 7.5, 6.5}}, shell, 0.12}},
               {glowing({{0.4, 5, 6.5}, {1.9, 6.5, 6.7}}, eye),
                glowing({{2, 6.2, 6.5}, {2.7, 7, 6.7}}, eye),
                {{{0.8, 1.5, 6.5}, {1.8, 4, 7.5}}, {236, 228, 206}}});
    beast.part("belly", {0, 5, 0}, "body",
               {{{{-4, 3, -9}, {4, 9.5, 0}}, shell, 0.15},
                glowing({{-1, 9.5, -7.5}, {1, 9.8, -1.5}}, mark)},
               {glowing({{4, 6, -7}, {4.2, 7.2, -2}}, mark)});
    for (int i = 0; i < 3; ++i) {
        const std::string leg = "leg_" + std::to_string(i);
        const double z = 4.5 - 3 * i;
        beast.limbs(leg, {2.5, 6, z}, "body",
                    {{{{2.5, 6, z - 0.5}, {8.5, 7.2, z + 0.5}}, legs},
                     {{{7.5, 0, z - 0.5}, {8.5, 6, z + 0.5}}, legs}});
        for (FigureClip* clip : {&beast.idle, &beast.walk})
            turn_both(*clip, leg, {{0, {0, 28.0 * (i - 1), 0}}});
        swing_in_turn(beast.walk, leg, {0, 22, 0}, 0.5 * i);
        swing_in_turn(beast.walk, leg, {0, 0, 10}, 0.5 * i + 0.25);
        turn_both(beast.wind_up, leg, {{0, {}}, {1, {0, 35.0 * (i - 1), i == 0 ? 45.0 : 0.0}}});
        turn_both(beast.strike, leg, {{0, {0, 45.0 * (i - 1), 35}}});
        turn_both(beast.die, leg, {{0, {}}, {1, {0, 0, -55}}});
    }
    beast.idle.swing("belly", {5, 0, 0}, 0, 2);
    beast.walk.swing("belly", {0, 7, 0});
    beast.wind_up.turn("body", {{0, {}}, {0.7, {-38, 0, 0}}})
        .turn("belly", {{0, {}}, {0.7, {45, 0, 0}}});
    beast.strike.turn("body", {{0, {-38, 0, 0}}, {0.7, {12, 0, 0}}});
    roll_over(beast, 180, 9);
}

void shape_shade(Beast& beast) {
    constexpr Colour robe{116, 106, 190}, hem{82, 74, 150}, glow{130, 220, 255};
    beast.part("body", {0, 16, 0}, "root",
               {{{{-4, 13, -3}, {4, 22, 2.6}}, robe, 0.12},
                glowing({{-4.1, 13, -3.1}, {4.1, 13.6, 2.7}}, glow)});
    beast.part("tail", {0, 13, 0}, "body",
               {{{{-3, 8, -3}, {3, 13, 2}}, hem, 0.15}, {{{-1.5, 4, -2}, {1.5, 8, 1}}, hem, 0.15}});
    beast.part("head", {0, 22, 0}, "body",
               {{{{-3.4, 22, -3.6}, {3.4, 29, 3.6}}, robe, 0.12},
                {{{-2.4, 22.6, 3.6}, {2.4, 27.6, 3.7}}, {6, 6, 14}}},
               {glowing({{0.6, 24.8, 3.6}, {1.9, 25.9, 3.8}}, glow)});
    beast.part("wisps", {0, 10, 0}, "root", {}, {glowing({{7, 10, -0.6}, {8.2, 11.2, 0.6}}, glow)});
    beast.limbs("arm", {5.4, 20.5, 0}, "body",
                {{{{4, 12.5, -1.6}, {7, 21.5, 1.6}}, hem, 0.12},
                 glowing({{4.4, 10.5, -1}, {6.4, 12.5, 1}}, glow)});
    for (FigureClip* clip : {&beast.idle, &beast.walk, &beast.wind_up, &beast.strike}) {
        clip->bob("body", {0, 1, 0})
            .swing("tail", {10, 0, 0}, 0.2)
            .turn_by("wisps", [](double phase) { return talus::Vec3d{0, 360 * phase, 0}; });
    }
    beast.walk.turn("body", {{0, {14, 0, 0}}}).turn("tail", {{0, {22, 0, 0}}});
    turn_both(beast.walk, "arm", {{0, {20, 0, 18}}});
    pound(beast, -10, 10);
    beast.die.scale("root", {{0, {1, 1, 1}}, {0.3, {0.8, 1.15, 0.8}}, {1, {1.6, 0.1, 1.6}}});
}

void shape_guardian(Beast& beast) {
    constexpr Colour rock{150, 152, 162}, dark{96, 98, 112}, gold{216, 170, 70}, fire{255, 120, 30};
    beast.part("body", {0, 18, 0}, "root",
               {{{{-7, 18, -5}, {7, 28, 5}}, dark, 0.15},
                {{{-11, 28, -7}, {11, 43, 7}}, rock, 0.15},
                {{{-4, 31, 7}, {4, 40, 7.3}}, gold},
                glowing({{-2.6, 32.4, 7}, {2.6, 38.6, 7.6}}, fire)});
    beast.part(
        "head", {0, 43, 2}, "body",
        {{{{-4.5, 43, -3}, {4.5, 51, 7}}, dark, 0.15}, {{{-5, 49, -3.5}, {5, 51.5, 7.5}}, gold}},
        {glowing({{1, 46, 7}, {3.6, 47.6, 7.2}}, fire), {{{3.4, 51.5, 4}, {5, 56, 6}}, gold}});
    beast.limbs("arm", {14.5, 40, 0}, "body",
                {{{{10.5, 37, -5}, {19.5, 45, 5}}, gold},
                 {{{11.9, 23, -3}, {17.5, 37, 3}}, dark, 0.15},
                 {{{10.3, 13, -4.6}, {19.1, 23, 4.6}}, rock, 0.15},
                 glowing({{10.1, 20, -4.8}, {19.3, 21, 4.8}}, fire)});
    beast.limbs("leg", {5, 18, 0}, "root", {{{{2, 9, -3.5}, {8, 19, 3.5}}, dark, 0.15}});
    beast.limbs(
        "shin", {5, 10, 0}, "leg",
        {{{{2.3, 4, -3.2}, {7.7, 10, 3.2}}, dark, 0.15}, {{{1, 0, -4.5}, {9, 6, 6}}, rock, 0.15}},
        true);
    walk_upright(beast, 26);
    swing_in_turn(beast.walk, "arm", {-18, 0, 0});
    pound(beast, 0, 52);
}

}  // namespace

std::vector<talus::PropModel> creature_models() {
    constexpr std::array shapers{shape_boar, shape_husk, shape_skitter, shape_shade,
                                 shape_guardian};
    constexpr std::array<double, kind_count> strides{0.4, 0.75, 0.28, 1.6, 1.2};
    std::vector<talus::PropModel> models;
    for (int kind = 0; kind < kind_count; ++kind) {
        Beast beast(strides[kind], species[kind].wind_up);
        shapers[kind](beast);
        models.push_back(must(beast.figure.build()));
    }
    return models;
}

talus::PropModel hero_model(Colour cloak) {
    constexpr Colour skin{222, 168, 128}, leather{112, 76, 48}, cloth{196, 184, 156},
        dark{44, 40, 46};
    Beast hero(0.62, 0);
    hero.part("body", {0, 12, 0}, "root",
              {{{{-3.8, 11, -2}, {3.8, 21.5, 2}}, cloth},
               {{{-4, 12.5, -2.2}, {4, 14, 2.2}}, leather},
               {{{-4.4, 19, -2.6}, {4.4, 22, 2.6}}, cloak, 0.08},
               glowing({{1.5, 10, 2}, {3.3, 12.4, 3.6}}, {255, 214, 120})});
    hero.part("cape", {0, 20, -2.4}, "body", {{{{-4.2, 7, -3.2}, {4.2, 20, -2.3}}, cloak, 0.08}});
    hero.part("head", {0, 22, 0}, "body",
              {{{{-2.8, 22, -2}, {2.8, 27.5, 3}}, skin, 0.02},
               {{{-3.6, 27.2, -3.6}, {3.6, 29, 3.8}}, cloak, 0.08},
               {{{-3.6, 22, -3.6}, {3.6, 27.2, -2}}, cloak, 0.08},
               {{{-1, 23, 3}, {1, 23.5, 3.1}}, {168, 100, 84}}},
              {{{{2.8, 22, -2}, {3.6, 27.2, 2.6}}, cloak, 0.08},
               {{{0.8, 24.6, 3}, {1.8, 25.9, 3.1}}, dark}});
    hero.limbs("arm", {5.2, 20, 0}, "body",
               {{{{3.9, 13, -1.4}, {6.6, 20.5, 1.4}}, cloth},
                {{{3.8, 10.5, -1.5}, {6.7, 13.5, 1.5}}, leather}});
    hero.part("hand", {-5.2, 11.5, 0}, "right_arm", {});
    hero.limbs("leg", {2, 11.5, 0}, "root", {{{{0.2, 5.5, -1.7}, {3.6, 11.5, 1.7}}, {78, 72, 84}}});
    hero.limbs(
        "shin", {2, 6, 0}, "leg",
        {{{{0.1, 0, -1.8}, {3.7, 6, 1.8}}, leather}, {{{0.1, 0, 1.8}, {3.7, 2, 3}}, leather}},
        true);
    walk_upright(hero, 36);
    swing_in_turn(hero.walk, "arm", {-30, 0, 0});
    hero.walk.turn("cape", {{0, {24, 0, 0}}}).swing("cape", {5, 0, 0}, 0, 2);
    hero.strike.turn(
        "right_arm",
        {{0, {-70, 0, 0}}, {0.25, {-150, 0, -12}}, {0.65, {-35, 15, 0}}, {1, {-25, 0, 0}}});
    return must(hero.figure.build());
}

talus::PropModel bolt_model() {
    talus::Figure bolt;
    FigureBox core = glowing({{-1.8, 0.6, -1.8}, {1.8, 4.2, 1.8}}, {255, 255, 255});
    talus::FigureJoint& joint = bolt.joint("core", {0, 2.4, 0}).box(core);
    core.degrees = {45, 45, 0};
    joint.box(core);
    bolt.clip("spin", 0.8).turn_by("core", [](double phase) {
        return talus::Vec3d{1, 1, 0} * (360 * phase);
    });
    return must(bolt.build());
}

}  // namespace delve
