list(JOIN TECS_LUA_ENVIRONMENT "' '" environment)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  tecs_script_test(docs_${name} page.lua PAGE=${page} "LUAJIT=env '${environment}' luajit")
endforeach()

tecs_script_test(docs_tutorial_steps tutorial.lua)
