// The half of Items that a player sees: a hotbar, their inventory, recipes and containers.
//
//     talus::ItemView items(game);                          // a member of your GameView
//     void take_input() override {
//         items.choose(talus::choose_slot(game.input(), items.own().chosen, 9));
//         if (game.input().pressed("inventory")) items.open_inventory();
//     }
//     void on_event(const talus::Message& event) override { items.on_event(event); }
//     void draw_hud(talus::Ui& ui) override { items.draw_hotbar(ui); }
//
// It only reads events and sends commands, so it works the same over a network. A move shows at
// once, and is taken back if the rules refuse it. The screen of a container opens and closes by
// itself. Use it on the main thread, and no longer than its Game.
#pragma once

#include <talus/game/game.hpp>
#include <talus/game/items.hpp>

namespace talus {

struct ItemViewDesc {
    /// An action that also closes its screens, such as the one that opens the inventory.
    std::string close_action = {};
    bool shows_counts = true;  ///< In the hotbar. A game whose blocks never run out hides them.
    bool pauses = false;       ///< Whether its screens do.
};

class ItemView {
public:
    explicit ItemView(Game& game, ItemViewDesc desc = {});
    ItemView(const ItemView&) = delete;
    ItemView& operator=(const ItemView&) = delete;
    ~ItemView();

    /// Give it every event.
    void on_event(const Message& event);

    [[nodiscard]] const ItemBook& book() const;
    /// With no slots until the first event has come.
    [[nodiscard]] const Inventory& own();
    /// For a HeldItem or a figure's hand. Models are kept until the book changes.
    [[nodiscard]] PropModel model(std::string_view item);
    /// For a tile or a card.
    [[nodiscard]] Picture picture(Ui& ui, const std::string& item);

    void choose(int slot);
    /// Throws some of what is held.
    void drop_held(int count = 1);
    /// At the foot of the screen, with the name of what has just been taken in hand. Returns the
    /// room that its slots took.
    Rect draw_hotbar(Ui& ui);
    /// With the recipes beside it, if there are any.
    void open_inventory();

    // For screens of your own.

    /// Of `own_holder` or `container_holder`, as for `LayoutValues::slots`.
    [[nodiscard]] std::vector<SlotLook> looks(int holder);
    /// Inside a panel: the player's slots, with the hotbar last.
    void show_own_slots(Ui& ui);
    /// Inside a panel: a card for each recipe, which crafts it.
    void show_recipes(Ui& ui);
    /// What `Ui::slot_move` or a layout gave.
    void move(const SlotMove& move);
    /// Shows containers in place of the standard screen.
    void set_container_screen(std::function<void(Ui&, const OpenedContainer&)> show);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace talus
