tecs_test(files SOURCES files.c LINKS tecs::root PkgConfig::libzip)
