// A page cannot sleep. There, tecs_os_sleep returns at once, and the host holds back its next frame for that long.
#pragma once

#include <stdbool.h>

bool tecs_os_is_asleep(void);
