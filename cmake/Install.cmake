# What `make install` and `make dist` deliver. The command finds the rest from its own place, so the layout is fixed
# and the whole may be moved.

get_directory_property(link_options LINK_OPTIONS) # the sanitizers', if the engine was built with them
target_link_options(tecs_engine INTERFACE ${link_options})
set_target_properties(tecs_engine PROPERTIES INTERFACE_COMPILE_OPTIONS -ffp-contract=off)
install(TARGETS tecs DESTINATION bin)
install(TARGETS tecs-dev tecs-dev-host tecs_profiler DESTINATION lib)
install(TARGETS tecs_engine EXPORT tecs ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/tecs DESTINATION include)
install(DIRECTORY templates DESTINATION share/tecs PATTERN build EXCLUDE PATTERN dist EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/tecs/lua/ DESTINATION share/tecs/lua)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/tecs DESTINATION lib USE_SOURCE_PERMISSIONS OPTIONAL) # what `make sdk` has built

# The manual's links lead to the examples and the headers as they lie in a checkout.
install(DIRECTORY docs examples DESTINATION share/doc/tecs PATTERN build EXCLUDE PATTERN dist EXCLUDE)
install(DIRECTORY include/tecs DESTINATION share/doc/tecs/include)
install(FILES LICENSE DESTINATION share/doc/tecs RENAME copyright)
install(FILES src/cli/completion.bash DESTINATION share/bash-completion/completions RENAME tecs)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(tecs-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT tecs NAMESPACE tecs:: FILE tecs-config.cmake DESTINATION lib/cmake/tecs)
install(FILES ${PROJECT_BINARY_DIR}/tecs-config-version.cmake DESTINATION lib/cmake/tecs)

get_property(libraries TARGET tecs_engine PROPERTY INTERFACE_LINK_LIBRARIES)
list(APPEND libraries ${link_options})
list(JOIN libraries " " libraries)
file(CONFIGURE OUTPUT tecs.pc @ONLY CONTENT [[
prefix=${pcfiledir}/../..

Name: Tecs
Description: A 2D game engine
Version: @PROJECT_VERSION@
Cflags: -I${prefix}/include -ffp-contract=off
Libs: -L${prefix}/lib -ltecs @libraries@
]])
install(FILES ${PROJECT_BINARY_DIR}/tecs.pc DESTINATION lib/pkgconfig)

if(NOT PROJECT_IS_TOP_LEVEL)
  return() # CPack belongs to the game that has fetched the engine
endif()

# Games are compiled and linked on the user's machine, so the package needs what building the engine does.
file(STRINGS tools/packages.txt needed REGEX "^build ")
list(TRANSFORM needed REPLACE "^build " "")
string(REGEX REPLACE "[ ;]+" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${needed}")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tecs-C project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D game engine for C and Lua")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "An entity component system, a lit renderer for Tiled maps, and hot reload.")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS love)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
include(CPack)
