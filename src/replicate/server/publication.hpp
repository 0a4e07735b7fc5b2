#pragma once

#include <talus/net/replication.hpp>

#include "replicate/server/published_nodes.hpp"
#include "replicate/server/published_topics.hpp"

namespace talus {

/// What is behind a Publisher, and is shared by its subscribers.
struct Publication {
    Publication(std::shared_ptr<WorldState> its_world, PublisherDesc its_desc)
        : world(std::move(its_world)), desc(std::move(its_desc)) {}

    /// Catches up with the journal and the registry. It is cheap when nothing has changed.
    void follow();
    Status update();

    std::shared_ptr<WorldState> world;
    PublisherDesc desc;
    Journal::Cursor cursor = world->journal.new_cursor();
    Background background{world->streamer.workers() > 0};
    PublishedNodes nodes{*world, background};
    PublishedAssets assets{*world, background};
    PublishedTopics topics{*world, background, assets};
};

}  // namespace talus
