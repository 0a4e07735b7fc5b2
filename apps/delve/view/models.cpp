// What creatures look like. They face north, with their feet at the origin.
#include "view/figures.hpp"

namespace delve {
namespace {

using talus::Colour;
using talus::PropBox;
using Limb = Figures::Limb;
using Boxes = std::vector<PropBox>;

PropBox mirrored(PropBox box) {
    box.bounds.min.x = -std::exchange(box.bounds.max.x, -box.bounds.min.x);
    return box;
}

/// The right side gives the left.
talus::PropModel symmetric(Boxes middle, const Boxes& right) {
    for (const PropBox& box : right) middle.insert(middle.end(), {box, mirrored(box)});
    return model_of(std::move(middle));
}

void add_pair(std::vector<Limb>& limbs, Boxes right, talus::Vec3d joint, Limb::Motion motion,
              double phase = 1) {
    limbs.push_back({model_of(right), joint, motion, phase});
    std::ranges::transform(right, right.begin(), mirrored);
    limbs.push_back({model_of(right), {-joint.x, joint.y, joint.z}, motion, -phase});
}

std::vector<Limb> boar_limbs() {
    constexpr Colour coat{124, 88, 62}, bristle{78, 54, 40}, snout{206, 142, 126};
    std::vector<Limb> limbs{{symmetric({{{{-4.5, 5, -6}, {4.5, 13, 8}}, coat},
                                        {{{-1.5, 13, -7}, {1.5, 14.5, 5}}, bristle},
                                        {{{-3.5, 5.5, -11}, {3.5, 12, -6}}, coat},
                                        {{{-2, 6, -13}, {2, 9, -11}}, snout}},
                                       {{{{2.2, 6.5, -13}, {3.2, 10, -12}}, {244, 238, 220}},
                                        {{{1.8, 10, -11.2}, {3, 11, -11}}, {16, 12, 12}},
                                        {{{2, 12, -8}, {4.4, 14, -7}}, bristle}}),
                             {}}};
    const Boxes leg{{{{-1.4, -5, -1.4}, {1.4, 1, 1.4}}, bristle}};
    add_pair(limbs, leg, {2.8, 5, -4}, Limb::leg);
    add_pair(limbs, leg, {2.8, 5, 6}, Limb::leg, -1);
    return limbs;
}

std::vector<Limb> husk_limbs() {
    constexpr Colour bone{206, 198, 164}, rags{104, 112, 76}, belt{72, 52, 38}, dark{30, 26, 24};
    std::vector<Limb> limbs{{symmetric({{{{-4, 12, -2.2}, {4, 22, 2.2}}, rags},
                                        {{{-4.2, 12.5, -2.4}, {4.2, 14, 2.4}}, belt},
                                        {{{-3, 22, -4}, {3, 29, 2.5}}, bone},
                                        {{{-1.8, 22.8, -4.1}, {1.8, 23.8, -4}}, dark}},
                                       {{{{0.5, 25, -4.1}, {2.6, 27.4, -4}}, dark},
                                        {{{1, 25.5, -4.2}, {2.1, 26.7, -4}}, {255, 190, 60}, true},
                                        {{{0.5, 18.5, -2.4}, {3, 19.5, -2}}, bone},
                                        {{{0.5, 16.5, -2.4}, {2.5, 17.5, -2}}, bone}}),
                             {}}};
    add_pair(limbs,
             {{{{-1.7, -7, -1.7}, {1.7, 0, 1.7}}, belt}, {{{-1.1, -12, -1.4}, {1.1, -7, 1}}, bone}},
             {2, 12, 0}, Limb::leg);
    add_pair(limbs,
             {{{{-1.4, -4, -1.5}, {1.6, 1, 1.5}}, rags}, {{{-1, -12, -1}, {1, -4, 1}}, bone}},
             {5.4, 20.5, 0}, Limb::arm, -1);
    return limbs;
}

std::vector<Limb> skitter_limbs() {
    constexpr Colour shell{112, 62, 70}, legs{150, 118, 104}, eye{255, 60, 40};
    std::vector<Limb> limbs{{symmetric({{{{-4, 3, 0}, {4, 9.5, 9}}, shell},
                                        {{{-1, 9.5, 1.5}, {1, 9.8, 7.5}}, {255, 130, 40}, true},
                                        {{{-2.8, 3, -6.5}, {2.8, 7.5, 0}}, shell}},
                                       {{{{0.4, 5, -6.7}, {1.7, 6.4, -6.5}}, eye, true},
                                        {{{2, 6.2, -6.7}, {2.7, 7, -6.5}}, eye, true},
                                        {{{0.8, 1.5, -7.5}, {1.8, 4, -6.5}}, {236, 228, 206}}}),
                             {}}};
    for (int i = 0; i < 3; ++i) {
        add_pair(limbs,
                 {{{{0, 0, -0.5}, {6, 1.2, 0.5}}, legs}, {{{5, -6, -0.5}, {6, 0, 0.5}}, legs}},
                 {2.5, 6, 3.0 * i - 4.5}, Limb::scuttle, i == 1 ? -1 : 1);
    }
    return limbs;
}

std::vector<Limb> shade_limbs() {
    constexpr Colour robe{86, 78, 150}, hem{58, 52, 110}, glow{130, 220, 255};
    std::vector<Limb> limbs{
        {symmetric({{{{-1.5, 4, -1}, {1.5, 8, 2}}, hem},
                    {{{-3, 8, -2}, {3, 13, 3}}, hem},
                    {{{-4, 13, -2.6}, {4, 22, 3}}, robe},
                    {{{-3.4, 22, -3.6}, {3.4, 29, 3.6}}, robe},
                    {{{-2.4, 22.6, -3.7}, {2.4, 27.6, -3.6}}, {6, 6, 14}}},
                   {{{{0.6, 24.8, -3.8}, {1.9, 25.9, -3.6}}, glow, true}}),
         {}},
        {symmetric({}, {{{{7, 0, -0.6}, {8.2, 1.2, 0.6}}, glow, true}}), {0, 10, 0}, Limb::orbit}};
    add_pair(limbs,
             {{{{-1.4, -8, -1.6}, {1.6, 1, 1.6}}, hem}, {{{-1, -10, -1}, {1, -8, 1}}, glow, true}},
             {5.4, 20.5, 0}, Limb::arm);
    return limbs;
}

std::vector<Limb> guardian_limbs() {
    constexpr Colour rock{138, 140, 150}, dark{84, 86, 98}, gold{216, 170, 70}, fire{255, 120, 30};
    std::vector<Limb> limbs{{symmetric({{{{-7, 18, -5}, {7, 28, 5}}, dark},
                                        {{{-11, 28, -7}, {11, 43, 7}}, rock},
                                        {{{-4, 31, -7.3}, {4, 40, -7}}, gold},
                                        {{{-2.6, 32.4, -7.6}, {2.6, 38.6, -7}}, fire, true},
                                        {{{-4.5, 43, -7}, {4.5, 51, 3}}, dark},
                                        {{{-5, 49, -7.5}, {5, 51.5, 3.5}}, gold}},
                                       {{{{1, 46, -7.2}, {3.6, 47.6, -7}}, fire, true},
                                        {{{3.4, 51.5, -6}, {5, 56, -4}}, gold}}),
                             {}}};
    add_pair(limbs,
             {{{{-3, -14, -3.5}, {3, 1, 3.5}}, dark}, {{{-4, -18, -6}, {4, -12, 4.5}}, rock}},
             {5, 18, 0}, Limb::leg);
    add_pair(limbs,
             {{{{-4, -3, -5}, {5, 5, 5}}, gold},
              {{{-2.6, -17, -3}, {3, -3, 3}}, dark},
              {{{-4.2, -27, -4.6}, {4.6, -17, 4.6}}, rock},
              {{{-4.4, -20, -4.8}, {4.8, -19, 4.8}}, fire, true}},
             {14.5, 40, 0}, Limb::arm, -1);
    return limbs;
}

}  // namespace

talus::PropModel model_of(std::vector<PropBox> boxes) {
    for (PropBox& box : boxes)
        box.bounds = {box.bounds.min * (1.0 / 16), box.bounds.max * (1.0 / 16)};
    return must(talus::PropModel::from_boxes(boxes));
}

std::vector<Limb> limbs_of(Kind kind) {
    constexpr std::array makers{boar_limbs, husk_limbs, skitter_limbs, shade_limbs, guardian_limbs};
    return makers[kind]();
}

}  // namespace delve
