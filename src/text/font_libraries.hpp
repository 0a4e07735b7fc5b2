// All that text takes from FreeType, HarfBuzz and FriBidi. A subproject may be built
// without them, and a system may lack them; each function says what it does then.
#pragma once

#include "text/face.hpp"

namespace talus {

/// Fails, and says what to install, without the libraries.
[[nodiscard]] Status check_font_libraries();

/// Fails without them too.
[[nodiscard]] Result<std::shared_ptr<const Face>> decode_face(std::string bytes);

/// The system's most suitable face that has the character, or null. It lasts as the process does.
const Face* system_face_for(char32_t character);

/// The embedding level of each character of a paragraph, by the Unicode bidirectional algorithm.
/// Odd levels run from right to left. All are 0 without the libraries.
std::vector<std::int8_t> bidi_levels(std::u32string_view paragraph);

struct CharacterClass {
    std::uint32_t script = 0;  ///< 0 for what all scripts share, such as spaces and digits.
    bool is_attached = false;  ///< A mark or a joiner, which belongs to the character before it.
};
CharacterClass classify_character(char32_t character);

}  // namespace talus
