// Runtime: finding mods, ordering them, and putting new ones in place of the old.
#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/ranges.h>

#include <charconv>

#include "script/bindings/binding.hpp"

namespace talus::script {
namespace {

std::vector<int> version_numbers(std::string_view version) {
    std::vector<int> numbers;
    for (const std::string& part :
         std::vector<std::string>(absl::StrSplit(std::string(version), '.')))
        std::from_chars(part.data(), part.data() + part.size(), numbers.emplace_back());
    numbers.resize(std::max<std::size_t>(numbers.size(), 4));
    return numbers;
}

/// Loads each mod after those that it depends on, and otherwise in the order of the packs.
class Loader {
public:
    Loader(Runtime& runtime, std::vector<std::string>& errors)
        : runtime_(runtime), errors_(errors) {}

    /// The pack's version, or nothing if it is missing or has failed.
    std::optional<std::string> load(const std::string& name) {
        if (const auto known = versions_.find(name); known != versions_.end()) return known->second;
        const auto pack = std::ranges::find(packs, name, &PackInfo::name);
        if (pack == packs.end() || pack->folder.empty()) return std::nullopt;
        versions_[name];
        path_.push_back(name);
        const Result<std::string> version = load_pack(*pack);
        path_.pop_back();
        if (!version) errors_.push_back(version.error().message);
        return versions_[name] = version ? std::optional(*version) : std::nullopt;
    }

    std::vector<PackInfo> packs;
    Runtime::Mods loaded;

private:
    Status load_dependency(const std::string& wanted) {
        const std::vector<std::string> sides = absl::StrSplit(wanted, ">=");
        const std::string name(absl::StripAsciiWhitespace(sides[0]));
        const auto refuse = [&](const std::string& why) {
            return tl::unexpected(
                Error{fmt::format("the mod {} needs {:.80}, {}", path_.back(), wanted, why)});
        };
        if (std::ranges::count(path_, name) > 0)
            return refuse(fmt::format("which needs it in turn ({})", fmt::join(path_, ", ")));
        const std::optional<std::string> version = load(name);
        if (!version)
            return refuse(versions_.contains(name) ? "which has failed"
                                                   : "which is missing: give it with --mod");
        if (sides.size() > 1 &&
            version_numbers(*version) <
                version_numbers(std::string(absl::StripAsciiWhitespace(sides[1]))))
            return refuse("and this is version " + *version);
        return {};
    }

    Result<std::string> load_pack(const PackInfo& pack) {
        const auto files = PackContents::open(pack.folder);
        if (!files || !files->has("init.lua")) return "0";
        const auto manifest = files->manifest();
        if (!manifest) return tl::unexpected(manifest.error());
        for (const std::string& wanted : manifest->depends) {
            if (const Status met = load_dependency(wanted); !met)
                return tl::unexpected(met.error());
        }
        const auto mod = std::make_shared<Mod>(runtime_, pack.name, *files, *manifest);
        return mod->load().map([&] { return loaded.emplace_back(mod)->manifest.version; });
    }

    Runtime& runtime_;
    std::vector<std::string>& errors_;
    std::map<std::string, std::optional<std::string>> versions_;
    std::vector<std::string> path_;
};

BlockBehaviour behaviour_of(const Registrations::BlockEntry& block, Runtime& runtime) {
    const auto handler = [&runtime](const Callback& callback, bool fails_the_edit) -> BlockHandler {
        if (!callback) return {};
        return [&runtime, callback, fails_the_edit](const BlockEvent& event) {
            const auto arguments = [&](lua_State* lua) {
                const Player* by = runtime.host->player(event.editor);
                const int count = push_all(lua, event.position,
                                           by != nullptr ? std::optional(by->name) : std::nullopt);
                if (event.lost_data) push_json_text(lua, *event.lost_data);
                return count + int{event.lost_data.has_value()};
            };
            if (fails_the_edit) return callback.call(arguments).map([](const Json& /*result*/) {});
            callback.notify(arguments);
            return Status();
        };
    };
    return {handler(block.on_placed, true), handler(block.on_broken, true),
            handler(block.on_use, true),    handler(block.on_neighbour_changed, false),
            handler(block.on_tick, false),  handler(block.on_random_tick, false),
            block.random_tick_seconds};
}

Host::LineHandler verb_of(const Callback& callback) {
    return [callback](Player* player, std::string_view rest) {
        const auto arguments = [&](lua_State* lua) {
            const std::vector<std::string> words =
                absl::StrSplit(std::string(rest), absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
            return push_all(lua, Json(words),
                            player != nullptr ? std::optional(player->name) : std::nullopt);
        };
        return callback.call(arguments, player).map([](const Json& answer) {
            return answer.is_null() ? "ok" : plain_line(answer);
        });
    };
}

/// Changes when any file of a pack that is a folder does.
std::uint64_t stamp_of(const std::vector<PackInfo>& packs) {
    namespace fs = std::filesystem;
    std::uint64_t stamp = 1;
    std::error_code gone;
    for (const PackInfo& pack : packs) {
        if (!fs::exists(pack.folder / "init.lua", gone)) continue;
        for (fs::recursive_directory_iterator file(pack.folder, gone), end; file != end;
             file.increment(gone)) {
            // Editors and version control keep their own files beside the mod's.
            const std::u8string name = file->path().filename().u8string();
            if (name.starts_with(u8'.')) file.disable_recursion_pending();
            if (name.starts_with(u8'.') || name.ends_with(u8'~') ||
                name.find(u8".talus") != std::u8string::npos || !file->is_regular_file(gone))
                continue;
            stamp +=
                (fs::hash_value(file->path()) | 1) *
                (file->last_write_time(gone).time_since_epoch().count() + file->file_size(gone));
        }
    }
    return stamp;
}

}  // namespace

Runtime::Mods Runtime::load_mods(std::vector<std::string>& errors) {
    Loader loader(*this, errors);
    loader.packs = WorldPacks(world).list();
    files_stamp = stamp_of(loader.packs);
    known_blocks.clear();
    loading = &loader.loaded;
    for (const PackInfo& pack : loader.packs) loader.load(pack.name);
    loading = nullptr;
    return std::move(loader.loaded);
}

Status Runtime::install(Mods loaded) {
    Status outcome;
    const auto keep_first = [&](Status status) {
        if (outcome) outcome = std::move(status);
    };
    const auto behave = [&](const std::string& name, const BlockBehaviour& behaviour) {
        keep_first(world.block(name).and_then(
            [&](Block block) { return set_behaviour(world, block, behaviour); }));
    };
    for (const auto& old : std::exchange(mods, std::move(loaded))) {
        for (const auto& block : old->registered.blocks) behave(block.name, {});
        for (const auto& [name, verb] : old->registered.verbs) host->on_line(name, verb.least, {});
        for (const auto& [id, name] : old->registered.screens) {
            if (const Player* player = host->player(id)) layouts->hide(*player, name);
        }
    }
    ItemBook book = desc.items ? desc.items() : items->book();
    for (const auto& mod : mods) {
        const Registrations& added = mod->registered;
        for (const auto& block : added.blocks) behave(block.name, behaviour_of(block, *this));
        for (const auto& [name, verb] : added.verbs)
            host->on_line(name, verb.least, verb_of(verb.run));
        for (const ItemKind& kind : added.items) keep_first(book.add_kind(kind));
        for (const ItemRecipe& recipe : added.recipes) keep_first(book.add_recipe(recipe));
        for (const auto& [name, kind] : added.kinds) keep_first(Entities(world).define(kind));
    }
    items->set_book(std::move(book));
    for (const Player* player : host->players()) send_keys(*player);
    return outcome;
}

Status Runtime::reload() {
    for (const auto& mod : mods)
        std::ignore = mod->transact(desc.callback_seconds,
                                    [&](lua_State* lua) { mod->write_storage(lua, true); });
    std::vector<std::string> errors = world.reload_packs();
    for (const std::string& warning : std::exchange(errors, {})) report({warning});
    Mods loaded;
    const auto load_all = [&] {
        loaded = load_mods(errors);
        return errors.empty() ? Status() : tl::unexpected(Error{errors.front()});
    };
    // One mod's failure also takes back what the others wrote as they loaded.
    bool has_begun = false;
    Status done = Editor(world).transact(
        [&] {
            has_begun = true;
            return load_all();
        },
        Undoable::no);
    if (!has_begun) done = load_all();
    if (!done) {
        for (const auto& mod : mods) {
            mod->registered.blocks_laid = 0;
            std::ignore =
                mod->vm.run(desc.callback_seconds, [&](lua_State* /*lua*/) { mod->lay_blocks(); });
        }
        return done;
    }
    done = install(std::move(loaded));
    if (desc.after_reload) desc.after_reload();
    return done;
}

void Runtime::watch_files() {
    const Vm::Clock::time_point now = Vm::Clock::now();
    if (!desc.watches_files || now < next_watch) return;
    next_watch = now + std::chrono::milliseconds(400);
    if (stamp_of(WorldPacks(world).list()) == files_stamp) return;
    if (const Status reloaded = reload(); !reloaded) {
        report({reloaded.error().message + ". The old code goes on"});
    } else {
        log("the mods have been reloaded");
    }
}

}  // namespace talus::script
