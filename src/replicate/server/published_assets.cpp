#include "replicate/server/published_assets.hpp"

#include "core/error.hpp"
#include "entities/entity_records.hpp"
#include "store/model_codec.hpp"
#include "store/recipe_records.hpp"

namespace talus {

Status PublishedAssets::describe_world() {
    const auto hash = land_hash(*world_.generator, world_.blocks);
    if (!hash) return fail(hash.error());
    Records records = to_records(world_.recipe);
    welcome_ = {wire::version, records.at(record_key::world), {}, *hash};
    if (const auto map =
            records.find(world_.recipe.land ? record_key::land : record_key::heightmap);
        map != records.end())
        welcome_.land = add_asset(std::move(map->second), land_assets_);
    if (welcome_.land.size > wire::max_asset_bytes) {
        return fail(ErrorCode::too_large, "a heightmap of over {} MiB, packed, cannot be sent",
                    wire::max_asset_bytes >> 20);
    }
    follow_packs();
    follow_blocks();
    return {};
}

bool PublishedAssets::have_blocks_changed() {
    const BlockRegistry& blocks = world_.blocks;
    bool has_changed =
        std::exchange(redefinitions_, blocks.redefinitions()) != blocks.redefinitions();
    const int textures = blocks.textures().revision();
    has_changed = std::exchange(texture_revision_, textures) != textures || has_changed;
    // Plain colours and imported states need only their names.
    for (; block_count_ < blocks.size(); ++block_count_) {
        const auto id = static_cast<BlockId>(block_count_);
        has_changed =
            has_changed || (blocks.is_sendable(id) && blocks.type(id).desc != blank_description());
    }
    return has_changed;
}

void PublishedAssets::follow_blocks() {
    if (have_blocks_changed()) make_catalogue();
}

void PublishedAssets::follow_packs() {
    std::vector<PackInfo> packs = world_.packs ? world_.packs->list() : std::vector<PackInfo>();
    const auto identity = [](const PackInfo& pack) { return std::tie(pack.hash, pack.folder); };
    if (std::ranges::equal(packs, packs_, {}, identity, identity)) return;
    packs_ = std::move(packs);
    sound_assets_.clear();
    auto sounds = sounds_of(packs_, sound_assets_);
    if (!sounds) background_.report(sounds.error());
    sounds_ = std::move(sounds).value_or(Catalogue());
    make_catalogue();
}

void PublishedAssets::make_catalogue() {
    catalogue_assets_.clear();
    Catalogue catalogue = catalogue_of(world_.blocks, catalogue_assets_);
    catalogue.insert(catalogue.end(), sounds_.begin(), sounds_.end());
    catalogue_ = catalogue.empty() ? wire::AssetRef{}
                                   : add_asset(encode_catalogue(catalogue), catalogue_assets_);
}

void PublishedAssets::add_model(const SharedLook& look) {
    if (!look) return;
    std::weak_ptr<EntityLook>& known = models_[look->hash].look;
    if (look->model || known.expired()) known = look;
}

void PublishedAssets::read(std::uint64_t hash, Model& model) {
    const SharedLook look = model.look.lock();
    std::string key = key_of_look(record_key::look_prefix, hash);
    const auto unsaved = world_.records.unsaved().find(key);
    if (unsaved != world_.records.unsaved().end() && unsaved->second) {
        model.bytes = wire::share_bytes(*unsaved->second);
        return;
    }
    const auto work = [archive = world_.archive.get(), key = std::move(key), hash,
                       resident = look ? look->model : nullptr]() -> Result<std::string> {
        if (resident) return encode_model(*resident);
        auto record = archive != nullptr ? archive->read_record(key) : std::optional<std::string>();
        if (!record) return fail(record.error());
        if (!*record) return fail(ErrorCode::damaged, "model {:016x} of an entity is lost", hash);
        return std::move(**record);
    };
    model.is_reading = true;
    background_.run(work, [this, hash](Result<std::string> bytes) {
        Model& done = models_.at(hash);
        done.is_reading = false;
        done.bytes = bytes ? wire::share_bytes(std::move(*bytes)) : nullptr;
        if (!bytes) background_.report(bytes.error());
    });
}

std::optional<wire::SharedBytes> PublishedAssets::request(std::uint64_t hash) {
    for (const AssetsByHash* assets : {&land_assets_, &catalogue_assets_, &sound_assets_}) {
        if (const auto found = assets->find(hash); found != assets->end()) return found->second;
    }
    const auto found = models_.find(hash);
    if (found == models_.end()) return nullptr;
    Model& model = found->second;
    model.last_wanted = background_.updates();
    if (!model.bytes && !model.is_reading) read(hash, model);
    return model.bytes;
}

void PublishedAssets::sweep() {
    constexpr std::uint64_t updates_kept = 600;
    for (auto& [hash, model] : models_) {
        if (background_.updates() - model.last_wanted > updates_kept) model.bytes.reset();
    }
    absl::erase_if(models_, [](const auto& entry) {
        const Model& model = entry.second;
        return model.look.expired() && !model.bytes && !model.is_reading;
    });
}

}  // namespace talus
