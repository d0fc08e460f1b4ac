# Compiler settings, and the functions that the other CMakeLists.txt files are written in.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()

# A build for another platform sees only the libraries that tools/sdk/build has gathered for it.
if(TECS_TARGET)
  set(TECS_LIBRARIES_DIR ${PROJECT_BINARY_DIR}/libraries)
  set(ENV{PKG_CONFIG_LIBDIR} ${TECS_LIBRARIES_DIR}/lib/pkgconfig)
  unset(ENV{PKG_CONFIG_PATH})
  list(APPEND CMAKE_FIND_ROOT_PATH ${TECS_LIBRARIES_DIR})
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()
if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/Web.cmake)
endif()

# Without contraction, float results do not depend on whether the processor has fused multiply-add.
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -ffp-contract=off)
if(CMAKE_POSITION_INDEPENDENT_CODE)
  add_compile_options(-fno-semantic-interposition)
endif()
add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
add_compile_options($<$<NOT:$<CONFIG:Debug>>:-ffunction-sections>) # so that a package keeps only what its game calls
if(TECS_WERROR)
  add_compile_options(-Werror)
endif()
if(TECS_SANITIZE OR TECS_FUZZ OR CMAKE_BUILD_TYPE STREQUAL Debug)
  add_compile_definitions(TECS_ASSERTIONS)
endif()
if(TECS_COVERAGE)
  add_compile_options(-O0 --coverage)
  add_link_options(--coverage)
endif()
if(TECS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(TECS_SANITIZE OR TECS_FUZZ)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(TECS_SANITIZE_THREADS)
  add_compile_options(-O1 -fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

# Adds every folder directly below `parent` that has a CMakeLists.txt.
function(tecs_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# tecs_library(NAME SOURCES file... [USES library...] [PACKAGES pkg-config-name...])
# Defines the static library tecs_NAME, also called tecs::NAME. It may use only libraries that are defined already, and
# include only from their folders and its own.
function(tecs_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PACKAGES")
  add_library(tecs_${name} STATIC ${arg_SOURCES})
  add_library(tecs::${name} ALIAS tecs_${name})
  target_include_directories(tecs_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(tecs_${name} PRIVATE TECS_DESCRIPTION_=TECS_IMPORTED_) # see src/ecs/own_types.h
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET tecs_${used})
      message(FATAL_ERROR "${name} may not use ${used}: dependencies point down only")
    endif()
    target_link_libraries(tecs_${name} PUBLIC tecs_${used})
  endforeach()
  foreach(package IN LISTS arg_PACKAGES)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
    target_link_libraries(tecs_${name} PRIVATE PkgConfig::${package})
  endforeach()
  tecs_check_includes(tecs_${name} ${arg_SOURCES})
endfunction()

# tecs_check_includes(TARGET source...)
# Makes the target's build fail if its sources, or the headers beside them, include from a folder of src/ that neither
# it nor a library that it uses lies in.
function(tecs_check_includes target)
  set(files "")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src OUTPUT_VARIABLE folder)
    string(REGEX REPLACE "/.*" "" folder ${folder})
    set_property(TARGET ${target} APPEND PROPERTY TECS_FOLDERS ${folder})
    file(GLOB headers CONFIGURE_DEPENDS ${parent}/*.h)
    list(APPEND files ${source} ${headers})
  endforeach()
  list(REMOVE_DUPLICATES files)

  set(folders "")
  tecs_dependencies(${target} targets libraries)
  foreach(used IN LISTS targets)
    get_property(its_folders TARGET ${used} PROPERTY TECS_FOLDERS)
    list(APPEND folders ${its_folders})
  endforeach()
  list(REMOVE_DUPLICATES folders)

  set(script ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.checked)
  add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${script} COMMENT "Checking the includes of ${target}" VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${target} "-DFOLDERS=${folders}" "-DFILES=${files}" -DSTAMP=${stamp}
      -P ${script})
  target_sources(${target} PRIVATE ${stamp})
endfunction()

# tecs_dependencies(TARGET TARGETS_VARIABLE LIBRARIES_VARIABLE)
# Gives the target with all of the engine's that it links, directly or not, and the linker flags of their libraries.
function(tecs_dependencies target targets_name libraries_name)
  set(targets "")
  set(libraries "")
  set(waiting ${target})
  while(waiting)
    list(POP_FRONT waiting next)
    if(next MATCHES "^PkgConfig::(.*)")
      list(APPEND libraries ${${CMAKE_MATCH_1}_LDFLAGS})
    elseif(NOT TARGET ${next})
      list(APPEND libraries -l${next})
    elseif(NOT next IN_LIST targets)
      list(APPEND targets ${next})
      get_property(used TARGET ${next} PROPERTY LINK_LIBRARIES)
      list(APPEND waiting ${used})
    endif()
  endwhile()
  list(REMOVE_DUPLICATES libraries)
  set(${targets_name} ${targets} PARENT_SCOPE)
  set(${libraries_name} ${libraries} PARENT_SCOPE)
endfunction()

# tecs_hook_module(TARGET FILE_NAME source...)
# A library for the hook of `tecs dev` in LÖVE, which loads it with or without the engine and the sanitizers' runtime.
# So it has a copy of src/base of its own, and is never sanitized.
function(tecs_hook_module target file_name)
  file(GLOB base CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/base/*.c)
  add_library(${target} MODULE ${ARGN} ${base})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_libraries(${target} PRIVATE m $<$<BOOL:${TECS_COVERAGE}>:--coverage>)
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${file_name} LINK_OPTIONS LINKER:-Bsymbolic
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/share/tecs/lua/tecsdev)
endfunction()

# tecs_write_list(FILE LINE item...)
# Writes FILE into the current folder of the build tree, with LINE for each item, which LINE names as @item@.
function(tecs_write_list file line)
  set(text "")
  foreach(item IN LISTS ARGN)
    string(CONFIGURE "${line}\n" filled @ONLY)
    string(APPEND text "${filled}")
  endforeach()
  file(CONFIGURE OUTPUT ${file} CONTENT "${text}" @ONLY)
endfunction()

# tecs_test(NAME SOURCES file... [LINKS target...])
# Defines the cmocka program test_NAME. It runs in its own folder of the build tree, where it may write, and finds
# the source tree at TECS_SOURCE_DIR and the build tree at TECS_BUILD_DIR.
function(tecs_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(test_${name} ${arg_SOURCES})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test_${name} PRIVATE
    TECS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TECS_BUILD_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(test_${name} PRIVATE ${arg_LINKS} PkgConfig::cmocka)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# tecs_test_again(NAME DRIVER)
# Runs the test NAME again as NAME_DRIVER, in a folder of its own, with Mesa standing in for another kind of driver:
#   es3       OpenGL ES 3.0, the least that the renderer needs, without the paths that serve only llvmpipe
#   gl33      OpenGL 3.3 without compute shaders
#   gl33ext   OpenGL 3.3 with the extensions for compute shaders, which is what NVIDIA gives LÖVE
#   hardware  today's OpenGL, without the paths that serve only llvmpipe
#   zink      Mesa's OpenGL over Vulkan, where Vulkan's validation finds what llvmpipe forgives
function(tecs_test_again name driver)
  set(zink GALLIUM_DRIVER=zink MESA_LOADER_DRIVER_OVERRIDE=zink LIBGL_ALWAYS_SOFTWARE=1
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LOADER_DEBUG=layer ASAN_OPTIONS=detect_leaks=0)
  set(es3 TECS_GL_ES=1 MESA_GLES_VERSION_OVERRIDE=3.0 TECS_GL_AS_HARDWARE=1)
  set(gl33ext MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
  set(gl33 ${gl33ext} MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader)
  set(hardware TECS_GL_AS_HARDWARE=1)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${driver})
  add_test(NAME ${name}_${driver} COMMAND test_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${driver})
  set_tests_properties(${name}_${driver} PROPERTIES ENVIRONMENT "${${driver}}" TIMEOUT 600)
  if(driver STREQUAL zink) # the loader's line shows that the test ran on Vulkan, and was validated
    set_tests_properties(${name}_zink PROPERTIES FAIL_REGULAR_EXPRESSION "Validation Error|FAILED|Sanitizer"
      PASS_REGULAR_EXPRESSION "device layer \"?VK_LAYER_KHRONOS_validation.*PASSED")
  endif()
endfunction()

# tecs_script_test(NAME SCRIPT [VARIABLE=value...])
# Runs a Lua script that drives the command through tests/dev/suite.lua, and finds the source tree at $SOURCE.
function(tecs_script_test name script)
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND env SOURCE=${PROJECT_SOURCE_DIR} ${ARGN} luajit -joff -e "package.path = './?.lua;../dev/?.lua'"
      ${script} $<TARGET_FILE:tecs>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# tecs_embed(TARGET file...)
# For each file, such as shaders/tile.glsl, writes tile.glsl.inc: its bytes and a final zero, to be included between
# the braces of an array.
function(tecs_embed target)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc)
    add_custom_command(OUTPUT ${output} DEPENDS ${file} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
    target_sources(${target} PRIVATE ${output})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
