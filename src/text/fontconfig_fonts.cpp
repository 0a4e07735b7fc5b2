#include "text/system_fonts.hpp"

#ifdef TALUS_FONTCONFIG_FILE

#include <fontconfig/fontconfig.h>

#include <span>
#include <talus/files.hpp>

#include "core/shared_library.hpp"

namespace talus {
namespace {

class Fontconfig : LibraryFunctions {
public:
    Fontconfig() : LibraryFunctions(TALUS_FONTCONFIG_FILE, TALUS_FONTCONFIG_FOLDER) {
        if (problem.empty()) config_ = FcInitLoadConfigAndFonts();
        if (config_ == nullptr) return;
        // A packaged game brings one font, for systems that have none.
        const std::filesystem::path packaged = program_folder() / "share/talus/fonts";
        if (std::error_code unknown; std::filesystem::exists(packaged, unknown))
            FcConfigAppFontAddDir(config_, reinterpret_cast<const FcChar8*>(packaged.c_str()));
        // The interface is laid out for DejaVu's widths.
        FcPattern* wanted = FcNameParse(reinterpret_cast<const FcChar8*>("DejaVu Sans,sans-serif"));
        FcConfigSubstitute(config_, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        FcResult result{};
        fonts_ = FcFontSort(config_, wanted, FcFalse, nullptr, &result);
        FcPatternDestroy(wanted);
    }
    Fontconfig(const Fontconfig&) = delete;
    Fontconfig& operator=(const Fontconfig&) = delete;
    ~Fontconfig() {
        if (fonts_ != nullptr) FcFontSetDestroy(fonts_);
        if (config_ != nullptr) FcConfigDestroy(config_);
    }

    void search(char32_t character, absl::FunctionRef<bool(const SystemFont&)> takes) const {
        if (fonts_ == nullptr) return;
        for (FcPattern* font : std::span(fonts_->fonts, fonts_->nfont)) {
            FcCharSet* characters = nullptr;
            FcChar8* file = nullptr;
            if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
                FcCharSetHasChar(characters, character) == FcFalse ||
                FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch)
                continue;
            int index = 0;
            FcBool is_coloured = FcFalse;
            FcPatternGetInteger(font, FC_INDEX, 0, &index);
            FcPatternGetBool(font, FC_COLOR, 0, &is_coloured);
            if (takes({reinterpret_cast<const char*>(file), index, is_coloured != FcFalse})) return;
        }
    }

private:
    // NOLINTBEGIN(readability-identifier-naming): they are named as in fontconfig
    TALUS_FROM_LIBRARY(FcCharSetHasChar);
    TALUS_FROM_LIBRARY(FcConfigAppFontAddDir);
    TALUS_FROM_LIBRARY(FcConfigDestroy);
    TALUS_FROM_LIBRARY(FcConfigSubstitute);
    TALUS_FROM_LIBRARY(FcDefaultSubstitute);
    TALUS_FROM_LIBRARY(FcFontSetDestroy);
    TALUS_FROM_LIBRARY(FcFontSort);
    TALUS_FROM_LIBRARY(FcInitLoadConfigAndFonts);
    TALUS_FROM_LIBRARY(FcNameParse);
    TALUS_FROM_LIBRARY(FcPatternDestroy);
    TALUS_FROM_LIBRARY(FcPatternGetBool);
    TALUS_FROM_LIBRARY(FcPatternGetCharSet);
    TALUS_FROM_LIBRARY(FcPatternGetInteger);
    TALUS_FROM_LIBRARY(FcPatternGetString);
    // NOLINTEND(readability-identifier-naming)

    FcConfig* config_ = nullptr;
    FcFontSet* fonts_ = nullptr;
};

}  // namespace

void find_system_font(char32_t character, absl::FunctionRef<bool(const SystemFont&)> takes) {
    static const Fontconfig fontconfig;
    fontconfig.search(character, takes);
}

}  // namespace talus

#elif !defined(_WIN32)

void talus::find_system_font(char32_t /*character*/,
                             absl::FunctionRef<bool(const SystemFont&)> /*takes*/) {}

#endif
