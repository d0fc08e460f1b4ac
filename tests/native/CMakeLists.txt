tecs_test(native SOURCES native.c LINKS tecs::native PkgConfig::sdl2)
target_link_options(test_native PRIVATE LINKER:--wrap=SDL_GL_GetDrawableSize)
tecs_test(audio SOURCES audio.c LINKS tecs::native PkgConfig::sdl2)
tecs_test(parts SOURCES parts.c LINKS tecs::app)
tecs_test(pacer SOURCES pacer.c LINKS tecs::app)

pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
tecs_test(native_limits SOURCES limits.c child.c LINKS tecs::native PkgConfig::zlib)
tecs_test(native_hardship SOURCES hardship.c child.c LINKS tecs::native)
tecs_test(native_replays SOURCES replays.c child.c LINKS tecs::native)
tecs_test(native_scarcity SOURCES scarcity.c LINKS tecs::native test_support PkgConfig::sdl2 PkgConfig::stb)
target_compile_definitions(test_native_scarcity PRIVATE TECS_FONT="${TECS_FONT}")
tecs_test(native_hooks SOURCES hooks.c child.c LINKS tecs::native)

# A file of the app is refused as a source of a library that may include only from src/base.
add_test(NAME upward_include COMMAND ${CMAKE_COMMAND} -DNAME=tecs_base -DFOLDERS=base -DSTAMP=upward_include.checked
  -DFILES=${PROJECT_SOURCE_DIR}/src/app/parts.c -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
set_tests_properties(upward_include PROPERTIES PASS_REGULAR_EXPRESSION "includes[ \n]+app/parts.h")
