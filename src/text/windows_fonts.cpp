#ifdef _WIN32

#include <dwrite_2.h>
#include <wrl/client.h>

#include <optional>
#include <talus/files.hpp>
#include <vector>

#include "text/system_fonts.hpp"

namespace talus {
namespace {

using Microsoft::WRL::ComPtr;

/// The regular font of each family: those that Windows itself prefers, and then all.
std::vector<ComPtr<IDWriteFont>> list_regular_fonts() {
    std::vector<ComPtr<IDWriteFont>> fonts;
    ComPtr<IDWriteFactory> factory;
    ComPtr<IDWriteFontCollection> families;
    if (FAILED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                   reinterpret_cast<IUnknown**>(factory.GetAddressOf()))) ||
        FAILED(factory->GetSystemFontCollection(&families, FALSE)))
        return fonts;
    const auto add = [&](UINT32 index) {
        ComPtr<IDWriteFontFamily> family;
        ComPtr<IDWriteFont> font;
        if (SUCCEEDED(families->GetFontFamily(index, &family)) &&
            SUCCEEDED(family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL,
                                                   DWRITE_FONT_STRETCH_NORMAL,
                                                   DWRITE_FONT_STYLE_NORMAL, &font)) &&
            font->IsSymbolFont() == FALSE)
            fonts.push_back(font);
    };
    // The interface is laid out for DejaVu's widths, and Segoe is narrower.
    for (const wchar_t* name :
         {L"DejaVu Sans", L"Segoe UI", L"Tahoma", L"Microsoft YaHei UI", L"Yu Gothic UI",
          L"Malgun Gothic", L"Nirmala UI", L"Segoe UI Symbol"}) {
        UINT32 index = 0;
        BOOL exists = FALSE;
        families->FindFamilyName(name, &index, &exists);
        if (exists != FALSE) add(index);
    }
    for (UINT32 index = 0; index < families->GetFontFamilyCount(); ++index) add(index);
    return fonts;
}

/// Nothing for a font that is not one file on a disk.
std::optional<SystemFont> locate(IDWriteFont& font) {
    ComPtr<IDWriteFontFace> face;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> local;
    const void* key = nullptr;
    UINT32 files = 1, key_size = 0, length = 0;
    if (FAILED(font.CreateFontFace(&face)) || FAILED(face->GetFiles(&files, &file)) ||
        FAILED(file->GetReferenceKey(&key, &key_size)) || FAILED(file->GetLoader(&loader)) ||
        FAILED(loader.As(&local)) ||
        FAILED(local->GetFilePathLengthFromKey(key, key_size, &length)))
        return std::nullopt;
    std::wstring path(length, 0);
    if (FAILED(local->GetFilePathFromKey(key, key_size, path.data(), length + 1)))
        return std::nullopt;
    ComPtr<IDWriteFontFace2> newer;
    return SystemFont{display_name(path), static_cast<int>(face->GetIndex()),
                      SUCCEEDED(face.As(&newer)) && newer->IsColorFont() != FALSE};
}

}  // namespace

void find_system_font(char32_t character, absl::FunctionRef<bool(const SystemFont&)> takes) {
    static const std::vector<ComPtr<IDWriteFont>> fonts = list_regular_fonts();
    for (const ComPtr<IDWriteFont>& font : fonts) {
        BOOL has = FALSE;
        if (FAILED(font->HasCharacter(character, &has)) || has == FALSE) continue;
        if (const auto located = locate(*font.Get()); located && takes(*located)) return;
    }
}

}  // namespace talus

#endif
