# The WebAssembly module of the npm package. web/CMakeLists.txt adds this folder, so both share their libraries.
include(../generate/generate.cmake)
set(generated ${CMAKE_CURRENT_SOURCE_DIR}/src/generated)
tierline_generate(typescript ${generated} api.ts calls.ts exports.txt layout.cpp)

# layout.cpp only checks the offsets that api.ts uses.
add_executable(tierline_wasm ${generated}/layout.cpp)
target_link_libraries(tierline_wasm PRIVATE tierline::c)
set_target_properties(tierline_wasm PROPERTIES OUTPUT_NAME tierline SUFFIX .mjs LINK_DEPENDS ${generated}/exports.txt)
target_link_options(tierline_wasm PRIVATE
    --no-entry -sEXPORTED_FUNCTIONS=@${generated}/exports.txt -sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction,GL
    -sALLOW_TABLE_GROWTH -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
