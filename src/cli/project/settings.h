// A project's optional tecs.ini:
//
//     [c]
//     flags = -O3 -Ivendor
//     libraries = -lbox2d
//     [build]
//     command = make sprites
//     [compilers]
//     fnl = fennel --compile {input} > {output}
#pragma once

#include "cli/project/project.h"

bool tecs_read_settings(tecs_project *project, const char *folder);
