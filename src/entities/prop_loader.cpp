#include "entities/prop_loader.hpp"

#include "core/error.hpp"

namespace talus {

PropLoader::Loaded PropLoader::load() const {
    Loaded loaded;
    Records records;
    PropGraph::Damage damage;
    for (const std::string_view prefix : {record_key::model_prefix, record_key::prop_prefix}) {
        const auto listing = archive_->record_keys(prefix);
        if (!listing || !listing->is_complete) {
            damage.hides_more = true;
            loaded.status =
                fail(listing ? damage_error(archive_->name(), "part of its list of props is lost")
                             : listing.error());
        }
        if (!listing) continue;
        for (const std::string& key : listing->keys) {
            if (is_cancelled_) return loaded;
            if (auto value = archive_->read_record(key)) {
                records.emplace(key, std::move(*value).value_or(""));
            } else {
                damage.keys.push_back(key);
                loaded.status = fail(value.error());
            }
        }
    }
    loaded.graph.read(std::move(records), damage);
    return loaded;
}

void PropLoader::poll() {
    if (archive_ == nullptr) return;
    if (!loading_.valid()) loading_ = std::async(std::launch::async, [this] { return load(); });
    if (loading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) finish();
}

PropGraph& PropLoader::finish() {
    if (archive_ == nullptr) return graph_;
    Loaded loaded = loading_.valid() ? loading_.get() : load();
    graph_ = std::move(loaded.graph);
    status_ = std::move(loaded.status);
    archive_ = nullptr;
    return graph_;
}

void PropLoader::cancel() {
    is_cancelled_ = true;
    loading_ = {};  // which waits for the thread
    archive_ = nullptr;
}

void PropLoader::close() {
    if (is_reserved_) finish();
    cancel();
}

}  // namespace talus
