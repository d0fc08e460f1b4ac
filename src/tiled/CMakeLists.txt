file(GLOB_RECURSE model CONFIGURE_DEPENDS model/*.c)
tecs_library(tiled_model SOURCES ${model} USES root json os PACKAGES expat yajl libdeflate zlib libzstd libpcre2-8 stb)
target_link_libraries(tecs_tiled_model PRIVATE m)

file(GLOB sources CONFIGURE_DEPENDS *.c collision/*.c entities/*.c reload/*.c snapshot/*.c)
tecs_library(tiled SOURCES ${sources} USES tiled_model files render collision)
