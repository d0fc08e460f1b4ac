// A game's icon, as an .ico file.
#pragma once

#include "cli/project/project.h"

// Scales the project's icon.png or assets/icon.png to the sizes that Windows shows. Without one, it is the engine's.
bool tecs_windows_icon(const tecs_project *project, tecs_buffer *ico);
