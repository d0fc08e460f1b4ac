# How programs are compiled and linked for the web.

add_compile_options(-msimd128)

# The stack is as large as on Linux, and a failed allocation returns NULL as it does there. The compiler has optimised
# the code. A link above -O1 would add a pass of Binaryen's, which takes many seconds and makes the zip no smaller, and
# conda-forge's Binaryen is too old for it.
set(TECS_WEB_LINK_OPTIONS -O1 -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)

# What src/hosts/web/page/page.js expects of a program in a page.
set(TECS_PAGE_LINK_OPTIONS -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createGame -sINVOKE_RUN=0
  -sEXPORTED_RUNTIME_METHODS=ENV,FS,callMain -sFORCE_FILESYSTEM -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_ENABLE_GET_PROC_ADDRESS)
