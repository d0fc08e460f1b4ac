file(GLOB model CONFIGURE_DEPENDS model/*.c)
tecs_part(tiled_model SOURCES ${model} USES root json os PACKAGES expat yajl libdeflate zlib libzstd libpcre2-8 stb)
target_link_libraries(tecs_tiled_model PRIVATE m)

tecs_part(tiled SOURCES animation.c art.c instance.c look.c maps.c objects.c parts.c pieces.c snapshot.c solids.c
  USES tiled_model files gfx collision)
