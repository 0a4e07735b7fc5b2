// Ui: text, boxes and pictures.
#include "app/ui_painting.hpp"

#include "core/coords.hpp"

namespace talus {
namespace {

ImVec2 first_pixel(const Interface& interface, Rect place) {
    return {interface.pixels(place.x), interface.pixels(place.y)};
}

ImVec2 last_pixel(const Interface& interface, Rect place) {
    return {interface.pixels(place.x + place.width), interface.pixels(place.y + place.height)};
}

}  // namespace

void paint_picture(Interface& context, ImDrawList& list, const Picture& picture, ImVec2 min,
                   ImVec2 max, ImU32 tint, float rounding) {
    const auto& state = PictureState::of(picture);
    if (!state || max.x <= min.x || max.y <= min.y) return;
    context.pictures_in_use.push_back(state);
    const float stretch = (max.x - min.x) / (max.y - min.y) *
                          static_cast<float>(state->size.height) /
                          static_cast<float>(state->size.width);
    const ImVec2 half{std::min(stretch, 1.0F) / 2, std::min(1 / stretch, 1.0F) / 2};
    list.AddImageRounded(texture_id(state->texture), min, max, {0.5F - half.x, 0.5F - half.y},
                         {0.5F + half.x, 0.5F + half.y}, tint, rounding);
}

bool paint_nine_slice(Interface& context, ImDrawList& list, const NineSlice& frame, ImVec2 min,
                      ImVec2 max, ImU32 tint) {
    const auto& state = PictureState::of(frame.picture);
    if (!state || max.x <= min.x || max.y <= min.y) return state != nullptr;
    context.pictures_in_use.push_back(state);
    const auto [width, height] = state->size;
    const auto border =
        static_cast<float>(std::clamp(frame.border, 0, std::min(width, height) / 2));
    // Each of its pixels covers a whole number of the screen's, unless the corners would then meet.
    const float corner = std::min(border * std::max(context.pixels(frame.scale), 1.0F),
                                  std::floor(std::min(max.x - min.x, max.y - min.y) / 2));
    const ImVec2 inset{border / static_cast<float>(width), border / static_cast<float>(height)};
    const std::array xs{min.x, min.x + corner, max.x - corner, max.x};
    const std::array ys{min.y, min.y + corner, max.y - corner, max.y};
    const std::array us{0.0F, inset.x, 1 - inset.x, 1.0F};
    const std::array vs{0.0F, inset.y, 1 - inset.y, 1.0F};
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            list.AddImage(texture_id(state->texture), {xs[x], ys[y]}, {xs[x + 1], ys[y + 1]},
                          {us[x], vs[y]}, {us[x + 1], vs[y + 1]}, tint);
        }
    }
    return true;
}

Point Ui::size() const {
    interface_->resume();
    const ImVec2 pixels = ImGui::GetIO().DisplaySize;
    return {pixels.x / scale(), pixels.y / scale()};
}

double Ui::scale() const {
    return interface_->scale;
}

Picture Ui::upload(const Image& image, Sampling sampling) const {
    const auto [width, height] = image.size;
    if (std::min(width, height) < 1 || std::max(width, height) > 16'384 ||
        image.pixels.size() != static_cast<std::size_t>(width) * height)
        return {};
    gl::Texture texture;
    if (!gl::try_allocate([&] { texture = gl::make_mipmapped_texture(image); })) return {};
    gl::set_sampling(texture, sampling == Sampling::nearest ? GL_NEAREST : GL_LINEAR,
                     GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    Picture picture;
    picture.state_ =
        std::make_shared<const PictureState>(PictureState{std::move(texture), image.size});
    return picture;
}

Picture Ui::icon(const World& world, Block block) const {
    interface_->resume();
    return interface_->icon(world, block, interface_->pixels(44));
}

std::optional<Point> Ui::project(const Camera& camera, Vec3d place) const {
    const Vec3d way = place - camera.position;
    const double depth = dot(way, camera.forward());
    if (!(depth > 1e-6) || !camera.check()) return std::nullopt;
    const double units = size().y / (2 * depth * std::tan(camera.fov * radians_per_degree / 2));
    return Point{size().x / 2 + units * dot(way, camera.right()),
                 size().y / 2 - units * dot(way, camera.up())};
}

Ray Ui::ray(const Camera& camera, Point point) const {
    const Point screen = size();
    const double slope =
        2 * std::tan(camera.fov * radians_per_degree / 2) / std::max(screen.y, 1.0);
    return {camera.position,
            normalised(camera.forward() + camera.right() * (slope * (point.x - screen.x / 2)) +
                       camera.up() * (slope * (screen.y / 2 - point.y)))};
}

void Ui::set_theme(const Theme& theme) {
    interface_->resume();
    interface_->set_theme(theme);
}

const Theme& Ui::theme() const {
    return interface_->theme;
}

std::optional<Point> Ui::pointer() const {
    interface_->resume();
    if (!ImGui::IsMousePosValid()) return std::nullopt;
    return Point{ImGui::GetMousePos().x / scale(), ImGui::GetMousePos().y / scale()};
}

bool Ui::is_pointer_over_panel() const {
    interface_->resume();
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow |
                                  ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

AreaState Ui::area(std::string_view id, Rect place, MouseButton button) {
    interface_->resume();
    return interface_->areas.add(id, place, button);
}

Rect Ui::text(Point top, std::string_view text, const TextStyle& style) {
    Interface& context = *interface_;
    context.resume();
    if (text.empty()) return {top.x, top.y, 0, 0};
    TextFormat format = context.format(style.large ? TextSize::large : TextSize::normal);
    if (style.size > 0) format.line_height = context.pixels(style.size);
    if (style.font != Font()) format.font = style.font;
    format.wrap = context.pixels(style.wrap);
    format.align = style.align > 0 ? static_cast<float>(std::min(style.align, 1.0)) : 0;
    const ShapedText& shaped = context.text.shape(text, format);
    const ImVec2 extent = shaped.extent();
    const Rect place{top.x - style.align * extent.x / scale(), top.y, extent.x / scale(),
                     extent.y / scale()};
    const ImVec2 at = first_pixel(context, place);
    ImDrawList& list =
        style.over_panels ? *ImGui::GetForegroundDrawList() : *ImGui::GetBackgroundDrawList();
    if (style.backdrop.a > 0) {
        const Rect plate{place.x - 10, place.y - 5, place.width + 20, place.height + 10};
        list.AddRectFilled(first_pixel(context, plate), last_pixel(context, plate),
                           packed(style.backdrop), context.pixels(6));
        context.text.paint(list, shaped, at, packed(style.colour));
    } else {
        context.text.paint_shadowed(list, shaped, at, packed(style.colour));
    }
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
    paint_picture(*interface_, *ImGui::GetBackgroundDrawList(), picture,
                  first_pixel(*interface_, place), last_pixel(*interface_, place), packed(tint), 0);
}

void Ui::frame(Rect place, const NineSlice& frame, Colour tint) {
    interface_->resume();
    paint_nine_slice(*interface_, *ImGui::GetBackgroundDrawList(), frame,
                     first_pixel(*interface_, place), last_pixel(*interface_, place), packed(tint));
}

}  // namespace talus
