// World: opening, saving and closing.
#include <talus/changes.hpp>
#include <talus/files.hpp>
#include <thread>

#include "core/error.hpp"
#include "core/file.hpp"
#include "core/text.hpp"
#include "generate/layered_land.hpp"
#include "packs/builtin_blocks.hpp"
#include "store/locations.hpp"
#include "store/recipe_records.hpp"
#include "world/world_state.hpp"

namespace talus {
namespace {

Result<int> choose_workers(const WorldDesc& desc) {
    constexpr int max_workers = 256;
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    const int workers = desc.workers.value_or(std::clamp(cores - 1, 1, max_workers));
    if (workers < 0 || workers > max_workers) {
        return fail("{} worker threads were asked for, and there can be 0 to {}", workers,
                    max_workers);
    }
    return workers;
}

Result<Recipe> recipe_for(const WorldDesc& desc, std::shared_ptr<const HeightSamples> map) {
    if (desc.recipe) {
        std::size_t bytes = 0;
        for (const auto& [name, contents] : desc.recipe->files)
            bytes += name.size() + contents.size() + 16;
        if (map) return fail("a world's land is either a heightmap or a recipe");
        if (bytes > most_recipe_file_bytes + (1 << 20))
            return fail(ErrorCode::too_large, "{}: its files may take 32 MiB in all",
                        desc.recipe->name);
        return Recipe{.preset = recipe_preset,
                      .seed = desc.seed,
                      .land = std::make_shared<const LandRecipe>(*desc.recipe)};
    }
    if (!map) return Recipe{lower_case(trimmed(desc.preset)), desc.seed};
    return MapRelief::choose_scale(*map, desc.heightmap->horizontal_scale,
                                   desc.heightmap->vertical_scale)
        .map([&](MapRelief::Scale scale) {
            return Recipe{heightmap_preset, desc.seed, generator_version,
                          std::move(map),   scale,     desc.heightmap->bare};
        });
}

RecordChanges recipe_changes(const Recipe& recipe) {
    RecordChanges changes;
    for (auto& [key, value] : to_records(recipe)) changes[key] = std::move(value);
    return changes;
}

Result<std::unique_ptr<Store>> create_and_open(const std::filesystem::path& file,
                                               const StoreFiller& fill) {
    if (const Status created = create_store_at(file, fill); !created) return fail(created.error());
    return open_store_at(file, true);
}

Result<std::unique_ptr<Store>> create_file(const std::filesystem::path& file,
                                           const Recipe& recipe) {
    return create_and_open(file, [&](Store& store) {
        return store.write({.nodes = {}, .records = recipe_changes(recipe)});
    });
}

bool must_create(const WorldDesc& desc) {
    return desc.mode == FileMode::create ||
           (desc.mode == FileMode::open_or_create && !has_store_at(desc.file));
}

Status match_generator(const WorldDesc& desc, const std::string& in_file,
                       const std::string& given) {
    if (in_file == given || (given.empty() && desc.mode == FileMode::read)) return {};
    const std::string file = display_name(desc.file);
    if (in_file.empty())
        return fail(ErrorCode::generator, "{} was not made with the generator '{}'", file, given);
    return fail(ErrorCode::generator,
                "{} needs the generator '{}': open it in the program that made it", file, in_file);
}

/// Null for a world with no file. Replaces the recipe with the file's own.
Result<std::unique_ptr<Store>> open_store(const WorldDesc& desc, bool is_new, Recipe& recipe) {
    if (desc.file.empty()) return nullptr;
    auto store = is_new ? create_file(desc.file, recipe)
                        : open_store_at(desc.file, desc.mode != FileMode::read);
    // A heightmap that was read back would be in memory twice.
    if (!store || is_new) return store;
    auto stored = read_recipe(**store);
    if (!stored) return fail(stored.error());
    if (const Status same = match_generator(desc, stored->generator, recipe.generator); !same)
        return fail(same.error());
    recipe = std::move(*stored);
    return store;
}

Status give_first_file(WorldState& world, const std::filesystem::path& file) {
    auto store = create_file(file, world.recipe);
    if (!store) return fail(store.error());
    auto archive = Archive::open(std::move(*store), world.blocks);
    if (!archive) return fail(archive.error());
    world.archive = std::move(*archive);
    world.mark_all_unsaved();
    return {};
}

Status move_to_file(WorldState& world, const std::filesystem::path& file) {
    constexpr std::size_t most_notices = 10;
    world.entities.load_world_scope();
    world.bodies.grids.finish_reading();
    const auto losses =
        world.archive->move_to([&](const StoreFiller& fill) { return create_and_open(file, fill); },
                               recipe_changes(world.recipe));
    if (!losses) return fail(losses.error());
    world.file_notices.clear();
    if (losses->empty()) return {};
    world.mark_all_unsaved();
    world.file_notices.push_back(fmt::format(
        "some of the old file could not be read, and {} has only what was in memory of those parts",
        display_name(file)));
    for (const Error& loss : std::span(*losses).first(std::min(losses->size(), most_notices)))
        world.file_notices.push_back(loss.message);
    return {};
}

tl::unexpected<Error> no_file_for_smooth_ground(const std::filesystem::path& file) {
    return fail("{}: smooth ground is only for looking at, and has no file", display_name(file));
}

/// As the open transaction has left it.
std::optional<std::string> current_record(WorldState& world, const std::string& key) {
    const Draft::DataWrites& written = world.reader.draft().keyed();
    const auto found = written.find(key);
    return found != written.end() ? found->second : world.records.get(key);
}

std::string data_key(std::string_view key) {
    return std::string(record_key::data_prefix).append(key);
}

}  // namespace

Result<World> World::open(const WorldDesc& desc) {
    auto recipe = recipe_for(desc, desc.heightmap ? desc.heightmap->map.samples_ : nullptr);
    if (!recipe) return fail(recipe.error());
    recipe->smooth = desc.heightmap && desc.heightmap->smooth;
    recipe->arid = desc.heightmap && desc.heightmap->arid;
    return WorldState::open(desc, std::move(*recipe));
}

Result<World> WorldState::open(const WorldDesc& desc, Recipe recipe) {
    const auto workers = choose_workers(desc);
    if (!workers) return fail(workers.error());
    if (desc.memory_budget < 1 << 20) {
        return fail("a memory budget of {} bytes is too small: the least is 1 MiB",
                    desc.memory_budget);
    }
    BlockRegistry blocks = builtin_blocks();
    if (recipe.smooth && !desc.file.empty()) return no_file_for_smooth_ground(desc.file);

    const auto generator_name = desc.generator ? name_of(*desc.generator) : std::string();
    if (!generator_name) return fail(generator_name.error());
    if (recipe.smooth && desc.generator) return fail("smooth ground cannot have a generator");
    recipe.generator = *generator_name;

    const bool is_new_file = !desc.file.empty() && must_create(desc);
    // No file is made for land that cannot be.
    Result<std::unique_ptr<LandMaker>> land = is_new_file ? make_preset(recipe, blocks) : nullptr;
    if (!land) return fail(land.error());
    auto store = open_store(desc, is_new_file, recipe);
    if (!store) return fail(store.error());
    if (!is_new_file) land = make_preset(recipe, blocks);
    const std::size_t land_blocks = blocks.size();
    if (!land) return fail(*store ? about_file(desc.file, land.error()) : land.error());
    // Only now, so that a world that is refused is not migrated.
    const auto notices = *store ? (*store)->notices() : std::vector<std::string>();
    auto archive = *store ? Archive::open(std::move(*store), blocks) : nullptr;
    if (!archive) return fail(archive.error());
    LayeredLand* layered = nullptr;
    if (desc.generator) {
        auto both = std::make_unique<LayeredLand>(std::move(*land), desc.generator);
        layered = both.get();
        *land = std::move(both);
    }
    World world(std::make_shared<WorldState>(desc, *workers, std::move(blocks), std::move(recipe),
                                             std::move(*land), std::move(*archive)));
    const std::shared_ptr<WorldState> state = world.state_;
    state->file_notices = notices;
    for (std::size_t id = 0; id < land_blocks; ++id) state->lent[id] = true;
    state->is_preparing = true;
    const Status ready = layered != nullptr ? layered->prepare(world, state->blocks) : Status();
    state->is_preparing = !ready;
    if (ready) return world;
    world = World(nullptr);
    if (is_new_file) std::ignore = remove_world(desc.file);
    return fail(ready.error());
}

World::World(std::shared_ptr<WorldState> state) : state_(std::move(state)) {
    if (state_) state_->simulation.behaviours().set_world(this);
}

World::World(World&& other) noexcept : World(std::move(other.state_)) {}

World& World::operator=(World&& other) noexcept {
    const World closing(std::exchange(state_, std::exchange(other.state_, nullptr)));
    if (state_) state_->simulation.behaviours().set_world(this);
    return *this;
}

World::~World() {
    if (!state_) return;
    // Handlers may hold views, which would keep the state alive for ever.
    state_->simulation.behaviours().clear();
    try {
        if (state_->archive) std::ignore = save();
        // A Renderer may keep the rest alive, but the file and the game's generator are free now.
        state_->streamer.pause();
        state_->entities.close(state_.use_count() > 1);
        state_->bodies.grids.finish_reading();
        // NOLINTNEXTLINE(bugprone-empty-catch): a destructor cannot report it
    } catch (const std::exception&) {
    }
    if (state_->archive) state_->archive->close();
}

Status World::set_player(const Camera& player) {
    return player.check().and_then(
        [&] { return state_->set_record(record_key::player, player_record(player)); });
}

std::optional<Camera> World::player() const {
    const auto record = current_record(*state_, record_key::player);
    return record ? player_from(*record) : std::nullopt;
}

Status World::set_data(std::string_view key, std::optional<std::string> value) {
    constexpr std::size_t longest_key = 256;
    constexpr std::size_t longest_value = 16 << 20;
    if (key.size() > longest_key || (value && value->size() > longest_value)) {
        return fail(ErrorCode::too_large, "a key may have up to {} bytes and a value up to {}",
                    longest_key, longest_value);
    }
    return state_->set_record(data_key(key), std::move(value));
}

std::optional<std::string> World::data(std::string_view key) const {
    return current_record(*state_, data_key(key));
}

Result<std::vector<std::string>> World::data_keys(std::string_view prefix) const {
    auto keys = state_->records.keys(data_key(prefix));
    if (!keys) return keys;
    for (const auto& [key, value] : state_->reader.draft().keyed()) {
        if (!key.starts_with(data_key(prefix))) continue;
        std::erase(*keys, key);
        if (value) keys->insert(std::ranges::lower_bound(*keys, key), key);
    }
    for (std::string& key : *keys) key.erase(0, record_key::data_prefix.size());
    return keys;
}

Status World::save() {
    if (!state_->archive) return fail("this world has no file to be saved in");
    if (Status writable = state_->check_writable(); !writable) return writable;
    if (Status closed = state_->transactions.check_closed("be saved"); !closed) return closed;
    state_->record_clock();
    state_->entities.layer.save_motion_soon();
    state_->hand_to_saver();
    return state_->saver()->flush();
}

Status World::save_as(const std::filesystem::path& file) {
    if (Status writable = state_->check_writable(); !writable) return writable;
    if (Status closed = state_->transactions.check_closed("be saved"); !closed) return closed;
    if (state_->recipe.smooth) return no_file_for_smooth_ground(file);
    state_->streamer.pause();
    const Status moved =
        state_->archive ? move_to_file(*state_, file) : give_first_file(*state_, file);
    return moved ? save() : moved;
}

Status save_status(const World& world) {
    const Saver* saver = WorldState::of(world)->saver();
    return saver != nullptr ? saver->status() : Status();
}

Status World::file_status() const {
    return state_->file_status();
}

std::vector<std::string> World::file_notices() const {
    return state_->file_notices;
}

}  // namespace talus
