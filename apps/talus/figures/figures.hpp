// The sandbox's player and animals. Each faces +z and stands on the origin, in blocks.
#pragma once

#include <string>
#include <talus/prop_model.hpp>
#include <vector>

namespace figures {

/// 1.8 blocks tall. Its clips `idle`, `walk`, `run`, `swim` and `fly` loop, and `swing` is for an
/// overlay that releases. Turn `head` to look about, and attach what it holds to `hand`.
talus::PropModel player(talus::Colour coat = {52, 120, 150});

/// The blocks a second at which the player's feet keep pace with the ground, at a speed of 1.
inline constexpr double player_walk_pace = 2.2, player_run_pace = 4.6;

/// Its clips `idle`, `walk` and `graze` loop, and it has a `head` joint.
struct Animal {
    std::string name;
    talus::PropModel model;
    double width, height;  ///< Of a body that suits it.
    double pace;           ///< The blocks a second that `walk` covers, at a speed of 1.
};

/// A sheep, a deer and a boar.
std::vector<Animal> animals();
/// Theirs alone, which a client gives to its connection so that they need not be sent.
std::vector<talus::PropModel> animal_models();

}  // namespace figures
