// `talus package`: a folder that plays some mods as a game of their own.
#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include <fstream>

#include "commands.hpp"
#include "lua_game.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* runtime_list = "share/talus/runtime.txt";

tl::unexpected<talus::Error> refusal(std::string message) {
    return tl::unexpected(talus::Error{std::move(message)});
}

/// Leaves out what is hidden, such as `.git`.
void copy_pack(const fs::path& from, const fs::path& to) {
    if (!fs::is_directory(from)) return fs::copy(from, to);
    fs::create_directories(to);
    for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
        const fs::path name = entry.path().filename();
        // A pack reads nothing outside itself, and a link must not smuggle that in.
        if (!name.u8string().starts_with('.') && !entry.is_symlink())
            copy_pack(entry.path(), to / name);
    }
}

talus::Status assemble(const fs::path& runtime, const std::vector<fs::path>& packs,
                       const fs::path& draft) {
    const auto files = read_paths(runtime / runtime_list);
    if (!files) return tl::unexpected(files.error());
    for (const fs::path& file : *files) {
        if (file.has_root_path() || *file.lexically_normal().begin() == "..")
            return refusal(talus::display_name(runtime / runtime_list) +
                           " names a file outside its folder");
        fs::create_directories((draft / file).parent_path());
        fs::copy_file(runtime / file, draft / file);
    }
    fs::create_directories(draft / game_packs_folder);
    std::ofstream list(draft / game_packs_list, std::ios::binary);
    for (const fs::path& pack : packs) {
        copy_pack(pack, draft / game_packs_folder / pack.filename());
        list << talus::display_name(pack.filename()) << '\n';
    }
    if (!list.flush()) return refusal("cannot write in " + talus::display_name(draft));

    const fs::path& game = packs.back();
    const char* ending = fs::exists(runtime / "talus.exe") ? ".exe" : "";
    const fs::path program = (fs::is_directory(game) ? game.filename() : game.stem()) += ending;
    fs::copy_file(runtime / (fs::path("talus") += ending), draft / program);
    return {};
}

}  // namespace

talus::Status package(const Options& options) try {
    const fs::path runtime = options.runtime.empty() ? talus::program_folder() : options.runtime;
    if (!fs::exists(runtime / runtime_list)) {
        return refusal(
            talus::display_name(runtime) +
            " is not Talus's Linux archive or Windows zip, unpacked: name one with --runtime");
    }
    const fs::path output = (fs::weakly_canonical(fs::absolute(options.output)) / "").parent_path();
    if (fs::exists(output)) return refusal(talus::display_name(options.output) + " already exists");
    if (talus::Status sound = check_mods(options); !sound) return sound;

    std::vector<fs::path> packs = options.packs;
    packs.push_back(options.source);
    for (fs::path& pack : packs) {
        pack = fs::canonical(pack);
        if (*output.lexically_relative(pack).begin() != ".." &&
            output.root_name() == pack.root_name())
            return refusal("the game's folder cannot be inside " + talus::display_name(pack));
    }
    // It appears whole or not at all.
    const fs::path draft = fs::path(output) += ".partial";
    fs::create_directories(output.parent_path());
    if (!fs::create_directory(draft)) return refusal(talus::display_name(draft) + " is in the way");
    const absl::Cleanup tidy = [&] {
        std::error_code ignored;
        fs::remove_all(draft, ignored);
    };
    return assemble(runtime, packs, draft).map([&] {
        fs::rename(draft, output);
        fmt::print("Made {}\n", talus::display_name(options.output));
    });
} catch (const fs::filesystem_error& error) {
    return refusal(fmt::format("cannot package {}: {}", talus::display_name(error.path1()),
                               error.code().message()));
}

}  // namespace cli
