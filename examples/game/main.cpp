// A whole game on the loop: dig, and each player's score is counted, shown and saved.
#include <cstdio>
#include <map>
#include <talus/game/game.hpp>

struct Dig {
    static constexpr std::string_view topic = "dig";
    talus::BlockPos at;
    void fields(auto& f) { f(at); }
};

class Quarry : public talus::Rules {
    [[nodiscard]] talus::RulesDesc describe() const override { return {.name = "quarry"}; }

    talus::Status start(const std::optional<std::string>& /*saved*/) override {
        host().on<Dig>([this](talus::Player& player, const Dig& dig) -> talus::Status {
            if (length(to_vec3d(dig.at) - player.body.eye()) > 8)
                return tl::unexpected(talus::Error{"that is too far away"});
            if (host().world().get(dig.at) == talus::Block::air) return {};
            return host().world().set(dig.at, talus::Block::air).map([&] {
                if (++scores_[player.id] % 10 == 0)
                    host().emit(talus::Notice{player.name + " has dug ten more"});
            });
        });
        return {};
    }
    talus::Status join(talus::Player& player, const std::optional<std::string>& saved) override {
        scores_[player.id] = talus::decode<int>(saved.value_or("")).value_or(0);
        return {};
    }
    [[nodiscard]] std::string save_player(const talus::Player& player) const override {
        return talus::encode(scores_.at(player.id));
    }
    [[nodiscard]] std::string private_state(const talus::Player& player) const override {
        return save_player(player);
    }

    std::map<talus::PlayerId, int> scores_;
};

class QuarryView : public talus::GameView {
public:
    explicit QuarryView(talus::Game& game) : game_(game) {}

    void take_input() override {
        const talus::Camera& eye = game_.camera();
        const auto hit = must(game_.world().raycast({eye.position, eye.forward(), 6}));
        if (hit) game_.outline(*hit);
        if (hit && game_.input().pressed("dig")) game_.send(Dig{hit->position});
    }
    void draw_hud(talus::Ui& ui) override {
        const int score = must(talus::decode<int>(game_.client().snapshot().private_state));
        ui.text({20, 20}, "Dug: " + std::to_string(score), {.backdrop = talus::hud_backdrop});
    }

private:
    talus::Game& game_;
};

int main(int argc, char** argv) try {
    const std::filesystem::path file = argc > 1 ? argv[1] : "";
    auto shell = must(talus::Shell::open({
        .name = "quarry",
        .title = "Quarry",
        .actions = {{"dig", "Dig", "mouse_left, pad_right_trigger"}},
    }));
    auto world = must(talus::World::open({.file = file}));
    auto host = must(talus::Host::open(std::move(world), std::make_shared<Quarry>()));
    auto game = must(talus::Game::join(shell, *host, {.file = file}));
    QuarryView view(game);
    must(game.run(view));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
