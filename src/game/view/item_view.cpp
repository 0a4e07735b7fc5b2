#include <fmt/format.h>

#include <talus/game/item_view.hpp>
#include <utility>

namespace talus {
namespace {

constexpr double slot_pitch = 48, panel_padding = 40;

/// Rows as wide as the hotbar, unless that makes them very short or long.
int slot_columns(int hotbar_slots) {
    return hotbar_slots >= 5 && hotbar_slots <= 12 ? hotbar_slots : 9;
}

}  // namespace

struct ItemView::State {
    /// What is known, with the moves that the rules have yet to answer.
    KnownItems& shown() {
        const auto opening = [](const KnownItems& items) {
            return items.container ? items.container->opening : 0;
        };
        if (is_guessing && !game.client().is_caught_up() && opening(guess) == opening(client.known))
            return guess;
        is_guessing = false;
        return client.known;
    }
    KnownItems& start_guess() {
        guess = shown();
        is_guessing = true;
        return guess;
    }
    static Inventory* inventory_of(KnownItems& items, int holder) {
        if (holder == own_holder) return &items.own;
        return holder == container_holder && items.container ? &items.container->inventory
                                                             : nullptr;
    }
    [[nodiscard]] bool is_closing() const {
        return !desc.close_action.empty() && game.input().pressed(desc.close_action);
    }
    [[nodiscard]] double panel_width() const {
        return slot_pitch * slot_columns(client.known.hotbar_slots) + panel_padding;
    }

    Game& game;
    ItemViewDesc desc;
    ItemsClient client = {};
    KnownItems guess = {};
    bool is_guessing = false;
    std::uint64_t last_opening = 0;
    std::function<void(Ui&, const OpenedContainer&)> show_container = {};

    std::map<std::string, PropModel, std::less<>> models = {};
    std::map<std::string, Picture> pictures = {};
    std::string last_named = {};
    double name_seconds = 0;
};

Picture ItemView::picture(Ui& ui, const std::string& item) {
    World& world = state_->game.world();
    const SlotLook look = book().look(world, {item});
    if (!look.icon) return look.block != Block::air ? ui.icon(world, look.block) : Picture();
    const auto [found, is_new] = state_->pictures.try_emplace(item);
    if (is_new) found->second = ui.upload(*look.icon, Sampling::nearest);
    return found->second;
}

ItemView::ItemView(Game& game, ItemViewDesc desc)
    : state_(std::make_unique<State>(State{game, std::move(desc)})) {
    state_->show_container = [this](Ui& ui, const OpenedContainer& container) {
        ui.panel({.title = container.title, .width = state_->panel_width(), .id = "container"},
                 [&] {
                     ui.slots(state_->game.world(), looks(container_holder),
                              {.holder = container_holder,
                               .columns = slot_columns(state_->client.known.hotbar_slots)});
                     ui.label("Yours", Tone::muted);
                     show_own_slots(ui);
                 });
        if (const auto asked = ui.slot_move()) move(*asked);
    };
}

ItemView::~ItemView() = default;

void ItemView::on_event(const Message& event) {
    State& state = *state_;
    if (!state.client.receive(event)) return;
    if (event.topic != KnownItems::topic) {
        state.models.clear();
        state.pictures.clear();
        return;
    }
    const std::optional<OpenedContainer>& container = state.client.known.container;
    if (!container || std::exchange(state.last_opening, container->opening) == container->opening)
        return;
    const auto show = [&state, opening = container->opening](Ui& ui) {
        const std::optional<OpenedContainer> now = state.shown().container;
        if (!now || now->opening != opening || state.is_closing()) return state.game.close();
        state.show_container(ui, *now);
    };
    state.game.open(Screen{.name = "container",
                           .show = show,
                           .pauses = state.desc.pauses,
                           .on_close = [&state, opening = container->opening] {
                               state.game.send(CloseContainer{opening});
                           }});
}

const ItemBook& ItemView::book() const {
    return state_->client.book;
}

const Inventory& ItemView::own() {
    return state_->shown().own;
}

PropModel ItemView::model(std::string_view item) {
    auto found = state_->models.find(item);
    if (found == state_->models.end())
        found = state_->models.emplace(item, book().model(state_->game.world(), item)).first;
    return found->second;
}

void ItemView::choose(int slot) {
    if (slot == own().chosen || slot < 0 || slot >= state_->client.known.hotbar_slots) return;
    state_->start_guess().own.chosen = slot;
    state_->game.send(ChooseSlot{slot});
}

void ItemView::drop_held(int count) {
    if (const ItemStack held = own().held(); !held.empty())
        move({own_holder, own().chosen, held.item, count});
}

void ItemView::move(const SlotMove& move) {
    KnownItems& guess = state_->start_guess();
    Inventory* from = State::inventory_of(guess, move.holder);
    Inventory* to = State::inventory_of(guess, move.to.holder);
    if (from != nullptr && move.to.count == 0) {
        std::ignore = from->split(move.slot, move.count);
    } else if (from != nullptr && to != nullptr) {
        std::ignore = from->move(book(), move.slot, move.count, *to, move.to);
    }
    state_->game.send(move);
    state_->game.shell().play({.name = "ui/click", .volume = 0.5, .pitch_spread = 0.05});
}

std::vector<SlotLook> ItemView::looks(int holder) {
    std::vector<SlotLook> all;
    if (const Inventory* inventory = State::inventory_of(state_->shown(), holder)) {
        for (const ItemStack& stack : inventory->slots)
            all.push_back(book().look(state_->game.world(), stack));
    }
    return all;
}

Rect ItemView::draw_hotbar(Ui& ui) {
    State& state = *state_;
    const int count = std::min(state.client.known.hotbar_slots, own().size());
    const double width = slot_pitch * count;
    const Rect room{(ui.size().x - width) / 2, ui.size().y - 14 - slot_pitch, width, slot_pitch};
    if (count < 1) return room;
    ui.box({room.x - 4, room.y - 4, room.width + 8, room.height + 8}, hud_backdrop, 9);
    std::vector<SlotLook> shown;
    for (int slot = 0; slot < count; ++slot) {
        shown.push_back(book().look(state.game.world(), own().at(slot)));
        if (!state.desc.shows_counts) shown.back().count = std::min(shown.back().count, 1);
    }
    ui.panel({.width = width + 6, .anchor = {0.5, 1}, .hud = true, .id = "hotbar"}, [&] {
        ui.slots(state.game.world(), shown, {.columns = count, .chosen = own().chosen});
    });

    const std::string held = own().held().item;
    state.name_seconds = std::exchange(state.last_named, held) == held
                             ? state.name_seconds - state.game.frame_seconds()
                             : 2;
    if (state.name_seconds > 0 && !held.empty() && state.game.is_playing())
        ui.text({ui.size().x / 2, room.y - 32}, book().title(held), {.align = 0.5});
    return room;
}

void ItemView::show_own_slots(Ui& ui) {
    const std::vector<SlotLook> all = looks(own_holder);
    const int hotbar = state_->client.known.hotbar_slots;
    const int columns = slot_columns(hotbar);
    World& world = state_->game.world();
    if (own().size() > hotbar) ui.slots(world, all, {.first = hotbar, .columns = columns});
    ui.slots(world, all, {.count = hotbar, .columns = columns, .chosen = own().chosen});
}

void ItemView::show_recipes(Ui& ui) {
    for (const ItemRecipe& recipe : book().recipes()) {
        std::string needs;
        bool has_all = true;
        for (const ItemStack& need : recipe.needs) {
            needs += fmt::format("{}{} {}", needs.empty() ? "" : ", ", need.count,
                                 book().title(need.item));
            has_all = has_all && own().count(need.item) >= need.count;
        }
        if (!recipe.station.empty()) needs += " \u00b7 " + book().title(recipe.station);
        const ItemStack& made = recipe.makes.front();
        const std::string title =
            book().title(made.item) + (made.count > 1 ? fmt::format(" \u00d7 {}", made.count) : "");
        if (ui.card(picture(ui, made.item), title, needs, has_all ? Tone::accent : Tone::muted))
            state_->game.send(CraftRecipe{recipe.name});
    }
}

void ItemView::open_inventory() {
    // One panel, since the keyboard and a gamepad do not leave the one that they are in.
    const auto show = [this](Ui& ui) {
        const double slots_width = state_->panel_width();
        const bool has_recipes = !book().recipes().empty();
        const double width = slots_width + (has_recipes ? 300 : 0);
        ui.panel({.title = "Inventory", .width = width}, [&] {
            if (!has_recipes) return show_own_slots(ui);
            const double height = std::min(ui.size().y - 130, 340.0);
            ui.row({slots_width - panel_padding + 4, 286});
            ui.scroll(height, [&] { show_own_slots(ui); });
            ui.scroll(height, [&] { show_recipes(ui); });
        });
        if (const auto asked = ui.slot_move()) move(*asked);
        if (state_->is_closing()) state_->game.close();
    };
    state_->game.open(Screen{.name = "inventory", .show = show, .pauses = state_->desc.pauses});
}

void ItemView::set_container_screen(std::function<void(Ui&, const OpenedContainer&)> show) {
    if (show) state_->show_container = std::move(show);
}

}  // namespace talus
