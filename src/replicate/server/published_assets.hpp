#pragma once

#include "replicate/catalogue.hpp"
#include "replicate/server/background.hpp"
#include "world/world_state.hpp"

namespace talus {

/// All that a client may ask for by hash: the heightmap, the catalogue with what it names, and the
/// models of entities that have been published.
class PublishedAssets {
public:
    PublishedAssets(WorldState& world, Background& background)
        : world_(world), background_(background) {}

    /// Call it before any other.
    [[nodiscard]] Status describe_world();
    /// Makes a new catalogue if blocks or textures have changed.
    void follow_blocks();
    /// The same if packs have, whose sounds it then reads.
    void follow_packs();
    void add_model(const SharedLook& look);
    /// Empty while it is being read, and null if there is no such asset.
    [[nodiscard]] std::optional<wire::SharedBytes> request(std::uint64_t hash);
    void sweep();

    [[nodiscard]] const wire::Welcome& welcome() const { return welcome_; }
    [[nodiscard]] wire::AssetRef catalogue() const { return catalogue_; }

private:
    struct Model {
        std::weak_ptr<EntityLook> look;
        std::optional<wire::SharedBytes> bytes;
        bool is_reading = false;
        std::uint64_t last_wanted = 0;
    };

    [[nodiscard]] bool have_blocks_changed();
    void make_catalogue();
    void read(std::uint64_t hash, Model& model);

    WorldState& world_;
    Background& background_;
    wire::Welcome welcome_;
    wire::AssetRef catalogue_;
    AssetsByHash land_assets_, catalogue_assets_, sound_assets_;
    std::vector<PackInfo> packs_;
    Catalogue sounds_;
    absl::flat_hash_map<std::uint64_t, Model> models_;
    // As they were when the catalogue was last checked.
    std::size_t block_count_ = 0;
    int redefinitions_ = -1, texture_revision_ = -1;
};

}  // namespace talus
