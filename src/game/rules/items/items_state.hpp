#pragma once

#include <map>
#include <set>
#include <talus/changes.hpp>
#include <talus/game/items.hpp>

namespace talus {

/// An inventory as it is saved. It is one of the world's records rather than its block's data, so
/// that undo and paste cannot copy it, and other players are not sent it.
struct HolderRecord {
    Inventory inventory = {};
    std::string block = {};  ///< The name of the block that it belongs to, without properties.
    Vec3d place = {};        ///< Where a block's or an entity's items fall, if nothing else tells.
    void fields(auto& f) { f(inventory, block, place); }
};

/// The book, as events of a bounded size.
[[nodiscard]] std::vector<Message> book_pages(const ItemBook& book);

[[nodiscard]] inline tl::unexpected<Error> item_error(std::string message,
                                                      ErrorCode code = ErrorCode::invalid) {
    return tl::unexpected(Error{std::move(message), code});
}

struct ItemsState {
    using Cell = std::array<int, 3>;
    struct Opening {
        Holder container;
        std::uint64_t serial;
        std::string title;
    };
    /// What one player has open, and has been told.
    struct Session {
        std::optional<Opening> opening = {};
        std::string sent = {}, in_hand = {};
        bool is_stale = true;
    };

    ItemsState(Host& its_host, ItemBook its_book, ItemsDesc its_desc);

    // items.cpp: records, and changes to them.
    [[nodiscard]] std::string key_of(const Holder& holder) const;
    [[nodiscard]] Result<std::optional<HolderRecord>> stored(const Holder& holder) const;
    /// With its present place, and with the slots that a new holder has.
    [[nodiscard]] Result<HolderRecord> load(const Holder& holder) const;
    [[nodiscard]] Status store(const Holder& holder, const HolderRecord& record);
    [[nodiscard]] Status transact(const std::function<Status()>& writes);
    /// Loads, changes and stores, in a transaction.
    [[nodiscard]] Status change(const Holder& holder,
                                const std::function<Status(HolderRecord&)>& edit);
    [[nodiscard]] Status check_new(const ItemStack& stack) const;
    [[nodiscard]] Status move(const Holder& from, int slot, int count, const Holder& to,
                              SlotRange range);
    [[nodiscard]] Status craft(const Holder& holder, std::string_view recipe);
    [[nodiscard]] bool is_near_station(Vec3d place, std::string_view station) const;

    // dropped_items.cpp
    [[nodiscard]] Status drop(ItemStack stack, Vec3d position, Vec3d velocity, double wait);
    [[nodiscard]] Status scatter(Inventory& inventory, Vec3d place);
    [[nodiscard]] Status pick_up(const Player& player);
    [[nodiscard]] Status pick_up(const Player& player, Entity dropped);
    void find_holders();
    /// Holders that may have gone, with the last places of those that move.
    struct ChangedHolders {
        std::set<Cell> blocks;
        std::map<Entity, std::optional<Vec3d>> removed;
        std::map<Entity, std::optional<Transform>> bodies;
    };
    void note_holders(const ChangeSet& change, ChangedHolders& changed) const;
    /// Spills the inventories of blocks and entities that have gone.
    [[nodiscard]] Status follow_changes();
    [[nodiscard]] Status spill_if_gone(const Holder& holder, std::optional<Vec3d> place = {});

    // cargo.cpp: containers aboard block bodies.
    [[nodiscard]] Status rehouse(const Holder& from, const Holder& to);
    [[nodiscard]] Result<Entity> lift(const LiftDesc& lifted);
    [[nodiscard]] Result<Box> set_down(Entity body);
    /// `last` is where the body was, if it has gone.
    [[nodiscard]] Status spill_gone_aboard(Entity body, const std::optional<Transform>& last);
    void move_lids_aboard();

    // containers.cpp: what players have open, their commands, and what they are told.
    void attach(const std::shared_ptr<ItemsState>& self);
    [[nodiscard]] Status check_use(const Player& player, const Holder& holder) const;
    [[nodiscard]] Status open(const Player& player, const Holder& container, std::string title);
    void close(PlayerId player);
    [[nodiscard]] Status apply(const Player& player, const SlotMove& command);
    [[nodiscard]] Status apply(const Player& player, const OpenContainer& command);
    [[nodiscard]] Status after_tick();
    void move_lids();
    void tell(const Player& player);

    Host& host;
    World& world = host.world();
    Entities entities{world};
    BlockBodies bodies{world};
    ChangeReader changes{world};
    ItemBook book;
    ItemsDesc desc;

    /// Every block and entity that has a record, and perhaps some that have none.
    std::set<Cell> holding_blocks;
    std::set<Entity> holding_entities;
    std::map<Entity, std::set<Cell>> holding_aboard;
    std::vector<Entity> new_entities;  ///< Those that have become holders in this tick.
    Cell last_swept = {};

    std::map<std::string, PropModel, std::less<>> models;
    std::map<Entity, std::int64_t> ready_at;  ///< The tick from which a new drop can be picked up.
    std::uint64_t drops = 0, openings = 0;
    std::map<PlayerId, Session> sessions;
    std::set<Cell> raised_lids;
    std::vector<BlockAboard> raised_lids_aboard;
};

}  // namespace talus
