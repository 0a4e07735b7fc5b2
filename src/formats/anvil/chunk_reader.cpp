#include "formats/anvil/chunk_reader.hpp"

#include "core/error.hpp"

namespace talus {

Result<Nbt> ChunkReader::parse(GridPos chunk, Buffers& buffers) {
    constexpr std::size_t most_open_files = 3;
    const GridPos region = region_of(chunk);
    if (files_.size() >= most_open_files && !files_.contains(region)) files_.clear();
    RegionFile& file = files_.try_emplace(region, folder_, region).first->second;
    const auto is_stored = file.read(chunk, buffers.packed);
    if (!is_stored) return fail(is_stored.error());
    if (!*is_stored) return Nbt();
    const auto bytes = buffers.inflater.unpack(buffers.packed.method, buffers.packed.bytes);
    if (!bytes) return fail(bytes.error());
    return buffers.nbt.parse(*bytes);
}

Result<const DecodedChunk*> ChunkReader::read(GridPos chunk) {
    const auto root = parse(chunk, own_);
    if (!root) return fail(root.error());
    if (!*root) return nullptr;
    return decoder_.decode(*root, [&](Facing side) {
        const BlockPos step = normal_of(side);
        return parse({chunk.x + step.x, chunk.z + step.z}, neighbours_[side]).value_or(Nbt());
    });
}

}  // namespace talus
