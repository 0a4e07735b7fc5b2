#include <fmt/format.h>

#include <map>
#include <talus/game/player_layouts.hpp>

#include "game/rules/sent_image.hpp"

namespace talus {
namespace {

template <class Value>
struct SentEntry {
    std::string name = {};
    Value value = {};
    void fields(auto& f) { f(name, value); }
};

struct SentSlot {
    SlotLook look = {};
    std::string block = {};
    SentImage icon = {};
    void fields(auto& f) { f(look.item, look.count, look.tooltip, look.condition, block, icon); }
};

/// With a layout's text it shows that, with none it sets values, and with no serial it hides.
struct SentLayout {
    static constexpr std::string_view topic = "talus:layout";
    std::string name = {};
    std::uint64_t serial = 0;
    std::string layout = {};
    std::vector<SentEntry<std::string>> text = {};
    std::vector<SentEntry<double>> numbers = {};
    std::vector<SentEntry<SentImage>> pictures = {};
    std::vector<SentEntry<std::vector<SentSlot>>> slots = {};

    void fields(auto& f) { f(name, serial, layout, text, numbers, pictures, slots); }

    void take(const LayoutValues& values, const World& world) {
        for (const auto& [key, words] : values.text) text.push_back({key, words});
        for (const auto& [key, number] : values.numbers)
            numbers.push_back({key, std::isfinite(number) ? number : 0});
        for (const auto& [key, image] : values.pictures)
            pictures.push_back({key, SentImage::of(image)});
        for (const auto& [key, looks] : values.slots) {
            slots.push_back({key});
            for (const SlotLook& look : looks)
                slots.back().value.push_back(
                    {look, world.name(look.block), SentImage::of(look.icon)});
        }
    }

    void give(LayoutValues& values, World& world) const {
        for (const auto& [key, words] : text) values.text[key] = words;
        for (const auto& [key, number] : numbers) values.numbers[key] = number;
        for (const auto& [key, sent] : pictures) values.pictures[key] = sent.image();
        for (const auto& [key, sent] : slots) {
            std::vector<SlotLook>& looks = values.slots[key] = {};
            for (const SentSlot& slot : sent) {
                looks.push_back(slot.look);
                looks.back().block = world.block(slot.block).value_or(Block::air);
                looks.back().icon = slot.icon.image();
            }
        }
    }
};

tl::unexpected<Error> layout_error(std::string message, ErrorCode code) {
    return tl::unexpected(Error{std::move(message), code});
}

}  // namespace

struct PlayerLayouts::State {
    struct Shown {
        std::uint64_t serial;
        UiLayout layout;
        Handler handler;
    };

    Status send(const Player& player, SentLayout sent, const LayoutValues& values) {
        sent.take(values, host.world());
        Message event = Message::of(sent);
        if (event.data.size() > max_value_bytes + sent.layout.size())
            return layout_error(fmt::format("the values of the layout '{:.64}' take over {} bytes",
                                            sent.name, max_value_bytes),
                                ErrorCode::too_large);
        host.emit(std::move(event), player.id);
        return {};
    }

    /// A report may cross the event that took its layout away, so that is no failure.
    Status hear(Player& player, const LayoutReport& report) {
        std::map<std::string, Shown>& own = shown[player.id];
        const auto found = std::ranges::find_if(
            own, [&](const auto& entry) { return entry.second.serial == report.serial; });
        if (found == own.end() || !found->second.layout.takes_input()) return {};
        const Handler handler = found->second.handler;  // It may replace itself.
        if (report.event.kind == LayoutEvent::closed) {
            host.emit(SentLayout{found->first}, player.id);
            own.erase(found);
            return handler ? handler(player, {.kind = LayoutEvent::closed}) : Status();
        }
        if (!found->second.layout.can_report(report.event))
            return layout_error("that screen has no such widget", ErrorCode::not_found);
        return handler ? handler(player, report.event) : Status();
    }

    Host& host;
    std::map<PlayerId, std::map<std::string, Shown>> shown = {};
    std::uint64_t serials = 0;
};

PlayerLayouts::PlayerLayouts(Host& host) : state_(std::make_shared<State>(State{host})) {
    host.on<LayoutReport>([state = state_](Player& from, const LayoutReport& report) {
        return state->hear(from, report);
    });
    host.allow<LayoutReport>(Role::guest);
    host.add_hooks(
        {.on_leave = [state = state_](const Player& player) { state->shown.erase(player.id); }});
}

Status PlayerLayouts::show(const Player& player, const std::string& name, const UiLayout& layout,
                           const LayoutValues& values, Handler handler) {
    auto& own = state_->shown[player.id];
    if (layout.text().empty()) return layout_error("that layout is empty", ErrorCode::invalid);
    if (own.size() == max_shown && !own.contains(name))
        return layout_error(fmt::format("a player may be shown up to {} layouts", max_shown),
                            ErrorCode::too_large);
    const std::uint64_t serial = ++state_->serials;
    return state_->send(player, {name, serial, std::string(layout.text())}, values).map([&] {
        own.insert_or_assign(name, State::Shown{serial, layout, std::move(handler)});
    });
}

Status PlayerLayouts::set(const Player& player, const std::string& name,
                          const LayoutValues& values) {
    if (!is_shown(player, name))
        return layout_error(fmt::format("the layout '{:.64}' is not shown", name),
                            ErrorCode::not_found);
    return state_->send(player, {name, state_->shown[player.id].at(name).serial}, values);
}

void PlayerLayouts::hide(const Player& player, const std::string& name) {
    if (state_->shown[player.id].erase(name) > 0) state_->host.emit(SentLayout{name}, player.id);
}

bool PlayerLayouts::is_shown(const Player& player, const std::string& name) const {
    const auto own = state_->shown.find(player.id);
    return own != state_->shown.end() && own->second.contains(name);
}

bool LayoutsClient::receive(const Message& event, World& world) {
    const auto sent = event.as<SentLayout>();
    if (!sent) return false;
    if (sent->serial == 0 || !sent->layout.empty()) shown.erase(sent->name);
    if (!sent->layout.empty() && shown.size() < PlayerLayouts::max_shown) {
        if (auto layout = UiLayout::parse(sent->layout, sent->name))
            shown[sent->name] = {sent->serial, std::move(*layout)};
    }
    if (const auto found = shown.find(sent->name); found != shown.end())
        sent->give(found->second.values, world);
    return true;
}

}  // namespace talus
