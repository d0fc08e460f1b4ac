bench_contest(ecs main.c with_tecs.c with_arrays.c alone.c)
