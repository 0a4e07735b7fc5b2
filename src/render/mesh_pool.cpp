#include "render/mesh_pool.hpp"

#include "core/error.hpp"
#include "mesh/translucent_order.hpp"
#include "render/texture_units.hpp"

namespace talus {

namespace {

/// A whole view needs about half of this, so the pool seldom grows.
constexpr std::size_t first_capacity = std::size_t{32} << 20;

}  // namespace

MeshPool::MeshPool(std::size_t budget) : budget_(budget), ranges_(0) {
    grow();
}

bool MeshPool::grow() {
    const std::size_t old_capacity = ranges_.capacity();
    const std::size_t capacity = std::min(budget_, std::max(first_capacity, 2 * old_capacity));
    if (capacity == old_capacity) return false;
    gl::Buffer larger;
    if (!gl::try_allocate(
            [&] { larger = gl::make_buffer(capacity, nullptr, GL_DYNAMIC_STORAGE_BIT); })) {
        failure_ =
            fail(ErrorCode::graphics,
                 "the GPU has no room for {} MiB of meshes, so detail is lowered to fit in {}",
                 capacity >> 20, old_capacity >> 20);
        budget_ = old_capacity;
        return false;
    }
    if (old_capacity > 0)
        glCopyNamedBufferSubData(buffer_, larger, 0, 0, static_cast<GLsizeiptr>(old_capacity));
    buffer_ = std::move(larger);
    quads_ = gl::make_buffer_texture(buffer_, GL_RG32UI);
    shades_ = gl::make_buffer_texture(buffer_, GL_RGBA8);
    ranges_.grow_to(capacity);
    return true;
}

template <class Predicate>
void MeshPool::release_if(Predicate predicate) {
    absl::erase_if(entries_, [&](const auto& item) {
        if (!predicate(item.second)) return false;
        ranges_.release(item.second.offset, item.second.size);
        return true;
    });
}

void MeshPool::begin_frame(std::uint64_t world_version) {
    ++frame_;
    if (world_version == std::exchange(world_version_, world_version)) return;
    release_if([](const Entry& entry) { return entry.mesh.expired(); });
}

/// Evicts the meshes not drawn in the last frame, then grows, and last evicts all but this frame's.
std::optional<std::size_t> MeshPool::find_room(std::size_t size) {
    auto offset = ranges_.allocate(size);
    if (offset || full_in_frame_ == frame_) return offset;
    release_if([&](const Entry& entry) { return entry.last_frame + 1 < frame_; });
    offset = ranges_.allocate(size);
    while (!offset && grow()) offset = ranges_.allocate(size);
    if (offset) return offset;
    full_in_frame_ = frame_;
    release_if([&](const Entry& entry) { return entry.last_frame != frame_; });
    return ranges_.allocate(size);
}

std::optional<MeshPool::Allocation> MeshPool::place(
    const std::shared_ptr<const SectionMesh>& mesh) {
    const auto elements = mesh->patch.empty() ? std::as_bytes(std::span(mesh->quads))
                                              : std::as_bytes(std::span(mesh->patch));
    const std::size_t quad_bytes = elements.size();
    auto found = entries_.find(mesh.get());
    if (found == entries_.end()) {
        constexpr std::size_t granule = 64;
        const std::size_t size = (mesh->payload_bytes() + granule - 1) / granule * granule;
        const auto offset = find_room(size);
        if (!offset) return std::nullopt;
        upload(*offset, elements);
        upload(*offset + quad_bytes, std::as_bytes(std::span(mesh->shades)));
        found = entries_.emplace(mesh.get(), Entry{mesh, *offset, size, frame_}).first;
    }
    Entry& entry = found->second;
    entry.last_frame = frame_;
    return Allocation{static_cast<std::uint32_t>(entry.offset / sizeof(Quad)),
                      static_cast<std::uint32_t>((entry.offset + quad_bytes) / sizeof(Shade))};
}

void MeshPool::sort_translucent(const SectionMesh& mesh, BlockPos eye) {
    for (int axis = 0; axis < 3; ++axis) eye[axis] = std::clamp(eye[axis], -1, section_size);
    Entry& entry = entries_.at(&mesh);
    if (std::exchange(entry.sorted_for, eye) == eye) return;
    const std::vector<Quad> quads =
        far_to_near(mesh.groups(quad_group::translucent, quad_group::plants), eye);
    upload(entry.offset + mesh.starts[quad_group::translucent] * sizeof(Quad),
           std::as_bytes(std::span(quads)));
}

/// A write to the pool itself could wait for the frames that still read it. A copy is queued behind
/// them.
void MeshPool::upload(std::size_t offset, std::span<const std::byte> bytes) const {
    if (bytes.empty()) return;
    gl::stream(staging_, bytes);
    glCopyNamedBufferSubData(staging_, buffer_, 0, static_cast<GLintptr>(offset),
                             std::ssize(bytes));
}

void MeshPool::bind() const {
    glBindTextureUnit(unit::quads, quads_);
    glBindTextureUnit(unit::shades, shades_);
}

}  // namespace talus
