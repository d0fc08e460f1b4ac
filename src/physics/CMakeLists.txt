# Chipmunk is compiled here, for every platform, since Debian's binary aborts on its assertions and takes its sines from
# libm. The engine also uses its private header, so the version matters.
set(CHIPMUNK_DIR "" CACHE PATH "The sources of Chipmunk 7.0.3; by default Debian's source package is fetched")
set(chipmunk "${CHIPMUNK_DIR}")
if(NOT chipmunk)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/sdk/source chipmunk
    OUTPUT_VARIABLE chipmunk OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(NOT EXISTS "${chipmunk}/include/chipmunk/chipmunk_structs.h")
  message(FATAL_ERROR "The sources of Chipmunk 7.0.3 were not found. Name their folder with -DCHIPMUNK_DIR.")
endif()
set(TECS_CHIPMUNK_LICENSE ${PROJECT_BINARY_DIR}/Chipmunk2D.txt CACHE INTERNAL "")
configure_file(${chipmunk}/LICENSE.txt ${TECS_CHIPMUNK_LICENSE} COPYONLY)

file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(physics SOURCES ${sources} USES collision)

file(GLOB library ${chipmunk}/src/*.c)
list(FILTER library EXCLUDE REGEX "/cp(HastySpace|March|Polyline|SpaceDebug|SpaceQuery|Sweep1D)\\.c$")
target_sources(tecs_physics PRIVATE ${library})
target_include_directories(tecs_physics SYSTEM PRIVATE ${chipmunk}/include)
set_source_files_properties(${library} PROPERTIES COMPILE_OPTIONS
  "-include;${CMAKE_CURRENT_SOURCE_DIR}/chipmunk.h;-O3;-w;-fno-sanitize=all;-fvisibility=hidden")
