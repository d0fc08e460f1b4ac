# ctest reads this before it runs any test, so every program that draws aborts at a wrong use of OpenGL.
set(ENV{TECS_GL_DEBUG} 1)

# Up to GCC 13, the leak checker now and then misjudges where a driver's thread-local data lies, and crashes.
set(ENV{LSAN_OPTIONS} intercept_tls_get_addr=0)
