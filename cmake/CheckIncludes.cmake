# Fails if a file includes a private header from a folder of src/ that is not one of FOLDERS.
# usage: cmake -DNAME=library "-DFOLDERS=a;b" "-DFILES=x.c;y.h" -DSTAMP=file -P CheckIncludes.cmake
cmake_minimum_required(VERSION 3.21)
foreach(file IN LISTS FILES)
  file(STRINGS ${file} includes REGEX "^#include \"[a-z_]+/")
  foreach(include IN LISTS includes)
    string(REGEX MATCH "\"(([a-z_]+)/[^\"]*)" match "${include}")
    if(NOT CMAKE_MATCH_2 IN_LIST FOLDERS)
      message(FATAL_ERROR "${file} includes ${CMAKE_MATCH_1}, but ${NAME} uses no library of src/${CMAKE_MATCH_2}. "
        "Dependencies point down only.")
    endif()
  endforeach()
endforeach()
file(TOUCH ${STAMP})
