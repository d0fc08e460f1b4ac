# ctest reads this before it runs any test, so every program that draws aborts at a wrong use of OpenGL.
set(ENV{TECS_GL_DEBUG} 1)
