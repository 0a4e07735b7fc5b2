#pragma once

#include <deque>
#include <string>
#include <talus/ui.hpp>

namespace sandbox {

inline constexpr talus::Colour backdrop{14, 18, 26, 190};
inline constexpr talus::Colour alarm{150, 40, 32, 235};

/// Short messages at the top of the screen, which go by themselves.
class Notices {
public:
    void tell(std::string text);
    /// It stays for longer, and goes to standard error too.
    void warn(const std::string& text);
    /// Warns of a failure. True if there was none.
    template <class T>
    bool check(const talus::Result<T>& result) {
        if (!result) warn(result.error().message);
        return result.has_value();
    }
    void draw(talus::Ui& ui, double seconds, double top);

private:
    struct Notice {
        std::string text;
        double seconds_left;
        bool is_warning;
    };

    void add(Notice notice);

    std::deque<Notice> notices_;
};

/// With a capital letter, and spaces for underscores if it is a single word.
std::string for_people(std::string text);

}  // namespace sandbox
