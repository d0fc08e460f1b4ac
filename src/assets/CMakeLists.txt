tecs_part(assets SOURCES registry.c snapshot.c USES files)
