foreach(suite bitmap_fonts drawing layout)
  tecs_test(text_${suite} SOURCES ${suite}.c test_font.c LINKS gfx_fixture test_support PkgConfig::harfbuzz)
endforeach()
tecs_test_again(text_drawing es3)
