file(GLOB sources CONFIGURE_DEPENDS *.c text/*.c)
tecs_library(assets SOURCES ${sources} USES files json os
  PACKAGES expat freetype2 fribidi harfbuzz libdeflate libpng stb yajl zlib)
target_link_libraries(tecs_assets PUBLIC m)
if(TECS_TARGET)
  target_link_libraries(tecs_assets PRIVATE PkgConfig::unistring)
else()
  target_link_libraries(tecs_assets PRIVATE unistring) # Debian's package has no file for pkg-config
endif()
if(NOT TECS_SANITIZE AND NOT TECS_FUZZ)
  set_source_files_properties(bitmap.c PROPERTIES COMPILE_OPTIONS -O3) # which decodes a sixth faster
endif()

find_file(TECS_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The built-in font" REQUIRED NO_CMAKE_FIND_ROOT_PATH)
tecs_embed(tecs_assets ${TECS_FONT})
