// What a model plays: clips that loop, blend and cross-fade, and joints that code turns.
//
//     talus::Animator animator;
//     animator.play(must(fox.find_clip("Walk")), now);
//     animator.play(must(fox.find_clip("Run")), now + 3, {.speed = 1.5, .fade = 0.4});
//     const talus::PropModel statue = must(fox.posed(animator, now + 3.2));
//
// An Animator says what began when, on a clock in seconds, so the pose at any time follows from it
// and it is not written to as time passes. These are plain values, safe on any thread.
#pragma once

#include <talus/transform.hpp>
#include <vector>

namespace talus {

/// What a clip does once it has played through.
enum class ClipEnd : std::uint8_t {
    loop,
    hold,     ///< It keeps its last pose.
    release,  ///< It fades out, in 0.15 seconds.
};

struct PlayOptions {
    double speed = 1;   ///< From -1,000 to 1,000. At 0 it is paused.
    double weight = 1;  ///< From 0 to 1.
    double fade = 0.2;  ///< The seconds that it takes to reach its weight.
    double offset = 0;  ///< The seconds into the clip at which it begins.
    ClipEnd end = ClipEnd::loop;
    /// It is laid over the other clips and moves only the joints that it has keys for, as an arm
    /// swings during a walk.
    bool overlay = false;

    friend bool operator==(const PlayOptions&, const PlayOptions&) = default;
};

/// One clip on the clock.
struct Playback {
    int clip = 0;      ///< Its place in `PropModel::clips`.
    double start = 0;  ///< When it was at its offset, and its fade began.
    PlayOptions options = {};
    double from_weight = 0;  ///< At the start.

    /// The seconds into the clip, before they are wrapped or held.
    [[nodiscard]] double time_at(double now) const {
        return options.offset + (now - start) * options.speed;
    }
    [[nodiscard]] double weight_at(double now) const;

    friend bool operator==(const Playback&, const Playback&) = default;
};

/// A turn on top of the clips. Its axes are the model's, as the joint's parent carries them.
struct JointTurn {
    int joint = 0;  ///< Its place in `PropModel::joints`.
    double start = 0, seconds = 0;
    Rotation from = {}, to = {};

    [[nodiscard]] Rotation rotation_at(double now) const;

    friend bool operator==(const JointTurn&, const JointTurn&) = default;
};

/// The pose is the weighted mean of the clips, with the rest pose making their weights up to 1.
/// Overlays follow in order, and then turns. A clip or a joint that the model lacks is passed over.
struct Animator {
    static constexpr std::size_t max_playbacks = 8, max_turns = 16;

    std::vector<Playback> playbacks = {};
    std::vector<JointTurn> turns = {};

    /// Cross-fades to a clip from all the others but overlays. One that is playing goes on from
    /// where it is, so this may be called in every tick; only a clip that releases begins again.
    void play(int clip, double now, const PlayOptions& options = {});
    /// The same, but the others keep their weights. Past `max_playbacks`, the faintest is dropped.
    void blend(int clip, double now, const PlayOptions& options = {});
    void stop(int clip, double now, double fade = 0.2);
    /// It gets there in so many seconds. The default is one tick.
    void turn(int joint, const Rotation& rotation, double now, double seconds = 0.05);

    [[nodiscard]] bool empty() const { return playbacks.empty() && turns.empty(); }
    /// Names what is out of range or not a number.
    [[nodiscard]] Status check() const;

    friend bool operator==(const Animator&, const Animator&) = default;
};

}  // namespace talus
