#include "replicate/server/publication.hpp"

#include "core/error.hpp"

namespace talus {

void Publication::follow() {
    const Journal& journal = world->journal;
    if (journal.is_overrun(cursor)) {
        *cursor = journal.revision();
        nodes.assume_all_changed();
        topics.assume_all_changed();
    }
    while (const auto commit = journal.next(cursor)) {
        nodes.follow(*commit);
        topics.follow(*commit);
    }
    assets.follow_blocks();
}

Status Publication::update() {
    if (Status closed = world->transactions.check_closed("be published"); !closed) return closed;
    assets.follow_packs();
    follow();
    background.update();
    topics.update();
    // By turns, so that no one update pays for all three.
    constexpr std::uint64_t updates_in_a_round = 64;
    switch (background.updates() % updates_in_a_round) {
        case 0: nodes.sweep(); break;
        case 21: topics.sweep(); break;
        case 42: assets.sweep(); break;
        default: break;
    }
    return background.take_status();
}

Result<Publisher> Publisher::create(World& world, const PublisherDesc& desc) {
    const std::shared_ptr<WorldState>& state = WorldState::of(world);
    if (state->remote) return fail("a replica cannot be published: only its server has all of it");
    if (state->recipe.smooth)
        return fail("smooth ground is only for looking at, and cannot be sent");
    Status ready = state->check_prepared();
    if (ready) ready = state->transactions.check_closed("be published");
    if (!ready) return fail(ready.error());
    auto publication = std::make_shared<Publication>(state, desc);
    if (ready = publication->assets.describe_world(); !ready) return fail(ready.error());
    return Publisher(std::move(publication));
}

Status Publisher::update() {
    return state_->update();
}

}  // namespace talus
