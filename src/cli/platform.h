// The platforms that `--target` names, and what the command does differently for each.
//
// A game for another platform than this one is built with an SDK, which `make sdk` puts into lib/tecs/NAME/:
//
//     cc   include/tecs/   lib/libtecs.a   link-options   NOTICES.txt
#pragma once

#include "cli/build/build.h"

// Packs the outputs of a build that has not ended, and names what it made in `dist`.
typedef bool tecs_package_fn(const tecs_project *project, tecs_build *build, const char *dist, tecs_path *name);

// Plays what was built, and returns the exit status. `command` has no arguments yet, and its environment holds the
// options of the run, such as TECS_FRAMES. It ends the build before the game starts.
typedef int tecs_play_fn(const tecs_project *project, tecs_build *build, const tecs_launch *launch,
                         tecs_command_line *command);

// Compiles what is linked into a C game beside its code, such as an icon. It may write into `folder`.
typedef bool tecs_resources_fn(const struct tecs_platform *platform, const tecs_project *project, const char *folder,
                               tecs_buffer *object);

typedef struct tecs_platform {
    const char *name;
    const char *product; // what the SDK's linker writes into build/.tecs/NAME/; NULL if the platform needs no SDK
    tecs_package_fn *package_c, *package_lua; // the latter is NULL where Lua games do not run
    tecs_play_fn *play;
    tecs_resources_fn *resources; // or NULL
} tecs_platform;

const tecs_platform *tecs_platform_native(void);
const tecs_platform *tecs_platform_option(const char *name); // the value of --target; NULL after tecs_cli_misuse

// Fails if the game's language does not run there, or if the SDK is missing or of another version.
bool tecs_platform_check(const tecs_platform *platform, const tecs_project *project);

// These give absolute paths: of a file in the SDK, which must exist, and of the product of a C game's build.
bool tecs_platform_sdk_path(const tecs_platform *platform, const char *file, tecs_path *out);
bool tecs_platform_product(const tecs_platform *platform, const tecs_project *project, tecs_path *out);

static inline bool tecs_platform_is_foreign(const tecs_platform *platform)
{
    return platform && platform->product;
}
