bench_contest(game main.c with_tecs.c)
