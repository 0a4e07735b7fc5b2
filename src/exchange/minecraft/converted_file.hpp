// The world file that a conversion fills. Each transaction says how far it has got, so that it can
// go on from any of them.
#pragma once

#include "exchange/minecraft/tile_converter.hpp"

namespace talus {

/// Use it on one thread.
class ConvertedFile {
public:
    /// Creates the file, or takes up the conversion of that `source` which it holds.
    [[nodiscard]] static Result<ConvertedFile> open(const std::filesystem::path& file,
                                                    std::uint64_t source, StateTable& states);

    [[nodiscard]] const ConversionRecord& record() const { return record_; }

    /// Tiles must come in order. `record` counts this one too.
    [[nodiscard]] Status add(ConvertedTile tile, const ConversionRecord& record);
    /// Saves all that has been added.
    [[nodiscard]] Status commit(RecordChanges more = {});
    /// Builds the rest of the pyramid, which the next commit saves. Nothing may be added
    /// afterwards.
    void finish();

    [[nodiscard]] const Store& store() const { return *store_; }

private:
    ConvertedFile(std::unique_ptr<Store> store, StateTable& states)
        : store_(std::move(store)), states_(&states) {}

    Status resume();
    /// Makes the parent of the siblings that wait at one LOD.
    void close_siblings(int lod);

    std::unique_ptr<Store> store_;
    StateTable* states_;
    ConversionRecord record_;
    std::vector<std::uint64_t> uses_;
    EncodedNodes unsaved_;
    /// By LOD: finished nodes whose parent may have more children to come.
    std::array<std::vector<LodNode>, max_lod> siblings_;
};

}  // namespace talus
