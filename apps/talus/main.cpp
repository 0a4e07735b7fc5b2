#include <cstdio>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#elif defined(_WIN32)
#include <windows.h>
#endif

#include "commands.hpp"
#include "interrupts.hpp"

namespace cli {
namespace {

talus::Status run(const Options& options) {
    switch (options.command) {
        case Command::render: return render(options);
        case Command::info: return info(options);
        case Command::bench: return bench(options);
        case Command::selftest: return selftest(options);
        case Command::mod: return mod(options);
        case Command::package: return package(options);
        case Command::create: return create(options);
        case Command::edit: return edit(options);
        case Command::serve: return serve(options);
        case Command::check: return check(options);
        case Command::backup: return backup(options);
        case Command::import_model: return import_model(options);
        case Command::export_box: return export_box(options);
        case Command::browse:
        case Command::play: break;
    }
    return play(options);
}

/// A software renderer frees and allocates tens of megabytes in every frame. Handing that back to
/// the system each time costs a sixth of the frame.
void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 96 << 20);  // NOLINT(concurrency-mt-unsafe): no thread has started
    mallopt(M_MMAP_THRESHOLD, 32 << 20);  // NOLINT(concurrency-mt-unsafe)
#endif
}

[[maybe_unused]] bool has_left_console = false;

/// Windows opens a console for a program that is started by a double click.
void leave_own_console() {
#ifdef _WIN32
    DWORD process = 0;
    has_left_console = GetConsoleProcessList(&process, 1) == 1 && FreeConsole() != 0;
#endif
}

ExitStatus report_failure(const char* message) {
    std::fprintf(stderr, "talus: %s\n", message);
#ifdef _WIN32
    if (has_left_console) MessageBoxA(nullptr, message, "Talus", MB_ICONERROR);
#endif
    return failed;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) try {
    auto parsed = cli::parse_command_line(argc, argv);
    if (const auto* status = std::get_if<cli::ExitStatus>(&parsed)) return *status;
    cli::ignore_write_signals();
    cli::keep_freed_memory();
    auto& options = std::get<cli::Options>(parsed);
    options.game = must(cli::LuaGame::of_this_program());
    if (options.invitation.empty())
        options.packs.insert(options.packs.begin(), options.game.packs.begin(),
                             options.game.packs.end());
    if (options.command == cli::Command::browse) cli::leave_own_console();
    const talus::Status outcome = cli::run(options);
    if (!outcome) return cli::report_failure(outcome.error().message.c_str());
    if (std::fflush(stdout) != 0) return cli::report_failure("cannot write to standard output");
    return cli::done;
} catch (const std::bad_alloc&) {
    return cli::report_failure("out of memory");
} catch (const std::exception& error) {
    return cli::report_failure(error.what());
}
