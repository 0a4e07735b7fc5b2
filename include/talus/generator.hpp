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
#include <span>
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
class Stamp;

/// A square of the world, from its bottom to its top, that already holds the preset's land. What
/// lies outside it is passed over, so a structure that every chunk draws comes out whole. A block
/// that the world did not have when `prepare` returned fails the chunk.
class Chunk {
public:
    static constexpr int side = 32;  ///< In cells.

    /// Perlin noise, from about -1 to 1. Each octave has half the last one's wavelength and height.
    struct Noise {
        std::uint64_t seed = 0;
        double wavelength = 128;  ///< From 2 to 100,000 blocks.
        int octaves = 1;          ///< From 1 to 12.
    };

    /// A value for each cell of some layers: x fastest, then z, then y.
    struct Grid {
        BlockPos first;  ///< The middle of the first cell.
        int cell_size = 1;
        std::vector<float> values;

        [[nodiscard]] BlockPos middle(std::size_t index) const {
            const auto cell = static_cast<int>(index);
            return first +
                   BlockPos{cell % side, cell / side / side, cell / side % side} * cell_size;
        }
    };

    /// A model that is ready to `paste`, at every detail level. Make it in `prepare`.
    class Structure {
    public:
        /// Up to 256 blocks a side, and 128³ in all.
        [[nodiscard]] static Result<Structure> from(World& world, const Model& model);

    private:
        friend Chunk;
        std::shared_ptr<const Stamp> stamp_;
    };

    Chunk(const Chunk&) = delete;
    Chunk& operator=(const Chunk&) = delete;

    [[nodiscard]] Box box() const;
    /// 1 near a viewer. Further off, a cell of 2, 4 and up to 1,024 blocks holds one block.
    [[nodiscard]] int cell_size() const;
    /// The preset's, as `World::ground` and `World::biome` give them. They work outside the chunk
    /// too.
    [[nodiscard]] int ground(int x, int z) const;
    [[nodiscard]] std::string_view biome(int x, int z) const;

    // From the engine's vector kernels, with the same bits on every machine. Values out of range
    // fail the chunk.

    /// In two dimensions: one layer.
    [[nodiscard]] Grid noise(const Noise& noise) const;
    /// In three: the layers that hold blocks from `bottom` to `top`, which may be 2,048 apart.
    [[nodiscard]] Grid noise(const Noise& noise, int bottom, int top) const;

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
    /// Sets the cells whose values are over 0, and leaves the rest.
    void lay_density(const Grid& density, Block block);
    /// Whole layers in a Grid's order, from the one that holds `bottom`. An empty value leaves its
    /// cell.
    void write(int bottom, std::span<const std::optional<Block>> cells);
    /// By the middle of its lowest layer, and turned clockwise. Every chunk may paste it.
    void paste(const Structure& structure, BlockPos foot, int quarter_turns = 0);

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

    /// What `World::ground` is to answer once it is prepared, where that is not the preset's. It is
    /// called on any thread.
    [[nodiscard]] virtual std::optional<int> own_ground(int /*x*/, int /*z*/) const { return {}; }

    /// Called once, by `World::open`. Add and look up blocks here, and plan from the world's
    /// `seed`, `ground` and `viewpoint`. It cannot be read, edited or updated yet, nor kept.
    virtual Status prepare(World& /*world*/) { return {}; }
    /// Called on several threads at once, for chunks in any order and perhaps again. It must always
    /// do the same for the same chunk. If it throws, whatever asked for that land fails.
    virtual void generate(Chunk& chunk) const = 0;
};

}  // namespace talus
