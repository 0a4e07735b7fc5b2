#include "text/font_libraries.hpp"

#include "core/error.hpp"

#ifdef TALUS_FREETYPE_FILE

#include <freetype/freetype.h>
#include <fribidi.h>
#include <hb.h>

#include <map>
#include <mutex>
#include <span>

#include "core/shared_library.hpp"
#include "text/system_fonts.hpp"

namespace talus {
namespace {

/// The functions that are used, under their own names.
class FontFunctions {
    template <class Function>
    Function* find(const Result<SharedLibrary>& library, const char* name) {
        auto* found = library ? library->function<Function>(name) : nullptr;
        if (found == nullptr)
            problem = library ? name + std::string(" is missing") : library.error().message;
        return found;
    }

    Result<SharedLibrary> freetype_ =
        SharedLibrary::load(TALUS_FREETYPE_FILE, TALUS_FREETYPE_FOLDER);
    Result<SharedLibrary> harfbuzz_ =
        SharedLibrary::load(TALUS_HARFBUZZ_FILE, TALUS_HARFBUZZ_FOLDER);
    Result<SharedLibrary> fribidi_ = SharedLibrary::load(TALUS_FRIBIDI_FILE, TALUS_FRIBIDI_FOLDER);

public:
    std::string problem;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define TALUS_FROM(library, name) decltype(&::name) name = find<decltype(::name)>(library, #name)
    TALUS_FROM(freetype_, FT_Done_FreeType);
    TALUS_FROM(freetype_, FT_Get_Char_Index);
    TALUS_FROM(freetype_, FT_Init_FreeType);
    TALUS_FROM(freetype_, FT_Load_Glyph);
    TALUS_FROM(freetype_, FT_New_Face);
    TALUS_FROM(freetype_, FT_New_Memory_Face);
    TALUS_FROM(freetype_, FT_Render_Glyph);
    TALUS_FROM(freetype_, FT_Select_Size);
    TALUS_FROM(freetype_, FT_Set_Char_Size);
    TALUS_FROM(freetype_, FT_Set_Transform);
    TALUS_FROM(harfbuzz_, hb_blob_create);
    TALUS_FROM(harfbuzz_, hb_blob_create_from_file);
    TALUS_FROM(harfbuzz_, hb_blob_destroy);
    TALUS_FROM(harfbuzz_, hb_buffer_add_utf32);
    TALUS_FROM(harfbuzz_, hb_buffer_create);
    TALUS_FROM(harfbuzz_, hb_buffer_destroy);
    TALUS_FROM(harfbuzz_, hb_buffer_get_glyph_infos);
    TALUS_FROM(harfbuzz_, hb_buffer_get_glyph_positions);
    TALUS_FROM(harfbuzz_, hb_buffer_guess_segment_properties);
    TALUS_FROM(harfbuzz_, hb_buffer_set_direction);
    TALUS_FROM(harfbuzz_, hb_face_create);
    TALUS_FROM(harfbuzz_, hb_face_destroy);
    TALUS_FROM(harfbuzz_, hb_face_get_glyph_count);
    TALUS_FROM(harfbuzz_, hb_font_create);
    TALUS_FROM(harfbuzz_, hb_font_destroy);
    TALUS_FROM(harfbuzz_, hb_font_set_scale);
    TALUS_FROM(harfbuzz_, hb_shape);
    TALUS_FROM(harfbuzz_, hb_unicode_funcs_get_default);
    TALUS_FROM(harfbuzz_, hb_unicode_general_category);
    TALUS_FROM(harfbuzz_, hb_unicode_script);
    TALUS_FROM(fribidi_, fribidi_get_bidi_types);
    TALUS_FROM(fribidi_, fribidi_get_bracket_types);
    TALUS_FROM(fribidi_, fribidi_get_par_embedding_levels_ex);
#undef TALUS_FROM
};

const FontFunctions& functions() {
    static const FontFunctions loaded;
    return loaded;
}

/// Averages a colour bitmap, which is premultiplied BGRA, into pixels `step` times as wide.
Image resampled(const FT_Bitmap& bitmap, double step) {
    const auto side = [&](unsigned from) { return static_cast<int>(std::ceil(from / step)); };
    Image image{{side(bitmap.width), side(bitmap.rows)}, {}};
    const auto covered = [&](int pixel, unsigned limit) {
        const int first = std::min(static_cast<int>(pixel * step), static_cast<int>(limit) - 1);
        return std::pair(first, std::clamp(static_cast<int>((pixel + 1) * step), first + 1,
                                           static_cast<int>(limit)));
    };
    for (int pixel = 0; pixel < image.size.width * image.size.height; ++pixel) {
        const auto [left, right] = covered(pixel % image.size.width, bitmap.width);
        const auto [top, bottom] = covered(pixel / image.size.width, bitmap.rows);
        std::array<std::int64_t, 4> sum{};
        for (std::ptrdiff_t y = top; y < bottom; ++y) {
            for (int byte = 4 * left; byte < 4 * right; ++byte)
                sum[byte % 4] += bitmap.buffer[y * bitmap.pitch + byte];
        }
        const auto channel = [&](int which) {
            return static_cast<std::uint8_t>(sum[3] > sum[which] ? 255 * sum[which] / sum[3] : 255);
        };
        image.pixels.push_back(
            {channel(2), channel(1), channel(0),
             static_cast<std::uint8_t>(sum[3] / (right - left) / (bottom - top))});
    }
    return image;
}

/// A font file. Each has a FreeType library of its own, so faces share no state.
class FileFace final : public Face {
public:
    explicit FileFace(std::string bytes) : bytes_(std::move(bytes)) {
        if (lib_.FT_Init_FreeType(&library_) != 0 ||
            lib_.FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                                    static_cast<FT_Long>(bytes_.size()), 0, &face_) != 0)
            return;
        prepare_shaping(lib_.hb_blob_create(bytes_.data(), static_cast<unsigned>(bytes_.size()),
                                            HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                        0);
    }
    FileFace(const char* file, int index) {
        if (lib_.FT_Init_FreeType(&library_) == 0 &&
            lib_.FT_New_Face(library_, file, index, &face_) == 0)
            prepare_shaping(lib_.hb_blob_create_from_file(file), index & 0xffff);
    }
    FileFace(const FileFace&) = delete;
    FileFace& operator=(const FileFace&) = delete;
    ~FileFace() override {
        if (font_ != nullptr) lib_.hb_font_destroy(font_);
        if (library_ != nullptr) lib_.FT_Done_FreeType(library_);
    }

    [[nodiscard]] bool is_usable() const {
        return font_ != nullptr && face_->charmap != nullptr &&
               (FT_IS_SCALABLE(face_) || (FT_HAS_COLOR(face_) && face_->num_fixed_sizes > 0));
    }

    /// Whether its first glyphs can be read, which they cannot in a file that is cut short.
    [[nodiscard]] bool has_sound_glyphs() const {
        const auto count = static_cast<FT_UInt>(
            FT_IS_SCALABLE(face_) ? std::min<FT_Long>(face_->num_glyphs, 256) : 0);
        for (FT_UInt index = 0; index < count; ++index) {
            if (lib_.FT_Load_Glyph(face_, index, FT_LOAD_NO_SCALE) != 0) return false;
        }
        return true;
    }

    [[nodiscard]] bool has(char32_t character) const override {
        const std::scoped_lock lock(mutex_);
        return lib_.FT_Get_Char_Index(face_, character) != 0;
    }

    void shape(std::u32string_view text, const TextRun& run, float em,
               std::vector<Glyph>& glyphs) const override {
        const std::unique_ptr<hb_buffer_t, decltype(lib_.hb_buffer_destroy)> buffer(
            lib_.hb_buffer_create(), lib_.hb_buffer_destroy);
        lib_.hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const std::uint32_t*>(text.data()),
                                 static_cast<int>(text.size()), static_cast<unsigned>(run.begin),
                                 static_cast<int>(run.end - run.begin));
        lib_.hb_buffer_set_direction(buffer.get(),
                                     run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        lib_.hb_buffer_guess_segment_properties(buffer.get());
        lib_.hb_shape(font_, buffer.get(), nullptr, 0);
        unsigned count = 0;
        const hb_glyph_info_t* infos = lib_.hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* places =
            lib_.hb_buffer_get_glyph_positions(buffer.get(), &count);
        const auto pixels = [&](hb_position_t length) {
            return em * std::clamp(static_cast<float>(length) / units_per_em, -max_ems, max_ems);
        };
        for (unsigned i = 0; i < count; ++i) {
            glyphs.push_back({this, infos[i].codepoint, infos[i].cluster,
                              std::max(pixels(places[i].x_advance), 0.0F),
                              pixels(places[i].x_offset), -pixels(places[i].y_offset)});
        }
    }

    [[nodiscard]] GlyphImage render(std::uint32_t index, float em, float shift) const override {
        const std::scoped_lock lock(mutex_);
        if (!FT_IS_SCALABLE(face_)) return render_bitmap(index, em);
        FT_Vector delta{static_cast<FT_Pos>(64 * shift), 0};
        lib_.FT_Set_Transform(face_, nullptr, &delta);
        if (lib_.FT_Set_Char_Size(face_, 0, static_cast<FT_F26Dot6>(64 * em), 72, 72) != 0 ||
            lib_.FT_Load_Glyph(face_, index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0)
            return {};
        const FT_GlyphSlotRec& slot = *face_->glyph;
        if (static_cast<float>(std::max(slot.bitmap.width, slot.bitmap.rows)) > max_ems * em ||
            lib_.FT_Render_Glyph(face_->glyph, FT_RENDER_MODE_NORMAL) != 0 ||
            slot.bitmap.pixel_mode != FT_PIXEL_MODE_GRAY)
            return {};
        const Size size{static_cast<int>(slot.bitmap.width), static_cast<int>(slot.bitmap.rows)};
        GlyphImage glyph{{size, {}}, slot.bitmap_left, -slot.bitmap_top};
        for (std::ptrdiff_t y = 0; y < size.height; ++y) {
            for (const std::uint8_t alpha :
                 std::span(slot.bitmap.buffer + y * slot.bitmap.pitch, size.width))
                glyph.image.pixels.push_back({255, 255, 255, alpha});
        }
        return glyph;
    }

private:
    static constexpr int units_per_em = 4096;
    /// No glyph is larger or moves the pen further, whatever its font says.
    static constexpr float max_ems = 4;

    void prepare_shaping(hb_blob_t* blob, int index) {
        hb_face_t* face = lib_.hb_face_create(blob, index);
        if (lib_.hb_face_get_glyph_count(face) > 0) {
            font_ = lib_.hb_font_create(face);
            lib_.hb_font_set_scale(font_, units_per_em, units_per_em);
        }
        lib_.hb_face_destroy(face);
        lib_.hb_blob_destroy(blob);
    }

    /// Emoji fonts hold pictures of one size.
    [[nodiscard]] GlyphImage render_bitmap(std::uint32_t index, float em) const {
        if (lib_.FT_Select_Size(face_, 0) != 0 ||
            lib_.FT_Load_Glyph(face_, index, FT_LOAD_COLOR) != 0)
            return {};
        const FT_GlyphSlotRec& slot = *face_->glyph;
        const double step = static_cast<double>(face_->available_sizes[0].y_ppem) / 64 / em;
        if (slot.bitmap.pixel_mode != FT_PIXEL_MODE_BGRA ||
            !(std::max(slot.bitmap.width, slot.bitmap.rows) < step * max_ems * em))
            return {};
        return {resampled(slot.bitmap, step), static_cast<int>(slot.bitmap_left / step),
                -static_cast<int>(std::lround(slot.bitmap_top / step)), true};
    }

    const FontFunctions& lib_ = functions();
    std::string bytes_;
    mutable std::mutex mutex_;
    FT_Library library_ = nullptr;
    FT_Face face_ = nullptr;
    hb_font_t* font_ = nullptr;
};

/// A file is opened when a character first needs it.
class SystemFaces {
public:
    const Face* face_for(char32_t character) {
        const std::scoped_lock lock(mutex_);
        const auto [found, is_new] = chosen_.try_emplace(character);
        // Text fonts have outlines of some emoji, which would not join with the rest.
        const bool is_emoji = character >= 0x1f300 && character <= 0x1faff;
        if (is_new && is_emoji) found->second = search(character, true);
        if (is_new && found->second == nullptr) found->second = search(character, false);
        return found->second;
    }

private:
    const Face* search(char32_t character, bool must_be_coloured) {
        const Face* face = nullptr;
        find_system_font(character, [&](const SystemFont& font) {
            if (font.is_coloured || !must_be_coloured) face = opened(font);
            return face != nullptr;
        });
        return face;
    }

    const Face* opened(const SystemFont& font) {
        const auto [found, is_new] = faces_.try_emplace({font.file, font.index});
        if (is_new) {
            auto face = std::make_unique<FileFace>(font.file.c_str(), font.index);
            if (face->is_usable()) found->second = std::move(face);
        }
        return found->second.get();
    }

    std::mutex mutex_;
    std::map<std::pair<std::string, int>, std::unique_ptr<FileFace>> faces_;
    std::map<char32_t, const Face*> chosen_;
};

}  // namespace

Status check_font_libraries() {
    if (functions().problem.empty()) return {};
    return fail(ErrorCode::unsupported,
                "fonts take FreeType, HarfBuzz and FriBidi, and {}: install them",
                functions().problem);
}

Result<std::shared_ptr<const Face>> decode_face(std::string bytes) {
    if (const Status loaded = check_font_libraries(); !loaded) return fail(loaded.error());
    auto face = std::make_shared<const FileFace>(std::move(bytes));
    if (!face->is_usable() || !face->has_sound_glyphs())
        return fail("it is damaged, or is not a TrueType or OpenType font");
    return face;
}

const Face* system_face_for(char32_t character) {
    if (!functions().problem.empty()) return nullptr;
    static SystemFaces faces;
    return faces.face_for(character);
}

std::vector<std::int8_t> bidi_levels(std::u32string_view paragraph) {
    std::vector<std::int8_t> levels(paragraph.size());
    const FontFunctions& lib = functions();
    if (paragraph.empty() || !lib.problem.empty()) return levels;
    const auto* text = reinterpret_cast<const FriBidiChar*>(paragraph.data());
    const auto count = static_cast<FriBidiStrIndex>(paragraph.size());
    std::vector<FriBidiCharType> types(paragraph.size());
    std::vector<FriBidiBracketType> brackets(paragraph.size());
    lib.fribidi_get_bidi_types(text, count, types.data());
    lib.fribidi_get_bracket_types(text, count, types.data(), brackets.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (lib.fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction,
                                                levels.data()) == 0)
        std::ranges::fill(levels, std::int8_t{0});
    return levels;
}

CharacterClass classify_character(char32_t character) {
    const FontFunctions& lib = functions();
    if (!lib.problem.empty()) return {};
    hb_unicode_funcs_t* unicode = lib.hb_unicode_funcs_get_default();
    const hb_script_t script = lib.hb_unicode_script(unicode, character);
    const hb_unicode_general_category_t category =
        lib.hb_unicode_general_category(unicode, character);
    const bool is_shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
    const bool is_skin_tone = character >= 0x1f3fb && character <= 0x1f3ff;
    return {is_shared ? 0 : static_cast<std::uint32_t>(script),
            category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
                category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
                category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || is_skin_tone};
}

}  // namespace talus

#else

namespace talus {

Status check_font_libraries() {
    return fail(ErrorCode::unsupported,
                "this program was built without FreeType, HarfBuzz and FriBidi");
}

Result<std::shared_ptr<const Face>> decode_face(std::string /*bytes*/) {
    return fail(check_font_libraries().error());
}

const Face* system_face_for(char32_t /*character*/) {
    return nullptr;
}

std::vector<std::int8_t> bidi_levels(std::u32string_view paragraph) {
    return std::vector<std::int8_t>(paragraph.size());
}

CharacterClass classify_character(char32_t /*character*/) {
    return {};
}

}  // namespace talus

#endif
