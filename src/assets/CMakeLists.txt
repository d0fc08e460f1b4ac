file(GLOB sources CONFIGURE_DEPENDS *.c)
tecs_library(assets SOURCES ${sources} USES files json os PACKAGES freetype2 libpng stb yajl zlib)
target_link_libraries(tecs_assets PUBLIC m)
if(NOT TECS_SANITIZE AND NOT TECS_FUZZ)
  set_source_files_properties(bitmap.c PROPERTIES COMPILE_OPTIONS -O3) # which decodes a sixth faster
endif()

find_file(TECS_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The built-in font" REQUIRED NO_CMAKE_FIND_ROOT_PATH)
tecs_embed(tecs_assets ${TECS_FONT})
