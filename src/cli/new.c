// `tecs new`: copies a template.
#include "cli/cli.h"
#include "cli/disk.h"
#include "cli/engine.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

static bool is_template_file(const char *path)
{
    return strcmp(path, "build") != 0; // left by running the template where it lies
}

static bool copy_template(const char *template, const char *folder)
{
    tecs_listing files = {0};
    tecs_path from, to;
    bool copied = tecs_list_files(&files, template, is_template_file);
    ARRAY_EACH (file, files.paths)
        copied = copied && tecs_path_join(&to, folder, *file) &&
                 (!tecs_os_file_version(to.text) || tecs_fail("%s: exists already, so nothing was written", to.text));
    ARRAY_EACH (file, files.paths)
        copied = copied && tecs_path_join(&from, template, *file) && tecs_path_join(&to, folder, *file) &&
                 tecs_copy_file(from.text, to.text);
    tecs_listing_free(&files);
    return copied;
}

int tecs_cli_new(int argc, char **argv)
{
    static const struct option options[] = {{"lang", required_argument, NULL, 'L'}, {0}};
    const char *language = "c";
    for (int option; (option = tecs_cli_option(argc, argv, "", options)) != -1; language = optarg)
        if (option != 'L')
            return 2;
    if (strcmp(language, "c") != 0 && strcmp(language, "lua") != 0)
        return tecs_cli_misuse("--lang is c or lua, not \"%s\"", language);
    if (optind == argc || !*argv[optind])
        return tecs_cli_misuse("the new game needs a folder");
    const char *folder = tecs_cli_folder(argc, argv);
    if (!folder)
        return 2;

    tecs_path template;
    if (!tecs_engine_path(&template, "share/tecs/templates") || !tecs_path_join(&template, template.text, language) ||
        !copy_template(template.text, folder))
        return tecs_cli_failure();
    printf("made a game in %s; there, `tecs dev` runs it and reloads whatever you save\n", folder);
    return 0;
}
