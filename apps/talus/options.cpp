#include "options.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <talus/net/server.hpp>

#include "values.hpp"

namespace cli {
namespace {

CLI::Option* declare_packs(CLI::App& command, Options& options) {
    const auto read = [&options](const std::vector<std::string>& folders) {
        for (const std::string& folder : folders) {
            const auto path = parse_path(folder);
            if (!path) throw CLI::ValidationError("--pack", path.error().message);
            options.packs.push_back(*path);
        }
    };
    return command
        .add_option_function<std::vector<std::string>>(
            "--pack,--mod", read,
            "A folder, zip or jar of blocks, textures or Lua; may be repeated")
        ->type_name("DIR")
        ->allow_extra_args(false);
}

/// Declares the options of one command.
class Declarer {
public:
    Declarer(CLI::App& app, Options& options, Command command, const char* name,
             const char* purpose, const char* example)
        : command_(*app.add_subcommand(name, purpose)), options_(options) {
        command_.footer(std::string("Example:\n  ") + example);
        command_.callback([&options, command] { options.command = command; });
    }

    /// `parse` gives a Result, whose error is shown after the option's name.
    template <class Target, class Parse>
    CLI::Option* value(const std::string& name, const char* type, Target& target,
                       const Parse& parse, const char* help) {
        const auto read = [name, &target, parse = std::function(parse)](const std::string& text) {
            const auto parsed = parse(text);
            if (!parsed) throw CLI::ValidationError(name, parsed.error().message);
            target = *parsed;
        };
        return command_.add_option_function<std::string>(name, read, help)
            ->type_name(type)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    CLI::Option* source(const char* help) {
        return value("SOURCE", "", options_.source, parse_path, help);
    }
    void packs() {
        declare_packs(command_, options_);
        command_
            .add_option("--drop-pack", options_.dropped_packs, "Forget one of the world's packs")
            ->type_name("NAME")
            ->allow_extra_args(false);
    }
    void flag(const char* name, bool& target, const char* help) {
        command_.add_flag(name, target, help);
    }

    void json() { command_.add_flag("--json", options_.json, "Print one JSON object"); }

    void text(const char* name, const char* type, std::string& target, const char* help) {
        value(
            name, type, target,
            [](const std::string& typed) { return talus::Result<std::string>(typed); }, help);
    }
    void player_name() {
        const auto parse = [](const std::string& name) {
            return talus::check_player_name(name).map([&] { return name; });
        };
        value("--name", "NAME", options_.name, parse,
              "Yours, when talus://HOST:PORT/TOKEN takes the place of a world");
    }

    void map_format(CLI::Option* file) {
        value("--encoding", "NAME", options_.map_format.encoding, parse_encoding,
              "Heightmaps packed into colour: terrarium or terrain-rgb")
            ->needs(file);
        value("--raw-size", "WxH", options_.map_format.raw_size, parse_size,
              "Heightmaps with no header that are not square")
            ->needs(file);
        value("--raw-type", "NAME", options_.map_format.raw_type, parse_raw_type,
              "Their samples: uint8, int16, uint16, int32, float32 or float64")
            ->needs(file);
        value("--byte-order", "NAME", options_.map_format.byte_order, parse_byte_order,
              "Their byte order: little or big")
            ->needs(file);
    }

    void land(CLI::Option* file) {
        value("--preset", "NAME", options_.world.preset, parse_preset,
              "wilds (default), frontier, hills, flat or void")
            ->each(
                [&options = options_](const std::string& /*text*/) { options.has_preset = true; })
            ->excludes(file);
        value("--recipe", "FILE", options_.recipe, parse_path, "Land as data, in place of a preset")
            ->excludes(file, "--preset");
        value("--seed", "N", options_.world.seed, parse_seed, "Picks the land (default 1)")
            ->each([&options = options_](const std::string& /*text*/) { options.has_seed = true; });
        value("--vertical-scale", "S", options_.vertical_scale, number_from(1e-9, 16'000),
              "Heightmaps: blocks for each stored unit")
            ->needs(file);
        value("--horizontal-scale", "N", options_.horizontal_scale, number_from(1, 1024),
              "Heightmaps: blocks for each sample")
            ->needs(file);
        command_.add_flag("--bare", options_.bare, "Heightmaps: no water, caves, trees or grass")
            ->needs(file);
        command_.add_flag("--arid", options_.arid, "Heightmaps: sand and red rock")->needs(file);
        map_format(file);
    }

    CLI::Option* dimension() {
        return command_
            .add_option("--dimension", options_.dimension,
                        "Minecraft worlds: overworld (default), nether, end or MOD:NAME")
            ->type_name("NAME");
    }

    void minecraft() {
        CLI::Option* folder =
            value("--minecraft", "FOLDER", options_.source, parse_path,
                  "A Java Edition world to convert; the same command goes on after a stop")
                ->each([&options = options_](const std::string& /*text*/) {
                    options.from_minecraft = true;
                });
        for (const char* land : {"--heightmap", "--preset", "--recipe", "--seed"})
            folder->excludes(land);
        dimension()->needs(folder);
        value("--box", "X0,Y0,Z0,X1,Y1,Z1", options_.box, parse_box,
              "Minecraft worlds: only the chunks that it touches")
            ->needs(folder);
        threads();
    }

    void threads() {
        value("--threads", "N", options_.world.workers, integer_from(0, 256),
              "Worker threads; 0 does everything on one");
    }

    void scene() {
        land(source(
            "A world, Minecraft folder, schematic, model or heightmap; without one, the preset"));
        dimension();
        command_.add_flag("--smooth", options_.smooth,
                          "Heightmaps: triangles instead of blocks, for looking at");
        packs();
        threads();
        value("--eye", "X,Y,Z", options_.eye, parse_point, "Where the camera is");
        value("--target", "X,Y,Z", options_.target, parse_point, "What it looks at");
        value("--size", "WxH", options_.size, parse_size, "In pixels (default 1280x720)");
        setting("fov", "DEGREES", "The vertical angle of view");
        setting("time", "HH:MM", "The time of day");
        setting("distance", "BLOCKS", "How far one sees (default 16384, at most 65536)");
        setting("detail", "BLOCKS", "How far every block is drawn (default 256, at most 1024)");
        setting("quality", "LEVEL", "low, medium or high");
        setting("view", "VIEW", "lit, mask, normals, levels or wireframe");
        any_setting();
    }

private:
    static void add_setting(Options& options, const std::string& flag, const std::string& key,
                            const std::string& text) {
        // The sandbox's own actions are checked when it starts.
        if (const talus::Status valid = talus::Settings().set(key, text);
            !valid && !key.starts_with("keys.")) {
            throw CLI::ValidationError(flag, valid.error().message);
        }
        options.settings.emplace_back(key, text);
    }

    void setting(const std::string& key, const char* type, const char* help) {
        const auto read = [&options = options_, key](const std::string& text) {
            add_setting(options, "--" + key, key, text);
        };
        command_.add_option_function<std::string>("--" + key, read, help)
            ->type_name(type)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    void any_setting() {
        const auto read = [&options = options_](const std::vector<std::string>& pairs) {
            for (const std::string& pair : pairs) {
                const std::size_t equals = pair.find('=');
                if (equals == std::string::npos) {
                    throw CLI::ValidationError(
                        "--set", "'" + pair + "' is not KEY=VALUE, such as fog=false");
                }
                add_setting(options, "--set", pair.substr(0, equals), pair.substr(equals + 1));
            }
        };
        command_
            .add_option_function<std::vector<std::string>>("--set", read,
                                                           "Overrides one setting; may be repeated")
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false);
    }

    CLI::App& command_;
    Options& options_;
};

void declare_commands(CLI::App& app, Options& options) {
    Declarer play(app, options, Command::play, "play",
                  "Walk, fly and build in a world, a model or a heightmap",
                  "talus play --preset hills --seed 7");
    play.scene();
    play.player_name();
    play.text("--listen", "HOST:PORT", options.listen,
              "The address that \"Invite friends\" offers");

    Declarer render(app, options, Command::render, "render", "Write a picture; needs no display",
                    "talus render --eye -5,400,-5 --target 0,300,-900 --time 17:30 -o dusk.png");
    render
        .value("-o,--output", "OUT.png", options.output, parse_output_picture,
               "The picture to write")
        ->required();
    render.scene();
    CLI::Option* animation = render.value(
        "--animation", "NAME", options.animation,
        [](const std::string& name) { return talus::Result<std::string>(name); },
        "glTF: the clip to pose it in, by name or by number from 0");
    render
        .value("--seconds", "T", options.seconds, number_from(0, 1e9),
               "How far into that clip; past its end it loops")
        ->needs(animation);
    render.player_name();
    render.json();

    Declarer info(app, options, Command::info, "info", "Say what a file holds",
                  "talus info castle.vox --json");
    info.map_format(
        info.source("A world, Minecraft folder, schematic, model or heightmap")->required());
    info.dimension();
    info.json();
    info.packs();

    Declarer create(app, options, Command::create, "new", "Create a world file; never replaces one",
                    "talus new alps.talus --heightmap alps.png --horizontal-scale 8");
    create.value("WORLD", "", options.output, parse_path, "The file to create, such as home.talus")
        ->required();
    create.land(create.value("--heightmap", "FILE", options.source, parse_path,
                             "The ground; it is stored in the world"));
    create.minecraft();
    create.packs();

    Declarer edit(app, options, Command::edit, "edit", "Run console commands on a world",
                  "echo 'fill 0 40 0 9 49 9 bricks' | talus edit home.talus");
    edit.value("WORLD", "", options.source, parse_path, "The world file")->required();
    edit.value("SCRIPT", "", options.script, parse_path,
               "One command a line; without it, standard input");
    edit.packs();
    edit.threads();
    edit.player_name();

    Declarer serve(app, options, Command::serve, "serve",
                   "Open a world to others; needs no display. Standard input is its console",
                   "talus serve home.talus --listen 0.0.0.0:26180");
    serve.value("WORLD", "", options.source, parse_path,
                "The world file or PostgreSQL address, unless --config names one");
    serve.text("--listen", "HOST:PORT", options.listen,
               "Default 127.0.0.1:26180, for this machine alone; port 0 takes a free one");
    serve.text("--public-host", "HOST", options.public_host, "The host that invitations name");
    serve.value("--config", "FILE", options.config, parse_path, "The server's settings, as TOML");
    serve.flag("--standby", options.standby,
               "Wait until the world's owner has gone, and take over");
    serve.packs();
    serve.threads();
    serve.json();

    Declarer paste(app, options, Command::import_model, "import",
                   "Put a model into a world: a schematic or .vox as blocks, a glTF as a prop",
                   "talus import home.talus castle.vox --at -20,64,10");
    paste.value("WORLD", "", options.source, parse_path, "The world file")->required();
    paste
        .value("FILE", "", options.model, parse_path, "A schematic, or a .vox, .gltf or .glb file")
        ->required();
    paste.value("--at", "X,Y,Z", options.at, parse_block, "Where its lowest corner goes")
        ->required();
    paste.packs();
    paste.threads();
    paste.flag("--mirror", options.mirror, "Schematics: swap east and west, before any turn");
    paste.flag("--no-air", options.no_air, "Schematics: keep what is there where they have air");
    paste.flag("--prop", options.as_prop, "Make a prop of a .vox too");
    paste.value("--scale", "S", options.prop_scale, number_from(1e-4, 1e4),
                "Props: blocks for each unit or voxel");
    paste.value("--turn", "DEGREES", options.turn, number_from(-360, 360),
                "Clockwise from above; blocks turn by quarters");

    Declarer out(app, options, Command::export_box, "export",
                 "Write blocks as .schem, .vox or .glb",
                 "talus export home.talus -o castle.glb --box -20,64,10,40,120,70");
    out.value("-o,--output", "OUT", options.output, parse_output_model,
              "The file to write, ending in .schem, .vox or .glb")
        ->required();
    out.value("--box", "X0,Y0,Z0,X1,Y1,Z1", options.box, parse_box,
              "Two opposite corner blocks (default: a whole model, or all of a world's edits)");
    out.packs();
    out.threads();
    out.player_name();
    out.land(out.source(
        "A world, Minecraft folder, schematic, .vox or heightmap; without one, the preset"));
    out.dimension();

    Declarer check(app, options, Command::check, "check",
                   "Verify a world file, and salvage a damaged one",
                   "talus check home.talus --salvage rescued.talus");
    check.value("WORLD", "", options.source, parse_path, "The world file, which is never changed")
        ->required();
    check.value("-o,--salvage", "NEW", options.output, parse_path,
                "Write all that is sound to this new world");
    check.json();

    Declarer backup(app, options, Command::backup, "backup",
                    "Copy a world whole, also while it is being played",
                    "talus backup home.talus home-monday.talus");
    backup.value("WORLD", "", options.source, parse_path, "The world file")->required();
    backup.value("COPY", "", options.output, parse_path, "The file to create; never replaces one")
        ->required();

    Declarer bench(app, options, Command::bench, "bench",
                   "Fly a fixed path and report times and memory",
                   "talus bench --quality low --distance 16384 --json");
    bench.scene();
    bench.value("--frames", "N", options.frames, integer_from(1, 1'000'000),
                "Frames in the flight (default 240)");
    bench.value("--flight", "BLOCKS", options.flight, number_from(0, 1e8),
                "Its length (default 2400)");
    bench.json();

    Declarer mod(app, options, Command::mod, "mod",
                 "Make a folder with a working mod in it, or test one", "talus mod bells");
    mod.value("NAME", "", options.source, parse_path, "Its folder");
    mod.flag("--test", options.tests_mod, "Run its test.lua in a flat world, with no window");
    mod.flag("--reference", options.prints_reference, "Print the Lua reference, as Markdown");
    mod.packs();

    Declarer package(app, options, Command::package, "package",
                     "Make a folder that plays a mod as a game of its own",
                     "talus package my_game -o my_game-windows --runtime talus-windows");
    package.value("MOD", "", options.source, parse_path, "The game's own mod")->required();
    package.value("-o,--output", "FOLDER", options.output, parse_path, "The folder to create")
        ->required();
    package.value("--runtime", "FOLDER", options.runtime, parse_path,
                  "Talus's Linux archive or Windows zip, unpacked (default: this one)");
    package.packs();

    Declarer(app, options, Command::selftest, "selftest",
             "Check this machine's graphics driver, and print a report", "talus selftest")
        .json();
}

/// An invitation holds a secret, so it must never be taken for a file and named in a message.
void take_invitation(Options& options) {
    const auto is_invitation = [](const std::filesystem::path& path) {
        return path.string().starts_with("talus:/");
    };
    const bool joins = std::ranges::count(std::array{Command::play, Command::edit, Command::render,
                                                     Command::export_box},
                                          options.command) > 0;
    if (is_invitation(options.output) || (is_invitation(options.source) && !joins))
        throw CLI::ValidationError("talus://",
                                   "only play, edit, render and export work on a server");
    if (!is_invitation(options.source)) return;
    options.invitation = std::exchange(options.source, {}).string();
    if (options.has_seed || options.smooth || options.bare || options.arid ||
        options.vertical_scale || options.horizontal_scale || options.has_map_format())
        throw CLI::ValidationError("talus://", "a server has its own land");
}

}  // namespace

talus::Status Options::apply_to(talus::Settings& defaults) const {
    for (const auto& [key, value] : settings) {
        if (talus::Status set = defaults.set(key, value); !set) return set;
    }
    return {};
}

std::variant<Options, ExitStatus> parse_command_line(int argc, char** argv) {
    Options options;
    CLI::App app("Talus: an endless block world, seen to the horizon.", "talus");
    app.allow_windows_style_options(false);  // a path may start with a slash there too
    app.set_version_flag("--version", "talus " TALUS_VERSION);
    app.require_subcommand(0, 1);
    app.footer(
        "With no command, talus lists your worlds. 'talus COMMAND --help' lists a command's "
        "options.\n\nExample:\n  talus render --seed 7 --time 17:30 -o dusk.png");
    app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
        return std::string("talus: ") + error.what() +
               "\nRun with --help for the commands and their options.\n";
    });
    declare_packs(app, options)->check(CLI::Validator(CLI::ExistingDirectory).description(""));
    declare_commands(app, options);
    try {
        app.parse(argc, argv);
        take_invitation(options);
        if (options.smooth && options.source.empty())
            throw CLI::ValidationError("--smooth", "it needs a heightmap as SOURCE");
        if (options.eye && options.eye == options.target) {
            throw CLI::ValidationError("--target", "it is the same point as --eye");
        }
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? done : wrong_usage;
    }
    return options;
}

}  // namespace cli
