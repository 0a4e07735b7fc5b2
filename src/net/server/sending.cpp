// Server: snapshots, and each player's share of the world.
#include <utility>

#include "core/error.hpp"
#include "net/server/server_state.hpp"

namespace talus::net {
namespace {

constexpr int snapshots_a_second = 20;

/// As many from the front as one snapshot holds. One that never could is dropped.
std::vector<Message> take_events_that_fit(std::deque<Message>& waiting) {
    constexpr std::size_t overhead = 16;
    std::vector<Message> events;
    for (std::size_t room = most_event_bytes; !waiting.empty(); waiting.pop_front()) {
        const std::size_t size =
            waiting.front().topic.size() + waiting.front().data.size() + overhead;
        if (size > most_event_bytes) continue;
        if (size > room) break;
        room -= size;
        events.push_back(std::move(waiting.front()));
    }
    return events;
}

}  // namespace

void ServerState::send_snapshot(Session& session, const Player& player, bool is_prompt) {
    // While the last one waits, this one would only be stale by the time that it went.
    if (session.link->unsent(Lane::game) > 0) return;
    const bool is_first = session.snapshot_due == 0;
    // Players take turns, so that no tick does the work for all.
    const std::int64_t period = host.desc().tick_rate / snapshots_a_second;
    session.snapshot_due = host.ticks() + period - (host.ticks() + player.id) % period;

    GameSnapshot snapshot = must(host.snapshot(player.id, false));
    std::vector<Sighting> others = crowd.around(player, desc.sight);
    // One who is alone predicts nearly all that changes, and does with half as many.
    const bool is_quiet = !is_first && !is_prompt && others.empty() && snapshot.events.empty() &&
                          session.events.empty() &&
                          session.snapshots.was_alone_with(snapshot.private_state);
    session.has_rested = is_quiet && !session.has_rested;
    if (session.has_rested) return;

    if (std::max(snapshot.private_state.size(), 2 * snapshot.self.state.size()) >
        longest_own_state) {
        session.farewell = Goodbye{
            fmt::format("the game's state for a player is over {} bytes", longest_own_state),
            ErrorCode::too_large};
        return;
    }
    constexpr std::size_t most_waiting_events = 4'096;
    std::ranges::move(snapshot.events, std::back_inserter(session.events));
    while (session.events.size() > most_waiting_events) session.events.pop_front();
    snapshot.events = take_events_that_fit(session.events);
    session.link->queue(Lane::game, session.snapshots.write(snapshot, std::move(others)));
}

/// The window grows while the link drains it, and shrinks when it does not. So a fast link is kept
/// full, and a slow one holds little that a nearer or newer edit would have to wait behind.
void ServerState::send_world(Session& session) {
    constexpr std::size_t narrowest = 8 << 10, widest = 512 << 10;
    const std::size_t unsent = session.link->unsent(Lane::world);
    const bool is_starved = unsent == 0 && !session.subscriber->is_caught_up();
    session.window = std::clamp(
        is_starved ? 2 * session.window : session.window - session.window / 8, narrowest, widest);
    for (std::string& message :
         session.subscriber->take(session.window - std::min(unsent, session.window)))
        session.link->queue(Lane::world, std::move(message));
}

void ServerState::send() {
    end_dismissed_sessions();
    if (const Status published = publisher.update(); !published)
        log_sparingly(LogLevel::warning, published.error().message);
    crowd.gather();
    for (auto& [link, session] : sessions) {
        const Player* const player = host.player(session.player);
        if (player == nullptr) continue;
        std::uint64_t applied = 0;
        while (!session.awaited.empty() &&
               session.awaited.front() <= host.acknowledged(player->id)) {
            applied = session.awaited.front();
            session.awaited.pop_front();
        }
        if (session.purpose == Purpose::play &&
            (applied != 0 || host.ticks() >= session.snapshot_due))
            send_snapshot(session, *player, applied != 0);
        if (session.subscriber) {
            session.subscriber->move(player->body.position);
            if (applied != 0) session.subscriber->acknowledge(applied);
            send_world(session);
        }
        session.link->flush();
    }
}

}  // namespace talus::net
