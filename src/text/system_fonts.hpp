// Which font files the system has: from fontconfig, or on Windows from DirectWrite.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>

namespace talus {

struct SystemFont {
    std::string file;  ///< As UTF-8.
    int index = 0;     ///< Within a collection.
    bool is_coloured = false;
};

/// Offers the fonts that have a character, best first, until `takes` returns true. A system may
/// have none. Safe on any thread.
void find_system_font(char32_t character, absl::FunctionRef<bool(const SystemFont&)> takes);

}  // namespace talus
