tecs_part(base SOURCES arena.c array.c buffer.c error.c hash.c index.c)
