// The questions about a file that tecs_os_stat answers.
#include "os/os.h"

static tecs_file_status status_of(const char *path)
{
    tecs_file_status status;
    return tecs_os_stat(path, &status) ? status : (tecs_file_status){0};
}

uint64_t tecs_os_file_version(const char *path)
{
    return status_of(path).version;
}

double tecs_os_file_time(const char *path)
{
    return status_of(path).time;
}

uint64_t tecs_os_file_size(const char *path)
{
    tecs_file_status status = status_of(path);
    return status.is_file ? status.size : 0;
}

bool tecs_os_is_folder(const char *path)
{
    return status_of(path).is_folder;
}
