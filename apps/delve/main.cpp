#include <fmt/format.h>

#include <charconv>
#include <random>
#include <talus/files.hpp>

#include "view/play.hpp"

namespace {

constexpr const char* usage =
    R"(Delve: gather, survive the night, and slay the guardian under the beacon.

usage: delve [--seed N] [--size WxH]

  --seed N     the land of the next new run; one that is under way is carried on first
  --size WxH   of the window

Example: delve --seed 7
)";

std::uint64_t any_seed() {
    return std::random_device()() % 1'000'000;
}

struct Options {
    std::uint64_t seed = any_seed();
    talus::Size size = talus::WindowDesc{}.size;
};

template <class Number>
bool read_number(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
}

bool read_option(std::string_view name, std::string_view value, Options& options) {
    if (name == "--seed") return read_number(value, options.seed);
    const std::size_t cross = value.find('x');
    return name == "--size" && cross != std::string_view::npos &&
           read_number(value.substr(0, cross), options.size.width) &&
           read_number(value.substr(cross + 1), options.size.height);
}

talus::Settings read_settings() {
    talus::Settings settings;
    delve::bind_keys(settings);
    settings.render.quality = talus::Renderer::suitable_quality();
    // A fight needs its frames more than a long view.
    if (settings.render.quality == talus::Quality::low) settings.detail = 96;
    const auto folder = must(talus::user_folder(talus::Folder::settings, "delve"));
    for (const std::string& problem : settings.read(folder / "settings.toml"))
        fmt::print(stderr, "delve: {}\n", problem);
    return settings;
}

delve::Run open_run(const std::filesystem::path& file, std::uint64_t seed,
                    const talus::Settings& settings) try {
    return {file, seed, settings.memory_budget};
} catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}\nTo give up that run and start another, delete {}",
                                         error.what(), file.string()));
}

void play_runs(Options options) {
    talus::Window window = must(talus::Window::open({.title = "Delve", .size = options.size}));
    const talus::Settings settings = read_settings();
    must(window.apply(settings));
    const auto file = must(talus::user_folder(talus::Folder::data, "delve")) / "run.talus";
    for (bool wants_another = true; wants_another;) {
        bool is_over = false;
        {
            delve::Run run = open_run(file, options.seed, settings);
            if (options.seed == run.world.seed()) options.seed = any_seed();
            wants_another = play(window, settings, run);
            is_over = run.state.fate != delve::Fate::undecided;
            if (!is_over) must(run.save());
        }
        if (is_over) must(talus::remove_world(file));
    }
}

}  // namespace

int main(int argc, char** argv) try {
    Options options;
    for (int i = 1; i < argc; i += 2) {
        const std::string_view name = argv[i];
        if (name == "--help" || name == "-h") return std::fputs(usage, stdout) < 0 ? 1 : 0;
        const std::string_view value = i + 1 < argc ? argv[i + 1] : "";
        if (read_option(name, value, options)) continue;
        fmt::print(stderr, "delve: cannot make sense of '{} {}'\n\n{}", name, value, usage);
        return 2;
    }
    play_runs(options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "delve: %s\n", error.what());
    return 1;
}
