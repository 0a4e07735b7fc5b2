#include "formats/anvil/java_world.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <map>

#include "core/coords.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/nbt/gzip.hpp"
#include "formats/nbt/nbt.hpp"

namespace talus {
namespace fs = std::filesystem;

namespace {

using RegionFolders = std::map<std::string, fs::path>;

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

Result<std::vector<fs::path>> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        entries.push_back(entry->path());
    if (error)
        return fail(code_of(error), "cannot read {}: {}", display_name(folder), error.message());
    return entries;
}

bool has_ending(std::span<const fs::path> files, const char* ending) {
    return std::ranges::any_of(files,
                               [&](const fs::path& file) { return file.extension() == ending; });
}

/// A data pack's dimension `mod:a/b` is in `dimensions/mod/a/b`.
void find_named_dimensions(const fs::path& folder, const std::string& name, int depth,
                           RegionFolders& found) {
    constexpr int deepest = 5;
    if (depth >= 2 && is_folder(folder / "region")) {
        found[name] = folder / "region";
        return;
    }
    if (depth == deepest || !is_folder(folder)) return;
    const std::string prefix = depth == 0 ? "" : name + (depth == 1 ? ":" : "/");
    for (const fs::path& child : entries_of(folder).value_or(std::vector<fs::path>()))
        find_named_dimensions(child, prefix + display_name(child.filename()), depth + 1, found);
}

/// Mods before 1.16 number their dimensions, and those keep the name of their folder.
std::string dimension_in_folder(const std::string& folder) {
    if (folder == "DIM-1" || folder == "the_nether") return std::string(JavaWorld::nether);
    if (folder == "DIM1" || folder == "the_end") return std::string(JavaWorld::end);
    return folder.starts_with("DIM") ? folder : std::string(JavaWorld::overworld);
}

std::string own_name_of(const fs::path& folder) {
    std::error_code ignored;
    return display_name(fs::canonical(folder, ignored).filename());
}

RegionFolders find_dimensions(const fs::path& root, std::span<const fs::path> entries) {
    if (has_ending(entries, ".mca") && !is_folder(root / "region"))
        return {{dimension_in_folder(own_name_of(root / "..")), root}};
    RegionFolders found;
    for (const fs::path& entry : entries) {
        const std::string name = display_name(entry.filename());
        if (name.starts_with("DIM") && is_folder(entry / "region"))
            found[dimension_in_folder(name)] = entry / "region";
    }
    if (is_folder(root / "region")) found[dimension_in_folder(own_name_of(root))] = root / "region";
    find_named_dimensions(root / "dimensions", "", 0, found);
    return found;
}

RegionFolders::const_iterator choose_dimension(const RegionFolders& folders,
                                               std::string_view typed) {
    if (typed.empty()) {
        const auto overworld = folders.find(std::string(JavaWorld::overworld));
        return overworld != folders.end() ? overworld : folders.begin();
    }
    for (const char* prefix : {"", "minecraft:", "minecraft:the_"}) {
        if (const auto found = folders.find(prefix + std::string(typed)); found != folders.end())
            return found;
    }
    return folders.end();
}

Status read_level_dat(const fs::path& file, JavaWorld& world) {
    auto bytes = read_file(file, max_chunk_bytes);
    if (bytes && is_gzip(*bytes)) bytes = gunzip(*bytes, max_chunk_bytes);
    if (!bytes) return fail(bytes.error());
    NbtReader reader;
    const auto root = reader.parse(*bytes);
    if (!root) return fail(root.error());
    const Nbt data = (*root)["Data"];
    world.name = utf8_from_nbt(data["LevelName"].text());

    // Since 1.21.9 it is a compound, and may be in any dimension.
    const Nbt spawn = data["spawn"];
    const std::string_view dimension = spawn["dimension"].text();
    if ((!spawn && !data["SpawnX"]) ||
        (dimension.empty() ? JavaWorld::overworld : dimension) != world.dimension)
        return {};
    constexpr std::array names{"SpawnX", "SpawnY", "SpawnZ"};
    BlockPos block;
    for (int axis = 0; axis < 3; ++axis) {
        block[axis] =
            static_cast<int>(spawn ? spawn["pos"].integer_at(axis) : data[names[axis]].integer());
    }
    const double yaw = (spawn ? spawn["yaw"] : data["SpawnAngle"]).number();
    if (world_box.contains(block))
        world.spawn = {block, std::isfinite(yaw) ? std::fmod(yaw, 360) : 0};
    return {};
}

Status list_regions(const fs::path& only, JavaWorld& world) {
    constexpr int reach = (max_horizontal >> (region_shift + chunk_shift)) - 1;
    const auto files = only.empty() ? entries_of(world.region_folder) : std::vector{only};
    if (!files) return fail(files.error());
    for (const fs::path& file : *files) {
        const std::string name = display_name(file.filename());
        const auto region = region_named(name);
        if (region && std::max(region->x, region->z) <= reach &&
            std::min(region->x, region->z) >= -reach) {
            world.regions.push_back(*region);
        } else if (file.extension() == ".mca") {
            world.notices.push_back(fmt::format(
                "{} is left out: {}", name,
                region ? "it lies outside the world" : "a region's name must be r.X.Z.mca"));
        }
    }
    std::ranges::sort(world.regions);
    if (world.regions.empty() && has_ending(*files, ".mcr")) {
        return fail(ErrorCode::unsupported,
                    "{} has McRegion files, from before Minecraft 1.2: open the world in a later "
                    "game once, which makes Anvil files of them",
                    display_name(world.region_folder));
    }
    return {};
}

}  // namespace

Result<JavaWorld> find_java_world(const fs::path& source, std::string_view dimension) {
    const std::string shown = display_name(source);
    const auto bedrock = [&] {
        return fail(ErrorCode::unsupported,
                    "{} is a world of Bedrock Edition, and only Java Edition's can be read", shown);
    };
    const auto no_world = [&] {
        return fail(ErrorCode::unknown_format,
                    "{} is not a Minecraft world: it has no region folder of .mca files", shown);
    };
    if (std::error_code error; !fs::exists(source, error))
        return fail(ErrorCode::not_found, "there is no folder {}", shown);
    fs::path root = source;
    if (!is_folder(source)) {
        if (source.extension() == ".mcworld") return bedrock();
        if (source.extension() != ".mca" && source.filename() != "level.dat") return no_world();
        root = source.has_parent_path() ? source.parent_path() : ".";
    }
    const auto entries = entries_of(root);
    if (!entries) return fail(entries.error());
    const RegionFolders folders = find_dimensions(root, *entries);
    if (folders.empty()) return is_folder(root / "db") ? bedrock() : no_world();

    JavaWorld world;
    for (const auto& [name, folder] : folders) world.dimensions.push_back(name);
    const auto chosen = choose_dimension(folders, dimension);
    if (chosen == folders.end()) {
        return fail(ErrorCode::not_found, "{} has no dimension '{}', only {}", shown, dimension,
                    fmt::join(world.dimensions, ", "));
    }
    std::tie(world.dimension, world.region_folder) = *chosen;
    if (const Status listed = list_regions(
            root == source || source.extension() != ".mca" ? fs::path() : source, world);
        !listed)
        return fail(listed.error());
    if (std::error_code ignored; fs::exists(root / "level.dat", ignored)) {
        if (const Status read = read_level_dat(root / "level.dat", world); !read)
            world.notices.push_back("level.dat gives no spawn point: " + read.error().message);
    }
    return world;
}

}  // namespace talus
