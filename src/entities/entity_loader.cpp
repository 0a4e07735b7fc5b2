#include "entities/entity_loader.hpp"

#include "core/error.hpp"
#include "entities/entity_codec.hpp"
#include "entities/entity_records.hpp"
#include "store/model_codec.hpp"

namespace talus {
namespace {

std::optional<EntityState> decode_old_prop(std::string_view bytes, Entity id,
                                           const EntityLoader::Stored& stored, EntityLooks& looks) {
    EntityState prop{.id = id};
    EntityTraits traits{.kind = std::string(prop_kind), .scope = Scope::world};
    Entity model_id = Entity::none;
    EntityReader in{bytes};
    in(traits.parent, model_id, prop.transform.position, prop.transform.rotation,
       prop.transform.scale, traits.tint);
    if (const auto model = stored.models.find(model_id);
        model != stored.models.end() && model->second)
        traits.look = looks.of(model->second);
    prop.traits = std::make_shared<const EntityTraits>(std::move(traits));
    if (!in.is_sound || !check_entity(prop)) return std::nullopt;
    return prop;
}

}  // namespace

std::vector<Entity> find_orphans(const std::map<Entity, Entity>& parents) {
    std::vector<Entity> orphans;
    for (const auto& [id, parent] : parents) {
        Entity above = parent;
        for (int depth = 1; above != Entity::none && depth < EntityState::max_depth; ++depth) {
            const auto found = parents.find(above);
            if (found == parents.end()) break;
            above = found->second;
        }
        if (above != Entity::none) orphans.push_back(id);
    }
    return orphans;
}

EntityLoader::Stored EntityLoader::read() const {
    Stored stored;
    const auto read_all = [&](std::string_view prefix, auto take) {
        const auto listing = archive_->record_keys(prefix);
        if (!listing || !listing->is_complete) {
            stored.status = fail(
                listing ? damage_error(archive_->name(), "part of its list of entities is lost")
                        : listing.error());
        }
        if (!listing) return;
        for (const std::string& key : listing->keys) {
            if (is_cancelled_) return;
            auto value = archive_->read_record(key);
            if (!value) stored.status = fail(value.error());
            if (value && *value && entity_in_key(key) != Entity::none)
                take(entity_in_key(key), std::move(**value));
        }
    };
    read_all(record_key::entity_prefix,
             [&](Entity id, std::string bytes) { stored.entities[id] = std::move(bytes); });
    read_all(record_key::prop_prefix,
             [&](Entity id, std::string bytes) { stored.props[id] = std::move(bytes); });
    read_all(record_key::model_prefix, [&](Entity id, const std::string& bytes) {
        if (auto model = decode_model(bytes))
            stored.models[id] = std::make_shared<const TriangleModel>(std::move(*model));
    });
    return stored;
}

EntityLoader::Loaded EntityLoader::decode(const Stored& stored, EntityLooks& looks) {
    Loaded loaded;
    loaded.status = stored.status;
    std::map<Entity, SharedEntity> sound;
    std::map<Entity, Entity> parents;
    const auto take = [&](Entity id, std::optional<EntityState> entity) {
        if (!entity) {
            loaded.status = fail(ErrorCode::damaged, "entity {} cannot be decoded", number_of(id));
            return;
        }
        parents[id] = entity->parent();
        sound[id] = std::make_shared<const EntityState>(std::move(*entity));
    };
    for (const auto& [id, bytes] : stored.props)
        take(id, decode_old_prop(bytes, id, stored, looks));
    for (const auto& [id, bytes] : stored.entities)
        take(id, decode_world_entity(bytes, id, &looks));
    for (const Entity id : find_orphans(parents)) {
        sound.erase(id);
        if (loaded.status)
            loaded.status =
                fail(ErrorCode::damaged, "entity {} has lost its parent", number_of(id));
    }
    for (const auto& [id, entity] : sound) {
        loaded.entities.push_back(entity);
        if (!stored.props.contains(id)) continue;
        if (!stored.entities.contains(id)) loaded.old_props.push_back(entity);
        loaded.old_keys.push_back(key_of_entity(record_key::prop_prefix, id));
    }
    // A prop that is left out may be a model's only user.
    if (!loaded.status) return loaded;
    for (const auto& [id, model] : stored.models)
        loaded.old_keys.push_back(key_of_entity(record_key::model_prefix, id));
    return loaded;
}

bool EntityLoader::poll() {
    if (!reading_.valid()) reading_ = std::async(std::launch::async, [this] { return read(); });
    return reading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

EntityLoader::Loaded EntityLoader::finish(EntityLooks& looks) {
    const Stored stored = reading_.valid() ? reading_.get() : read();
    archive_ = nullptr;
    return decode(stored, looks);
}

void EntityLoader::cancel() {
    is_cancelled_ = true;
    if (reading_.valid()) std::exchange(reading_, {}).wait();
    archive_ = nullptr;
}

}  // namespace talus
