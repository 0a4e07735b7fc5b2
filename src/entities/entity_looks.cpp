#include "entities/entity_looks.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "entities/entity_records.hpp"
#include "store/model_codec.hpp"

namespace talus {
namespace {

Result<EntityLooks::Model> decode_look(const Result<std::optional<std::string>>& record,
                                       std::uint64_t hash) {
    if (!record) return fail(record.error());
    auto model = *record ? decode_model(**record) : std::nullopt;
    if (!model) return fail(ErrorCode::damaged, "model {:016x} of an entity is lost", hash);
    return std::make_shared<const TriangleModel>(std::move(*model));
}

}  // namespace

void EntityLooks::forget_unused() {
    if (by_model_.size() + by_hash_.size() <= 2 * known_at_last_sweep_ + 256) return;
    const auto is_unused = [](const auto& entry) { return entry.second.expired(); };
    absl::erase_if(by_model_, is_unused);
    absl::erase_if(by_hash_, is_unused);
    known_at_last_sweep_ = by_model_.size() + by_hash_.size();
}

SharedLook EntityLooks::of(const Model& model) {
    forget_unused();
    std::weak_ptr<EntityLook>& known = by_model_[model.get()];
    SharedLook look = known.lock();
    if (!look)
        known = look =
            std::make_shared<EntityLook>(EntityLook{.bounds = model->bounds, .model = model});
    return look;
}

SharedLook EntityLooks::named(std::uint64_t hash, const Bounds& bounds, const Model& model) {
    forget_unused();
    std::weak_ptr<EntityLook>& known = by_hash_[hash];
    SharedLook look = known.lock();
    if (!look) known = look = std::make_shared<EntityLook>(EntityLook{hash, bounds});
    if (model) fill(look, model);
    return look;
}

void EntityLooks::fill(const SharedLook& look, const Result<Model>& model) {
    if (look->model) return;
    ++arrivals_;
    look->is_lost = !model;
    if (!model) {
        status_ = fail(model.error());
        return;
    }
    look->model = *model;
    by_model_[model->get()] = look;
}

std::optional<std::string> EntityLooks::give_hash(const SharedLook& look) {
    if (look->hash != 0) return std::nullopt;
    std::string bytes = encode_model(*look->model);
    look->hash = hash_bytes(bytes) | 1;
    if (auto& known = by_hash_[look->hash]; known.expired()) known = look;
    return bytes;
}

bool EntityLooks::count_saved_uses(const SharedLook& look, std::int64_t change,
                                   std::optional<std::string> bytes) {
    const std::string key = key_of_look(record_key::look_prefix, look->hash);
    const std::string uses_key = key_of_look(record_key::look_uses_prefix, look->hash);
    const auto record = records_.read(uses_key);
    // A model whose count is damaged is kept for ever.
    const auto uses = record ? parse_integer(record->value_or("0")) : std::nullopt;
    const bool is_new = change > 0 && uses.value_or(0) == 0;
    if (is_new && look->model)
        records_.set(key, bytes ? std::move(*bytes) : encode_model(*look->model));
    if (!uses || *uses < 0 || *uses > INT64_MAX / 2 || *uses + change < 0) return is_new;
    if (*uses + change > 0) {
        records_.set(uses_key, std::to_string(*uses + change));
        return is_new;
    }
    // A change set, or an entity that is not saved, may still want it.
    model_of(look);
    records_.set(uses_key, std::nullopt);
    records_.set(key, std::nullopt);
    return false;
}

std::vector<SharedLook> EntityLooks::count_uses(std::span<const EntityWrite> writes) {
    struct Tally {
        SharedLook look;
        std::int64_t change = 0;
        std::optional<std::string> bytes;
    };
    std::map<std::uint64_t, Tally> saved;
    std::map<std::uint64_t, SharedLook> fresh;
    const auto count = [&](const SharedEntity& entity, int change) {
        if (!entity || !entity->traits->look) return;
        const SharedLook& look = entity->traits->look;
        auto bytes = give_hash(look);
        if (!entity->is_saved()) {
            if (change > 0 && look->session_uses == 0) fresh[look->hash] = look;
            look->session_uses += change;
            return;
        }
        Tally& tally = saved[look->hash];
        if (!tally.look || look->model) tally.look = look;
        if (bytes) tally.bytes = std::move(bytes);
        tally.change += change;
    };
    for (const auto& [id, before, after] : writes) {
        if (before && after && before->traits == after->traits) continue;
        count(after, 1);
        count(before, -1);
    }
    for (auto& [hash, tally] : saved) {
        if (tally.change != 0 && count_saved_uses(tally.look, tally.change, std::move(tally.bytes)))
            fresh[hash] = tally.look;
    }
    std::vector<SharedLook> new_looks;
    for (const auto& [hash, look] : fresh) {
        if (model_of(look)) new_looks.push_back(look);
    }
    return new_looks;
}

void EntityLooks::save_again(const EntityLook& look) {
    if (look.model)
        records_.set(key_of_look(record_key::look_prefix, look.hash), encode_model(*look.model));
}

const EntityLooks::Model& EntityLooks::model_of(const SharedLook& look) {
    if (!look->model && !look->is_lost) {
        fill(look, decode_look(records_.read(key_of_look(record_key::look_prefix, look->hash)),
                               look->hash));
    }
    return look->model;
}

void EntityLooks::request(const SharedLook& look) {
    if (archive_) {
        requested_.insert(look);
    } else {
        model_of(look);
    }
}

void EntityLooks::poll(bool waits) {
    const auto take_loaded = [&] {
        for (const auto& [look, model] : loading_.get()) fill(look, model);
    };
    if (loading_.valid()) {
        if (!waits && loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return;
        take_loaded();
    }
    std::erase_if(requested_, [](const SharedLook& look) { return look->model || look->is_lost; });
    if (requested_.empty()) return;
    loading_ = std::async(
        std::launch::async, [archive = archive_.get(), looks = std::exchange(requested_, {})] {
            Loaded loaded;
            loaded.reserve(looks.size());
            for (const SharedLook& look : looks) {
                const std::string key = key_of_look(record_key::look_prefix, look->hash);
                loaded.emplace_back(look, decode_look(archive->read_record(key), look->hash));
            }
            return loaded;
        });
    if (waits) take_loaded();
}

}  // namespace talus
