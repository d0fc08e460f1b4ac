// Finds out which flags the user's compiler accepts by trying them.
#include "cli/build/c_tools.h"

#include "cli/process.h"

// Whether the compiler takes these flags. A missing compiler takes none, and the build then says what is wrong.
static bool accepts(const char *compiler, const char *flags, const char *task)
{
    tecs_command_line command = {0};
    tecs_buffer line = {0}, output = {0};
    bool accepted = tecs_text_print(&line, "%s %s %s", compiler, flags, task) &&
                    tecs_command_shell(&command, tecs_text_of(&line)) && !tecs_command_run(&command, &output);
    tecs_buffer_free(&line);
    tecs_buffer_free(&output);
    tecs_command_free(&command);
    return accepted;
}

static const char *first_accepted(const char *compiler, const char *const *choices, const char *task)
{
    while (*choices && !accepts(compiler, *choices, task))
        choices++;
    return *choices ? *choices : "";
}

tecs_c_tools tecs_c_find_tools(bool dev)
{
    // GCC's flag also halves the time that it spends on the engine's macros.
    static const char *const quiet_macro_flags[] = {"-ftrack-macro-expansion=0", "-fmacro-backtrace-limit=1", NULL};
    static const char *const linkers[] = {"-fuse-ld=mold", "-fuse-ld=lld", NULL};
    const char *chosen = getenv("CC"), *compiler = chosen && *chosen ? chosen : "cc";
    return (tecs_c_tools){compiler, first_accepted(compiler, quiet_macro_flags, "-E -x c /dev/null"),
                          dev ? first_accepted(compiler, linkers, "-Wl,--version") : ""};
}
