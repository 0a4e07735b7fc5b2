#include "net/wire/messages.hpp"

#include "core/error.hpp"
#include "net/wire/patch.hpp"

namespace talus::net {

std::string CommandCodec::write(std::span<const Command>& commands) {
    constexpr std::size_t enough_bytes = 16 << 10;
    Encoder out;
    for (std::size_t count = 0;
         !commands.empty() && count < most_in_a_message && out.bytes.size() < enough_bytes;
         ++count) {
        const auto& [sequence, message] = commands.front();
        const bool moves = message.topic == Movement::topic;
        out((sequence - sequence_) << 1 | std::uint64_t{moves});
        if (moves) {
            out(make_patch(movement_, message.data));
            movement_ = message.data;
        } else {
            out(message.topic, message.data);
        }
        sequence_ = sequence;
        commands = commands.subspan(1);
    }
    return std::move(out.bytes);
}

Result<std::vector<Command>> CommandCodec::read(std::string_view message) {
    constexpr std::size_t longest_movement = 128;
    constexpr std::uint64_t last_sequence = std::uint64_t{1} << 40;
    std::vector<Command> commands;
    Decoder in(message);
    while (!in.is_at_end()) {
        std::uint64_t head = 0;
        in(head);
        const std::uint64_t step = head >> 1;
        if (step == 0 || step > last_sequence - sequence_ || commands.size() == most_in_a_message)
            return fail("it sent commands out of order, or too many");
        Message& command = commands.emplace_back(Command{sequence_ += step}).message;
        if ((head & 1) == 0) {
            in(command.topic, command.data);
            in.require(command.topic.size() + command.data.size() <= longest_command);
            continue;
        }
        std::string patch;
        in(patch);
        if (const Status applied = apply_patch(movement_, patch, longest_movement); !applied)
            return fail(applied.error());
        command = {std::string(Movement::topic), movement_};
    }
    return in.finish().map([&] { return std::move(commands); });
}

}  // namespace talus::net
