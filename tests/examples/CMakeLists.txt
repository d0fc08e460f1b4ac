add_executable(same_picture same_picture.c)
set_target_properties(same_picture PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(same_picture PRIVATE PkgConfig::stb)

tecs_script_test(examples_ideas ideas.lua SAME_PICTURE=$<TARGET_FILE:same_picture>)
tecs_script_test(examples_pictures pictures.lua SAME_PICTURE=$<TARGET_FILE:same_picture>)
tecs_script_test(examples_platformer platformer.lua)

# The test has the command build these. This target only has them checked for warnings, and by the linters.
file(GLOB ideas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/ideas/*/src/main.c)
add_library(ideas OBJECT ${ideas})
target_link_libraries(ideas PRIVATE tecs::tecs)
