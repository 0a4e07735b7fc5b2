#include "net/wire/snapshots.hpp"

#include <utility>

#include "core/error.hpp"
#include "net/wire/deck_frame.hpp"
#include "net/wire/patch.hpp"
#include "net/wire/text.hpp"

namespace talus::net {
namespace {

constexpr double crouching_drop = 0.25;
constexpr auto whole_turn = static_cast<std::int64_t>(Pose::steps_a_turn);

/// What an entry for another player holds. The high four bits are the pose's flags.
enum EntryPart : std::uint8_t { has_look = 1, has_position = 2, has_angles = 4, is_gone = 8 };

struct OwnState {
    PlayerState self;
    double hour = 0;
    void fields(auto& f) {
        f(self, hour);
        f.require(hour >= 0 && hour <= 24);
    }
};

std::int64_t quantised(double value, double steps) {
    return std::abs(value) < 1e12 ? std::llround(value * steps) : 0;
}

/// From minus half a turn up to half a turn.
std::int64_t wrapped_angle(std::int64_t angle) {
    return ((angle + whole_turn / 2) & (whole_turn - 1)) - whole_turn / 2;
}

/// A server's numbers go into physics, sound and drawing, which have their ranges.
bool is_fit_to_use(const Avatar& avatar) {
    const Character& body = avatar.body;
    const auto is_small = [](double value) { return std::abs(value) <= 64; };
    return avatar.name.size() <= longest_name_bytes && avatar.eye(0).check() &&
           avatar.eye(1).check() && body.width > 0 && body.height > 0 &&
           std::ranges::all_of(std::array{body.width, body.height, body.eye_height, body.eye_drop,
                                          body.last_eye_drop},
                               is_small);
}

/// The engine's own events carry text that is shown, and may be printed.
void clean_text_of(Message& event) {
    if (auto notice = event.as<Notice>()) {
        event = Message::of(Notice{printable(notice->text), notice->is_warning});
    } else if (auto line = event.as<ChatLine>()) {
        event =
            Message::of(ChatLine{printable(line->name, longest_name_bytes), printable(line->text)});
    } else if (auto list = event.as<PlayerList>()) {
        constexpr std::size_t longest_list = 4'096;
        list->players.resize(std::min(list->players.size(), longest_list));
        for (PlayerList::Entry& entry : list->players)
            entry.name = printable(entry.name, longest_name_bytes);
        event = Message::of(*list);
    }
}

/// `before` is null for one who has just come into sight. False if there is nothing to say.
bool write_entry(Encoder& out, PlayerId id_step, const Sighting* before, const Sighting& now) {
    static const std::string plain_look = look_of({});
    const Pose old = before != nullptr ? before->pose : Pose{};
    const Pose& pose = now.pose;
    const int parts = (before == nullptr || before->look != now.look ? has_look : 0) |
                      (pose.position != old.position ? has_position : 0) |
                      (pose.yaw != old.yaw || pose.pitch != old.pitch ? has_angles : 0);
    if (parts == 0 && pose.flags == old.flags) return false;
    out(id_step, static_cast<std::uint8_t>(parts | pose.flags << 4));
    if ((parts & has_look) != 0)
        out(make_patch(before != nullptr ? *before->look : plain_look, *now.look));
    if ((parts & has_position) != 0) out(pose.position - old.position);
    if ((parts & has_angles) != 0) out(wrapped_angle(pose.yaw - old.yaw), pose.pitch - old.pitch);
    return true;
}

}  // namespace

Pose Pose::of(const Avatar& avatar) {
    const Character& body = avatar.body;
    Pose pose{.yaw = wrapped_angle(quantised(avatar.yaw, steps_a_turn / 360)),
              .pitch = quantised(avatar.pitch, steps_a_turn / 360)};
    const Vec3d place = position_aboard(body);
    for (int axis = 0; axis < 3; ++axis)
        pose.position[axis] = quantised(place[axis], steps_a_block);
    // A stair lowers the eye too, but only for a moment, and by another amount.
    const bool is_crouching = std::abs(body.eye_drop - crouching_drop) < 0.1 &&
                              body.eye_drop >= body.last_eye_drop - 1e-3;
    pose.flags = static_cast<std::uint8_t>(
        (body.on_ground ? on_ground : 0) | (body.in_liquid ? in_liquid : 0) |
        (body.on_ladder ? on_ladder : 0) | (is_crouching ? crouches : 0));
    return pose;
}

Vec3d Pose::place() const {
    return Vec3d{static_cast<double>(position.x), static_cast<double>(position.y),
                 static_cast<double>(position.z)} *
           (1 / steps_a_block);
}

void Pose::apply_to(Avatar& avatar) const {
    Character& body = avatar.body;
    body.position = place();
    avatar.yaw = static_cast<double>(yaw) * 360 / steps_a_turn;
    avatar.pitch = static_cast<double>(pitch) * 360 / steps_a_turn;
    body.on_ground = (flags & on_ground) != 0;
    body.in_liquid = (flags & in_liquid) != 0;
    body.on_ladder = (flags & on_ladder) != 0;
    body.eye_drop = body.last_eye_drop = (flags & crouches) != 0 ? crouching_drop : 0;
}

std::string look_of(PlayerState player) {
    Character& body = player.avatar.body;
    Pose().apply_to(player.avatar);
    player.avatar.id = 0;
    body.velocity = body.last_move = {};
    body.landing_speed = 0;
    body.friction = 1;
    body.ride = {body.ride.on};
    // The name goes last, so that its length does not shift the numbers in a patch.
    const std::string name = std::exchange(player.avatar.name, {});
    Encoder out;
    out(player.avatar, name, player.state);
    return std::move(out.bytes);
}

std::size_t SnapshotWriter::slot_for(const std::string& topic) {
    const auto known =
        static_cast<std::size_t>(std::ranges::find(topics_, topic) - topics_.begin());
    if (known < event_slots) return known;
    next_slot_ = (next_slot_ + 1) % event_slots;
    topics_[next_slot_] = topic;
    return next_slot_;
}

std::string SnapshotWriter::write(const GameSnapshot& snapshot, std::vector<Sighting> others) {
    Encoder out;
    std::string own = encode(OwnState{snapshot.self, snapshot.hour});
    out(static_cast<std::uint64_t>(snapshot.tick - std::exchange(tick_, snapshot.tick)),
        snapshot.acknowledged - std::exchange(acknowledged_, snapshot.acknowledged),
        make_patch(own_, own), make_patch(private_state_, snapshot.private_state),
        snapshot.events.size());
    own_ = std::move(own);
    private_state_ = snapshot.private_state;
    for (const Message& event : snapshot.events) {
        std::string bytes = encode(event);
        const std::size_t slot = slot_for(event.topic);
        out(slot, make_patch(events_[slot], bytes));
        events_[slot] = std::move(bytes);
    }

    // Those who have gone come first, so that the reader never holds too many.
    PlayerId last_id = 0;
    for (const Sighting& old : others_) {
        if (!std::ranges::binary_search(others, old.id, {}, &Sighting::id))
            out(old.id - std::exchange(last_id, old.id), is_gone);
    }
    auto old = others_.begin();
    for (const Sighting& now : others) {
        while (old != others_.end() && old->id < now.id) ++old;
        const bool is_known = old != others_.end() && old->id == now.id;
        if (write_entry(out, now.id - last_id, is_known ? &*old : nullptr, now)) last_id = now.id;
    }
    others_ = std::move(others);
    return std::move(out.bytes);
}

Status SnapshotReader::read_own(Decoder& in, GameSnapshot& snapshot) {
    constexpr std::uint64_t last_number = std::uint64_t{1} << 62;
    std::uint64_t ticks = 0;
    std::uint64_t commands = 0;
    std::string own_patch;
    std::string private_patch;
    in(ticks, commands, own_patch, private_patch);
    if (ticks > last_number - tick_ || commands > last_number - acknowledged_)
        return fail("it sent a tick or a sequence number that is out of range");
    auto own = apply_patch(private_state_, private_patch, longest_own_state)
                   .and_then([&] { return apply_patch(own_, own_patch, longest_own_state); })
                   .and_then([&] { return decode<OwnState>(own_); });
    if (!own) return fail(own.error());
    if (!is_fit_to_use(own->self.avatar)) return fail("it sent a body that makes no sense");
    own->self.avatar.name = printable(own->self.avatar.name);
    snapshot = {.tick = tick_ += static_cast<std::int64_t>(ticks),
                .acknowledged = acknowledged_ += commands,
                .hour = own->hour,
                .self = std::move(own->self),
                .private_state = private_state_};
    return {};
}

Status SnapshotReader::read_events(Decoder& in, std::vector<Message>& events) {
    std::size_t count = 0;
    in(count);
    constexpr std::size_t most_events = 4'096;
    if (count > most_events) return fail(ErrorCode::too_large, "it sent too many events");
    for (std::size_t room = 2 * most_event_bytes; count > 0; --count) {
        std::string patch;
        std::size_t slot = 0;
        in(slot, patch);
        std::string& bytes = events_[slot % event_slots];
        auto event =
            apply_patch(bytes, patch, room).and_then([&] { return decode<Message>(bytes); });
        if (!event) return fail(event.error());
        if (bytes.size() > room) return fail(ErrorCode::too_large, "it sent too many events");
        room -= bytes.size();
        clean_text_of(events.emplace_back(std::move(*event)));
    }
    return {};
}

Status SnapshotReader::read_other(Decoder& in, PlayerId id) {
    std::uint8_t parts = 0;
    in(parts);
    if ((parts & is_gone) != 0) {
        others_.erase(id);
        return {};
    }
    Known& known = others_[id];
    if (others_.size() > most_sightings)
        return fail(ErrorCode::too_large, "it sent too many players");
    if ((parts & has_look) != 0) {
        std::string patch;
        in(patch);
        if (Status applied = apply_patch(known.look, patch, 2 * longest_look); !applied)
            return applied;
        PlayerState state;
        Decoder look(known.look);
        look(state.avatar, state.avatar.name, state.state);
        look.require(is_fit_to_use(state.avatar));
        if (Status sound = look.finish(); !sound) return sound;
        state.avatar.id = id;
        state.avatar.name = printable(state.avatar.name);
        known.other.state = std::make_shared<const PlayerState>(std::move(state));
    }
    Vec3<std::int64_t> move;
    std::int32_t yaw = 0;
    std::int32_t pitch = 0;
    if ((parts & has_position) != 0) in(move);
    if ((parts & has_angles) != 0) in(yaw, pitch);
    Pose& pose = known.other.pose;
    constexpr std::int64_t farthest = std::int64_t{1} << 39;
    for (int axis = 0; axis < 3; ++axis) {
        pose.position[axis] =
            std::clamp(pose.position[axis] + std::clamp(move[axis], -2 * farthest, 2 * farthest),
                       -farthest, farthest);
    }
    pose.yaw = wrapped_angle(pose.yaw + yaw);
    pose.pitch = std::clamp(pose.pitch + pitch, -whole_turn / 4, whole_turn / 4);
    pose.flags = static_cast<std::uint8_t>(parts >> 4);
    if (!known.other.state || !Camera{.position = pose.place()}.check())
        return fail("it sent a player who makes no sense");
    return {};
}

Result<ReceivedSnapshot> SnapshotReader::read(std::string_view message) {
    ReceivedSnapshot snapshot;
    Decoder in(message);
    Status sound = read_own(in, snapshot.own);
    if (sound) sound = read_events(in, snapshot.own.events);
    PlayerId id = 0;
    for (std::size_t entries = 0; sound && !in.is_at_end(); ++entries) {
        PlayerId step = 0;
        in(step);
        in.require(entries < 2 * most_sightings);
        sound = read_other(in, id += step);
    }
    if (sound) sound = in.finish();
    if (!sound) return fail(sound.error());
    snapshot.others.reserve(others_.size());
    for (const auto& [other, known] : others_) snapshot.others.push_back(known.other);
    return snapshot;
}

}  // namespace talus::net
