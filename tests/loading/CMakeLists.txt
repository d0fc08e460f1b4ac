pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
tecs_test(loading SOURCES loading.c LINKS tecs::native test_support PkgConfig::png)
target_compile_definitions(test_loading PRIVATE TECS_FONT="${TECS_FONT}")
