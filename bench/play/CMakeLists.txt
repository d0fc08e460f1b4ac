# Each *.cmake here defines the program of some of the play.* cases.
file(GLOB programs CONFIGURE_DEPENDS *.cmake)
foreach(program IN LISTS programs)
  include(${program})
endforeach()
