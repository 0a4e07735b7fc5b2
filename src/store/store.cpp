#include "store/store.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace talus {
namespace {

class StoreCopier {
public:
    StoreCopier(const Store& from, Store& to, const std::function<Status(const Error&)>& unreadable)
        : from_(from), to_(to), unreadable_(unreadable) {}

    Status run() {
        for (int lod = -max_lod; lod <= max_lod; ++lod) {
            if (Status copied = copy_all(from_.columns(lod), "edited places"); !copied)
                return copied;
        }
        if (Status copied = copy_all(from_.record_keys(""), "records"); !copied) return copied;
        return to_.write(batch_);
    }

private:
    template <class Key>
    Status copy_all(const Result<Listing<Key>>& listing, const char* what) {
        constexpr std::size_t batch_bytes = 8 << 20;
        if (!listing) return unreadable_(listing.error());
        Status status;
        if (!listing->is_complete) {
            status = unreadable_(
                damage_error(from_.name(), fmt::format("part of its list of {} is lost", what)));
        }
        for (const Key& key : listing->keys) {
            if (status) status = take(key);
            if (status && bytes_ > batch_bytes) {
                bytes_ = 0;
                status = to_.write(std::exchange(batch_, {}));
            }
        }
        return status;
    }

    Status take(NodeKey key) {
        auto column = from_.read(key);
        if (!column) return unreadable_(column.error());
        EncodedBatch::Node& node = batch_.nodes[key];
        node.top = column->summary.top;
        node.replaced = {INT_MIN, INT_MAX};
        node.sections = std::move(column->sections);
        bytes_ += row_overhead;
        for (const auto& [y, cells] : node.sections) bytes_ += cells.size() + row_overhead;
        for (auto& [name, value] : column->records) {
            bytes_ += value.size() + row_overhead;
            node.records[name] = std::move(value);
        }
        return {};
    }

    Status take(const std::string& key) {
        auto value = from_.read_record(key);
        if (!value) return unreadable_(value.error());
        bytes_ += (*value ? (*value)->size() : 0) + row_overhead;
        batch_.records[key] = std::move(*value);
        return {};
    }

    static constexpr std::size_t row_overhead = 100;

    const Store& from_;
    Store& to_;
    const std::function<Status(const Error&)>& unreadable_;
    EncodedBatch batch_;
    std::size_t bytes_ = 0;
};

}  // namespace

Status copy_store(const Store& from, Store& to,
                  const std::function<Status(const Error&)>& on_unreadable) {
    return StoreCopier(from, to, on_unreadable).run();
}

Error damage_error(std::string_view store_name, std::string_view what) {
    return {fmt::format("{} is damaged: {}. 'talus check' can salvage the rest into a new file",
                        store_name, what),
            ErrorCode::damaged};
}

std::string describe_place(NodeKey key, std::optional<int> section_y) {
    if (key.lod < 0) key = lamps_of(key);
    const std::string height =
        section_y ? fmt::format(", y {}", std::int64_t{*section_y} * key.span()) : "";
    return fmt::format("the {}blocks from x {}{}, z {}", key.lod == 0 ? "" : "distant view of the ",
                       key.min_x(), height, key.min_z());
}

std::string describe_record(std::string_view key) {
    // A key may be any bytes, and this goes to a terminal.
    std::string name(key.substr(0, 300));
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    const std::string rest = name.substr(name.find('/') + 1);
    if (key.starts_with(record_key::data_prefix)) return fmt::format("the data '{}'", rest);
    if (key.starts_with(record_key::entity_prefix)) return "entity " + rest;
    if (key.starts_with(record_key::address_prefix)) return "the address of entity " + rest;
    if (key.starts_with(record_key::look_prefix)) return "model " + rest;
    if (key.starts_with(record_key::prop_prefix)) return "prop " + rest;
    if (key.starts_with(record_key::model_prefix)) return "model " + rest;
    return fmt::format("the record '{}'", name);
}

}  // namespace talus
