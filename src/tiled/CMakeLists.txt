file(GLOB model CONFIGURE_DEPENDS model/*.c)
tecs_part(tiled_model SOURCES ${model} USES root PACKAGES expat yajl libdeflate libzstd libpcre2-8 stb)
target_link_libraries(tecs_tiled_model PRIVATE m)
