#include "cli/engine.h"

#include "os/os.h"

bool tecs_engine_path(tecs_path *out, const char *path)
{
    if (!tecs_os_executable(out->text, sizeof out->text) || !tecs_path_beside(out, out->text, "..") ||
        !tecs_path_join(out, out->text, path))
        return false;
    return tecs_os_file_version(out->text) || tecs_fail("%s: missing from this installation of Tecs", out->text);
}
