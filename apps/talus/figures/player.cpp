#include "figures/figures.hpp"
#include "figures/painting.hpp"

namespace figures {
namespace {

constexpr Colour skin{226, 172, 132}, hair{98, 60, 38}, leather{122, 80, 48}, boots{74, 52, 40};
constexpr Colour trousers{78, 80, 98}, scarf{206, 74, 54}, brass{226, 186, 84},
    linen{232, 222, 196};

Colour paint_hair(const FigureTexel& texel) {
    const auto [x, y, z] = texel.point;
    const bool is_hair = y > 27 || z < -1 || (y > 25 && z < 2) || (y > 26 && is_flank(texel));
    if (is_hair && y > 22) return shaded(hair, 0.88 + 0.3 * blotch(texel, 1.5));
    return is_flank(texel) && y > 23 && y < 25 && z < 0 && z > -1 ? shaded(skin, 0.86) : skin;
}

void add_player_head(talus::Figure& figure) {
    const Paint face = drawing(BlockSide::south,
                               {"hhhhhhhh",  //
                                "hhhhhhhh",  //
                                "hh.hh..h",  //
                                "........",  //
                                ".wk..kw.",  //
                                ".we..ew.",  //
                                "c......c",  //
                                "...mm..."},
                               {{'h', hair},
                                {'w', {246, 244, 238}},
                                {'k', {38, 40, 52}},
                                {'e', {58, 104, 92}},
                                {'c', {226, 150, 122}},
                                {'m', {170, 98, 84}}},
                               paint_hair);
    figure.joint("head", {0, 21, 0}, "chest")
        .box({{{-4, 21, -3.5}, {4, 29, 3.5}}, skin, 0.02, face})
        .box({{{-4.4, 27.4, -4}, {4.4, 29.4, 4.2}}, hair, 0.14})
        .box({{{-4.3, 23.5, -4.2}, {4.3, 27.5, -1.5}}, hair, 0.14})
        .box({{{-0.6, 22.6, 3.5}, {0.6, 23.8, 4.1}}, shaded(skin, 0.94), 0});
}

void add_player_body(talus::Figure& figure, Colour coat) {
    const Paint front =
        drawing(BlockSide::south,
                {".l.ss.l.",  //
                 ".l.ss.l.",  //
                 ".l.db.l.",  //
                 ".b.d..b.",  //
                 ".l.db.l.",  //
                 "...d....",  //
                 "...db...",  //
                 "...d...."},
                {{'l', leather}, {'s', linen}, {'b', brass}, {'d', shaded(coat, 0.75)}});
    figure.joint("hips", {0, 12, 0})
        .box({{{-4.1, 10, -2.3}, {4.1, 12.4, 2.3}}, shaded(coat, 0.88)})
        .box({{{-4.2, 12.2, -2.4}, {4.2, 13.4, 2.4}},
              leather,
              0.05,
              drawing(BlockSide::south, {"...bb..."}, {{'b', brass}})});
    figure.joint("chest", {0, 13, 0}, "hips")
        .box({{{-4, 12.6, -2.1}, {4, 20.6, 2.1}}, coat, 0.05, front})
        .box({{{-3.4, 19.8, -2.9}, {3.4, 21.4, 2.9}}, scarf, 0.09})
        .box({{{0.6, 17, 2.1}, {2.4, 20, 2.7}}, shaded(scarf, 0.9), 0.09})
        .box({{{-3, 13.6, -5}, {3, 19.6, -2.1}},
              leather,
              0.07,
              drawing(BlockSide::north, {"dddddd", "dddddd", "dbddbd", ".d..d."},
                      {{'d', shaded(leather, 0.78)}, {'b', brass}})})
        .box({{{-4, 11.6, -4.8}, {4, 13.6, -2.6}}, linen, 0.06, [](const FigureTexel& texel) {
                  return std::abs(std::abs(texel.point.x) - 2.5) < 0.5 ? boots : texel.colour;
              }});
}

void add_player_limbs(talus::Figure& figure, const Side& side, Colour coat) {
    const std::string& name = side.name;
    figure.joint(name + "arm", side.at({5.4, 19.2, 0}), "chest")
        .box({side.box({4, 15.4, -1.6}, {7, 20.4, 1.6}), coat});
    figure.joint(name + "forearm", side.at({5.5, 16, 0}), name + "arm")
        .box({side.box({4.2, 10.8, -1.35}, {6.8, 16, 1.35}), skin, 0.02})
        .box({side.box({4.1, 13.2, -1.5}, {6.9, 16.2, 1.5}), coat, 0.05, below(14.2, linen)});
    figure.joint(name + "leg", side.at({2, 11, 0}), "hips")
        .box({side.box({0.2, 5.6, -1.8}, {3.8, 11.4, 1.8}), trousers});
    figure.joint(name + "shin", side.at({2, 6, 0}), name + "leg")
        .box({side.box({0.35, 3, -1.65}, {3.65, 6.6, 1.65}), trousers})
        .box({side.box({0.15, 1, -1.85}, {3.85, 4, 1.85}), leather, 0.06, below(3, boots)})
        .box({side.box({0.1, 0, -1.9}, {3.9, 2, 3}), boots, 0.06, below(1, shaded(boots, 0.65))});
}

struct Stride {
    double seconds, legs, knees, arms, elbows, lean, bounce;
};

void add_player_stride(talus::Figure& figure, const char* name, const Stride& stride) {
    talus::FigureClip& clip = figure.clip(name, stride.seconds);
    clip.bob("hips", {0, stride.bounce, 0}, -0.25, 2)
        .move("hips", {{0, {0, -std::abs(stride.bounce), 0}}});
    clip.turn("chest", {{0, {stride.lean, 0, 0}}}).turn("head", {{0, {-0.7 * stride.lean, 0, 0}}});
    clip.swing("hips", {0, 5, 0}).swing("chest", {0, -11, 0}).swing("head", {0, 6, 0});
    for (const Side& side : both_sides()) {
        clip.swing(side.name + "leg", {stride.legs, 0, 0}, side.phase())
            .turn(side.name + "leg", {{0, {-0.15 * stride.knees, 0, 0}}})
            .turn_by(side.name + "shin", knee_bend(stride.knees, side.phase()))
            .turn(side.name + "shin", {{0, {0.12 * stride.knees, 0, 0}}})
            .swing(side.name + "arm", {-stride.arms, 0, 0}, side.phase())
            .turn(side.name + "arm", {{0, side.turn({0, 0, 5})}})
            .turn(side.name + "forearm", {{0, {-stride.elbows, 0, 0}}})
            .swing(side.name + "forearm", {-12, 0, 0}, side.phase() + 0.06);
    }
}

void add_player_clips(talus::Figure& figure) {
    talus::FigureClip& idle = figure.clip("idle", 4);
    idle.bob("chest", {0, 0.15, 0}).swing("chest", {1, 0, 0}).swing("head", {-1.5, 0, 0}, 0.1);
    add_player_stride(figure, "walk", {0.72, 33, 48, 28, 18, 3, 0.45});
    add_player_stride(figure, "run", {0.5, 50, 85, 52, 72, 14, -0.6});

    talus::FigureClip& swim = figure.clip("swim", 1.4);
    swim.turn("hips", {{0, {62, 0, 0}}})
        .move("hips", {{0, {0, 6, -3}}})
        .turn("head", {{0, {-48, 0, 0}}})
        .bob("hips", {0, 0.6, 0});
    talus::FigureClip& fly = figure.clip("fly", 2.4);
    fly.turn("hips", {{0, {16, 0, 0}}}).turn("head", {{0, {-14, 0, 0}}}).bob("hips", {0, 0.7, 0});
    for (const Side& side : both_sides()) {
        const std::string arm = side.name + "arm", forearm = side.name + "forearm";
        const std::string leg = side.name + "leg", shin = side.name + "shin";
        idle.turn(arm, {{0, side.turn({2, 0, 4})}})
            .swing(arm, side.turn({0, 0, 1.5}))
            .turn(forearm, {{0, {-9, 0, 0}}});
        // A breaststroke.
        swim.turn(arm, {{0, side.turn({-165, 0, 6})},
                        {0.4, side.turn({-150, 0, 85})},
                        {0.68, side.turn({-45, 0, 15})},
                        {1, side.turn({-165, 0, 6})}})
            .turn(forearm, {{0, {}}, {0.4, {-20, 0, 0}}, {0.68, {-100, 0, 0}}, {1, {}}})
            .turn(leg, {{0, {12, 0, 0}}})
            .swing(leg, {18, 0, 0}, side.phase(), 2)
            .turn(shin, {{0, {18, 0, 0}}})
            .swing(shin, {16, 0, 0}, side.phase() + 0.2, 2);
        fly.turn(arm, {{0, side.turn({18, 0, 26})}})
            .swing(arm, side.turn({0, 0, 5}), 0.2)
            .turn(forearm, {{0, {-22, 0, 0}}})
            .turn(leg, {{0, {-12 + 16 * side.sign, 0, 0}}})
            .swing(leg, {5, 0, 0}, 0.2 + side.phase())
            .turn(shin, {{0, {42 - 18 * side.sign, 0, 0}}});
    }
    figure.clip("swing", 0.36)
        .turn("right_arm",
              {{0, {-60, 0, -8}}, {0.25, {-140, 0, -16}}, {0.65, {-42, 16, 0}}, {1, {-25, 0, -5}}})
        .turn("right_forearm",
              {{0, {-35, 0, 0}}, {0.25, {-50, 0, 0}}, {0.65, {-6, 0, 0}}, {1, {-18, 0, 0}}})
        .turn("chest", {{0, {}}, {0.25, {-3, -12, 0}}, {0.65, {8, 14, 0}}, {1, {3, 4, 0}}});
}

}  // namespace

talus::PropModel player(Colour coat) {
    coat.a = 255;
    talus::Figure figure(1.8 / 29.4);
    add_player_body(figure, coat);
    add_player_head(figure);
    for (const Side& side : both_sides()) add_player_limbs(figure, side, coat);
    figure.joint("hand", {-5.5, 11.8, 0}, "right_forearm");
    add_player_clips(figure);
    return must(figure.build());
}

}  // namespace figures
