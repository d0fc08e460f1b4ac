tecs_part(app SOURCES app.c checkpoints.c loop.c overlay.c pacer.c replay.c save_folder.c stamp.c recording.c
  USES os files input gfx collision tiled)
