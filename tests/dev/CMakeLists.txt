# It is also preloaded into LÖVE, which has no sanitizer runtime.
add_library(no_watches MODULE no_watches.c)
set_target_properties(no_watches PROPERTIES
  COMPILE_OPTIONS "" LINK_OPTIONS "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(name assets callbacks command faults locals merges_lua objects plugins merges_c modules worlds)
  add_test(NAME dev_${name} COMMAND luajit -joff ${name}.lua $<TARGET_FILE:tecs> WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(dev_${name} PROPERTIES TIMEOUT 600 ENVIRONMENT NO_WATCHES=$<TARGET_FILE:no_watches>)
endforeach()
