#include "exchange/minecraft/state_table.hpp"

#include "core/error.hpp"
#include "packs/builtin_blocks.hpp"
#include "packs/stand_ins/minecraft_names.hpp"

namespace talus {
namespace {

std::string_view tint_suffix_in(std::string_view name) {
    return name.substr(std::min(name.find('@'), name.size()));
}

}  // namespace

StateTable::StateTable()
    : blocks_(builtin_blocks()),
      names_{"air"},
      ids_{{"air", air_id}},
      traits_(std::make_unique<std::array<Traits, 1 << 16>>()),
      optics_(std::make_unique<BlockOptics>()) {}

Status StateTable::restore(const std::vector<std::string>& stored_names) {
    const std::scoped_lock lock(mutex_);
    for (std::size_t id = 1; id < stored_names.size(); ++id) {
        const std::string& name = names_.emplace_back(stored_names[id]);
        if (!name.empty()) ids_[name] = static_cast<BlockId>(id);
        if (name.find(':') != std::string::npos) states_.insert(name.substr(0, name.find('@')));
    }
    for (std::size_t id = 1; id < stored_names.size(); ++id) {
        if (stored_names[id].empty()) continue;
        if (Status described = describe(static_cast<BlockId>(id)); !described) return described;
    }
    return {};
}

Status StateTable::describe(BlockId id) {
    const std::string name = names_[id];
    const auto own = blocks_.find_or_add_unknown(name);
    if (!own) return fail(own.error());
    const BlockType& type = blocks_.type(*own);
    const BlockKinds& kinds = blocks_.kinds();
    Traits& traits = (*traits_)[id];
    traits = {untouched_id, tint_suffix_in(name).empty() && takes_biome_tint(name), type.is_solid(),
              type.liquid};
    (*optics_)[id] = blocks_.optics()[*own];

    // Kelp must leave no hole in a distant sea, and a tree's leaves merge whatever their distances.
    std::string from_afar = name;
    const std::string_view block = std::string_view(name).substr(0, name.find_first_of("[@"));
    if (kinds[*own] == BlockKind::empty || kinds.is_slight(*own)) {
        if (kinds.forms[*own].liquid == air_id) return {};
        from_afar = blocks_.type(kinds.forms[*own].liquid).name;
    } else if (block.ends_with("leaves")) {
        from_afar = std::string(block).append(tint_suffix_in(name));
    }
    const auto stand_in = find_or_add(from_afar);
    if (!stand_in) return fail(stand_in.error());
    traits.from_afar = *stand_in;
    return {};
}

Result<BlockId> StateTable::find_or_add(const std::string& name) {
    if (const auto known = ids_.find(name); known != ids_.end()) return known->second;
    if (status_ && names_.size() == BlockRegistry::max_blocks) {
        status_ =
            fail(ErrorCode::too_large, "it has over {} block states", BlockRegistry::max_blocks);
    }
    if (!status_) return fail(status_.error());
    const auto id = static_cast<BlockId>(names_.size());
    names_.push_back(name);
    ids_[name] = id;
    status_ = describe(id);
    return status_.map([&] { return id; });
}

Result<BlockId> StateTable::block(const std::string& state) {
    const std::scoped_lock lock(mutex_);
    if (status_) states_.insert(state);
    return find_or_add(state);
}

Result<BlockId> StateTable::tinted(BlockId id, std::uint8_t tint) {
    const std::scoped_lock lock(mutex_);
    return find_or_add(names_[id] + std::string(biome_tint_suffix(tint)));
}

std::uint8_t StateTable::tint_of_biome(std::string_view name) {
    return biome_tint(name);
}

std::uint8_t StateTable::tint_of_biome(int number) {
    return legacy_biome_tint(number);
}

std::string StateTable::name(BlockId id) const {
    const std::scoped_lock lock(mutex_);
    return names_[id];
}

std::vector<std::string> StateTable::names() const {
    const std::scoped_lock lock(mutex_);
    return names_;
}

std::vector<std::string> StateTable::states() const {
    const std::scoped_lock lock(mutex_);
    std::vector sorted(states_.begin(), states_.end());
    std::ranges::sort(sorted);
    return sorted;
}

Status StateTable::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

}  // namespace talus
