tecs_test(particles SOURCES particles.c LINKS gfx_fixture test_support)
tecs_test_again(particles es3)
tecs_test_again(particles hardware)
