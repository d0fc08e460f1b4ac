// The compiler and the linker that a C game is built with.
#pragma once

#include <stdbool.h>

// Each is text for the shell.
typedef struct tecs_c_tools {
    const char *compiler;
    const char *quiet_macro_flags; // flags that keep the insides of macros out of its messages
    const char *linker;            // a flag that picks the quickest one that is installed, for `tecs dev`
} tecs_c_tools;

tecs_c_tools tecs_c_find_tools(bool dev);
