// A private X display, on which a game is watched from outside: by its pixels, and by the frames
// that Mesa counts.
#pragma once

#include <talus/image.hpp>

#include "luanti/child.hpp"

namespace talus::bench {

class Screen {
public:
    static constexpr Size size{1280, 720};

    explicit Screen(const std::filesystem::path& folder);

    /// Starts a game here, with the folder as its home.
    [[nodiscard]] std::unique_ptr<Child> start(const std::vector<std::string>& command) const;
    [[nodiscard]] Image picture() const;
    /// Watches from now until the picture has stood still for a while. Returns the seconds after
    /// which it was as it is then.
    [[nodiscard]] double seconds_to_full_view(Child& game) const;
    /// The mean over that many seconds, in which the picture must keep changing.
    [[nodiscard]] double moving_frame_ms(Child& game, int seconds) const;

private:
    [[nodiscard]] std::vector<double> frame_times() const;

    std::filesystem::path folder_;
    Child server_;
    int number_ = 0;
};

}  // namespace talus::bench
