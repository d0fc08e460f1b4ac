# What the SDK for the web adds; see ../Sdk.cmake.

# emcc needs the Python that came with it.
cmake_path(SET prefix NORMALIZE "${EMSCRIPTEN_ROOT_PATH}/../..")
set(compiler_command "[ -x '${CMAKE_C_COMPILER}' ] || { echo 'Emscripten is missing: run `make sdk TARGET=web` again' >&2; exit 1; }
export PATH='${prefix}bin':\"$PATH\"
exec '${CMAKE_C_COMPILER}' -msimd128")

set(link_options ${TECS_WEB_LINK_OPTIONS} ${TECS_PAGE_LINK_OPTIONS})

# Emscripten compiles its C library at the first link that needs it, which should not be a game's.
file(CONFIGURE OUTPUT first_link.c CONTENT "int main(void) { return 0; }\n")
add_executable(first_link ${PROJECT_BINARY_DIR}/first_link.c)
target_link_options(first_link PRIVATE ${link_options})
add_dependencies(tecs_sdk first_link)

configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE Emscripten.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT musl.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/compiler-rt/LICENSE.TXT compiler-rt.txt COPYONLY)
list(APPEND notices ${PROJECT_BINARY_DIR}/Emscripten.txt ${PROJECT_BINARY_DIR}/musl.txt ${PROJECT_BINARY_DIR}/compiler-rt.txt)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/src/hosts/web/page DESTINATION .)
