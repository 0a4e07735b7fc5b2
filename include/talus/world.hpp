// An endless, editable world of blocks, loaded and meshed in the background around cameras.
//
//     auto world = must(talus::World::open({.file = "island.talus", .seed = 7}));
//     talus::Camera camera = world.player().value_or(world.viewpoint());
//     must(world.sphere({0, 60, 0}, 12, must(world.block("bricks"))));
//     while (playing) world.update(camera);
//     must(world.save());
//
// A World owns its blocks, its file and its threads, and needs no OpenGL. Use it from one thread at
// a time; separate worlds share nothing. Lengths are in blocks. Anything that reads or edits fails
// if it needs a part of the file that is damaged, or land that a game's generator failed to make.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <talus/block.hpp>
#include <talus/camera.hpp>
#include <talus/heightmap.hpp>
#include <talus/image.hpp>
#include <talus/model.hpp>
#include <vector>

namespace talus {

enum class FileMode : std::uint8_t {
    open_or_create,
    open,    ///< Fails if there is no such file.
    create,  ///< Fails if there is one.
    read,    ///< Works beside a writer, sees the world as it was on opening, and refuses edits.
};

class Generator;

/// Land as data: docs/modding/recipes.md. It is saved in the world, and sent to its players.
struct LandRecipe {
    /// From a TOML file, or the `land.toml` of a pack, with the models that it names. A pack that
    /// has none is `not_found`. Mistakes in the land itself are found by `World::open`.
    [[nodiscard]] static Result<LandRecipe> read(const std::filesystem::path& file_or_pack);

    std::string text = {};                                       ///< Up to 1 MiB of TOML.
    std::map<std::string, std::string, std::less<>> files = {};  ///< Up to 32 MiB in all, by name.
    std::string name = "the recipe";                             ///< For messages.
};

struct WorldDesc {
    std::filesystem::path file = {};           ///< Empty: the world lives only in memory.
    FileMode mode = FileMode::open_or_create;  ///< Ignored with no file.

    // The land of a new world. An existing file has its own.
    std::string preset = "wilds";  ///< "wilds", "frontier", "hills", "flat" or "void".
    std::uint64_t seed = 1;
    std::optional<HeightmapDesc> heightmap = {};  ///< If set, the ground, in place of the preset.
    /// Laid over that land. A file opens for writing only with the generator that it was made with,
    /// and for reading also with none.
    std::shared_ptr<Generator> generator = {};

    /// From 0 to 256. Unset: one fewer than the cores. 0: jobs run inside `update`.
    std::optional<int> workers = {};
    /// Bytes for loaded land and its meshes, at least 1 MiB. Past it, detail is lowered. Saved
    /// edits may take a quarter as much again.
    std::size_t memory_budget = std::size_t{256} << 20;
    /// Bytes for undo and redo. Past it the oldest steps are forgotten, but never an editor's
    /// newest.
    std::size_t undo_budget = std::size_t{64} << 20;
    /// Bytes for change sets that a ChangeReader has yet to read.
    std::size_t journal_budget = std::size_t{64} << 20;

    std::optional<LandRecipe> recipe = {};  ///< If set, a new world's land, in place of the preset.
};

struct WorldStats {
    std::size_t chunks = 0;         ///< Loaded columns of 32 × 32 cells, at all levels.
    std::size_t storage_bytes = 0;  ///< Their blocks, and the edits that are in memory.
    std::size_t mesh_bytes = 0;
    bool complete = false;  ///< Everything that the last update asked for is there.
};

struct Region;
class World;

/// Blocks and their data, from `World::copy`. It never changes, copies share their data, and only
/// the world that it came from can paste it.
class Clipboard {
public:
    // Moving copies, so that it is never left empty.
    Clipboard(const Clipboard&) = default;
    Clipboard& operator=(const Clipboard&) = default;

    [[nodiscard]] BlockPos size() const;
    /// With east and west swapped, in the blocks' states too.
    [[nodiscard]] Clipboard mirrored() const;

    /// As bytes that name their blocks, to store or send. Fails if they are too many to decode.
    [[nodiscard]] Result<std::string> encode() const;
    /// For pasting into `world`. Names that it lacks become unknown blocks. The bytes need not be
    /// trusted.
    [[nodiscard]] static Result<Clipboard> decode(World& world, std::string_view bytes);

private:
    friend World;
    Clipboard(std::shared_ptr<const Region> region, bool is_mirrored)
        : region_(std::move(region)), is_mirrored_(is_mirrored) {}
    std::shared_ptr<const Region> region_;
    bool is_mirrored_;
};

enum class RayTargets : std::uint8_t {
    solids,  ///< What would stop a body, as for a line of sight or an arrow.
    shapes,  ///< Also plants and torches, as for a crosshair.
    all,     ///< Also liquids.
};

struct Ray {
    Vec3d origin = {};
    Vec3d direction = {};  ///< Of any length. A zero one hits nothing.
    double reach = 64;     ///< In blocks, at most 4,096.
    RayTargets targets = RayTargets::shapes;
};

struct RayHit {
    BlockPos position = {};
    Block block = Block::air;
    BlockPos normal = {};  ///< Of the face that it came in by. Zero if it began inside the block.
    double distance = 0;
    Vec3d point = {};
};

struct Placement {
    BlockPos position = {};
    Block block = Block::air;
};

struct Sweep {
    Vec3d moved;       ///< How far the box got.
    BlockPos blocked;  ///< For each axis, the way in which it was stopped: -1, 1, or 0 if not.
};

struct WorldState;

class World {
public:
    /// Only one World, in any process, may have a file open for writing.
    [[nodiscard]] static Result<World> open(const WorldDesc& desc = {});

    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    /// Tries to save. Call `save` first to learn whether that works.
    ~World();

    // Its land, before any edit.

    [[nodiscard]] std::uint64_t seed() const;
    /// That of the Generator that it was made with, or empty.
    [[nodiscard]] std::string generator_name() const;
    /// The y of the top block of the preset's or heightmap's ground, under any water or trees and
    /// before any caves, unless its Generator has its `own_ground`. In `void` it is under the
    /// world.
    [[nodiscard]] int ground(int x, int z) const;
    /// Such as "forest". Empty if the land has no biomes.
    [[nodiscard]] std::string biome(int x, int z) const;
    /// A camera in the open, over dry land, with a fine view.
    [[nodiscard]] Camera viewpoint() const;

    // Blocks. Those that the file names and nobody has added are kept, and drawn as unknown.

    /// Lays a folder of blocks and textures over those that the world has; see
    /// docs/modding/packs.md. Returns up to 50 warnings of mistakes, each of which costs only its
    /// own line or texture. Fails if the folder is not a pack, or its pack.toml not TOML. A block
    /// that it redefines keeps its id. The world remembers the pack, for WorldPacks in packs.hpp.
    [[nodiscard]] Result<std::vector<std::string>> load_pack(const std::filesystem::path& folder);
    /// Reads every pack again, in the same order. One that now fails is among the warnings.
    [[nodiscard]] std::vector<std::string> reload_packs();
    /// A square for blocks added afterwards, or a strip of squares from top to bottom, which is
    /// animated. Any size is scaled to fit 16 to 256 pixels. A world holds up to 2,048.
    [[nodiscard]] Status add_texture(std::string_view name, Image image);
    /// Adds all its states, and returns the default one.
    [[nodiscard]] Result<Block> add_block(const BlockDesc& desc);
    /// By name, such as `stone` or `log[axis=x]`, or a plain colour as `#rrggbb`. The error
    /// suggests the nearest name.
    [[nodiscard]] Result<Block> block(std::string_view name);
    /// Empty if the block is not one of this world's.
    [[nodiscard]] std::string name(Block block) const;
    /// Air's, if the block is not one of this world's.
    [[nodiscard]] BlockInfo info(Block block) const;
    /// The default state of each named block, in the order in which they were added, which suits a
    /// palette. Air, unknown blocks and plain colours are left out.
    [[nodiscard]] std::vector<Block> blocks() const;
    /// A picture for a hotbar, from 1 to 1,024 pixels square, on a clear background.
    [[nodiscard]] Result<Image> icon(Block block, int size) const;
    /// The picture on one of a block's faces, or a single pixel if that is a plain colour. A normal
    /// that is along no axis gives the south face.
    [[nodiscard]] Result<Image> texture(Block block, BlockPos normal) const;

    // Reading. All but `peek` work anywhere: what is not loaded is generated on this thread.

    /// Air outside the world.
    [[nodiscard]] Result<Block> get(BlockPos position) const;
    /// Never waits. Empty if the place is not loaded.
    [[nodiscard]] std::optional<Block> peek(BlockPos position) const;
    /// Inside an opaque block there is only what that block gives.
    [[nodiscard]] Result<Light> light(BlockPos position) const;
    /// The y of the highest block that is not air, if there is one. Fails outside the world.
    [[nodiscard]] Result<std::optional<int>> height(int x, int z) const;
    /// The first block whose shape it meets.
    [[nodiscard]] Result<std::optional<RayHit>> raycast(const Ray& ray) const;
    /// Moves a box of 0.001 to 64 blocks a side by up to 4,096, sliding along solid blocks and
    /// never passing through one. Blocks that it already overlaps do not stop it.
    [[nodiscard]] Result<Sweep> sweep(const Bounds& box, Vec3d motion) const;
    /// Where and in which state a player who clicks on `hit` expects `held` to go. Empty if it has
    /// no room or no support there. It does not know where the player's own body is. Of a thing
    /// of two blocks it gives the first, and `BlockCatalog::other_half` the second.
    [[nodiscard]] std::optional<Placement> placement(Block held, const RayHit& hit,
                                                     Vec3d looking) const;

    // Editing. Each works anywhere, loaded or not, is all or nothing, and is one step of undo. A
    // box may touch up to 65,536 sections of 32³ blocks, which is room for 1,200³. Doors stay
    // whole, and fences and stairs fit their neighbours. An Editor makes many edits as one.

    [[nodiscard]] Status set(BlockPos position, Block block);
    [[nodiscard]] Status fill(const Box& box, Block block);
    /// Only that very state: replacing water leaves its flows.
    [[nodiscard]] Status replace(const Box& box, Block old_block, Block new_block);
    /// The blocks whose middles are within `radius` of the middle of `centre`.
    [[nodiscard]] Status sphere(BlockPos centre, double radius, Block block);
    [[nodiscard]] Result<Clipboard> copy(const Box& box) const;
    /// Turns it clockwise as seen from above, then puts its lowest corner at `corner`. Air is
    /// pasted too.
    [[nodiscard]] Status paste(const Clipboard& clipboard, BlockPos corner, int quarter_turns = 0);
    /// Puts the lowest corner of the model's voxels at `corner`. Its empty cells change nothing.
    [[nodiscard]] Status paste(const Model& model, BlockPos corner);
    /// These fail if there is no step to take. The history is not saved.
    [[nodiscard]] Status undo();
    [[nodiscard]] Status redo();
    void clear_history();

    /// Lets a twentieth of a second pass for liquids, falling blocks, crops and blocks' handlers,
    /// which only edits set in motion. Its work is bounded for each 128 × 128 blocks: the rest
    /// waits for later ticks, as does land that is not loaded. It is not a step of undo, and does
    /// nothing in a world that is open only for reading.
    [[nodiscard]] Status tick();

    /// Boxes that hold every block changed since the last call. A ChangeReader tells more.
    [[nodiscard]] std::vector<Box> take_changes();
    /// Called during edits and `settle` with the share done. Returning false stops the work, which
    /// then fails and changes nothing. It must not use the world.
    void on_progress(std::function<bool(double)> callback);

    // Saving. Whatever is changed between two updates, blocks and data alike, is saved in one
    // transaction, in the background, within a second of the second update.

    /// Keeps the position, yaw and pitch.
    [[nodiscard]] Status set_player(const Camera& player);
    [[nodiscard]] std::optional<Camera> player() const;
    /// A game's own bytes: keys of up to 256 and values of up to 16 MiB. No value removes the key.
    [[nodiscard]] Status set_data(std::string_view key, std::optional<std::string> value);
    /// Reads the file the first time. Data that cannot be read is empty, and shows in
    /// `file_status`.
    [[nodiscard]] std::optional<std::string> data(std::string_view key) const;
    /// The keys that have data and start with `prefix`, in the order of their bytes.
    [[nodiscard]] Result<std::vector<std::string>> data_keys(std::string_view prefix = {}) const;
    /// Returns once everything so far is on disk. After a failure nothing is lost, and saving is
    /// tried again in the background. Fails if the world has no file.
    [[nodiscard]] Status save();
    /// Saves the whole world in a new file, and there from now on. It works with no file, and with
    /// one that is failing, moved or deleted; what can no longer be read is in `file_notices`.
    [[nodiscard]] Status save_as(const std::filesystem::path& file);
    /// What has gone wrong in the background: a save that is failing, or land, a prop or data
    /// that could not be read.
    [[nodiscard]] Status file_status() const;
    /// What the user should be told about `open` or the last `save_as`, such as that a log which
    /// belongs to another version of the file was set aside.
    [[nodiscard]] std::vector<std::string> file_notices() const;

    // Streaming.

    /// Takes in finished work and asks for more. Call it once a frame: it never waits for a worker
    /// or the disk. Fails, and changes nothing, if a camera fails its `check`. Also fails once for
    /// each batch of land that a game's generator failed to make, which is shown without it.
    Status update(std::span<const Camera> viewers);
    Status update(const Camera& viewer) { return update({&viewer, 1}); }
    /// With no cameras, only each Interest is kept loaded, and nothing is meshed.
    Status update() { return update(std::span<const Camera>()); }
    /// Like `update`, but returns only when everything in range is at its final detail.
    Status settle(std::span<const Camera> viewers);
    Status settle(const Camera& viewer) { return settle({&viewer, 1}); }
    Status settle() { return settle(std::span<const Camera>()); }

    [[nodiscard]] WorldStats stats() const;

private:
    friend WorldState;
    explicit World(std::shared_ptr<WorldState> state);
    std::shared_ptr<WorldState> state_;
};

}  // namespace talus
