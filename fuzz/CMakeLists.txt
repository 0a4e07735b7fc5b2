find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)

# The tests share this build of the library. Without libFuzzer, its hooks do nothing.
target_compile_options(talus_world PRIVATE -fsanitize=fuzzer-no-link)

add_executable(talus_fuzz)
talus_set_options(talus_fuzz)
talus_add_sources(talus_fuzz .)
target_link_options(talus_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(talus_fuzz PRIVATE talus_test_support TIFF::TIFF ZLIB::ZLIB)

target_compile_options(talus_audio PRIVATE -fsanitize=fuzzer-no-link)
target_link_libraries(talus_fuzz PRIVATE talus::audio talus_deps::ogg talus_deps::sndfile)

target_compile_options(talus_net PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(talus_rules PRIVATE -fsanitize=fuzzer-no-link)
target_link_libraries(talus_fuzz PRIVATE talus::net OpenSSL::Crypto)
