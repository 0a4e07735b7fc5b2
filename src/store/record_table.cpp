#include "store/record_table.hpp"

#include <set>
#include <utility>

#include "core/error.hpp"

namespace talus {

void RecordTable::attach(const Archive& archive) {
    archive_ = &archive;
    unsaved_.merge(std::exchange(cache_, {}));
    cached_bytes_ = 0;
    unreadable_.clear();
}

void RecordTable::cache(const std::string& key, const std::optional<std::string>& value) {
    constexpr std::size_t budget = 4 << 20;
    const auto bytes_of = [&](const std::optional<std::string>& bytes) {
        return sizeof(RecordChanges::value_type) + key.size() + (bytes ? bytes->size() : 0);
    };
    if (const auto old = cache_.extract(key)) cached_bytes_ -= bytes_of(old.mapped());
    if (bytes_of(value) > budget / 4) return;
    if (cached_bytes_ + bytes_of(value) > budget) {
        cache_.clear();
        cached_bytes_ = 0;
    }
    cache_.emplace(key, value);
    cached_bytes_ += bytes_of(value);
}

std::optional<std::string> RecordTable::get(const std::string& key) {
    return read(key).value_or(std::nullopt);
}

Result<std::optional<std::string>> RecordTable::read(const std::string& key) {
    for (const RecordChanges* known : {&unsaved_, &cache_}) {
        if (const auto found = known->find(key); found != known->end()) return found->second;
    }
    if (archive_ == nullptr) return std::nullopt;
    auto value = archive_->read_record(key);
    if (!value) {
        unreadable_[key] = value.error();
        return value;
    }
    unreadable_.erase(key);
    cache(key, *value);
    return value;
}

void RecordTable::watch(std::weak_ptr<const Watcher> watcher) {
    std::erase_if(watchers_, [](const auto& old) { return old.expired(); });
    watchers_.push_back(std::move(watcher));
}

void RecordTable::set(std::string key, std::optional<std::string> value) {
    for (const auto& weak : watchers_) {
        if (const auto watcher = weak.lock()) (*watcher)(key, value);
    }
    unreadable_.erase(key);
    const auto stored = cache_.find(key);
    const bool is_as_stored = archive_ == nullptr
                                  ? !value.has_value()
                                  : stored != cache_.end() && stored->second == value;
    if (is_as_stored) {
        unsaved_.erase(key);
    } else {
        unsaved_[std::move(key)] = std::move(value);
    }
}

Result<std::vector<std::string>> RecordTable::keys(std::string_view prefix) const {
    std::set<std::string> keys;
    if (archive_ != nullptr) {
        const auto stored = archive_->record_keys(prefix);
        if (!stored) return fail(stored.error());
        if (!stored->is_complete)
            return fail(damage_error(archive_->name(), "part of its list of records is lost"));
        keys.insert(stored->keys.begin(), stored->keys.end());
    }
    for (auto record = unsaved_.lower_bound(std::string(prefix));
         record != unsaved_.end() && record->first.starts_with(prefix); ++record) {
        if (record->second) {
            keys.insert(record->first);
        } else {
            keys.erase(record->first);
        }
    }
    return std::vector(keys.begin(), keys.end());
}

void RecordTable::take_unsaved(SaveBatch& batch) {
    if (archive_ == nullptr) return;
    for (auto& [key, value] : std::exchange(unsaved_, {})) {
        cache(key, value);
        batch.records[key] = std::move(value);
    }
}

Status RecordTable::status() const {
    if (unreadable_.empty()) return {};
    return fail(unreadable_.begin()->second);
}

}  // namespace talus
