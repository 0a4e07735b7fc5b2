// A multiplayer game. Start one and choose "Invite friends" in its menu; start another with that
// invitation as its argument.
#include <cstdio>
#include <talus/figure.hpp>
#include <talus/game/game.hpp>

struct Dig {
    static constexpr std::string_view topic = "dig";
    talus::BlockPos at;
    void fields(auto& f) { f(at); }
};

// The rules run only where the world is owned. The Host checks who may dig, where and how often.
class Quarry : public talus::Rules {
    [[nodiscard]] talus::RulesDesc describe() const override {
        return {.name = "together", .reach = 8};
    }
    talus::Status start(const std::optional<std::string>& /*saved*/) override {
        host().on<Dig>([this](talus::Player& /*player*/, const Dig& dig) {
            return host().world().set(dig.at, talus::Block::air);
        });
        return {};
    }
};

talus::PropModel miner() {
    talus::Figure figure;
    figure.joint("body", {0, 12, 0})
        .box({{{-5, 12, -2}, {5, 22, 2}}, {200, 60, 50}})
        .box({{{-3, 22, -3}, {3, 28, 3}}, {225, 175, 140}});
    figure.joint("left", {2, 12, 0}, "body").box({{{0, 0, -2}, {4, 12, 2}}, {60, 60, 110}});
    figure.joint("right", {-2, 12, 0}, "body").box({{{-4, 0, -2}, {0, 12, 2}}, {60, 60, 110}});
    figure.clip("idle", 3).bob("body", {0, 0.2, 0});
    figure.clip("walk", 0.7).swing("left", {40, 0, 0}).swing("right", {-40, 0, 0});
    return must(figure.build());
}

struct QuarryView : talus::GameView {
    explicit QuarryView(talus::Game& its_game) : game(its_game) {}

    void take_input() override {
        const talus::Camera& eye = game.camera();
        const auto hit =
            game.world().raycast({eye.position, eye.forward(), 6}).value_or(std::nullopt);
        if (!hit || !game.input().pressed("dig")) return;
        game.send(Dig{hit->position});
        game.predict([&] { return game.world().set(hit->position, talus::Block::air); });
    }
    void prepare(talus::Camera& /*camera*/) override {
        for (const talus::PlayerState& other : game.client().snapshot().others)
            must(game.show_player(other.avatar, model));
    }
    talus::Game& game;
    talus::PropModel model = miner();
};

void play(talus::Game game) {
    QuarryView view(game);
    must(game.run(view));
}

int main(int argc, char** argv) try {
    auto shell =
        must(talus::Shell::open({.name = "together", .actions = {{"dig", "Dig", "mouse_left"}}}));
    if (argc == 1) {
        auto host = must(talus::Host::open(must(talus::World::open()), std::make_shared<Quarry>()));
        play(must(talus::Game::join(shell, *host)));
    } else if (auto link = talus::ask_to_join(shell, {.invitation = argv[1], .game = "together"})) {
        play(must(talus::Game::join(shell, *link)));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
