// A sound as a value, and the sounds that blocks and feet make. Audio, in audio.hpp, plays them.
//
//     audio.play({"creature/growl", wolf.position});
//     audio.play(talus::block_sound(world, talus::BlockAction::dig, hit.block, hit.position));
//     audio.play(footsteps.follow(world, player));
//
// A Sound holds only a name and numbers, so it can be stored or sent, and nothing here needs a
// sound device. Call the functions on the world's thread. docs/cpp/sound.md lists the built-in
// names.
#pragma once

#include <optional>
#include <string>
#include <talus/character.hpp>

namespace talus {

/// Which of the Volumes scales a sound, besides the master.
enum class SoundChannel : std::uint8_t {
    effects,
    ambient,
    music,  ///< The voice limit drops it last.
};

struct Sound {
    std::string name = {};  ///< Such as `door/open`. An empty one is silence.
    /// Unset: it plays in the listener's head, as menus and music do, and is never muffled.
    std::optional<Vec3d> position = {};
    double volume = 1;        ///< Multiplies the amplitude. From 0 to 16.
    double pitch = 1;         ///< Multiplies the speed. From 0.25 to 4.
    double pitch_spread = 0;  ///< Each playing is up to this share higher or lower. At most 0.5.
    /// In blocks, from 1 to 4,096. It is at full volume within an eighth of this, and silent
    /// beyond.
    double range = 32;
    bool loop = false;
    double fade_in = 0;  ///< In seconds, at most an hour.
    SoundChannel channel = SoundChannel::effects;

    /// Names the first member that is out of range or not a number.
    [[nodiscard]] Status check() const;

    /// For `encode` and `decode`.
    void fields(auto& f) {
        f(name, position, volume, pitch, pitch_spread, range, loop, fade_in, channel);
    }

    friend bool operator==(const Sound&, const Sound&) = default;
};

enum class BlockAction : std::uint8_t {
    step,
    dig,  ///< One blow. Four a second suit digging that takes time.
    destroy,
    place,
    use,  ///< Give the block as it is afterwards: an open door has just been opened.
};

/// By the block's key `sound`, such as `wood`, or for `use` its key `use_sound`, such as `chest`.
/// A block without them gets what suits its style. Air is silent.
[[nodiscard]] Sound block_sound(const World& world, BlockAction action, Block block,
                                BlockPos position);

/// Turns one character's movement into steps, landings, splashes and swimming strokes.
class Footsteps {
public:
    /// Call it after each step of the character, or once a frame. Most calls return silence.
    [[nodiscard]] Sound follow(const World& world, const Character& walker);

private:
    std::optional<Character> last_;
    double travelled_ = 0;  ///< Blocks since the last sound.
};

}  // namespace talus
