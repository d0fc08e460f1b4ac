list(JOIN TECS_LUA_ENVIRONMENT "' '" environment)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md
  ${PROJECT_SOURCE_DIR}/examples/*.md)
foreach(page IN LISTS pages)
  string(REGEX REPLACE "^docs/|[.]md$" "" name ${page})
  tecs_script_test(docs_${name} page.lua PAGE=${page} "LUAJIT=env '${environment}' luajit")
endforeach()

set(preload ${TECS_LUA_ENVIRONMENT})
list(FILTER preload INCLUDE REGEX ^LD_PRELOAD=)
tecs_script_test(docs_tutorial_steps tutorial.lua "BEFORE_LOVE=ASAN_OPTIONS=detect_leaks=0 ${preload}")
