// Ui: text, boxes and pictures.
#include "app/ui_painting.hpp"

#include "world/inspection.hpp"

namespace talus {
namespace {

ImU32 packed(Colour colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

ImVec2 first_pixel(const Interface& interface, Rect place) {
    return {interface.pixels(place.x), interface.pixels(place.y)};
}

ImVec2 last_pixel(const Interface& interface, Rect place) {
    return {interface.pixels(place.x + place.width), interface.pixels(place.y + place.height)};
}

}  // namespace

void paint_picture(Interface& interface, ImDrawList& list,
                   const std::shared_ptr<const PictureState>& picture, ImVec2 min, ImVec2 max,
                   ImU32 tint, float rounding) {
    if (!picture || max.x <= min.x || max.y <= min.y) return;
    interface.pictures_in_use.push_back(picture);
    const float stretch = (max.x - min.x) / (max.y - min.y) *
                          static_cast<float>(picture->size.height) /
                          static_cast<float>(picture->size.width);
    const ImVec2 half{std::min(stretch, 1.0F) / 2, std::min(1 / stretch, 1.0F) / 2};
    list.AddImageRounded(texture_id(picture->texture), min, max, {0.5F - half.x, 0.5F - half.y},
                         {0.5F + half.x, 0.5F + half.y}, tint, rounding);
}

Point Ui::size() const {
    interface_->resume();
    const ImVec2 pixels = ImGui::GetIO().DisplaySize;
    return {pixels.x / scale(), pixels.y / scale()};
}

double Ui::scale() const {
    return interface_->scale;
}

Picture Ui::upload(const Image& image) const {
    const auto [width, height] = image.size;
    if (std::min(width, height) < 1 || std::max(width, height) > 16'384 ||
        image.pixels.size() != static_cast<std::size_t>(width) * height)
        return {};
    gl::Texture texture;
    if (!gl::try_allocate([&] { texture = gl::make_mipmapped_texture(image); })) return {};
    gl::set_sampling(texture, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    Picture picture;
    picture.state_ =
        std::make_shared<const PictureState>(PictureState{std::move(texture), image.size});
    return picture;
}

Picture Ui::icon(const World& world, Block block) const {
    interface_->resume();
    const int side = static_cast<int>(interface_->pixels(44));
    const LooksVersion looks = looks_version(world);
    const Interface::IconKey key{looks.world,       block,         world.name(block), side,
                                 looks.definitions, looks.textures};
    const auto [found, is_new] = interface_->icons.try_emplace(key);
    if (!is_new) return found->second;
    const auto kept = interface_->last_icons.find(key);
    return found->second = kept != interface_->last_icons.end()
                               ? kept->second
                               : upload(world.icon(block, side).value_or(Image{}));
}

std::optional<Point> Ui::project(const Camera& camera, Vec3d place) const {
    const Vec3d way = place - camera.position;
    const double depth = dot(way, camera.forward());
    if (!(depth > 1e-6) || !camera.check()) return std::nullopt;
    const double units = size().y / (2 * depth * std::tan(camera.fov * radians_per_degree / 2));
    return Point{size().x / 2 + units * dot(way, camera.right()),
                 size().y / 2 - units * dot(way, camera.up())};
}

Rect Ui::text(Point top, std::string_view text, const TextStyle& style) {
    interface_->resume();
    if (text.empty()) return {top.x, top.y, 0, 0};
    const ImFont* font = style.large ? interface_->large_font : ImGui::GetIO().Fonts->Fonts[0];
    const char* first = &text.front();
    const float wrap = interface_->pixels(style.wrap);
    const ImVec2 extent =
        font->CalcTextSizeA(font->FontSize, FLT_MAX, wrap, first, first + text.size());
    const Rect place{top.x - style.align * extent.x / scale(), top.y, extent.x / scale(),
                     extent.y / scale()};
    const ImVec2 at = first_pixel(*interface_, place);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (style.backdrop.a > 0) {
        box({place.x - 10, place.y - 5, place.width + 20, place.height + 10}, style.backdrop, 6);
    } else {
        const float drop = std::max(interface_->pixels(1), 1.0F);
        list.AddText(font, font->FontSize, {at.x + drop, at.y + drop},
                     IM_COL32(0, 0, 0, style.colour.a * 3 / 4), first, first + text.size(), wrap);
    }
    list.AddText(font, font->FontSize, at, packed(style.colour), first, first + text.size(), wrap);
    return place;
}

void Ui::box(Rect place, Colour fill, double rounding) {
    interface_->resume();
    ImGui::GetBackgroundDrawList()->AddRectFilled(first_pixel(*interface_, place),
                                                  last_pixel(*interface_, place), packed(fill),
                                                  interface_->pixels(rounding));
}

void Ui::border(Rect place, Colour colour, double rounding, double thickness) {
    interface_->resume();
    ImGui::GetBackgroundDrawList()->AddRect(
        first_pixel(*interface_, place), last_pixel(*interface_, place), packed(colour),
        interface_->pixels(rounding), 0, interface_->pixels(thickness));
}

void Ui::bar(Rect place, double share, Colour fill) {
    const double rounding = std::min(place.height / 2, 5.0);
    box({place.x - 2, place.y - 2, place.width + 4, place.height + 4}, {12, 14, 18, 190},
        rounding + 1);
    place.width *= std::min(share, 1.0);
    if (place.width >= 1) box(place, fill, rounding);
}

void Ui::picture(Rect place, const Picture& picture, Colour tint) {
    interface_->resume();
    paint_picture(*interface_, *ImGui::GetBackgroundDrawList(), picture.state_,
                  first_pixel(*interface_, place), last_pixel(*interface_, place), packed(tint), 0);
}

}  // namespace talus
