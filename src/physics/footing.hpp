// The graph that pathfinding searches: where a walker can be, and the moves between those places.
#pragma once

#include <limits>
#include <talus/route.hpp>

#include "blocks/registry.hpp"
#include "physics/cell_cache.hpp"

namespace talus {

enum class SupportKind : std::uint8_t { none, floor, liquid, ladder };

/// A node of the graph. The walker is centred on a square of cells whose lowest corner is (x, z).
struct Foothold {
    int x = 0, z = 0;
    double y = 0;  ///< Of the feet. A swimmer's is the top of the liquid.
    SupportKind support = SupportKind::none;
    bool is_plain = false;  ///< Only whole cubes, air and liquid are around it.
    double cost = 1;        ///< The highest `route_cost` that it stands on or in.
};

/// Evaluates the graph from collision boxes as it is asked for. It must not outlive an edit.
class Footing {
public:
    /// An edge of the graph.
    struct Move {
        Foothold to;
        std::optional<BlockPos> door;  ///< A block that must be toggled first.
    };

    Footing(BlockReader& reader, const BlockRegistry& blocks, const Character& walker,
            const RouteDesc& desc);

    /// The place for some feet, of which nothing else is known.
    [[nodiscard]] Foothold place_at(Vec3d feet) const;
    [[nodiscard]] Vec3d feet_at(const Foothold& place) const;
    /// The place, if the walker has room and support there.
    [[nodiscard]] std::optional<Foothold> stand(const Foothold& place);
    /// Where the walker would come to rest from some feet.
    [[nodiscard]] Foothold place_under(Vec3d feet);

    /// Moves by one cell along x or z, stepping, jumping or dropping as needed.
    [[nodiscard]] std::optional<Move> walk(const Foothold& from, int dx, int dz);
    /// Moves diagonally at one height. Both straight moves beside it must keep that height too.
    [[nodiscard]] std::optional<Foothold> cross(const Foothold& from, int dx, int dz,
                                                bool are_sides_plain);
    /// Moves up (1) or down (-1) a ladder, to the next whole height.
    [[nodiscard]] std::optional<Move> climb(const Foothold& from, int dy);

    /// Whether any block that it has looked at can be toggled.
    [[nodiscard]] bool has_seen_doors() const { return has_seen_doors_; }
    /// The first failure to read. Land that could not be read is taken as air.
    [[nodiscard]] const Status& status() const { return cells_.status(); }

private:
    static constexpr double bottomless = -std::numeric_limits<double>::infinity();

    /// Most blocks are told apart by this alone, and only a `detailed` one needs its boxes read.
    enum class Fill : std::uint8_t { open, liquid, whole, detailed };

    /// A volume to look down through. The walker's body fills it, all but `margin_` at each side.
    struct Shaft {
        int x, z, x_end, z_end;
        double feet, head;
        double lowest;      ///< Nothing under this is of interest.
        double stride = 0;  ///< A door no higher than this above the feet is stepped on.
        double inset_x = 0, inset_z = 0;  ///< Further margins.
    };
    /// What was found in a Shaft.
    struct Probe {
        double solid = bottomless;  ///< The highest top of a box that begins below the head.
        double soft = bottomless;   ///< The highest hold in liquid or on a ladder, up to the feet.
        SupportKind soft_support = SupportKind::none;
        bool is_plain = true;
        double cost = 1;
        std::optional<BlockPos> door = {};
    };

    /// A plain place at which the walker has been found to stand.
    struct KnownPlace {
        int x, z;
        std::int16_t y;
        SupportKind support;  ///< `none` in an entry that is unused.
    };

    [[nodiscard]] KnownPlace& memo_for(int x, int z) { return known_[(x & 15) | (z & 15) << 4]; }
    [[nodiscard]] std::optional<Foothold> recall(int x, int z, double y);
    [[nodiscard]] Fill fill_of(BlockId id);
    [[nodiscard]] Shaft shaft_at(const Foothold& place, double lowest) const;
    [[nodiscard]] Probe probe(const Shaft& shaft);
    void probe_layer(const Shaft& shaft, int y, Probe& found);
    void probe_block(const Shaft& shaft, BlockPos cell, const BlockType& type, double above,
                     Probe& found);
    [[nodiscard]] double top_within(const Shaft& shaft, BlockPos cell, const BlockType& type) const;
    /// Raises a shaft's feet over what is in it, by up to `limit`. Empty if that is not enough.
    [[nodiscard]] std::optional<Probe> surmount(Shaft& shaft, double limit);
    /// Where the feet come to rest in a shaft of the walker's own size.
    [[nodiscard]] std::optional<Foothold> land(const Shaft& shaft, const Probe& found);
    [[nodiscard]] std::optional<Move> walk_among_boxes(const Foothold& from, int dx, int dz);
    /// A step up between two plain places, if there is headroom for it.
    [[nodiscard]] std::optional<Move> rise_to(const Foothold& from, const Foothold& to, int dx,
                                              int dz);
    /// Whether a walker would fall between two places, as between the tops of two fences.
    [[nodiscard]] bool has_gap(const Foothold& from, const Foothold& to, Shaft corridor);
    [[nodiscard]] double rise_limit(const Foothold& from) const;
    [[nodiscard]] bool has_ladder(const Foothold& place, int y);

    CellCache<4> cells_;
    const BlockRegistry& blocks_;
    RouteDesc desc_;
    int width_;  ///< In whole cells.
    double margin_, height_, step_height_, jump_height_;
    Bounds extent_;  ///< Of any block's collision boxes.
    int overhang_;   ///< How many cells sideways those reach: 0 or 1.
    /// A direct-mapped cache of `fill_of`. Every entry begins as that of air.
    std::array<std::pair<BlockId, Fill>, 128> fills_{};
    /// A search comes to each place from up to eight sides, and this spares it all but one probe.
    std::array<KnownPlace, 256> known_{};
    bool has_seen_doors_ = false;
};

/// Heights that differ by less than this are the same.
inline constexpr double height_tolerance = 1e-4;

inline bool is_same_height(double a, double b) {
    return std::abs(a - b) < height_tolerance;
}

}  // namespace talus
