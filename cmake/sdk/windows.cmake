# What the SDK for Windows adds; see ../Sdk.cmake.

# One file without a console, whose bytes do not depend on the time, and whose stack is as large as on Linux.
set(link_options -static -mwindows -s -Wl,--gc-sections,--no-insert-timestamp,--stack,0x800000)

configure_file(/usr/share/doc/mingw-w64-common/copyright MinGW-w64.txt COPYONLY)
list(APPEND notices ${PROJECT_BINARY_DIR}/MinGW-w64.txt)

file(WRITE ${PROJECT_BINARY_DIR}/windres "#!/bin/sh\nexec '${CMAKE_RC_COMPILER}' --preprocessor=cat \"$@\"\n")
install(PROGRAMS ${PROJECT_BINARY_DIR}/windres ${PROJECT_SOURCE_DIR}/tools/sdk/targets/wine DESTINATION .)

# The engine for LÖVE. Lua may call any function, so the app and all that it uses are in it whole.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/hosts/love/*.c)
tecs_dependencies(tecs_app targets libraries)
list(TRANSFORM targets REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(tecs_love MODULE ${sources} ${objects})
target_include_directories(tecs_love PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tecs_love PRIVATE tecs_app)
target_link_options(tecs_love PRIVATE -static -s LINKER:--export-all-symbols,--exclude-libs,ALL,--no-insert-timestamp)
set_target_properties(tecs_love PROPERTIES PREFIX "" OUTPUT_NAME tecs)
add_dependencies(tecs_sdk tecs_love)
install(TARGETS tecs_love DESTINATION .)
