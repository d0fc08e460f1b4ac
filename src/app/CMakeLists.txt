tecs_part(app SOURCES app.c loop.c overlay.c pacer.c stamp.c tape.c USES os files input gfx collision tiled)
