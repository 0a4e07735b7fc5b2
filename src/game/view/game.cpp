// Game: its frame, and what a view may ask of it.
#include <talus/block_body.hpp>
#include <talus/packs.hpp>
#include <utility>

#include "game/view/game_state.hpp"

namespace talus {
namespace {

constexpr Colour outline_colour{10, 10, 14, 170};

/// White with a dark edge, so that it shows on snow and at night alike.
void draw_crosshair(Ui& ui) {
    const Point middle{std::round(ui.size().x / 2), std::round(ui.size().y / 2)};
    for (const auto& [edge, colour] :
         {std::pair{1.0, Colour{0, 0, 0, 210}}, {0.0, Colour{255, 255, 255}}}) {
        ui.box({middle.x - 8 - edge, middle.y - 1 - edge, 16 + 2 * edge, 2 + 2 * edge}, colour);
        ui.box({middle.x - 1 - edge, middle.y - 8 - edge, 2 + 2 * edge, 16 + 2 * edge}, colour);
    }
}

}  // namespace

GameState::GameState(Shell& its_shell, Source source, GameDesc its_desc, Renderer its_renderer)
    : shell(its_shell),
      host(source.host),
      connection(source.connection),
      world(source.world),
      desc(std::move(its_desc)),
      own_client(std::move(source.own_client)),
      client(own_client ? *own_client : *source.connections_client),
      renderer(std::move(its_renderer)) {
    follow_settings();
    show_title();
    load_assets();
}

GameState::~GameState() {
    shell_state.sound.stop_all();
    try {
        server.reset();
        if (host != nullptr) host->leave(client.self().id);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", shell_state.desc.name.c_str(), error.what());
    }
}

void GameState::follow_settings() {
    if (settings_revision == shell_state.settings_revision) return;
    settings_revision = shell_state.settings_revision;
    const Settings& settings = shell.settings();
    camera.fov = settings.fov;
    camera.distance = settings.distance;
    camera.detail = settings.detail;
    renderer.settings() = settings.render;
}

Movement GameState::movement(bool is_playing) const {
    const auto pauses = [](const auto& opened) { return opened->screen.pauses; };
    Movement now{.intent = {.yaw = camera.yaw - deck_lag, .pitch = camera.pitch}};
    if (!is_playing) {
        now.pauses = std::ranges::any_of(screens, pauses);
        return now;
    }
    const Input& input = shell.input();
    now.intent = input.intent(camera);
    now.intent.yaw -= deck_lag;
    now.intent.jump = now.intent.jump || input.pressed("jump");
    std::uint32_t bit = 1;
    for (const std::string& button : client.rules().buttons) {
        if (input.held(button)) now.held |= bit;
        if (input.pressed(button)) now.pressed |= bit;
        bit <<= 1;
    }
    return now;
}

Status GameState::exchange(int ticks) {
    if (host == nullptr) {
        exchange_with_server(0, movement(false));
        return {};
    }
    let_friends_in();
    const PlayerId id = client.self().id;
    for (Command& command : client.take_commands())
        shell.check(host->submit(id, std::move(command)));
    if (ticks == 0) return {};
    if (const Status ticked = host->catch_up(ticks); !ticked) shell.tell(ticked.error().message);
    return host->snapshot(id)
        .and_then([](const GameSnapshot& sent) { return decode<GameSnapshot>(encode(sent)); })
        .map([&](GameSnapshot received) { client.receive(std::move(received)); });
}

Status GameState::advance(double seconds, const Movement& now) {
    if (host == nullptr) {
        exchange_with_server(seconds, now);
        return {};
    }
    return exchange(client.advance(std::min(seconds, desc.longest_frame), now)).map([&] {
        Entities(world).set_blend(client.world_blend());
    });
}

Status GameState::update(const Camera& viewer) {
    if (host == nullptr) return world.update(viewer);
    return host->update({&viewer, 1}).map([&] { send_to_friends(); });
}

void GameState::follow_player() {
    const Character& body = client.self().body;
    camera.yaw += body.ride.turn_since(std::exchange(followed_ride, body.ride)) - deck_lag;
    const double own_yaw = camera.yaw;
    camera = BlockBodies(world).view(body, camera, client.blend());
    deck_lag = camera.yaw - own_yaw;
}

void GameState::act_on(const Message& event) {
    if (const auto notice = event.as<Notice>()) {
        notice->is_warning ? shell.warn(notice->text) : shell.tell(notice->text);
    } else if (const auto played = event.as<PlaySound>()) {
        if (!was_predicted(played->sound)) shell.play(played->sound);
    } else if (auto notes = event.as<DebugNotes>()) {
        debug.set_notes(std::move(notes->lines));
    } else if (const auto turn = event.as<TurnCamera>()) {
        camera.yaw = turn->yaw;
        camera.pitch = std::clamp(turn->pitch, -90.0, 90.0);
    } else if (const auto asked = event.as<OpenScreen>()) {
        // A screen from the rules replaces their last, and lies under what the player has opened.
        std::erase_if(screens, [](const auto& opened) { return opened->is_from_rules; });
        if (auto screen =
                asked->name.empty() ? std::nullopt : view->screen(asked->name, asked->data))
            screens.insert(screens.begin(),
                           std::make_shared<OpenedScreen>(OpenedScreen{std::move(*screen), true}));
        screens_changed();
    }
    if (layouts.receive(event, world)) open_layouts();
    chat.receive(event);
    view->on_event(event);
}

Status GameState::frame() {
    const Input& input = shell.input();
    const bool is_playing = screens.empty();
    const std::shared_ptr<OpenedScreen> top_before = is_playing ? nullptr : screens.back();
    follow_settings();
    if (is_playing) {
        input.look(camera);
        view->take_input();
        if (input.pressed("hide")) shows_interface = !shows_interface;
        if (screens.empty() && (input.pressed("menu") || window.lost_focus())) open("menu", {});
        if (screens.empty() && is_together() && input.pressed("chat")) open("chat", {});
    }

    if (Status passed = advance(window.frame_seconds(), movement(is_playing)); !passed)
        return passed;
    follow_player();
    for (const Message& event : client.take_events()) act_on(event);
    std::erase_if(predicted_sounds, [&](const PredictedSound& sound) {
        return sound.first <= client.snapshot().acknowledged;
    });
    report_backup();

    renderer.settings().time_of_day = client.snapshot().hour;
    Camera shown = camera;
    view->prepare(shown);
    drop_unshown_figures();
    if (Status updated = update(shown); !updated) return updated;
    listen(shown);
    if (window.target().size.width == 0) return {};
    if (input.pressed("screenshot")) take_screenshot(shown);
    Status drawn = renderer.draw(shown, window.target());
    for (const std::string& notice : renderer.take_notices()) shell.warn(notice);
    draw_interface(top_before.get());
    return drawn;
}

void GameState::load_assets() {
    ui_assets = {};
    for (const PackInfo& pack : WorldPacks(world).list()) {
        if (pack.folder.empty()) continue;
        for (const std::string& notice : ui_assets.load(pack.folder)) shell.warn(notice);
    }
    for (const std::string& notice : shell_state.sound.load_packs(world)) shell.warn(notice);
}

void GameState::listen(const Camera& from) {
    const GameSnapshot& now = client.snapshot();
    const std::map<PlayerId, Footsteps> before = std::exchange(footsteps, {});
    const auto follow = [&](const Avatar& walker) {
        Footsteps& steps = footsteps[walker.id];
        if (const auto known = before.find(walker.id); known != before.end()) steps = known->second;
        if (!now.is_paused) shell.play(steps.follow(world, walker.body));
    };
    follow(now.self.avatar);
    for (const PlayerState& other : now.others) follow(other.avatar);
    shell_state.sound.listen(shell.settings().volumes, &world, from, now.hour);
}

void GameState::take_screenshot(const Camera& from) {
    const auto file =
        renderer.capture(from, window.target().size).and_then([&](const Image& picture) {
            return shell_state.saves.save_screenshot(picture);
        });
    if (shell.check(file)) shell.tell("Saved " + display_name(*file));
}

void GameState::draw_interface(const OpenedScreen* top_before) {
    Ui ui = window.ui();
    const bool is_shown = shows_interface || !screens.empty();
    if (shows_interface) view->draw_hud(ui);
    if (shows_interface) draw_hud_layouts(ui);
    double top = 16;
    top += host != nullptr ? draw_save_failure(ui, top) : draw_link_failure(ui, top);
    if (shows_interface) draw_chat(ui);
    if (shows_interface && screens.empty()) {
        if (desc.has_crosshair) draw_crosshair(ui);
        if (const std::string hint = view->hint(); !hint.empty()) {
            const TextStyle style{.align = 0.5, .wrap = ui.size().x - 80, .backdrop = hud_backdrop};
            top += ui.text({ui.size().x / 2, top}, hint, style).height + 14;
        }
    }
    // A screen that has just opened must not see the press that opened it.
    if (!screens.empty() && screens.back().get() == top_before) show_top_screen(ui);
    shell_state.click_if_used(ui);
    if (!is_shown) return;
    shell_state.draw_notices(ui, top);
    const double hour = renderer.settings().time_of_day;
    debug.draw(world, renderer, camera);
    if (host != nullptr && renderer.settings().time_of_day != hour)
        host->set_hour(renderer.settings().time_of_day);
}

Result<Game> Game::join(Shell& shell, Host& host, GameDesc desc) {
    const bool is_sound = desc.longest_frame > 0 && desc.longest_frame <= 1;
    if (!is_sound) return tl::unexpected(Error{"longest_frame must be over 0, and up to 1"});
    auto renderer = Renderer::create(host.world(), shell.settings().render);
    if (!renderer) return tl::unexpected(renderer.error());
    auto first = host.join(local_identity, "Player").and_then([&](PlayerId id) {
        return host.snapshot(id);
    });
    if (!first) return tl::unexpected(first.error());
    GameState::Source source{host.world(), &host, Client(host.desc(), std::move(*first))};
    return Game(std::make_unique<GameState>(shell, std::move(source), std::move(desc),
                                            std::move(*renderer)));
}

#ifdef TALUS_HAS_NET
Result<Game> Game::join(Shell& shell, Connection& connection, GameDesc desc) {
    if (connection.purpose() != Purpose::play)
        return tl::unexpected(Error{"that connection was not opened to play"});
    auto renderer = Renderer::create(connection.world(), shell.settings().render);
    if (!renderer) return tl::unexpected(renderer.error());
    desc.file.clear();
    desc.can_be_saved = false;
    if (desc.title.empty()) desc.title = connection.address();
    GameState::Source source{.world = connection.world(),
                             .connection = &connection,
                             .connections_client = &connection.client()};
    return Game(std::make_unique<GameState>(shell, std::move(source), std::move(desc),
                                            std::move(*renderer)));
}
#endif

Game::Game(std::unique_ptr<GameState> state) : state_(std::move(state)) {}
Game::Game(Game&&) noexcept = default;
Game& Game::operator=(Game&&) noexcept = default;
Game::~Game() = default;

Result<Ending> Game::run(GameView& view) {
    GameState& game = *state_;
    Status played;
    if (game.desc.waits_for_land) {
        // Settling hands the blocks to the saver, so the players' records must be there first.
        played = game.update(game.camera).and_then([&] { return game.world.settle(game.camera); });
    }
    game.view = &view;
    game.has_ended = false;
    for (const OpenScreen& early : std::exchange(game.early_screens, {}))
        game.open(early.name, early.data);
    for (const Message& event : game.client.take_events()) game.act_on(event);
    game.screens_changed();
    while (played && !game.has_ended) {
        if (!game.shell_state.next_frame()) game.leave(Ending::quit);
        // A game with others in it goes on while the window is minimised.
        if (!game.has_ended && (game.window.target().size.width > 0 || game.is_together()))
            played = game.frame();
    }
    game.view = nullptr;
    game.drop_unshown_figures();
    game.screens.clear();
    game.last_screens.clear();
    if (game.server) {
        // What friends did until this moment is saved too.
        game.server.reset();
        if (game.is_saved() && !game.is_abandoned && game.last_save)
            game.last_save = game.host->save();
    }
    if (!played || InterruptCatcher::is_interrupted()) game.rescue();
    if (game.backup.valid()) game.backup.wait();
    game.report_backup();
    game.shell_state.store_changes();
    if (!played) return tl::unexpected(played.error());
    return game.last_save.map([&] { return game.ending; });
}

Shell& Game::shell() {
    return state_->shell;
}

const Input& Game::input() const {
    return state_->shell.input();
}

World& Game::world() {
    return state_->world;
}

const Client& Game::client() const {
    return state_->client;
}

Client& Game::mutable_client() {
    return state_->client;
}

void Game::predict(const std::function<Status()>& writes, const Sound& sound) {
    state_->predict(writes, sound);
}

bool Game::is_remote() const {
    return state_->host == nullptr;
}

bool Game::can_invite() const {
    return state_->can_invite();
}

Renderer& Game::renderer() {
    return state_->renderer;
}

const Camera& Game::camera() const {
    return state_->camera;
}

double Game::frame_seconds() const {
    return state_->window.frame_seconds();
}

void Game::outline(const RayHit& hit) {
    if (!shows_hud()) return;
    const Vec3d corner = to_vec3d(hit.position);
    for (const Bounds& part : state_->world.info(hit.block).shape)
        state_->renderer.outline({corner + part.min, corner + part.max}, outline_colour);
}

void Game::outline(const BlockBodyHit& hit) {
    const auto frame = Entities(state_->world).drawn_at(hit.body);
    if (!shows_hud() || !frame) return;
    const Vec3d corner = to_vec3d(hit.aboard.position);
    for (const Bounds& part : state_->world.info(hit.aboard.block).shape)
        state_->renderer.outline(*frame, {corner + part.min, corner + part.max}, outline_colour);
}

void Game::shift_camera(Vec3d offset) {
    state_->camera.position = state_->camera.position + offset;
}

const UiAssets& Game::ui_assets() const {
    return state_->ui_assets;
}

void Game::reload_assets() {
    state_->load_assets();
}

void Game::open(Screen screen) {
    state_->open(std::move(screen));
}

void Game::open(std::string_view name, std::string_view data) {
    state_->open(name, data);
}

void Game::close() {
    state_->close();
}

void Game::close_all() {
    state_->close_all();
}

std::string_view Game::screen() const {
    return is_playing() ? std::string_view() : state_->screens.back()->screen.name;
}

bool Game::is_playing() const {
    return state_->screens.empty();
}

bool Game::shows_interface() const {
    return state_->shows_interface;
}

bool Game::shows_hud() const {
    return is_playing() && state_->shows_interface;
}

void Game::leave(Ending ending) {
    state_->leave(ending);
}

void Game::abandon() {
    state_->is_abandoned = true;
}

const std::filesystem::path& Game::file() const {
    return state_->desc.file;
}

bool Game::is_save_failing() const {
    return state_->is_saved() && !state_->world.file_status();
}

}  // namespace talus
