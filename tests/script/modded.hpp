// The sandbox's rules on a flat world, with mods that a test writes.
#pragma once

#include <fstream>

#include "sandbox/rules/creative.hpp"
#include "support/testing.hpp"

namespace talus {

class Modded : public testing::Test {
protected:
    void write(const std::string& file, std::string_view text) const {
        std::filesystem::create_directories((folder / file).parent_path());
        std::ofstream(folder / file, std::ios::binary) << text;
    }
    /// Closes the world if it is open. `ada` joins it.
    void open(std::initializer_list<const char*> mods, double callback_seconds = 20) {
        host.reset();
        World world =
            must(World::open({.file = folder / "w.talus", .preset = "flat", .workers = 0}));
        for (const char* mod : mods) must(world.load_pack(folder / mod));
        rules = std::make_shared<sandbox::Creative>(sandbox::CreativeDesc{
            .scripts = {.log = [this](std::string_view line) { log.append(line) += '\n'; },
                        .watches_files = false,
                        .callback_seconds = callback_seconds,
                        .memory_bytes = 16 << 20}});
        host = must(Host::open(std::move(world), rules));
        must(host->teleport(*host->player(must(host->join("ada", "ada"))), {0.5, 1, 0.5}));
    }
    std::string ask(const std::string& line) const {  // NOLINT(modernize-use-nodiscard)
        const auto answer = host->run_line(nullptr, line);
        return answer ? *answer : "error: " + answer.error().message;
    }

    TempFolder folder;
    std::string log;
    std::shared_ptr<sandbox::Creative> rules;
    std::unique_ptr<Host> host;
};

}  // namespace talus
