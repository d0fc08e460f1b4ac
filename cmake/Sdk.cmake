# What a build for another platform delivers. tools/sdk/build installs it in lib/tecs/TARGET, where the command finds:
#   cc             runs the platform's compiler
#   include/tecs/  the headers that it was built with, by which the command knows that it is current
#   lib/           libtecs.a and the libraries that it needs
#   link-options   the linker's options that follow -ltecs, as a response file
#   NOTICES.txt    the licences of all that a game links

add_custom_target(tecs_sdk)
add_dependencies(tecs_sdk tecs_engine)
install(TARGETS tecs_engine ARCHIVE DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/tecs DESTINATION include)

# The platform's own file may change these three. A notice is a file whose name, without its extension, is its title.
set(compiler_command "exec '${CMAKE_C_COMPILER}'")
set(link_options "")
set(notices "")
include(${CMAKE_CURRENT_LIST_DIR}/sdk/${TECS_TARGET}.cmake)

get_property(libraries TARGET tecs_engine PROPERTY INTERFACE_LINK_LIBRARIES)
list(FILTER libraries INCLUDE REGEX "^-l")
foreach(flag IN LISTS libraries)
  string(SUBSTRING ${flag} 2 -1 name)
  if(EXISTS ${TECS_LIBRARIES_DIR}/lib/lib${name}.a)
    install(FILES ${TECS_LIBRARIES_DIR}/lib/lib${name}.a DESTINATION lib)
    list(APPEND notices ${TECS_LIBRARIES_DIR}/licenses/${name}.txt)
  endif()
endforeach()

# In a group, static libraries may need each other in any order.
list(JOIN libraries " " libraries)
list(JOIN link_options " " link_options)
file(WRITE ${PROJECT_BINARY_DIR}/link-options "-Wl,--start-group ${libraries} -Wl,--end-group ${link_options}\n")
file(WRITE ${PROJECT_BINARY_DIR}/cc "#!/bin/sh\n${compiler_command} \"$@\"\n")

function(append_notice title file)
  file(READ ${file} text)
  file(APPEND ${PROJECT_BINARY_DIR}/NOTICES.txt "\n======== ${title} ========\n\n${text}")
endfunction()

file(WRITE ${PROJECT_BINARY_DIR}/NOTICES.txt "This game contains the following works, under these licences.\n")
append_notice(Tecs ${PROJECT_SOURCE_DIR}/LICENSE)
append_notice("The DejaVu font" /usr/share/doc/fonts-dejavu-core/copyright)
append_notice("Chipmunk2D, if the game has rigid bodies" ${TECS_CHIPMUNK_LICENSE})
foreach(notice IN LISTS notices)
  cmake_path(GET notice STEM LAST_ONLY title)
  append_notice(${title} ${notice})
endforeach()

install(PROGRAMS ${PROJECT_BINARY_DIR}/cc DESTINATION .)
install(FILES ${PROJECT_BINARY_DIR}/link-options ${PROJECT_BINARY_DIR}/NOTICES.txt DESTINATION .)
