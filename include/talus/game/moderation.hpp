// Who changed what, taking it back, and protected areas. docs/hosting/moderation.md is the guide.
//
//     // In Rules::start:
//     history.emplace(host());
//     talus::add_protected_areas(host());
//     // In Rules::save, so that edits and their history are saved together:
//     history->catch_up();
//
// Use these on the world's thread, while the Host is open. They need no OpenGL.
#pragma once

#include <talus/game/host.hpp>

namespace talus {

/// Copies are views of the same history. Make one for a Host, to which it gives the verbs `who` and
/// `rollback`. It records players' and the console's edits in the world, and what they set
/// off, such as a torch that drops with its wall.
class EditHistory {
public:
    /// Past `budget` bytes, the oldest is forgotten.
    explicit EditHistory(Host& host, std::size_t budget = std::size_t{128} << 20);

    /// Records what has happened since the last tick.
    void catch_up() const;
    /// The name of whoever last changed a block or its data. The console's is `console`.
    [[nodiscard]] Result<std::optional<std::string>> who(BlockPos position) const;
    /// Takes back what one player has done in that time, but for blocks that others have changed
    /// since. It is one step of the editor's undo, and it counts the blocks that it changes.
    [[nodiscard]] Result<std::int64_t> roll_back(std::string_view name, double minutes,
                                                 Editor editor) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// Gives a Host the verbs `protect`, `unprotect` and `protected`, and keeps builders from writing
/// in an area unless it names them. Areas are saved in the world.
void add_protected_areas(Host& host);

}  // namespace talus
