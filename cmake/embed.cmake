# Writes OUTPUT, a C++ file whose FUNCTION returns the contents of one of FILES by its name, or by its
# path from ROOT if that is set. The name `*` gives all the names, a line for each.
set(code "#include <string_view>\nnamespace talus {\n")
string(APPEND code "std::string_view ${FUNCTION}(std::string_view name) {\n")
foreach(file IN LISTS FILES)
    cmake_path(GET file FILENAME name)
    if(ROOT)
        file(RELATIVE_PATH name "${ROOT}" "${file}")
    endif()
    string(APPEND names "\"${name}\\n\"\n")
    file(READ "${file}" hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND code "    if (name == \"${name}\") {\n"
        "        static const char bytes[] = {${bytes} 0};\n"
        "        return {bytes, sizeof(bytes) - 1};\n    }\n")
endforeach()
string(APPEND code "    if (name == \"*\") return \"\" ${names};\n")
file(WRITE "${OUTPUT}" "${code}    return {};\n}\n}\n")
