// Snapshots on the wire. Each is a delta from the one before, which a reliable link always
// delivers.
#pragma once

#include <map>
#include <memory>
#include <talus/game/protocol.hpp>

namespace talus::net {

/// What changes of another player from tick to tick, quantised.
struct Pose {
    static constexpr double steps_a_block = 256, steps_a_turn = 1'024;
    enum Flag : std::uint8_t { on_ground = 1, in_liquid = 2, on_ladder = 4, crouches = 8 };

    Vec3<std::int64_t> position = {};  ///< In the frame of what they ride, if anything.
    std::int64_t yaw = 0, pitch = 0;
    std::uint8_t flags = 0;

    [[nodiscard]] static Pose of(const Avatar& avatar);
    [[nodiscard]] Vec3d place() const;
    /// Sets what it holds, and nothing else.
    void apply_to(Avatar& avatar) const;
    friend bool operator==(const Pose&, const Pose&) = default;
};

/// All the rest of a player's state, which seldom changes, encoded.
[[nodiscard]] std::string look_of(PlayerState player);

/// Another player, as a snapshot shows them.
struct Sighting {
    PlayerId id = 0;
    Pose pose = {};
    std::shared_ptr<const std::string> look = {};  ///< The same pointer means the same bytes.
};

inline constexpr std::size_t most_sightings = 256;
/// Of a player's public state, of their own and their private state, and of a snapshot's events.
inline constexpr std::size_t longest_look = 4 << 10, longest_own_state = 256 << 10,
                             most_event_bytes = 512 << 10;

/// An event is a patch on the last of its topic, and this many topics are remembered.
inline constexpr std::size_t event_slots = 8;

class SnapshotWriter {
public:
    /// The snapshot's own `others` are not read. These are in the order of their ids.
    [[nodiscard]] std::string write(const GameSnapshot& snapshot, std::vector<Sighting> others);
    /// Whether the last one showed nobody else, and this private state.
    [[nodiscard]] bool was_alone_with(std::string_view private_state) const {
        return others_.empty() && private_state == private_state_;
    }

private:
    [[nodiscard]] std::size_t slot_for(const std::string& topic);

    std::int64_t tick_ = 0;
    std::uint64_t acknowledged_ = 0;
    std::string own_, private_state_;
    std::array<std::string, event_slots> events_, topics_;
    std::size_t next_slot_ = 0;
    std::vector<Sighting> others_;
};

struct ReceivedSnapshot {
    struct Other {
        Pose pose = {};
        std::shared_ptr<const PlayerState> state = {};  ///< Without the pose.
    };
    GameSnapshot own;           ///< With no `others`.
    std::vector<Other> others;  ///< In the order of their ids.
};

class SnapshotReader {
public:
    /// Every name and number that it gives is fit to use. After a failure the reader is not.
    [[nodiscard]] Result<ReceivedSnapshot> read(std::string_view message);

private:
    struct Known {
        ReceivedSnapshot::Other other;
        std::string look = look_of({});
    };
    [[nodiscard]] Status read_own(Decoder& in, GameSnapshot& snapshot);
    [[nodiscard]] Status read_events(Decoder& in, std::vector<Message>& events);
    [[nodiscard]] Status read_other(Decoder& in, PlayerId id);

    std::int64_t tick_ = 0;
    std::uint64_t acknowledged_ = 0;
    std::string own_, private_state_;
    std::array<std::string, event_slots> events_;
    std::map<PlayerId, Known> others_;
};

}  // namespace talus::net
