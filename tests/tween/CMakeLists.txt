tecs_test(tweens SOURCES tweens.c LINKS tecs::tween test_support m)
