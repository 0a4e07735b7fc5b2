// Land of a game's own, laid over a preset: structures, plants, or all the ground.
//
//     struct Towers final : talus::Generator {
//         talus::Block bricks{};
//         std::string name() const override { return "towers 1"; }
//         talus::Status prepare(talus::World& world) override {
//             return world.block("bricks").map([&](talus::Block found) { bricks = found; });
//         }
//         void generate(talus::Chunk& chunk) const override {
//             chunk.fill({{-20, 0, -20}, {20, chunk.ground(0, 0) + 60, 20}}, bricks);
//         }
//     };
//     auto world = must(talus::World::open({.generator = std::make_shared<Towers>()}));
//
// A world shares ownership of its generator, and one generator serves one world. Lengths are in
// blocks at every detail level. Generated land is never saved: it is made again from the seed.
#pragma once

#include <functional>
#include <string>
#include <talus/world.hpp>

namespace talus {

/// The same on every machine and in every release.
[[nodiscard]] std::uint32_t hash(std::uint64_t seed, BlockPos position);
/// Smooth noise from -1 to 1 with features about one unit apart, and as lasting as `hash`.
[[nodiscard]] double perlin(std::uint64_t seed, double x, double z);

/// One column of `Chunk::lay_ground`.
struct Strata {
    int top = 0;  ///< The y of the cover.
    Block cover = Block::air;
    Block soil = Block::air;
    int soil_depth = 3;
};

class ChunkPainter;

/// A square of the world, from its bottom to its top, that already holds the preset's land. What
/// lies outside it is passed over, so a structure that every chunk draws comes out whole. A block
/// that the world did not have when `prepare` returned fails the chunk.
class Chunk {
public:
    Chunk(const Chunk&) = delete;
    Chunk& operator=(const Chunk&) = delete;

    [[nodiscard]] Box box() const;
    /// 1 near a viewer. Further off, a cell of 2, 4 and up to 1,024 blocks holds one block.
    [[nodiscard]] int cell_size() const;
    /// As `World::ground`. It works outside the chunk too.
    [[nodiscard]] int ground(int x, int z) const;

    /// These take the cells whose middles are in the box, so small things vanish with distance.
    void set(BlockPos position, Block block) { fill(Box::spanning(position, position), block); }
    void fill(const Box& box, Block block);
    void replace(const Box& box, Block old_block, Block new_block);
    /// Takes every cell that the box touches, so it shows from any distance, however thin.
    void landmark(const Box& box, Block block);
    /// What a block carries, such as a chest's contents: see `block_data`. It fails the chunk
    /// unless the generator `gives_data`.
    void set_data(BlockPos position, std::string data);

    /// Replaces all that is there with ground. `sea` fills what is left open under y = 0.
    void lay_ground(const std::function<Strata(int x, int z)>& strata, Block rock,
                    Block sea = Block::air);

private:
    friend ChunkPainter;
    explicit Chunk(ChunkPainter& painter) : painter_(&painter) {}
    ChunkPainter* painter_;
};

class Generator {
public:
    virtual ~Generator() = default;

    /// From 1 to 64 printable ASCII characters. A world's file opens for writing only with a
    /// generator of the same name, so change the name whenever you change what it makes.
    [[nodiscard]] virtual std::string name() const = 0;
    /// Whether it calls `Chunk::set_data`. If so, editing land that is not loaded has to generate
    /// it.
    [[nodiscard]] virtual bool gives_data() const { return false; }

    /// Called once, by `World::open`. Add and look up blocks here, and plan from the world's
    /// `seed`, `ground` and `viewpoint`. It cannot be read, edited or updated yet, nor kept.
    virtual Status prepare(World& /*world*/) { return {}; }
    /// Called on several threads at once, for chunks in any order and perhaps again. It must always
    /// do the same for the same chunk. If it throws, whatever asked for that land fails.
    virtual void generate(Chunk& chunk) const = 0;
};

}  // namespace talus
