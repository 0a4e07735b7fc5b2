#include "luanti/screen.hpp"

#include <fmt/format.h>

#include <numeric>
#include <thread>

#include "core/file.hpp"

namespace talus::bench {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// The mean brightness of each tile of 16 pixels, but for the top, the bottom and the right, where
/// the games write.
std::vector<int> tiles_of(const Image& picture) {
    constexpr int side = 16, first_row = 8, rows = 30, columns = 64;
    std::vector<int> tiles(std::size_t{rows} * columns);
    for (int y = 0; y < rows * side; ++y) {
        for (int x = 0; x < columns * side; ++x) {
            const Colour pixel = picture.pixels[(first_row * side + y) * picture.size.width + x];
            tiles[y / side * columns + x / side] += pixel.r + pixel.g + pixel.b;
        }
    }
    for (int& tile : tiles) tile /= 3 * side * side;
    return tiles;
}

/// All but a hundredth of the tiles are alike.
bool look_alike(const std::vector<int>& a, const std::vector<int>& b) {
    std::size_t different = 0;
    for (std::size_t i = 0; i < a.size(); ++i) different += std::abs(a[i] - b[i]) > 6 ? 1 : 0;
    return 100 * different <= a.size();
}

/// The sky and loading screens are smooth.
bool shows_land(const std::vector<int>& tiles) {
    std::size_t edges = 0;
    for (std::size_t i = 1; i < tiles.size(); ++i)
        edges += std::abs(tiles[i] - tiles[i - 1]) > 1 ? 1 : 0;
    return 10 * edges > tiles.size();
}

}  // namespace

Screen::Screen(const std::filesystem::path& folder)
    : folder_(folder),
      server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen",
               "0", fmt::format("{}x{}x24", size.width, size.height), "-fbdir", folder.string()},
              folder / "display") {
    while (!(std::ifstream(folder / "display") >> number_)) {
        server_.require_running();
        std::this_thread::sleep_for(50ms);
    }
}

std::unique_ptr<Child> Screen::start(const std::vector<std::string>& command) const {
    std::vector<std::string> words{"env",
                                   "-i",
                                   "HOME=" + folder_.string(),
                                   fmt::format("DISPLAY=:{}", number_),
                                   "ALSOFT_DRIVERS=null",
                                   "GALLIUM_HUD=frametime",
                                   "GALLIUM_HUD_PERIOD=0",
                                   "GALLIUM_HUD_VISIBLE=false",
                                   "GALLIUM_HUD_DUMP_DIR=" + folder_.string()};
    words.insert(words.end(), command.begin(), command.end());
    return std::make_unique<Child>(words, folder_ / "log");
}

Image Screen::picture() const {
    // An XWD file ends with its pixels, as blue, green, red and a spare byte.
    const Bytes file = must(read_file(folder_ / "Xvfb_screen0", 64 << 20));
    Image picture{size, std::vector<Colour>(std::size_t{size.width} * size.height)};
    const std::uint8_t* bytes = &file.at(file.size() - 4 * picture.pixels.size());
    for (Colour& pixel : picture.pixels) {
        pixel = {bytes[2], bytes[1], bytes[0]};
        bytes += 4;
    }
    return picture;
}

double Screen::seconds_to_full_view(Child& game) const {
    constexpr std::chrono::seconds stillness{8}, patience{240};
    const Clock::time_point start = Clock::now();
    std::vector<std::pair<Clock::duration, std::vector<int>>> looks;
    for (;; std::this_thread::sleep_for(200ms)) {
        game.require_running();
        const auto& [now, tiles] = looks.emplace_back(Clock::now() - start, tiles_of(picture()));
        require(now < patience, "the view fills");
        auto first = looks.end() - 1;
        while (first != looks.begin() && look_alike((first - 1)->second, looks.back().second))
            --first;
        if (shows_land(tiles) && now - first->first > stillness)
            return std::chrono::duration<double>(first->first).count();
    }
}

std::vector<double> Screen::frame_times() const {
    std::ifstream lines(folder_ / "frametime_(ms)");
    return {std::istream_iterator<double>(lines), {}};
}

double Screen::moving_frame_ms(Child& game, int seconds) const {
    const std::ptrdiff_t before = std::ssize(frame_times());
    std::vector<int> last = tiles_of(picture());
    for (int passed = 0; passed < seconds; passed += 2) {
        std::this_thread::sleep_for(2s);
        game.require_running();
        const std::vector<int> earlier = std::exchange(last, tiles_of(picture()));
        require(shows_land(last) && !look_alike(earlier, last), "the camera turns, and sees land");
    }
    const std::vector<double> times = frame_times();
    require(std::ssize(times) > before, "Mesa counts the frames");
    return std::reduce(times.begin() + before, times.end()) /
           static_cast<double>(std::ssize(times) - before);
}

}  // namespace talus::bench
