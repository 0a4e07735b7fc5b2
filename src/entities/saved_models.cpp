#include "entities/saved_models.hpp"

#include <fmt/format.h>

#include <utility>

#include "store/model_codec.hpp"

namespace talus {

void SavedModels::read(std::uint64_t id, std::string_view bytes, bool is_pinned) {
    auto model = decode_model(bytes);
    if (!model) return;
    const Record& record =
        records_[id] = {std::make_shared<const TriangleModel>(std::move(*model)),
                        std::hash<std::string_view>()(bytes), is_pinned ? 1U : 0U};
    aliases_[record.model.get()].id = id;
}

SavedModels::Shared SavedModels::find(std::uint64_t id) const {
    const auto found = records_.find(id);
    return found == records_.end() ? nullptr : found->second.model;
}

std::uint64_t SavedModels::record_for(const Shared& model, std::uint64_t& last_id) {
    std::string bytes = encode_model(*model);
    const std::size_t hash = std::hash<std::string_view>()(bytes);
    for (const auto& [id, record] : records_) {
        if (record.hash == hash && encode_model(*record.model) == bytes) return id;
    }
    records_[++last_id] = {model, hash};
    unsaved_[last_id] = std::move(bytes);
    return last_id;
}

std::uint64_t SavedModels::retain(const Shared& model, std::uint64_t& last_id) {
    if (!model) return 0;
    Alias& alias = aliases_[model.get()];
    if (alias.id == 0) alias.id = record_for(model, last_id);
    ++alias.users;
    ++records_.at(alias.id).users;
    return alias.id;
}

void SavedModels::release(const Shared& model) {
    if (!model) return;
    Alias& alias = aliases_.at(model.get());
    Record& record = records_.at(alias.id);
    --record.users;
    if (--alias.users == 0 && record.model != model) aliases_.erase(model.get());
}

void SavedModels::take_unsaved(RecordChanges& records) {
    const auto key_of = [](std::uint64_t id) {
        return fmt::format("{}{}", record_key::model_prefix, id);
    };
    for (auto& [id, bytes] : std::exchange(unsaved_, {})) records[key_of(id)] = std::move(bytes);
    absl::erase_if(records_, [&](const auto& record) {
        if (record.second.users > 0) return false;
        records[key_of(record.first)].reset();
        aliases_.erase(record.second.model.get());
        return true;
    });
}

void SavedModels::mark_all_unsaved() {
    for (const auto& [id, record] : records_) unsaved_[id] = encode_model(*record.model);
}

}  // namespace talus
