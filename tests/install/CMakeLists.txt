# These are about where files go, of which the sanitizers have nothing to say.
if(NOT TECS_SANITIZE)
  tecs_script_test(install install.lua BUILD=${PROJECT_BINARY_DIR})
endif()
