#include <talus/ui/layout.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "formats/image/png.hpp"
#include "packs/pack_files.hpp"

namespace talus {
namespace {

constexpr std::string_view pack_ui_folder = "ui/";

class UiAssetLoader {
public:
    UiAssetLoader(const PackFiles& files, UiAssets& assets) : files_(files), assets_(assets) {}

    /// Files of other kinds are passed over.
    Status load(const std::string& key) {
        const std::size_t dot = key.rfind('.');
        const std::string ending = dot != std::string::npos ? key.substr(dot) : "";
        if (ending != ".toml" && ending != ".png" && ending != ".ttf" && ending != ".otf")
            return {};
        const std::string name = key.substr(pack_ui_folder.size(), dot - pack_ui_folder.size());
        const std::string path = files_.path_of(key);
        if (++count_ > 256) return fail("{}: a pack's interface may have up to 256 files", path);
        const auto bytes = files_.read(key);
        if (!bytes) return fail(bytes.error());
        if (ending == ".png") {
            const auto image = picture(*bytes);
            if (!image) return fail("{}: {}", path, image.error().message);
            assets_.pictures[name] = std::make_shared<const Image>(*image);
            return {};
        }
        if (const Status fits = spend(bytes->size()); !fits)
            return fail("{}: {}", path, fits.error().message);
        if (ending == ".toml")
            return UiLayout::parse(text_of_bytes(*bytes), path).map([&](const UiLayout& layout) {
                assets_.layouts[name] = layout;
            });
        return Font::decode(std::string(text_of_bytes(*bytes)), path).map([&](const Font& font) {
            assets_.fonts[name] = font;
        });
    }

private:
    Status spend(std::size_t bytes) {
        if (bytes > room_) return fail("a pack's interface may take up to 128 MiB");
        room_ -= bytes;
        return {};
    }

    Result<Image> picture(const Bytes& bytes) {
        const auto size = png_size(bytes);
        if (!size) return fail(size.error());
        if (std::max(size->width, size->height) > 2048)
            return fail("it is {}x{}, and may have up to 2,048 pixels a side", size->width,
                        size->height);
        return spend(sizeof(Colour) * size->width * size->height).and_then([&] {
            return decode_png(bytes);
        });
    }

    const PackFiles& files_;
    UiAssets& assets_;
    int count_ = 0;
    std::size_t room_ = std::size_t{128} << 20;
};

}  // namespace

std::vector<std::string> UiAssets::load(const std::filesystem::path& pack) {
    const auto files = PackFiles::list(pack);
    if (!files) return {files.error().message};
    UiAssetLoader loader(*files, *this);
    std::vector<std::string> notices;
    for (const auto& [key, path] : files->paths) {
        if (!key.starts_with(pack_ui_folder)) continue;
        if (const Status loaded = loader.load(key); !loaded)
            notices.push_back(loaded.error().message);
    }
    return notices;
}

}  // namespace talus
