tecs_test(soak SOURCES soak.c LINKS tecs::app test_support PkgConfig::epoxy)
add_custom_target(soak COMMAND test_soak 60 USES_TERMINAL)
