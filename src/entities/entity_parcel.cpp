#include "entities/entity_parcel.hpp"

#include "core/error.hpp"
#include "entities/entity_codec.hpp"
#include "store/model_codec.hpp"

namespace talus {
namespace {

enum class EntityVerb : std::uint8_t { spawn, jump, glide, remove };

/// A few bytes can stand for far more in memory, so these bound what a change set may take.
constexpr std::uint32_t most_entity_writes = 1 << 20;
constexpr std::size_t most_look_bytes = std::size_t{1} << 30;

tl::unexpected<Error> unsound_entity_changes() {
    return fail(ErrorCode::damaged, "those bytes are a change set whose entities are damaged");
}

class EntityParcel {
public:
    EntityParcel(std::string_view bytes, WorldEntities& entities)
        : in_{bytes, &entities.looks}, entities_(entities), layer_(entities.layer) {}

    Status apply() {
        std::uint32_t writes = 0;
        in_(tick_);
        read_looks();
        in_(writes);
        if (tick_ < 0 || writes > most_entity_writes) return unsound_entity_changes();
        for (; writes > 0 && in_.is_sound; --writes) {
            if (Status read = read_write(); !read) return read;
        }
        if (!in_.is_sound) return unsound_entity_changes();

        // Parents first, so that each is written into a family that is already as it will be.
        std::vector<std::pair<int, Entity>> order;
        order.reserve(versions_.size());
        for (const auto& [id, entity] : versions_) order.emplace_back(depth_of(entity), id);
        std::ranges::sort(order);
        for (const auto& [depth, id] : order) {
            if (Status written = write_entity(layer_, std::move(versions_.at(id)), &pending_);
                !written)
                return written;
        }
        for (const Entity id : removals_) {
            if (layer_.table().peek(id) != nullptr) remove_entity(layer_, id);
        }
        entities_.follow_tick(tick_);
        return {};
    }

    [[nodiscard]] std::string_view rest() const { return in_.bytes; }

private:
    void read_looks() {
        std::uint32_t count = 0;
        std::size_t total = 0;
        for (in_(count); count > 0 && in_.is_sound; --count) {
            std::uint64_t hash = 0;
            std::string bytes;
            in_(hash, bytes);
            auto model = decode_model(bytes);
            if (model) total += bytes_of_model(*model) + sizeof(TriangleModel);
            in_.is_sound = in_.is_sound && model && hash != 0 && total <= most_look_bytes;
            if (!in_.is_sound) return;
            const auto shared = std::make_shared<const TriangleModel>(std::move(*model));
            looks_.push_back(entities_.looks.named(hash, shared->bounds, shared));
        }
    }

    Status read_write() {
        EntityVerb verb = EntityVerb::spawn;
        Entity id = Entity::none;
        in_(verb, id);
        if (!in_.is_sound || verb > EntityVerb::remove || number_of(id) > EntityState::max_id ||
            !pending_.insert(id).second)
            return unsound_entity_changes();
        const auto old = layer_.find(id);
        if (!old) return fail(old.error());
        if (verb == EntityVerb::remove) {
            removals_.push_back(id);
            return {};
        }
        // A replica that began after an entity of the session was spawned goes without it.
        if (verb != EntityVerb::spawn && *old == nullptr) return skip_components();
        auto entity = decode_components(in_, id, verb == EntityVerb::spawn ? nullptr : *old);
        if (!entity) return unsound_entity_changes();
        if (verb == EntityVerb::glide && entity->moved_in != tick_)
            entity->previous = (*old)->transform;
        if (verb == EntityVerb::glide) entity->moved_in = tick_;
        if (verb == EntityVerb::jump && entity->transform != (*old)->transform)
            entity->moved_in = -1;
        versions_.emplace(id, std::move(*entity));
        return {};
    }

    Status skip_components() {
        std::uint8_t tag = 0;
        for (in_(tag); in_.is_sound && tag != 0; in_(tag)) {
            std::string component;
            in_(component);
        }
        return {};
    }

    [[nodiscard]] int depth_of(const EntityState& entity) const {
        int depth = 0;
        for (const EntityState* above = &entity; depth < EntityState::max_depth; ++depth) {
            if (above == nullptr || above->parent() == Entity::none) break;
            const auto next = versions_.find(above->parent());
            above = next != versions_.end() ? &next->second : layer_.table().peek(above->parent());
        }
        return depth;
    }

    EntityReader in_;
    WorldEntities& entities_;
    EntityLayer& layer_;
    std::int64_t tick_ = 0;
    std::vector<SharedLook> looks_;  ///< Keeps them until entities have them.
    absl::flat_hash_set<Entity> pending_;
    absl::node_hash_map<Entity, EntityState> versions_;
    std::vector<Entity> removals_;
};

}  // namespace

std::size_t bytes_of_model(const TriangleModel& model) {
    std::size_t bytes = model.vertices.size() * sizeof(TriangleModel::Vertex);
    for (const auto& surface : model.surfaces)
        bytes += surface.indices.size() * sizeof(std::uint32_t);
    for (const auto& image : model.images) bytes += image->pixels.size() * sizeof(Colour);
    return bytes;
}

Result<std::string> encode_entity_changes(const EntityChanges& changes) {
    if (changes.writes.size() > most_entity_writes) {
        return fail(ErrorCode::too_large, "that is too large to encode: the limit is {} entities",
                    most_entity_writes);
    }
    std::string bytes;
    EntityWriter out{bytes};
    out(changes.tick, static_cast<std::uint32_t>(changes.new_looks.size()));
    for (const SharedLook& look : changes.new_looks) out(look->hash, encode_model(*look->model));
    out(static_cast<std::uint32_t>(changes.writes.size()));
    for (const auto& [id, before, after] : changes.writes) {
        if (!after) {
            out(EntityVerb::remove, id);
            continue;
        }
        const EntityVerb move =
            after->moved_in == changes.tick ? EntityVerb::glide : EntityVerb::jump;
        out(before ? move : EntityVerb::spawn, id);
        encode_components(out, *after, before.get());
    }
    return bytes;
}

Result<std::string_view> apply_entity_changes(std::string_view bytes, WorldEntities& entities) {
    if (bytes.empty()) return bytes;
    EntityParcel parcel(bytes, entities);
    return parcel.apply().map([&] { return parcel.rest(); });
}

}  // namespace talus
