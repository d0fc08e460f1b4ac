// The resources of a game's executable: its icon, which SDL also gives the window, and its manifest.
#include "cli/windows/icon.h"
#include "cli/windows/windows.h"
#include "os/os.h"

static const char script[] = "1 ICON \"game.ico\"\n"
                             "1 24 \"game.manifest\"\n"; // 24 is the type of a manifest

static const char manifest[] = {
#include "game.manifest.inc"
};

static bool write_input(const char *folder, const char *name, const void *data, size_t size)
{
    tecs_path path;
    return tecs_path_in(&path, folder, name) &&
           tecs_update_file(path.text, &(tecs_buffer){.data = (uint8_t *)data, .size = size});
}

static bool run_windres(const tecs_platform *platform, const char *folder)
{
    tecs_path windres;
    tecs_command_line command = {.folder = folder};
    tecs_buffer output = {0};
    bool ready = tecs_platform_sdk_path(platform, "windres", &windres) && tecs_command_add(&command, windres.text) &&
                 tecs_command_add(&command, "game.rc") && tecs_command_add(&command, "game.rc.o");
    int status = ready ? tecs_command_run(&command, &output) : -1;
    if (status > 0)
        tecs_fail("the icon cannot be compiled: %s", tecs_text_of(&output));
    tecs_command_free(&command);
    tecs_buffer_free(&output);
    return !status;
}

bool tecs_windows_resources(const tecs_platform *platform, const tecs_project *project, const char *folder,
                            tecs_buffer *object)
{
    tecs_buffer icon = {0};
    tecs_path path;
    bool made = tecs_windows_icon(project, &icon) && write_input(folder, "game.ico", icon.data, icon.size) &&
                write_input(folder, "game.manifest", manifest, strlen(manifest)) &&
                write_input(folder, "game.rc", script, strlen(script)) && run_windres(platform, folder) &&
                tecs_path_in(&path, folder, "game.rc.o") && tecs_os_read_file(path.text, object);
    tecs_buffer_free(&icon);
    return made;
}
