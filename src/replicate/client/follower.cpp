#include "replicate/client/follower.hpp"

#include <absl/cleanup/cleanup.h>

#include "core/error.hpp"
#include "physics/bounds.hpp"

namespace talus {
namespace {

wire::Want want_of(NodeKey key) {
    return {key.lod < 0 ? lamps_of(key) : key};
}

/// Reads come in clusters, and would otherwise take a round trip for each column.
void want_columns_beside(const wire::Want& want, Mirror& mirror) {
    constexpr int side = 4;
    for (int i = 0; i < side * side && want.key.lod == 0; ++i) {
        const NodeKey key{0, (want.key.x & -side) + i % side, (want.key.z & -side) + i / side};
        std::ignore = mirror.want({key, want.is_for_data});
    }
}

tl::unexpected<Error> no_answer_yet() {
    return fail(ErrorCode::io, "the server has not sent that part of the world yet");
}

}  // namespace

Follower::Follower(WorldState& world, std::shared_ptr<ReplicaLink> link)
    : world_(world), link_(std::move(link)) {
    // A read may have to add a block, while its caller is looking at another.
    world.blocks.reserve_all();
    world.edits.attach(*this);
    world.simulation.stop();
    world.entities.layer.keep_only_table();
}

Mirror::Clock::time_point Follower::deadline() const {
    const std::chrono::milliseconds longest = std::chrono::hours(24);
    return Mirror::Clock::now() + (is_predicting_ ? std::chrono::milliseconds(0)
                                                  : std::min(link_->desc().patience, longest));
}

std::optional<NodeEdits> Follower::poll(NodeKey key) {
    const wire::Want want = want_of(key);
    const auto node = link_->with([&](Mirror& mirror) -> std::optional<MirroredNode> {
        const Result<bool> is_known = mirror.want(want);
        if (!is_known) refusal_ = fail(is_known.error());
        // Its blocks would be drawn as unknown until the next catalogue.
        if (!is_known.value_or(false) || mirror.catalogue() != catalogue_) return std::nullopt;
        return MirroredNode::of(mirror, want.key, true);
    });
    if (!node) return std::nullopt;
    auto edits = nodes_.translate(key, *node);
    if (edits) return std::move(*edits);
    refusal_ = fail(edits.error());
    needs_colours_ = true;
    return std::nullopt;
}

Status Follower::await(const wire::Want& want, absl::FunctionRef<void(const Mirror&)> read) {
    for (const auto until = deadline();;) {
        std::uint64_t seen = 0;
        const Result<bool> is_known = link_->with([&](Mirror& mirror) {
            seen = mirror.arrivals();
            Result<bool> known = mirror.want(want, true);
            if (known) *known ? read(mirror) : want_columns_beside(want, mirror);
            return known;
        });
        if (!is_known) return fail(is_known.error());
        if (*is_known) return {};
        if (!link_->wait(seen, until)) return no_answer_yet();
    }
}

Result<NodeEdits> Follower::fetch(NodeKey key) {
    const wire::Want want = want_of(key);
    MirroredNode node;
    return await(want,
                 [&](const Mirror& mirror) { node = MirroredNode::of(mirror, want.key, true); })
        .and_then([&] {
            auto edits = nodes_.translate(key, node);
            needs_colours_ = needs_colours_ || !edits;
            return edits;
        });
}

Result<ColumnRecords> Follower::fetch_records(NodeKey column) {
    ColumnRecords records;
    return await({column, true},
                 [&](const Mirror& mirror) { records = *mirror.topics.column(column); })
        .map([&] { return std::move(records); });
}

bool Follower::may_refine(NodeKey key) {
    if (sight_.may_split(key)) return true;
    is_view_limited_ = true;
    // Unedited land is the client's own to make, however far off it is.
    return link_->with([&](const Mirror& mirror) {
        for (int i = 0; i < 9; ++i) {
            const NodeMirror::Lookup found = mirror.nodes.look_up(key.beside(i % 3 - 1, i / 3 - 1));
            if (found.missing || found.top != INT_MIN) return false;
        }
        return true;
    });
}

Status Follower::follow_catalogue() {
    AssetsByHash assets;
    const auto next = link_->with([&](const Mirror& mirror) {
        if (!mirror.has_assets() || mirror.catalogue() == catalogue_) return catalogue_;
        assets = mirror.assets.all();
        return mirror.catalogue();
    });
    const auto old = std::exchange(catalogue_, next);
    if (old == next || *old == *next) return {};
    sounds_ = sound_packs(*next, assets);
    Status applied;
    make_room_for_colours(world_, BlockRegistry::max_blocks / 2);
    redefine_blocks(world_, [&] { applied = apply_catalogue(*old, *next, assets, world_.blocks); });
    return applied;
}

Status Follower::follow_edits() {
    NodeFollower::Plan plan;
    RecordChanges records;
    bool has_arrivals = false;
    link_->with([&](Mirror& mirror) {
        if (mirror.catalogue() != catalogue_) return;
        has_arrivals = std::exchange(arrivals_, mirror.arrivals()) != mirror.arrivals();
        sight_ = mirror.sight();
        world_.simulation.set_clock(mirror.tick());
        // Under one lock, so that a prediction goes in the same commit as its outcome comes.
        StaleParts stale = std::exchange(stale_, {});
        predictions_.retire(mirror.link_number(), mirror.acknowledged(), stale);
        TopicMirror::Changes changes = mirror.topics.take_changes();
        stale.columns.merge(changes.columns);
        stale.records.merge(changes.records);
        for (const std::string& key : stale.records) records[key] = mirror.topics.record(key);
        plan = nodes_.plan(mirror, std::move(stale), has_arrivals);
    });
    for (auto& [key, value] : records) {
        predictions_.lay_over(key, value);
        world_.records.set(key, std::move(value));
        world_.bodies.grids.note_foreign_write(key);
    }
    Status followed = nodes_.carry_out(plan);
    needs_colours_ = needs_colours_ || !followed;
    if (has_arrivals) world_.streamer.view().plan_again();
    if (has_arrivals && std::exchange(is_view_limited_, false))
        world_.streamer.view().refine_again();
    return followed;
}

void Follower::trim() {
    const std::size_t budget = link_->desc().world.memory_budget / 4;
    world_.edits.evict(budget, 0, [&](NodeKey key) {
        return world_.streamer.terrain().uses_edits_of(key) || predictions_.touches(key);
    });
    constexpr std::uint64_t updates_between_releases = 64;
    if (++updates_ % updates_between_releases != 0) return;
    link_->with([&](Mirror& mirror) {
        if (mirror.has_messages() ||
            (mirror.nodes.bytes() <= budget && mirror.nodes.size() <= wire::max_held_nodes / 8))
            return;
        std::vector<NodeKey> keys = mirror.nodes.unneeded(nodes_.needed());
        std::erase_if(keys, [&](NodeKey key) { return sight_.stays_near(key); });
        keys.resize(std::min(keys.size(), wire::max_wants));
        for (const NodeKey key : keys) mirror.release(key);
    });
}

Status Follower::catch_up(bool hurries) {
    if (std::exchange(needs_colours_, false)) {
        make_room_for_colours(world_, wire::max_patch_cells);
        arrivals_ = 0;
    }
    const Status catalogued = follow_catalogue();
    const Status followed = follow_edits();
    entities_.update(hurries);
    trim();
    world_.transactions.publish();
    return catalogued ? followed : catalogued;
}

Status Follower::update() {
    return std::exchange(was_applied_, false) ? Status() : catch_up(false);
}

Status Follower::apply() {
    if (Status closed = world_.transactions.check_closed("be updated"); !closed) return closed;
    was_applied_ = true;
    return catch_up(false);
}

bool Follower::is_complete() const {
    return link_->with([&](const Mirror& mirror) { return !mirror.is_waiting(); });
}

Status Follower::wait_for_server(Waiting& waiting) {
    const auto [queued, running, finished] = world_.streamer.load();
    std::uint64_t arrivals = 0;
    const bool is_asking = link_->with([&](const Mirror& mirror) {
        arrivals = mirror.arrivals();
        return mirror.is_waiting();
    });
    Status refusal = std::exchange(refusal_, {});
    if (queued + running + finished > 0 || std::exchange(waiting.arrivals, arrivals) != arrivals) {
        waiting = {deadline(), arrivals};
    } else if (is_asking) {
        if (!link_->wait(arrivals, waiting.deadline)) return no_answer_yet();
    } else if (constexpr int rounds_to_merge = 3;
               !refusal && ++waiting.idle_rounds > rounds_to_merge) {
        return refusal;
    }
    world_.streamer.view().plan_again();
    return catch_up(true);
}

Status Follower::settle(std::span<const Camera> viewers) {
    Waiting waiting{deadline()};
    const auto advance = [&](double share) {
        return world_.report(share).and_then([&] { return wait_for_server(waiting); });
    };
    for (;;) {
        // Before the update, so that what ends the wait has been taken in.
        const bool had_all = is_complete();
        Status settled = catch_up(true);
        if (settled) settled = world_.streamer.settle(viewers, advance);
        if (!settled || (had_all && is_complete())) return settled;
        if (settled = advance(1); !settled) return settled;
    }
}

bool Follower::has_arrived(Vec3d position) const {
    if (!is_near_world(position)) return true;
    const Vec3d half{16, 0, 16};
    const Box columns = coarsened(
        Box::spanning(block_at(position - half), block_at(position + half)), section_shift);
    return link_->with([&](const Mirror& mirror) {
        bool has_all = true;
        for_each_cell(columns, [&](BlockPos column) {
            const NodeKey key{0, column.x, column.z};
            has_all = has_all &&
                      (world_.edits.find(key) != nullptr || !mirror.nodes.look_up(key).missing);
        });
        return has_all;
    });
}

Status Follower::predict(std::uint64_t sequence, const std::function<Status()>& writes) {
    if (Status closed = world_.transactions.check_closed("predict"); !closed) return closed;
    RecordChanges records;
    const Journal::Cursor cursor = world_.journal.new_cursor();
    const auto checked_writes = [&](Draft& draft) -> Status {
        if (Status written = writes(); !written) return written;
        if (world_.entities.layer.mark() != 0) return fail("a prediction cannot change entities");
        records.insert(draft.keyed().begin(), draft.keyed().end());
        return {};
    };
    {
        is_predicting_ = true;
        const absl::Cleanup end = [&] { is_predicting_ = false; };
        Status made =
            world_.transactions.run({.role = History::passes}, checked_writes, no_progress);
        if (!made) return made;
    }
    const auto commit = world_.journal.next(cursor);
    if (commit) {
        for (const SectionDelta& delta : commit->sections)
            delta.for_each_id([&](BlockId id) { std::ignore = world_.lend(id); });
    }
    const auto link = link_->with([](const Mirror& mirror) { return mirror.link_number(); });
    Status kept = predictions_.add(link, sequence, commit.get(), std::move(records), stale_);
    if (!kept) std::ignore = follow_edits();
    return kept;
}

}  // namespace talus
