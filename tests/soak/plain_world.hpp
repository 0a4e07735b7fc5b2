// What a world should hold, worked out in the plainest way.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "core/coords.hpp"
#include "support/testing.hpp"

namespace talus {

/// A few places of a world as arrays of blocks, with random edits made to both. Edits stay in those
/// places, so that an honest world has no reason to grow.
class PlainWorld {
public:
    /// The world has not been edited yet.
    explicit PlainWorld(World& world);

    void edit(World& world, Random& random);
    /// False if there is no step to take.
    bool undo(World& world) { return step(world, undone_from_, redone_from_, &World::undo); }
    bool redo(World& world) { return step(world, redone_from_, undone_from_, &World::redo); }

    /// Throws, naming the first block that differs. Returns how many it compared.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    std::size_t compare(const World& world) const;
    [[nodiscard]] const Box& any_site(Random& random) const;

private:
    /// An index into `names_`, since a Block means nothing once its world has closed.
    using Name = std::uint16_t;
    struct Site {
        Box box;
        std::vector<Name> cells;

        [[nodiscard]] std::size_t index(BlockPos at) const;
        Name& operator[](BlockPos at) { return cells.at(index(at)); }
    };
    /// Sites as they were, the latest last.
    using Steps = std::deque<Site>;

    Name index_of(const std::string& name);
    bool step(World& world, Steps& from, Steps& to, Status (World::*take)());

    std::vector<std::string> names_;
    int buildable_ = 0;  ///< Edits use this many of the first names.
    std::vector<Site> sites_;
    Steps undone_from_, redone_from_;
};

}  // namespace talus
