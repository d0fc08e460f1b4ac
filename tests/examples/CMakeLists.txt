tecs_script_test(examples_ideas ideas.lua)
tecs_script_test(examples_platformer platformer.lua)

# The test has the command build these. This target only has them checked for warnings, and by the linters.
file(GLOB ideas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/ideas/*/src/main.c)
add_library(ideas OBJECT ${ideas})
target_link_libraries(ideas PRIVATE tecs::tecs)
