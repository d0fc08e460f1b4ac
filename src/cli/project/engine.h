// The engine's own files. A build tree is laid out like an installation, so both are found from the executable:
//
//     bin/tecs   include/tecs/   lib/   share/tecs/{lua,templates}/
#pragma once

#include "cli/disk.h"

bool tecs_engine_path(tecs_path *out, const char *path); // absolute; fails if the file or folder is missing
