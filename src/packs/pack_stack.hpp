#pragma once

#include <optional>
#include <talus/packs.hpp>
#include <vector>

#include "blocks/registry.hpp"
#include "packs/pack_list.hpp"

namespace talus {

/// The packs of one world, in the order laid over the built-in one. Whatever takes the registry
/// redefines blocks, so no job may be running.
class PackStack {
public:
    using Notices = std::vector<std::string>;

    /// From the world's `packs` record. None is loaded yet.
    explicit PackStack(std::string_view record);

    /// Lays one folder over the rest. If it fails, it has changed nothing.
    [[nodiscard]] Result<Notices> load(const std::filesystem::path& folder, BlockRegistry& blocks);
    /// As `WorldPacks::load`.
    [[nodiscard]] Result<Notices> restore(const std::filesystem::path& list_file,
                                          const std::vector<std::filesystem::path>& folders,
                                          BlockRegistry& blocks);
    /// Starts again from the built-in pack.
    [[nodiscard]] Notices reload(BlockRegistry& blocks);
    [[nodiscard]] Status drop(std::string_view name, BlockRegistry& blocks);

    [[nodiscard]] std::vector<PackInfo> list() const;

private:
    struct Layer {
        PackInfo pack;
        bool is_given = false;  ///< Since the world was opened, as against remembered.
    };

    /// The layer that a newly given pack takes the place of, or the end.
    [[nodiscard]] std::vector<Layer>::iterator predecessor_of(const PackInfo& pack);
    [[nodiscard]] PackList read_list(Notices& notices) const;
    void find_remembered(const PackList& known);
    /// Lays a pack and brings its hash up to date, or says why not.
    void lay(PackInfo& pack, const PackList& known, BlockRegistry& blocks, Notices& notices) const;
    void note_folders(Notices& notices) const;
    [[nodiscard]] Result<std::filesystem::path> list_file() const;

    std::vector<Layer> layers_;
    std::optional<std::filesystem::path> list_file_;  ///< Unset until `restore` asks for a list.
};

}  // namespace talus
