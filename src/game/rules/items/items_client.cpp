// The book on its way to a player, and the player's copy of it.
#include "game/rules/items/items_state.hpp"
#include "game/rules/sent_image.hpp"

namespace talus {
namespace {

struct SentKind {
    ItemKind kind = {};
    std::vector<std::array<std::string, 2>> keys = {};
    SentImage icon = {};

    void fields(auto& f) {
        f(kind.name, kind.title, kind.description, kind.block, kind.stack_limit, kind.durability,
          kind.digs, kind.speed, kind.tier, keys, icon);
    }
};

struct BookPage {
    static constexpr std::string_view topic = "talus:item_book";
    bool is_first = false;
    std::vector<SentKind> kinds = {};
    std::vector<ItemRecipe> recipes = {};
    void fields(auto& f) { f(is_first, kinds, recipes); }
};

SentKind sent_kind(const ItemKind& kind) {
    SentKind sent{kind};
    for (const auto& [key, value] : kind.keys) sent.keys.push_back({key, value});
    sent.icon = SentImage::of(kind.icon);
    return sent;
}

ItemKind received_kind(const SentKind& sent) {
    ItemKind kind = sent.kind;
    for (const auto& [key, value] : sent.keys) kind.keys[key] = value;
    kind.icon = sent.icon.image();
    return kind;
}

}  // namespace

std::vector<Message> book_pages(const ItemBook& book) {
    constexpr std::size_t page_bytes = 24 << 10;
    std::vector<Message> pages;
    BookPage page{.is_first = true};
    std::size_t bytes = 0;
    const auto add = [&](auto& list, auto entry) {
        bytes += encode(entry).size();
        list.push_back(std::move(entry));
        if (bytes < page_bytes) return;
        pages.push_back(Message::of(std::exchange(page, {})));
        bytes = 0;
    };
    for (const auto& [name, kind] : book.kinds()) add(page.kinds, sent_kind(kind));
    for (const ItemRecipe& recipe : book.recipes()) add(page.recipes, recipe);
    pages.push_back(Message::of(page));
    return pages;
}

bool ItemsClient::receive(const Message& event) {
    if (auto now = event.as<KnownItems>()) {
        known = std::move(*now);
        return true;
    }
    const auto page = event.as<BookPage>();
    if (!page) return false;
    if (page->is_first) book = {};
    // The book checks each entry, and one that it refuses is shown as unknown.
    for (const SentKind& sent : page->kinds) std::ignore = book.add_kind(received_kind(sent));
    for (const ItemRecipe& recipe : page->recipes) std::ignore = book.add_recipe(recipe);
    return true;
}

}  // namespace talus
