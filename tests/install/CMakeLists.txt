# These are about where files go, of which the sanitizers have nothing to say.
if(NOT TECS_SANITIZE)
  foreach(case Debian rock FetchContent)
    string(TOLOWER ${case} name)
    tecs_script_test(install_${name} install.lua BUILD=${PROJECT_BINARY_DIR} CASE=${case})
  endforeach()
  set_tests_properties(install_fetchcontent PROPERTIES COST 1000) # the longest of all tests starts first
endif()
