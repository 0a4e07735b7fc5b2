#include "world/ticking_places.hpp"

#include "core/error.hpp"

namespace talus {

Status TickingPlaces::keep(NodeKey column, Range sections) {
    const auto old = places_.find(column);
    if (old != places_.end() && old->second.sections.covers(sections)) return {};
    if (old != places_.end()) {
        sections = enclosing(sections, old->second.sections);
    } else if (places_.size() == max_columns) {
        return fail(ErrorCode::too_large,
                    "things are moving in over {} columns of 32x32 blocks, which is too many to "
                    "load at once: play the world instead",
                    max_columns);
    }
    constexpr double half = section_size / 2.0;
    const Vec3d middle{column.min_x() + half, (sections.begin + sections.end) * half,
                       column.min_z() + half};
    const Interests::Id interest =
        streamer_.interests().add(middle, half, (sections.size() + 1) * half);
    if (old != places_.end()) streamer_.interests().remove(old->second.interest);
    places_[column] = {interest, sections};
    return {};
}

Status TickingPlaces::find_restless(ProgressFn advance) {
    const auto columns = edits_.edited_columns();
    if (!columns) return fail(columns.error());
    for (const NodeKey column : *columns) {
        if (Status going = advance(0); !going) return going;
        // Those that are at rest are read without being kept.
        const NodeEdits* resident = edits_.find(column);
        const Result<NodeEdits> stored = resident != nullptr ? NodeEdits{} : edits_.read(column);
        if (!stored) return fail(stored.error());
        const NodeEdits& edits = resident != nullptr ? *resident : *stored;
        if (const Range sections = simulation_.restless_sections(column, edits);
            !sections.empty()) {
            if (Status kept = keep(column, sections); !kept) return kept;
        } else if (const auto place = places_.find(column); place != places_.end()) {
            streamer_.interests().remove(place->second.interest);
            places_.erase(place);
        }
    }
    return {};
}

Status TickingPlaces::run(int ticks, absl::FunctionRef<Status()> tick, ProgressFn advance) {
    simulation_.follow_changes();
    Status going = revision_ == journal_.revision() ? Status() : find_restless(advance);
    const Journal::Cursor cursor = journal_.new_cursor();
    for (int done = 0; done < ticks && going; ++done) {
        const auto report = [&](double /*share*/) { return advance(double{1} * done / ticks); };
        going = report(0);
        if (going) going = streamer_.load_interests(report);
        if (going) going = tick();
        while (const auto commit = journal_.next(cursor)) {
            for (const SectionDelta& delta : commit->sections) {
                if (going) going = keep(delta.key().node, {delta.key().y, delta.key().y + 1});
            }
        }
    }
    revision_ = going ? std::optional(journal_.revision()) : std::nullopt;
    return going;
}

}  // namespace talus
