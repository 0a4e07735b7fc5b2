#include <numbers>

#include "figures/figures.hpp"
#include "figures/painting.hpp"

namespace figures {
namespace {

constexpr Colour pupil{26, 22, 26}, eye_white{244, 240, 230}, hoof{52, 44, 42};

/// What differs between the animals' legs and gaits, in sixteenths and degrees. Each has the joints
/// `body`, `neck`, `head`, `tail` and two ears.
struct Quadruped {
    double hip_height, half_track, fore, hind;  ///< Where the legs join the body.
    double thigh, shank;                        ///< Their thickness.
    Colour thigh_colour, shank_colour;
    double stride_seconds;
    double grazing_neck, grazing_head;
};

constexpr double stride_degrees = 26;

/// In a walk the feet fall in turn: left hind, left fore, right hind, right fore.
void add_animal_legs(talus::Figure& figure, talus::FigureClip& walk, const Quadruped& build) {
    const double knee = std::round(build.hip_height / 2);
    for (const Side& side : both_sides()) {
        for (const bool is_fore : {false, true}) {
            const std::string leg = side.name + (is_fore ? "foreleg" : "hind_leg"),
                              shank = leg + "_shank";
            const double x = build.half_track, z = is_fore ? build.fore : build.hind;
            const auto post = [&](double width, double low, double high) {
                return side.box({x - width / 2, low, z - width / 2},
                                {x + width / 2, high, z + width / 2});
            };
            figure.joint(leg, side.at({x, build.hip_height, z}), "body")
                .box({post(build.thigh, knee - 0.4, build.hip_height + 1.5), build.thigh_colour,
                      0.07});
            figure.joint(shank, side.at({x, knee, z}), leg)
                .box({post(build.shank, 1, knee + 0.5), build.shank_colour})
                .box({post(build.shank + 0.3, 0, 1), hoof});
            const double lag = side.phase() + (is_fore ? 0.35 : 0);
            walk.swing(leg, {stride_degrees, 0, 0}, lag)
                .turn_by(shank, knee_bend(is_fore ? 50 : 32, lag));
        }
    }
}

Animal finish_animal(talus::Figure& figure, const Quadruped& build, std::string name, double width,
                     double height) {
    talus::FigureClip& idle = figure.clip("idle", 6);
    idle.bob("neck", {0, 0.15, 0}, 0, 2)
        .swing("tail", {0, 0, 14}, 0, 3)
        .turn("head", {{0.1, {}},
                       {0.2, {-4, 22, 3}},
                       {0.4, {-4, 22, 3}},
                       {0.55, {3, -18, -3}},
                       {0.78, {3, -18, -3}},
                       {0.9, {}}});

    talus::FigureClip& walk = figure.clip("walk", build.stride_seconds);
    walk.bob("body", {0, 0.15, 0}, 0, 2)
        .move("body", {{0, {0, -0.03 * build.hip_height, 0}}})
        .swing("body", {0, 0, 1.5})
        .turn("neck", {{0, {7, 0, 0}}})
        .swing("neck", {3, 0, 0}, 0.2, 2)
        .turn("head", {{0, {-5, 0, 0}}})
        .swing("tail", {0, 0, 16}, 0.2);
    add_animal_legs(figure, walk, build);

    talus::FigureClip& graze = figure.clip("graze", 4);
    graze.turn("neck", {{0, {build.grazing_neck, 0, 0}}})
        .swing("neck", {0, 7, 0})
        .turn("head", {{0, {build.grazing_head, 0, 0}}})
        .swing("head", {4, 0, 0}, 0, 8)
        .swing("tail", {0, 0, 22}, 0, 5);

    for (const Side& side : both_sides()) {
        const std::string ear = side.name + "ear";
        const double when = 0.3 + 0.8 * side.phase();
        for (talus::FigureClip* clip : {&idle, &graze})
            clip->turn(ear,
                       {{when, {}}, {when + 0.025, side.turn({0, 30, 16})}, {when + 0.07, {}}});
        walk.swing(ear, side.turn({0, 0, 6}), 0.4, 2);
    }
    const double step =
        2 * build.hip_height / 16 * std::sin(stride_degrees * std::numbers::pi / 180);
    return {std::move(name), must(figure.build()), width, height, 2 * step / build.stride_seconds};
}

/// An eye on each flank of a head, with its white behind it.
Paint with_eyes(double y, double z, Paint rest = {}) {
    return [y, z, rest = std::move(rest)](const FigureTexel& texel) {
        const double behind = z - texel.point.z;
        if (is_flank(texel) && std::abs(texel.point.y - y) < 0.5 && behind > -0.5 && behind < 1.5)
            return behind < 0.5 ? pupil : eye_white;
        return rest ? rest(texel) : texel.colour;
    };
}

Animal sheep() {
    constexpr Colour wool{236, 230, 214}, face{84, 72, 70}, pink{206, 148, 140};
    const Paint curls = [](const FigureTexel& texel) {
        return shaded(texel.colour, 0.86 + 0.12 * blotch(texel, 2) + 0.006 * (texel.point.y - 6));
    };
    talus::Figure figure;
    figure.joint("body", {0, 10, 0})
        .box({{{-5, 6.5, -7}, {5, 14.5, 6}}, wool, 0.04, curls})
        .box({{{-4, 5.5, -8}, {4, 15.5, 7}}, wool, 0.04, curls})
        .box({{{-5.7, 8, -5.5}, {5.7, 13, 4.5}}, wool, 0.04, curls});
    figure.joint("tail", {0, 13, -8}, "body")
        .box({{{-1, 9.5, -9.6}, {1, 13.5, -7.6}}, wool, 0.04, curls, {14, 0, 0}});
    figure.joint("neck", {0, 9.5, 5}, "body")
        .box({{{-3, 9, 4.5}, {3, 15, 9.5}}, wool, 0.04, curls});
    figure.joint("head", {0, 14, 9}, "neck")
        .box({{{-2.5, 12, 8}, {2.5, 17, 13}},
              face,
              0.05,
              drawing(BlockSide::south, {"", "", "k...k"}, {{'k', pupil}}, with_eyes(14.5, 12.5))})
        .box({{{-1.5, 11.6, 12}, {1.5, 14.6, 15}},
              shaded(face, 1.15),
              0.05,
              drawing(BlockSide::south, {"ppp", ".p.", "ddd"},
                      {{'p', pink}, {'d', shaded(face, 0.7)}})})
        .box({{{-2.9, 16, 7.5}, {2.9, 18, 12.4}}, wool, 0.04, curls});
    for (const Side& side : both_sides())
        figure.joint(side.name + "ear", side.at({2.5, 15.2, 10}), "head")
            .box({side.box({2.3, 14.2, 9.6}, {5.5, 16, 10.4}), face, 0.05,
                  drawing(BlockSide::south, {"", "ppp"}, {{'p', pink}}), side.turn({0, 0, -16})});
    return finish_animal(figure, {7, 2.7, 4, -5, 3.2, 1.8, shaded(wool, 0.88), face, 0.7, 80, -22},
                         "sheep", 0.8, 1.1);
}

Animal deer() {
    constexpr Colour fur{176, 114, 64}, cream{238, 222, 194}, antler{214, 196, 160};
    const Paint coat = [=](const FigureTexel& texel) {
        const auto [x, y, z] = texel.point;
        if (y < 12 || (z < -8.2 && std::abs(x) < 2 && y < 17)) return cream;
        if (texel.side == BlockSide::up && std::abs(x) < 1) return shaded(fur, 0.74);
        const bool is_dappled =
            y > 14 && z < 3 && texel.x % 3 == (texel.y / 2) % 2 && texel.y % 2 == 1;
        return is_dappled && z > -8 ? cream : shaded(fur, 1.08 - 0.025 * (y - 12));
    };
    const Paint throat = [=](const FigureTexel& texel) {
        return texel.side == BlockSide::south || texel.side == BlockSide::down ? cream
                                                                               : texel.colour;
    };
    talus::Figure figure;
    figure.joint("body", {0, 14, 0})
        .box({{{-3, 11, -9}, {3, 18, 3}}, fur, 0.04, coat})
        .box({{{-3.4, 10.4, 1}, {3.4, 18.4, 8}}, fur, 0.04, coat});
    figure.joint("tail", {0, 17.4, -8.8}, "body")
        .box({{{-1, 14.4, -9.8}, {1, 17.8, -8.6}},
              shaded(fur, 0.8),
              0.04,
              below(15.5, cream),
              {35, 0, 0}});
    figure.joint("neck", {0, 13.6, 6}, "body")
        .box({{{-1.7, 13.6, 4}, {1.7, 24, 8}}, fur, 0.04, throat, {22, 0, 0}});
    talus::FigureJoint& head = figure.joint("head", {0, 23, 9.6}, "neck");
    head.box({{{-2.2, 21.6, 7.4}, {2.2, 25.6, 12.4}},
              fur,
              0.04,
              with_eyes(24.1, 11.9, below(22.4, cream))})
        .box({{{-1.4, 21.7, 12.4}, {1.4, 23.9, 15.4}}, shaded(fur, 1.1), 0.04, below(22.6, cream)})
        .box({{{-0.8, 22.9, 14.8}, {0.8, 24.1, 15.8}}, pupil});
    for (const Side& side : both_sides()) {
        for (const talus::Bounds& tine :
             {side.box({0.8, 25.4, 8.8}, {1.7, 28.4, 9.7}),
              side.box({1, 27.8, 8.7}, {4, 28.7, 9.6}), side.box({3.3, 28, 8.6}, {4.2, 32.4, 9.5}),
              side.box({0.9, 26.8, 9.4}, {1.6, 27.5, 11.8}),
              side.box({1.7, 28.5, 8.8}, {2.4, 30.6, 9.5}),
              side.box({3.4, 29.8, 9.2}, {4.1, 30.5, 11.6}),
              side.box({3.4, 30.8, 6.8}, {4.1, 31.5, 8.9})})
            head.box({tine, antler, 0.08, {}, {-10, 0, 0}});
        figure.joint(side.name + "ear", side.at({2, 24.8, 8.4}), "head")
            .box({side.box({2, 24, 8}, {5.2, 25.8, 8.7}), fur, 0.04,
                  drawing(BlockSide::south, {"", "ccc"}, {{'c', {226, 184, 164}}}),
                  side.turn({0, 0, 24})});
    }
    return finish_animal(figure,
                         {12, 2.05, 5.5, -6.8, 2.5, 1.4, fur, shaded(fur, 0.8), 0.9, 112, -52},
                         "deer", 0.8, 1.6);
}

Animal boar() {
    constexpr Colour hide{112, 84, 66}, mane{62, 48, 44}, snout{196, 138, 124}, tusk{242, 234, 208};
    const Paint bristles = [](const FigureTexel& texel) {
        FigureTexel streak = texel;
        streak.point.z /= 3;
        return shaded(texel.colour,
                      1.12 - 0.028 * (texel.point.y - 4) + 0.2 * (blotch(streak, 1) - 0.5));
    };
    const Paint ragged = [](const FigureTexel& texel) {
        return is_flank(texel) && texel.y == 0 && texel.x % 2 == 1 ? Colour{0, 0, 0, 0}
                                                                   : texel.colour;
    };
    talus::Figure figure;
    figure.joint("body", {0, 8, 0})
        .box({{{-4, 4.5, -8}, {4, 11.5, 0}}, hide, 0.04, bristles})
        .box({{{-4.6, 4, -1}, {4.6, 13, 6}}, hide, 0.04, bristles})
        .box({{{-1, 11.4, -6}, {1, 12.8, -1}}, mane, 0.15})
        .box({{{-1.3, 12.8, -2}, {1.3, 14.2, 6.4}}, mane, 0.15})
        .box({{{0, 13.6, -1.8}, {0, 15.4, 6.2}}, mane, 0.15, ragged});
    figure.joint("tail", {0, 10.6, -8}, "body")
        .box({{{-0.4, 7, -8.7}, {0.4, 10.8, -7.9}}, hide, 0.04, {}, {18, 0, 0}})
        .box({{{-0.7, 5.4, -9}, {0.7, 7.4, -7.6}}, mane, 0.1, {}, {18, 0, 0}});
    figure.joint("neck", {0, 8, 4}, "body")
        .box({{{-3.8, 4.8, 4}, {3.8, 12, 8}}, shaded(hide, 0.85), 0.04, bristles});
    talus::FigureJoint& head = figure.joint("head", {0, 8.4, 7}, "neck");
    head.box({{{-3.2, 5, 7}, {3.2, 11, 12}},
              hide,
              0.04,
              drawing(BlockSide::south, {"", "dd..dd", "wk..kw"},
                      {{'d', mane}, {'w', eye_white}, {'k', pupil}}, bristles)})
        .box({{{-1.8, 5.2, 12}, {1.8, 8, 15}}, shaded(hide, 1.15), 0.06})
        .box({{{-2, 5.1, 15}, {2, 8.1, 15.8}},
              snout,
              0.03,
              drawing(BlockSide::south, {"", "n..n"}, {{'n', {96, 56, 56}}})});
    for (const Side& side : both_sides()) {
        head.box({side.box({1.7, 5.4, 13.2}, {2.9, 6.3, 14.1}), tusk, 0.02})
            .box({side.box({2.3, 6, 13.3}, {3, 8.4, 14}), tusk, 0.02});
        figure.joint(side.name + "ear", side.at({2.4, 10.8, 9.4}), "head")
            .box({side.box({1.4, 10.6, 9}, {3.4, 13.4, 9.8}), mane, 0.05,
                  drawing(BlockSide::south, {"", "ss", "ss"}, {{'s', shaded(snout, 0.8)}}),
                  side.turn({10, 0, -24})});
    }
    return finish_animal(figure,
                         {5.5, 2.5, 3.4, -5.8, 2.8, 2, shaded(hide, 0.95), mane, 0.5, 20, 16},
                         "boar", 0.8, 0.9);
}

}  // namespace

std::vector<Animal> animals() {
    return {sheep(), deer(), boar()};
}

std::vector<talus::PropModel> animal_models() {
    std::vector<talus::PropModel> models;
    for (const Animal& animal : animals()) models.push_back(animal.model);
    return models;
}

}  // namespace figures
