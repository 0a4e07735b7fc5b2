// Items: the records of inventories, and the transactions that change them.
#include <fmt/format.h>

#include <charconv>
#include <talus/block_catalog.hpp>

#include "game/rules/items/items_state.hpp"

namespace talus {
namespace {

int slots_of(const World& world, Block block) {
    const std::string text = BlockCatalog(world).key(block, "slots").value_or("");
    int slots = 0;
    std::from_chars(text.data(), text.data() + text.size(), slots);
    return std::clamp(slots, 0, max_slots);
}

void grow(Inventory& inventory, int slots) {
    while (inventory.size() < slots) inventory.slots.push_back({.count = 0});
}

}  // namespace

ItemsState::ItemsState(Host& its_host, ItemBook its_book, ItemsDesc its_desc)
    : host(its_host), book(std::move(its_book)), desc(std::move(its_desc)) {
    desc.player_slots = std::clamp(desc.player_slots, 1, max_slots);
    desc.hotbar_slots = std::clamp(desc.hotbar_slots, 1, desc.player_slots);
    desc.reach = desc.reach > 0 ? std::min(desc.reach, 1'024.0) : 0;
    desc.pickup_reach = desc.pickup_reach > 0 ? std::min(desc.pickup_reach, 16.0) : 0;
    find_holders();
}

std::string ItemsState::key_of(const Holder& holder) const {
    const std::string& game = host.desc().name;
    if (const auto* at = std::get_if<BlockPos>(&holder.who))
        return fmt::format("{}/items/block {} {} {}", game, at->x, at->y, at->z);
    if (const auto* entity = std::get_if<Entity>(&holder.who))
        return fmt::format("{}/items/entity {}", game, static_cast<std::uint64_t>(*entity));
    if (const auto* aboard = std::get_if<BlockAboard>(&holder.who)) {
        const auto [x, y, z] = aboard->cell;
        return fmt::format("{}/items/aboard {} {} {} {}", game, x, y, z,
                           static_cast<std::uint64_t>(aboard->body));
    }
    return host.key_of(*host.player(std::get<PlayerId>(holder.who)), "talus_items");
}

Result<std::optional<HolderRecord>> ItemsState::stored(const Holder& holder) const {
    const auto* id = std::get_if<PlayerId>(&holder.who);
    if (id != nullptr && host.player(*id) == nullptr)
        return item_error("that player has left", ErrorCode::not_found);
    const std::string key = key_of(holder);
    const std::optional<std::string> bytes = world.data(key);
    if (!bytes) return std::nullopt;
    Result<HolderRecord> record = decode<HolderRecord>(*bytes);
    if (!record)
        return item_error(
            fmt::format("the inventory '{}' cannot be read: {}", key, record.error().message),
            ErrorCode::damaged);
    return std::move(*record);
}

Result<HolderRecord> ItemsState::load(const Holder& holder) const {
    auto found = stored(holder);
    if (!found) return tl::unexpected(found.error());
    HolderRecord record = std::move(*found).value_or(HolderRecord{});
    if (const auto* id = std::get_if<PlayerId>(&holder.who)) {
        const Character& body = host.player(*id)->body;
        record.place = body.position + Vec3d{0, body.height / 2, 0};
        grow(record.inventory, desc.player_slots);
    } else if (!std::holds_alternative<Entity>(holder.who)) {
        const auto* aboard = std::get_if<BlockAboard>(&holder.who);
        const BlockPos at = aboard != nullptr ? aboard->cell : std::get<BlockPos>(holder.who);
        const auto block = aboard != nullptr ? bodies.get(aboard->body, at) : world.get(at);
        if (!block) return tl::unexpected(block.error());
        const std::string state = world.name(*block);
        const std::string name = state.substr(0, state.find('['));
        const int slots = slots_of(world, *block);
        // Items that have yet to fall out of an earlier block pass to a container in its place.
        if (*block == Block::air || (slots == 0 && !record.block.empty() && record.block != name))
            return item_error("there is no container there", ErrorCode::not_found);
        record.block = name;
        record.place = to_vec3d(at) + Vec3d{0.5, 0.5, 0.5};
        if (aboard != nullptr)
            record.place = bodies.to_world(aboard->body, record.place).value_or(Vec3d{});
        grow(record.inventory, slots);
    } else {
        const auto bounds = entities.bounds(std::get<Entity>(holder.who));
        if (!bounds) return tl::unexpected(bounds.error());
        record.place = (bounds->min + bounds->max) * 0.5;
    }
    return record;
}

Status ItemsState::store(const Holder& holder, const HolderRecord& record) {
    HolderRecord kept = record;
    if (const auto* at = std::get_if<BlockPos>(&holder.who)) {
        holding_blocks.insert({at->x, at->y, at->z});
        host.mark_edited();
    } else if (const auto* aboard = std::get_if<BlockAboard>(&holder.who)) {
        holding_aboard[aboard->body].insert({aboard->cell.x, aboard->cell.y, aboard->cell.z});
    } else if (const auto* entity = std::get_if<Entity>(&holder.who)) {
        const auto present = entities.get(*entity);
        if (present && present->scope > Scope::world)
            return item_error("an entity that is not saved cannot hold items");
        if (holding_entities.insert(*entity).second) new_entities.push_back(*entity);
    } else {
        kept.place = {};
    }
    std::string bytes = encode(kept);
    if (!decode<HolderRecord>(bytes))
        return item_error(
            fmt::format("an inventory has up to {} slots, each of up to {} items with "
                        "up to 1,024 bytes of data",
                        max_slots, max_stack));
    for (auto& [id, session] : sessions) {
        if (holder.who == decltype(holder.who)(id) ||
            (session.opening && session.opening->container == holder))
            session.is_stale = true;
    }
    return world.set_data(key_of(holder), std::move(bytes));
}

Status ItemsState::transact(const std::function<Status()>& writes) {
    return Editor(world).transact(writes, Undoable::never);
}

Status ItemsState::change(const Holder& holder, const std::function<Status(HolderRecord&)>& edit) {
    return transact([&]() -> Status {
        auto record = load(holder);
        if (!record) return tl::unexpected(record.error());
        return edit(*record).and_then([&] { return store(holder, *record); });
    });
}

Status ItemsState::check_new(const ItemStack& stack) const {
    if (stack.count < 0 || stack.count > max_stack || stack.wear < 0 || stack.data.size() > 1'024)
        return item_error(
            fmt::format("a stack has 0 to {} items, and up to 1,024 bytes of data", max_stack));
    if (stack.empty() || book.kind(stack.item) != nullptr) return {};
    if (world.block(stack.item).value_or(Block::air) != Block::air) return {};
    return item_error(fmt::format("there is no item or block named '{:.64}'", stack.item),
                      ErrorCode::not_found);
}

Status ItemsState::move(const Holder& from, int slot, int count, const Holder& to,
                        SlotRange range) {
    return change(from, [&](HolderRecord& source) {
        const auto into = [&](HolderRecord& target) {
            return source.inventory.move(book, slot, count, target.inventory, range);
        };
        return from == to ? into(source) : change(to, into);
    });
}

bool ItemsState::is_near_station(Vec3d place, std::string_view station) const {
    const BlockPos middle = block_at(place);
    const auto around =
        read_box(world, Box::spanning(middle - BlockPos{4, 4, 4}, middle + BlockPos{4, 4, 4}));
    const BlockCatalog catalog(world);
    return around && std::ranges::any_of(*around, [&](Block block) {
               return block != Block::air && catalog.has_tag(block, station);
           });
}

Status ItemsState::craft(const Holder& holder, std::string_view recipe) {
    const ItemRecipe* found = book.recipe(recipe);
    if (found == nullptr)
        return item_error(fmt::format("there is no recipe '{:.64}'", recipe), ErrorCode::not_found);
    return change(holder, [&](HolderRecord& record) -> Status {
        for (const ItemStack& made : found->makes) {
            if (Status known = check_new(made); !known) return known;
        }
        if (!found->station.empty() && !is_near_station(record.place, found->station))
            return item_error("that is made beside: " + book.title(found->station));
        return record.inventory.craft(book, *found);
    });
}

Items::Items(Host& host, ItemBook book, ItemsDesc desc)
    : state_(std::make_shared<ItemsState>(host, std::move(book), std::move(desc))) {
    state_->attach(state_);
}

const ItemBook& Items::book() const {
    return state_->book;
}

void Items::set_book(ItemBook book) {
    state_->book = std::move(book);
    state_->models.clear();
    for (Message& page : book_pages(state_->book)) state_->host.emit(std::move(page));
}

Result<Inventory> Items::get(const Holder& holder) const {
    return state_->load(holder).map(
        [](HolderRecord record) { return std::move(record.inventory); });
}

std::string Items::shown_in_hand(const Player& player) const {
    const auto found = state_->sessions.find(player.id);
    return found != state_->sessions.end() ? found->second.in_hand : std::string();
}

Status Items::set(const Holder& holder, Inventory inventory) {
    for (ItemStack& slot : inventory.slots) {
        if (slot.empty()) slot = {.count = 0};
    }
    return state_->change(holder, [&](HolderRecord& record) {
        record.inventory = std::move(inventory);
        if (record.inventory.chosen >= record.inventory.size()) record.inventory.chosen = 0;
        return Status();
    });
}

Status Items::give(const Holder& holder, const ItemStack& stack) {
    if (Status known = state_->check_new(stack); !known || stack.empty()) return known;
    int added = 0;
    const Status given = state_->change(holder, [&](HolderRecord& record) {
        ItemStack rest = stack;
        rest.count = record.inventory.add(book(), stack);
        added = stack.count - rest.count;
        const double above = std::holds_alternative<BlockPos>(holder.who) ? 0.5 : 0;
        return state_->drop(rest, record.place + Vec3d{0, above, 0}, {}, 1);
    });
    if (const auto* id = std::get_if<PlayerId>(&holder.who); given && id != nullptr && added > 0)
        state_->host.emit(ItemsGained{{stack.item, added, stack.wear, stack.data}}, *id);
    return given;
}

Status Items::take(const Holder& holder, std::string_view item, int count) {
    return state_->change(
        holder, [&](HolderRecord& record) { return record.inventory.remove(item, count); });
}

Status Items::use_held(const Holder& holder, int count) {
    return state_->change(holder, [&](HolderRecord& record) -> Status {
        Inventory& inventory = record.inventory;
        if (inventory.split(inventory.chosen, count).count == count) return {};
        return item_error("there are too few in hand", ErrorCode::not_found);
    });
}

Status Items::wear_held(const Holder& holder, int uses) {
    if (uses < 0) return item_error("wear cannot be negative");
    return state_->change(holder, [&](HolderRecord& record) {
        Inventory& inventory = record.inventory;
        const ItemKind* kind = book().kind(inventory.held().item);
        if (kind == nullptr || kind->durability == 0) return Status();
        int& wear = inventory.slots[inventory.chosen].wear;
        const bool breaks = uses >= kind->durability - wear;
        wear = breaks ? 0 : wear + uses;
        if (breaks) std::ignore = inventory.split(inventory.chosen, 1);
        return Status();
    });
}

Status Items::craft(const Holder& holder, std::string_view recipe) {
    return state_->craft(holder, recipe);
}

Status Items::drop(const ItemStack& stack, Vec3d position, Vec3d velocity) {
    return state_->check_new(stack).and_then([&] {
        return state_->transact([&] { return state_->drop(stack, position, velocity, 0.4); });
    });
}

Status Items::dig(const Player& player, BlockPos position) {
    World& world = state_->world;
    const auto block = world.get(position);
    const auto inventory = get(player);
    if (!block || !inventory) return tl::unexpected(block ? inventory.error() : block.error());
    const auto rule = book().dig_rule(world, *block, inventory->held().item);
    if (!rule) return item_error("that cannot be dug with what is in hand");
    return state_->transact([&] {
        Status done = world.set(position, world.info(*block).holds);
        if (done && rule->wears_tool) done = wear_held(player);
        return done ? give(player, rule->drops) : done;
    });
}

Status Items::move(const Holder& from, int slot, int count, const Holder& to, SlotRange range) {
    return state_->move(from, slot, count, to, range);
}

Status Items::apply(const Player& player, const SlotMove& move) {
    return state_->apply(player, move);
}

Status Items::spill(const Holder& holder) {
    return state_->change(holder, [&](HolderRecord& record) {
        return state_->scatter(record.inventory, record.place);
    });
}

Status Items::open(const Player& player, const Holder& container, std::string title) {
    return state_->open(player, container, std::move(title));
}

void Items::close(const Player& player) {
    state_->close(player.id);
}

std::optional<Holder> Items::opened(const Player& player) const {
    const auto found = state_->sessions.find(player.id);
    if (found == state_->sessions.end() || !found->second.opening) return std::nullopt;
    return found->second.opening->container;
}

}  // namespace talus
