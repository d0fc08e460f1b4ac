#include "cli/build.h"

bool tecs_lua_build(const tecs_project *project, tecs_build *build)
{
    (void)build;
    return tecs_fail("%s: this language cannot be built yet", project->main);
}

bool tecs_lua_command(const tecs_project *project, const tecs_launch *launch, tecs_command *command)
{
    (void)launch;
    (void)command;
    return tecs_fail("%s: this language cannot be run yet", project->main);
}
