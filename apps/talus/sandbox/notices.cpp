#include "sandbox/notices.hpp"

#include <cstdio>

namespace sandbox {

void Notices::add(Notice notice) {
    std::erase_if(notices_,
                  [&](const Notice& old) { return old.text == notice.text || !old.is_warning; });
    constexpr std::size_t most_shown = 5;
    if (notices_.size() == most_shown) notices_.pop_front();
    notices_.push_back(std::move(notice));
}

void Notices::tell(std::string text) {
    const double reading_time = 1.5 + 0.05 * static_cast<double>(text.size());
    add({for_people(std::move(text)), reading_time, false});
}

void Notices::warn(const std::string& text) {
    std::fprintf(stderr, "talus: %s\n", text.c_str());
    add({for_people(text), 12, true});
}

void Notices::draw(talus::Ui& ui, double seconds, double top) {
    for (Notice& notice : notices_) {
        const talus::TextStyle style{.align = 0.5,
                                     .wrap = std::min(ui.size().x - 60, 760.0),
                                     .backdrop = notice.is_warning ? alarm : backdrop};
        top += ui.text({ui.size().x / 2, top}, notice.text, style).height + 14;
        notice.seconds_left -= std::min(seconds, 0.25);
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left < 0; });
}

std::string for_people(std::string text) {
    if (text.find(' ') == std::string::npos) std::ranges::replace(text, '_', ' ');
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
    return text;
}

}  // namespace sandbox
