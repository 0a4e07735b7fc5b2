#pragma once

#include <map>
#include <talus/generator.hpp>

#include "generate/land_maker.hpp"

namespace talus {

/// What is behind a Chunk. It changes the cells only when it finishes, so a failure leaves that
/// whole.
class ChunkPainter {
public:
    ChunkPainter(const LandMaker& preset, NodeKey key, Land& land, std::size_t known_blocks)
        : preset_(preset), key_(key), land_(land), known_blocks_(known_blocks) {}

    [[nodiscard]] Chunk chunk() { return Chunk(*this); }
    [[nodiscard]] Status finish();

private:
    friend Chunk;

    /// Air, and a failure, if the world has no such block.
    BlockId checked(Block block);
    /// The node's own cells of a box. A cell counts if the box holds a block of it that lies from
    /// `first` to `last` along every axis.
    [[nodiscard]] Box cells_of(const Box& blocks, int first, int last) const;
    /// Only cells that hold `old_id`, if that is given.
    void paint(const Box& cells, BlockId id, std::optional<BlockId> old_id = {});
    Column& column();
    /// Sets whole layers of cells to `id_at(index)`, but where that is `untouched_id`.
    template <class IdAt>
    void paint_layers(int first_layer, std::size_t count, IdAt id_at);
    DenseSection& dense(int section_y);
    /// False, and a failure, if it is out of range.
    bool check(const Chunk::Noise& noise, std::int64_t height);

    const LandMaker& preset_;
    NodeKey key_;
    Land& land_;
    std::size_t known_blocks_;

    std::optional<Column> column_;  ///< A copy, made when it is first changed.
    std::map<int, DenseSection> unpacked_;
    bool has_own_ground_ = false;
    Status status_;
};

}  // namespace talus
