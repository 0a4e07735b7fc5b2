// The sandbox's commands, events and private state. Blocks go by name.
#pragma once

#include <talus/game/protocol.hpp>
#include <talus/prop.hpp>

namespace sandbox {

inline constexpr int hotbar_slots = 9;
inline constexpr int world_ticks_a_second = 20;
/// How far a selection or a paste may be aimed.
inline constexpr double longest_aim = 96;

[[nodiscard]] inline tl::unexpected<talus::Error> refusal(std::string message) {
    return tl::unexpected(talus::Error{std::move(message)});
}

/// How far a player digs and places.
constexpr double reach_of(const talus::Character& body) {
    return body.gait == talus::Gait::walking ? 8 : 32;
}

/// The crosshair as the player saw it. The rules cast the ray, so that two quick clicks dig two
/// blocks.
struct Aim {
    talus::Vec3d eye, direction;
    void fields(auto& f) { f(eye, direction); }
};

/// Water can be aimed at, and so dug away, while water is held.
[[nodiscard]] std::optional<talus::RayHit> target_of(const talus::World& world, const Aim& aim,
                                                     double reach, const talus::Character& body,
                                                     talus::Block held);

/// Puts a full stack in the chosen slot, in place of what was there.
struct TakeItem {
    static constexpr std::string_view topic = "take_item";
    std::string item;
    void fields(auto& f) { f(item); }
};

struct PrivateState {
    std::optional<talus::BlockPos> clipboard_size;
    bool is_first_visit = false;
    std::string game = {};  ///< Its title, if mods have replaced the sandbox's rules.
    void fields(auto& f) { f(clipboard_size, is_first_visit, game); }
};

/// An event: a block has been dug.
struct Dug {
    static constexpr std::string_view topic = "dug";
    talus::BlockPos position;
    std::string block;
    void fields(auto& f) { f(position, block); }
};

/// Whether a body leaves no room for a block.
[[nodiscard]] bool obstructs(const talus::World& world, const talus::Character& body,
                             const talus::Placement& part);

struct Dig {
    static constexpr std::string_view topic = "dig";
    Aim aim;
    void fields(auto& f) { f(aim); }
};

struct Place {
    static constexpr std::string_view topic = "place";
    Aim aim;
    /// A fresh press works a block that has a use, such as a door. A repeat never builds on one
    /// that the press has worked.
    bool is_repeat = false, is_sneaking = false;
    void fields(auto& f) { f(aim, is_repeat, is_sneaking); }
};

/// An event for everyone: that player has dug or placed, so their figure swings its arm.
struct Swing {
    static constexpr std::string_view topic = "swing";
    talus::PlayerId player = 0;
    void fields(auto& f) { f(player); }
};

struct ChangeGait {
    static constexpr std::string_view topic = "gait";
    enum Change : std::uint8_t { toggle_flight, toggle_ghost, faster, slower };
    Change change = toggle_flight;
    void fields(auto& f) { f(change); }
};

struct StepHistory {
    static constexpr std::string_view topic = "history";
    bool is_redo = false;
    void fields(auto& f) { f(is_redo); }
};

/// With what is held, or with air.
struct Fill {
    static constexpr std::string_view topic = "fill";
    talus::Box box;
    bool clears = false;
    void fields(auto& f) { f(box, clears); }
};

/// It comes back as an event once it is done.
struct Copy {
    static constexpr std::string_view topic = "copy";
    talus::Box box;
    void fields(auto& f) { f(box); }
};

struct Paste {
    static constexpr std::string_view topic = "paste";
    talus::BlockPos corner;
    int quarter_turns = 0;
    bool is_mirrored = false;
    void fields(auto& f) { f(corner, quarter_turns, is_mirrored); }
};

/// A .vox, as blocks. Only the local player may name a file.
struct PasteVoxels {
    static constexpr std::string_view topic = "paste_voxels";
    std::string file;
    talus::BlockPos corner;
    int quarter_turns = 0;
    void fields(auto& f) { f(file, corner, quarter_turns); }
};

/// A copy of a prop, or else a model from a file.
struct AddProp {
    static constexpr std::string_view topic = "add_prop";
    talus::Prop like = talus::Prop::none;
    std::string file;
    talus::Transform transform;
    void fields(auto& f) { f(like, file, transform); }
};

struct DeleteProp {
    static constexpr std::string_view topic = "remove_prop";
    talus::Prop prop = talus::Prop::none;
    void fields(auto& f) { f(prop); }
};

/// It comes back to everyone as an event.
struct ReloadPacks {
    static constexpr std::string_view topic = "reload_packs";
};

// The console. Each of these three commands gets an Answer.

/// A line for `talus::run_command`.
struct RunLine {
    static constexpr std::string_view topic = "run_line";
    std::string line;
    void fields(auto& f) { f(line); }
};

struct Teleport {
    static constexpr std::string_view topic = "teleport";
    talus::Vec3d feet;
    bool finds_ground = false;
    void fields(auto& f) { f(feet, finds_ground); }
};

/// Without an hour, it only asks.
struct SetTime {
    static constexpr std::string_view topic = "set_time";
    std::optional<double> hour;
    void fields(auto& f) { f(hour); }
};

struct Answer {
    static constexpr std::string_view topic = "answer";
    std::string text;
    bool is_error = false;
    void fields(auto& f) { f(text, is_error); }
};

}  // namespace sandbox
