# The baseline gets every advantage. It is the only code that is built for this machine alone.
add_library(stb_peer STATIC stb_peer.cpp)
target_compile_features(stb_peer PRIVATE cxx_std_20)
target_compile_options(stb_peer PRIVATE -O3 -march=native)
target_include_directories(stb_peer SYSTEM PRIVATE ${TALUS_stb_INCLUDE_DIR})

file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
list(FILTER benchmarks EXCLUDE REGEX "/(animation|audio|effects|frames|prop)_bench.cpp$")
add_executable(talus_bench main.cpp ${benchmarks})
talus_set_options(talus_bench)
target_link_libraries(talus_bench PRIVATE talus::world talus_internal stb_peer ZLIB::ZLIB)
set_property(SOURCE anvil_bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    TALUS_DEFAULT_SAMPLES="${PROJECT_SOURCE_DIR}/../shared/samples")
set_property(SOURCE streaming_bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    TALUS_ISLANDS="${PROJECT_SOURCE_DIR}/examples/islands")

if(TARGET talus::audio)
    target_sources(talus_bench PRIVATE audio_bench.cpp)
    target_compile_definitions(talus_bench PRIVATE TALUS_HAS_AUDIO)
    target_link_libraries(talus_bench PRIVATE talus::audio)
endif()

if(TARGET sandbox_rules)
    talus_add_sources(talus_bench net script)
    target_include_directories(talus_bench PRIVATE . ../tests)
    target_compile_definitions(talus_bench PRIVATE TALUS_HAS_NET TALUS_SOURCE="${PROJECT_SOURCE_DIR}"
        TALUS_PRIVATE_POSTGRES="${PROJECT_SOURCE_DIR}/tools/private-postgres")
    target_link_libraries(talus_bench PRIVATE sandbox_rules talus::net OpenSSL::Crypto)
endif()

if(TARGET talus::app)
    target_sources(talus_bench PRIVATE animation_bench.cpp effects_bench.cpp frames_bench.cpp prop_bench.cpp)
    target_compile_definitions(talus_bench PRIVATE TALUS_HAS_RENDERER
        TALUS_DEFAULT_SAMPLES="${PROJECT_SOURCE_DIR}/../shared/samples")
    talus_embed(talus_bench trial_shader
        ${CMAKE_CURRENT_SOURCE_DIR}/trial.vert ${CMAKE_CURRENT_SOURCE_DIR}/trial.frag)
    target_link_libraries(talus_bench PRIVATE talus::app glm::glm talus_deps::epoxy)
endif()

if(TARGET talus)
    talus_add_sources(talus_bench luanti)
    target_compile_definitions(talus_bench PRIVATE TALUS_HAS_SANDBOX)
    add_dependencies(talus_bench talus)
endif()
