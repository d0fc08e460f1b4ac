# The server in `tecs dev`, its clients `tecs inspect` and `tecs mcp`, and `tecs run --profile`. Node runs these tests.
foreach(name server inspect mcp games profile requests)
  add_test(NAME remote_${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.mjs)
  set_tests_properties(remote_${name} PROPERTIES TIMEOUT 600 ENVIRONMENT TECS=$<TARGET_FILE:tecs>)
endforeach()
