#include "support/vox_writer.hpp"

namespace talus {
namespace {

void put(Bytes& out, std::initializer_list<long long> integers) {
    for (const long long value : integers) {
        for (int shift = 0; shift < 32; shift += 8)
            out.push_back(static_cast<std::uint8_t>(value >> shift));
    }
}

void put_attributes(Bytes& out, const VoxWriter::Attributes& attributes) {
    put(out, {std::ssize(attributes)});
    for (const auto& [key, value] : attributes) {
        for (const std::string& text : {key, value}) {
            put(out, {std::ssize(text)});
            out.insert(out.end(), text.begin(), text.end());
        }
    }
}

}  // namespace

VoxWriter& VoxWriter::chunk(const char* name, const Bytes& body) {
    chunks_.insert(chunks_.end(), name, name + 4);
    put(chunks_, {std::ssize(body), 0});
    chunks_.insert(chunks_.end(), body.begin(), body.end());
    return *this;
}

VoxWriter& VoxWriter::model(BlockPos size, const std::vector<VoxVoxel>& voxels) {
    Bytes extent;
    put(extent, {size.x, size.y, size.z});
    Bytes records;
    put(records, {std::ssize(voxels)});
    for (const VoxVoxel v : voxels) records.insert(records.end(), {v.x, v.y, v.z, v.colour_index});
    return chunk("SIZE", extent).chunk("XYZI", records);
}

VoxWriter& VoxWriter::palette(const std::array<Colour, 256>& entries) {
    Bytes body;
    for (const Colour c : entries) body.insert(body.end(), {c.r, c.g, c.b, c.a});
    return chunk("RGBA", body);
}

VoxWriter& VoxWriter::transform(int id, int child, const std::vector<Attributes>& frames, int layer,
                                const Attributes& own) {
    Bytes body;
    put(body, {id});
    put_attributes(body, own);
    put(body, {child, -1, layer, std::ssize(frames)});
    for (const Attributes& frame : frames) put_attributes(body, frame);
    return chunk("nTRN", body);
}

VoxWriter& VoxWriter::group(int id, const std::vector<int>& children) {
    Bytes body;
    put(body, {id, 0, std::ssize(children)});
    for (const int child : children) put(body, {child});
    return chunk("nGRP", body);
}

VoxWriter& VoxWriter::shape(int id, const std::vector<std::pair<int, Attributes>>& models) {
    Bytes body;
    put(body, {id, 0, std::ssize(models)});
    for (const auto& [model, attributes] : models) {
        put(body, {model});
        put_attributes(body, attributes);
    }
    return chunk("nSHP", body);
}

VoxWriter& VoxWriter::layer(int id, const Attributes& own) {
    Bytes body;
    put(body, {id});
    put_attributes(body, own);
    put(body, {-1});
    return chunk("LAYR", body);
}

VoxWriter& VoxWriter::material(int colour_index, const Attributes& properties) {
    Bytes body;
    put(body, {colour_index});
    put_attributes(body, properties);
    return chunk("MATL", body);
}

Bytes VoxWriter::bytes() const {
    Bytes file{'V', 'O', 'X', ' ', 150, 0, 0, 0, 'M', 'A', 'I', 'N'};
    put(file, {0, std::ssize(chunks_)});
    file.insert(file.end(), chunks_.begin(), chunks_.end());
    return file;
}

}  // namespace talus
