#include "audio/sound_library.hpp"

#include <algorithm>
#include <set>

#include "audio/sound_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "packs/pack_files.hpp"

namespace talus {

/// The build embeds assets/sounds as this.
std::string_view builtin_sound(std::string_view name);

namespace {

std::string sound_key(std::string_view typed) {
    return setting_name(pack_file_key(typed));
}

/// `step_2`, `step2` and `step.2` are variants of `step`.
std::string_view without_variant_number(std::string_view name) {
    std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    if (stem.size() == name.size()) return name;
    if (stem.ends_with('_') || stem.ends_with('.') || stem.ends_with('/')) stem.remove_suffix(1);
    return stem.empty() ? name : stem;
}

Result<SharedSoundClip> read_pack_sound(const PackFiles& files, const std::string& key,
                                        std::size_t& room) {
    auto bytes = files.read(key);
    if (!bytes) return fail(bytes.error());
    const auto format = check_sound_file(*bytes);
    if (!format) return fail("{}: {}", files.path_of(key), format.error().message);
    const std::size_t size =
        bytes->size() + (is_streamed(*format) ? 0 : format->samples() * sizeof(float));
    if (size > room) {
        return fail("{}: the packs' sounds come to over {} MiB", files.path_of(key),
                    SoundLibrary::max_pack_bytes >> 20);
    }
    room -= size;
    return std::make_shared<const SoundClip>(SoundClip{std::move(*bytes)});
}

}  // namespace

ByteSpan SoundClip::bytes() const {
    return owned.empty() ? bytes_of_text(embedded) : ByteSpan(owned);
}

SoundLibrary::SoundLibrary(std::uint32_t seed) : random_(seed) {
    for (const std::string_view path : split(builtin_sound("*"), "\n")) {
        add_file(built_in_, path,
                 std::make_shared<const SoundClip>(SoundClip{.embedded = builtin_sound(path)}));
    }
}

void SoundLibrary::add_file(Layer& layer, std::string_view path, const SharedSoundClip& clip) {
    const std::string name = sound_key(path.substr(0, path.rfind('.')));
    const std::string family(without_variant_number(name));
    if (family != name) layer[name].clips.push_back(clip);
    layer[family].clips.push_back(clip);
    layer[family].is_listed = true;
}

std::vector<std::string> SoundLibrary::load_packs(const std::vector<std::filesystem::path>& folders,
                                                  std::span<const PackFiles> served) {
    constexpr std::size_t max_notices = 50;
    std::vector<std::string> notices;
    const auto notice = [&](std::string text) {
        if (notices.size() < max_notices) notices.push_back(std::move(text));
    };
    packs_.clear();
    std::size_t room = max_pack_bytes;
    std::vector<Result<PackFiles>> packs(served.begin(), served.end());
    std::ranges::transform(folders, std::back_inserter(packs), PackFiles::list);
    for (const Result<PackFiles>& files : packs) {
        if (!files) {
            notice(files.error().message);
            continue;
        }
        Layer own;
        for (const auto& [key, path] : files->paths) {
            if (is_pack_sound(key)) {
                if (const auto clip = read_pack_sound(*files, key, room)) {
                    add_file(own, key.substr(key.find('/') + 1), *clip);
                } else {
                    notice("skipped a sound: " + clip.error().message);
                }
            } else if (key.starts_with("sounds/") &&
                       (key.ends_with(".mp3") || key.ends_with(".flac"))) {
                notice("skipped a sound: " + display_name(path) + ": save it as Ogg or WAV");
            }
        }
        own.merge(packs_);
        packs_ = std::move(own);
    }
    return notices;
}

Status SoundLibrary::add(std::string_view name, ByteSpan file) {
    const std::string key = sound_key(name);
    if (key.empty() || key.size() > 255) return fail("a sound's name has 1 to 255 bytes");
    if (const auto format = check_sound_file(file); !format) {
        return fail(format.error().code, "cannot add the sound '{}': {}", name,
                    format.error().message);
    }
    added_[key] = {
        {std::make_shared<const SoundClip>(SoundClip{Bytes(file.begin(), file.end())})}, 0, true};
    return {};
}

SoundLibrary::Variants* SoundLibrary::find(std::string_view name) {
    for (Layer* layer : {&packs_, &added_, &built_in_}) {
        if (const auto found = layer->find(name); found != layer->end()) return &found->second;
    }
    return nullptr;
}

/// A material need not have every sound, and a block may name one that no pack has.
SoundLibrary::Variants* SoundLibrary::find_substitute(std::string_view name) {
    const std::size_t slash = name.rfind('/');
    if (slash == std::string_view::npos) return nullptr;
    const std::string folder(name.substr(0, slash)), action(name.substr(slash));
    if (action == "/open" || action == "/close") return find("door" + action);
    if (action == "/splash" || action == "/swim") return find("water" + action);
    if (action == "/use") return find("switch/use");
    constexpr std::array actions{"/dig", "/step", "/place", "/break"};
    if (std::ranges::find(actions, action) == actions.end()) return nullptr;
    for (const char* other : actions) {
        if (Variants* found = find(folder + other)) return found;
    }
    return find("stone" + action);
}

Result<SharedSoundClip> SoundLibrary::choose(std::string_view name) {
    const std::string key = sound_key(name);
    Variants* found = find(key);
    if (found == nullptr) found = find_substitute(key);
    if (found == nullptr) {
        const std::vector<std::string> known = names();
        const auto nearest =
            nearest_name(std::string_view(key).substr(0, 255),
                         std::vector<std::string_view>(known.begin(), known.end()));
        return fail(ErrorCode::not_found, "there is no sound named '{:.60}'{}", name,
                    nearest ? fmt::format("; did you mean '{}'?", *nearest) : "");
    }
    if (const std::size_t count = found->clips.size(); count > 1)
        found->last = (found->last + 1 + random_() % (count - 1)) % count;
    return found->clips[found->last];
}

std::vector<std::string> SoundLibrary::names() const {
    std::set<std::string> all;
    for (const Layer* layer : {&packs_, &added_, &built_in_}) {
        for (const auto& [name, variants] : *layer) {
            if (variants.is_listed) all.insert(name);
        }
    }
    return {all.begin(), all.end()};
}

}  // namespace talus
