#include "entities/entity_salvage.hpp"

#include <ranges>

#include "entities/entity_codec.hpp"
#include "entities/entity_loader.hpp"
#include "entities/entity_records.hpp"

namespace talus {
namespace {

auto records_under(Records& records, std::string_view prefix) {
    // Every prefix ends in a slash, and '0' is the next character.
    const std::string past = std::string(prefix.substr(0, prefix.size() - 1)) + '0';
    return std::ranges::subrange(records.lower_bound(prefix), records.lower_bound(past));
}

class EntitySalvage {
public:
    EntitySalvage(Records& records, std::vector<std::string>& problems)
        : records_(records), problems_(problems) {
        for (const auto prefix : {record_key::address_prefix, record_key::look_uses_prefix}) {
            const auto stale = records_under(records_, prefix);
            records_.erase(stale.begin(), stale.end());
        }
    }

    void take_herd(NodeKey column, ColumnRecords& records) {
        const auto record = records.find(herd_record());
        if (record == records.end()) return;
        const auto herd = decode_herd(record->second, column, nullptr);
        record->second.clear();
        if (!herd) {
            problems_.push_back(fmt::format("the entities of {} cannot be decoded",
                                            describe_place(column, std::nullopt)));
        } else {
            for (const EntityState& entity : *herd) {
                // Pages that were found by a search may be of different ages.
                if (!records_
                         .try_emplace(key_of_entity(record_key::address_prefix, entity.id),
                                      number_pair(column.x, column.z))
                         .second) {
                    problems_.push_back(fmt::format("entity {} is there twice; a salvage keeps one",
                                                    number_of(entity.id)));
                    continue;
                }
                append_entity(record->second, entity);
                count(entity);
            }
        }
        if (record->second.empty()) records.erase(record);
    }

    void take_world_scope() {
        std::map<Entity, EntityState> sound;
        std::map<Entity, Entity> parents;
        std::vector<std::string> lost;
        for (const auto& [key, bytes] : records_under(records_, record_key::entity_prefix)) {
            if (auto entity = decode_world_entity(bytes, entity_in_key(key), nullptr)) {
                parents[entity->id] = entity->parent();
                sound[entity_in_key(key)] = std::move(*entity);
            } else {
                problems_.push_back(describe_record(key) + " cannot be decoded");
                lost.push_back(key);
            }
        }
        for (const Entity id : find_orphans(parents)) {
            problems_.push_back(fmt::format(
                "entity {} has lost its place with its parent, entity {}; a salvage leaves it out",
                number_of(id), number_of(parents.at(id))));
            lost.push_back(key_of_entity(record_key::entity_prefix, id));
            sound.erase(id);
        }
        for (const std::string& key : lost) records_.erase(key);
        for (const auto& [id, entity] : sound) count(entity);
        census_.props += static_cast<std::size_t>(
            std::ranges::distance(records_under(records_, record_key::prop_prefix)));
    }

    EntityCensus finish() {
        for (const auto& [hash, uses] : look_uses_)
            records_[key_of_look(record_key::look_uses_prefix, hash)] = std::to_string(uses);
        std::erase_if(records_, [&](const auto& record) {
            return record.first.starts_with(record_key::look_prefix) &&
                   !records_.contains(std::string(record_key::look_uses_prefix) +
                                      record.first.substr(record_key::look_prefix.size()));
        });
        // Without totals, the world counts them again when it is opened.
        if (const auto totals = records_.find(record_key::entity_totals);
            totals != records_.end()) {
            const auto numbers = parse_number_pair(totals->second);
            if (!numbers || std::cmp_less(numbers->first, last_id_)) records_.erase(totals);
        }
        return census_;
    }

private:
    void count(const EntityState& entity) {
        ++(entity.traits->kind == prop_kind ? census_.props : census_.others);
        if (entity.traits->look) ++look_uses_[entity.traits->look->hash];
        last_id_ = std::max(last_id_, number_of(entity.id));
    }

    Records& records_;
    std::vector<std::string>& problems_;
    EntityCensus census_;
    std::map<std::uint64_t, std::size_t> look_uses_;
    std::uint64_t last_id_ = 0;
};

}  // namespace

EntityCensus salvage_entities(Records& records, std::map<NodeKey, EncodedColumn>& columns,
                              std::vector<std::string>& problems) {
    EntitySalvage salvage(records, problems);
    for (auto& [key, column] : columns) salvage.take_herd(key, column.records);
    salvage.take_world_scope();
    return salvage.finish();
}

}  // namespace talus
