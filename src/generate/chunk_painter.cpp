#include "generate/chunk_painter.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "generate/ground.hpp"
#include "generate/level_ground.hpp"
#include "generate/noise.hpp"
#include "generate/stamps/stamp.hpp"

namespace talus {

BlockId ChunkPainter::checked(Block block) {
    const auto id = static_cast<BlockId>(block);
    if (id < known_blocks_) return id;
    status_ = fail("the generator used block {}, which the world did not have after `prepare`", id);
    return air_id;
}

Box ChunkPainter::cells_of(const Box& blocks, int first, int last) const {
    const Box inside = intersection(blocks, key_.box({-max_vertical, max_vertical + 1}));
    if (inside.empty()) return {};
    const Box own = moved(inside, {-key_.min_x(), 0, -key_.min_z()});
    const int size = 1 << key_.lod;
    return {(own.min + BlockPos{1, 1, 1} * (size - 1 - last)) >> key_.lod,
            (own.max + BlockPos{1, 1, 1} * (size - 1 - first)) >> key_.lod};
}

Column& ChunkPainter::column() {
    if (!column_) column_ = land_.cells;
    return *column_;
}

void ChunkPainter::paint(const Box& cells, BlockId id, std::optional<BlockId> old_id) {
    if (cells.empty()) return;
    const Box sections = coarsened(cells, section_shift);
    for (int y = sections.min.y; y < sections.max.y; ++y) {
        const Box part = intersection(moved(cells, {0, -y * section_size, 0}), section_box);
        if (!unpacked_.contains(y)) {
            const Section& section = column().section(y);
            if (section.is_all(id) || (old_id && section.is_uniform() && !section.is_all(*old_id)))
                continue;
            if (part == section_box && (!old_id || section.is_uniform())) {
                column().put(y, Section(id));
                continue;
            }
            section.unpack(unpacked_[y]);
        }
        DenseSection& dense = unpacked_[y];
        for_each_cell(part, [&](BlockPos cell) {
            BlockId& there = dense[cell_index(cell.x, cell.y, cell.z)];
            if (!old_id || there == *old_id) there = id;
        });
    }
}

DenseSection& ChunkPainter::dense(int section_y) {
    const auto [entry, is_new] = unpacked_.try_emplace(section_y);
    if (is_new) column().section(section_y).unpack(entry->second);
    return entry->second;
}

template <class IdAt>
void ChunkPainter::paint_layers(int first_layer, std::size_t count, IdAt id_at) {
    const Range world = coarsened(Range{-max_vertical, max_vertical + 1}, key_.lod);
    if (count % section_area != 0)
        status_ = fail("the generator wrote {} cells, which is not whole layers", count);
    for (std::size_t first = 0; first + section_area <= count; first += section_area) {
        const int y = first_layer + static_cast<int>(first / section_area);
        if (!world.contains(y)) continue;
        // Finer cells may hold what these have missed.
        land_.unseen_top =
            std::max(land_.unseen_top, std::min((y + 1) * (1 << key_.lod), max_vertical));
        BlockId* layer = nullptr;
        for (int i = 0; i < section_area; ++i) {
            const BlockId id = id_at(first + i);
            if (id == untouched_id) continue;
            if (layer == nullptr)
                layer = &dense(y >> section_shift)[cell_index(0, y & section_mask, 0)];
            layer[i] = id;
        }
    }
}

bool ChunkPainter::check(const Chunk::Noise& noise, std::int64_t height) {
    if (noise.wavelength >= 2 && noise.wavelength <= 100'000 && noise.octaves >= 1 &&
        noise.octaves <= 12 && height >= 0 && height <= 2'048)
        return true;
    status_ = fail(
        "the generator's noise needs a wavelength of 2 to 100,000, 1 to 12 octaves, and a top 0 to "
        "2,048 over its bottom");
    return false;
}

Status ChunkPainter::finish() {
    if (!status_ || !column_) return status_;
    for (const auto& [y, cells] : unpacked_) column_->put(y, Section::pack(cells));
    column_->shrink_to_fit();
    land_.cells = std::move(*column_);
    if (has_own_ground_) land_.first_exposed = INT_MIN;
    return {};
}

Box Chunk::box() const {
    return painter_->key_.box({-max_vertical, max_vertical + 1});
}

int Chunk::cell_size() const {
    return 1 << painter_->key_.lod;
}

int Chunk::ground(int x, int z) const {
    return painter_->preset_.ground_at(std::clamp(x, -max_horizontal, max_horizontal),
                                       std::clamp(z, -max_horizontal, max_horizontal));
}

std::string_view Chunk::biome(int x, int z) const {
    return painter_->preset_.biome(std::clamp(x, -max_horizontal, max_horizontal),
                                   std::clamp(z, -max_horizontal, max_horizontal));
}

Chunk::Grid Chunk::noise(const Noise& noise) const {
    const NodeKey key = painter_->key_;
    const BlockPos first{first_sample(key.x, key.lod), 0, first_sample(key.z, key.lod)};
    NoiseTile tile{};
    if (painter_->check(noise, 0))
        perlin_2d({derive_seed(noise.seed, 72), 1 / noise.wavelength, noise.octaves}, first.x,
                  first.z, cell_size(), tile);
    return {first, cell_size(), {tile.begin(), tile.end()}};
}

Chunk::Grid Chunk::noise(const Noise& noise, int bottom, int top) const {
    if (!painter_->check(noise, std::int64_t{top} - bottom)) return {};
    const NodeKey key = painter_->key_;
    const auto layer = [&](int y) { return std::clamp(y, -max_vertical, max_vertical) >> key.lod; };
    Grid grid{{first_sample(key.x, key.lod), layer(bottom) * cell_size() + cell_size() / 2,
               first_sample(key.z, key.lod)},
              cell_size(),
              {}};
    std::vector<NoiseTile> tiles(layer(top) - layer(bottom) + 1);
    perlin_layers({derive_seed(noise.seed, 73), 1 / noise.wavelength, noise.octaves}, grid.first,
                  cell_size(), tiles);
    grid.values.reserve(tiles.size() * section_area);
    for (const NoiseTile& tile : tiles)
        grid.values.insert(grid.values.end(), tile.begin(), tile.end());
    return grid;
}

void Chunk::lay_density(const Grid& density, Block block) {
    const BlockId id = painter_->checked(block);
    painter_->paint_layers(
        std::clamp(density.first.y, -2 * max_vertical, max_vertical) >> painter_->key_.lod,
        density.values.size(),
        [&](std::size_t i) { return density.values[i] > 0 ? id : untouched_id; });
}

void Chunk::write(int bottom, std::span<const std::optional<Block>> cells) {
    painter_->paint_layers(
        std::clamp(bottom, -2 * max_vertical, 2 * max_vertical) >> painter_->key_.lod, cells.size(),
        [&](std::size_t i) { return cells[i] ? painter_->checked(*cells[i]) : untouched_id; });
}

void Chunk::paste(const Structure& structure, BlockPos foot, int quarter_turns) {
    const Stamp* stamp = structure.stamp_.get();
    if (stamp == nullptr || !grown(box(), stamp->reach() + cell_size()).contains(foot)) return;
    const NodeKey key = painter_->key_;
    int& top = painter_->land_.unseen_top;
    top = std::clamp(foot.y + stamp->layers(0).end, top, max_vertical);
    const BlockPos origin{(foot.x >> key.lod) - key.x * side, top_cell(foot.y - 1, key.lod) + 1,
                          (foot.z >> key.lod) - key.z * side};
    for (const Stamp::Cell& cell : stamp->cells(key.lod, stamp->layers(key.lod))) {
        const BlockPos at = origin + cell.at(quarter_turns);
        if (((at.x | at.z) & ~section_mask) != 0 || std::abs(at.y) > max_vertical >> key.lod)
            continue;
        painter_->dense(at.y >> section_shift)[cell_index(at.x, at.y & section_mask, at.z)] =
            painter_->checked(static_cast<Block>(cell.ids[quarter_turns & 3]));
    }
}

void Chunk::fill(const Box& box, Block block) {
    if (block != Block::air && !intersection(box, this->box()).empty()) {
        int& top = painter_->land_.unseen_top;
        top = std::clamp(box.max.y, top, max_vertical);
    }
    painter_->paint(painter_->cells_of(box, cell_size() / 2, cell_size() / 2),
                    painter_->checked(block));
}

void Chunk::replace(const Box& box, Block old_block, Block new_block) {
    painter_->paint(painter_->cells_of(box, cell_size() / 2, cell_size() / 2),
                    painter_->checked(new_block), static_cast<BlockId>(old_block));
}

void Chunk::landmark(const Box& box, Block block) {
    painter_->paint(painter_->cells_of(box, 0, cell_size() - 1), painter_->checked(block));
}

void Chunk::set_data(BlockPos position, std::string data) {
    if (cell_size() > 1 || !box().contains(position)) return;
    auto& all = painter_->land_.data;
    std::erase_if(all, [&](const auto& earlier) { return earlier.first == position; });
    all.emplace_back(position, std::move(data));
}

void Chunk::lay_ground(const std::function<Strata(int x, int z)>& strata, Block rock, Block sea) {
    const NodeKey key = painter_->key_;
    Ground ground;
    LevelGround level(key.lod);
    ground.rock = painter_->checked(rock);
    ground.sea = painter_->checked(sea);
    for (int i = 0; i < section_area; ++i) {
        const Strata own =
            strata(first_sample(key.x, key.lod) + (i & section_mask) * cell_size(),
                   first_sample(key.z, key.lod) + (i >> section_shift) * cell_size());
        int top = top_cell(std::clamp(own.top, -max_vertical, max_vertical), key.lod);
        // Rounding must neither drain the shallows nor bare the soil that the eye would not see.
        const bool is_coarse = key.lod > 0;
        if (is_coarse && sea != Block::air && own.top < -1) top = std::min(top, -2);
        level.add(std::clamp(own.top, -max_vertical, max_vertical));
        if (sea != Block::air && top < -1) level.add_sea();
        const int depth = is_coarse ? 2 : std::clamp(own.soil_depth, 0, max_vertical);
        ground.top[i] = static_cast<std::int16_t>(top);
        ground.soil_top[i] = static_cast<std::int16_t>(top - 1);
        ground.rock_top[i] = static_cast<std::int16_t>(top - 1 - depth);
        ground.cover[i] = painter_->checked(own.cover);
        ground.soil[i] = painter_->checked(is_coarse ? own.cover : own.soil);
    }
    painter_->unpacked_.clear();
    painter_->column_ = ground.to_column();
    painter_->land_.lift = level.lift();
    painter_->has_own_ground_ = true;
}

}  // namespace talus
