// Finds the engine's files from the path of the executable.
#include "cli/project/engine.h"

#include "os/os.h"

bool tecs_engine_path(tecs_path *out, const char *path)
{
    if (!tecs_os_executable(out->text, sizeof out->text))
        return false;
    *strrchr(out->text, '/') = 0;
    if (*out->text)
        strrchr(out->text, '/')[1] = 0;
    if (!tecs_path_in(out, out->text, path))
        return false;
    return tecs_os_file_version(out->text) || tecs_fail("%s: missing from this installation of Tecs", out->text);
}
