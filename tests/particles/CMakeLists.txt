tecs_test(particles SOURCES particles.c LINKS gfx_fixture)
tecs_test_again(particles es3)
tecs_test_again(particles hardware)
