tecs_library(root SOURCES image_format.c letter_case.c path.c root.c zip_reader.c USES base os PACKAGES minizip)
if(TECS_TARGET)
  pkg_check_modules(unistring REQUIRED IMPORTED_TARGET GLOBAL unistring)
  target_link_libraries(tecs_root PRIVATE PkgConfig::unistring)
else()
  target_link_libraries(tecs_root PRIVATE unistring) # Debian's package has no file for pkg-config
endif()
tecs_library(json SOURCES json.c USES base PACKAGES yajl)
tecs_library(files SOURCES assets.c USES root ecs)
