tecs_part(app SOURCES app.c pacer.c stamp.c tape.c USES os files input gfx collision tiled)
