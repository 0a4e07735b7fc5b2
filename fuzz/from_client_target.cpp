// The stream that a server reads once TLS has opened it, as far as the Host and its rules.
#include <talus/net/server.hpp>

#include "fuzz.hpp"
#include "net/transport/address.hpp"
#include "net/wire/messages.hpp"
#include "net/wire/text.hpp"

namespace talus {
namespace {

std::vector<Bytes> from_client_seeds() {
    using namespace net;
    const std::vector<Command> commands{{1, Message::of(Movement{{.forward = 1, .yaw = 30}})},
                                        {2, Message::of(Say{"hello"})},
                                        {4, Message::of(Movement{{.jump = true}, 1, 1})}};
    std::span<const Command> unsent = commands;
    FrameWriter stream;
    stream.push(Lane::control, pack(Hello{.secret = "secret", .name = "Zo\u00eb", .game = "game"}));
    stream.push(Lane::control, pack(Request{"talus://[::1]:1/" + std::string(64, 'A')}));
    stream.push(Lane::control, pack(Request{"set 1 2 3 stone"}));
    stream.push(Lane::game, CommandCodec().write(unsent));
    return {bytes_in(stream.take() + std::string(keep_alive_frame))};
}

struct ConsoleRules : Rules {
    [[nodiscard]] RulesDesc describe() const override {
        return {.reach = 8, .console = Role::guest};
    }
};

void take_client_control(Host& host, PlayerId id, std::string_view message) {
    using namespace net;
    if (const auto hello = unpack<Hello>(message);
        hello && succeeded(check_player_name(hello->name))) {
        insist(printable(hello->name) == hello->name, "a name is printable");
        insist(name_skeleton(name_skeleton(hello->name)).size() <= longest_name_bytes,
               "a skeleton is short");
    }
    const auto request = unpack<Request>(message);
    if (!request) return;
    if (const auto invitation = Invitation::parse(request->line); succeeded(invitation))
        insist(must(Invitation::parse(invitation->text())).secret == invitation->secret,
               "an invitation is read back");
    succeeded(host.run_line(host.player(id), request->line));
}

void run_from_client(ByteSpan input) {
    static const auto host = must(Host::open(must(World::open({.preset = "flat", .workers = 0})),
                                             std::make_shared<ConsoleRules>()));
    const PlayerId id = must(host->join("fuzzer", {}, {.role = Role::guest, .is_remote = true}));
    const Character start{.position = {0, 1, 0}};
    host->player(id)->body = start;
    net::CommandCodec codec;
    succeeded(net::FrameReader().feed(
        text_in(input), net::from_client_limits, [&](net::Lane lane, const std::string& message) {
            if (lane == net::Lane::control) return take_client_control(*host, id, message);
            for (Command& command : codec.read(message).value_or(std::vector<Command>()))
                succeeded(host->submit(id, std::move(command)));
        }));
    insist(succeeded(host->catch_up(3)), "no command fails a tick");
    insist(length(host->player(id)->body.position - start.position) < 4, "nobody moves too fast");
    insist(!host->is_edited(), "a guest changes nothing");
    host->leave(id);
}

}  // namespace

const FuzzTarget from_client_target{from_client_seeds, run_from_client};

}  // namespace talus
