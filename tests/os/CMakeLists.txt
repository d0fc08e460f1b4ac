tecs_test(os SOURCES os.c LINKS tecs::os)

# A second pool, in a library that the test unloads.
add_library(test_pool MODULE $<TARGET_OBJECTS:tecs_os>)
target_link_libraries(test_pool PRIVATE tecs::base)
target_link_options(test_pool PRIVATE LINKER:-Bsymbolic)

tecs_test(os_jobs SOURCES jobs.c ${PROJECT_SOURCE_DIR}/src/os/posix/dev_linux.c LINKS tecs::os ${CMAKE_DL_LIBS})
target_compile_definitions(test_os_jobs PRIVATE POOL_LIBRARY="$<TARGET_FILE:test_pool>")
target_link_options(test_os_jobs PRIVATE LINKER:--wrap=pthread_create)
add_dependencies(test_os_jobs test_pool)
