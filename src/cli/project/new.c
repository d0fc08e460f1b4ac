// `tecs new`: copies a template.
#include "cli/build/outputs.h"
#include "cli/cli.h"
#include "cli/project/engine.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

static bool is_template_file(const char *path)
{
    return strcmp(path, "build") != 0 && strcmp(path, "dist") != 0; // left by running the template where it lies
}

// A file that has the template's bytes already may be left from an interrupted run, so it is accepted. If all files are
// there already, the command fails.
static bool copy_template(const char *template, const char *folder)
{
    tecs_listing listing = {0};
    tecs_build_manifest manifest = {0};
    tecs_outputs outputs;
    bool was_there = tecs_os_is_folder(folder);
    bool copied = tecs_outputs_open(&outputs, folder, &manifest, NULL, NULL) &&
                  tecs_list_files(&listing, template, is_template_file, NULL);
    ARRAY_EACH (file, listing.files)
        copied = copied && tecs_outputs_copy(&outputs, file->path, template, file);
    copied = copied && (outputs.temp_files.count || tecs_fail("%s: exists already, so nothing was written", folder)) &&
             tecs_outputs_commit(&outputs);
    tecs_outputs_close(&outputs);
    if (!copied && !was_there)
        uv_fs_rmdir(NULL, &(uv_fs_t){0}, folder, NULL);
    tecs_manifest_free(&manifest);
    tecs_listing_free(&listing);
    return copied;
}

int tecs_cli_new(int argc, char **argv)
{
    static const struct option options[] = {{"lang", required_argument, NULL, 'L'}, {0}};
    const char *language = "c";
    for (int option; (option = tecs_cli_option(argc, argv, "", options)) != -1; language = optarg)
        if (option != 'L')
            return 2;
    if (strcmp(language, "c") != 0 && strcmp(language, "lua") != 0 && strcmp(language, "teal") != 0)
        return tecs_cli_misuse("--lang is c, lua or teal, not \"%s\"", language);
    if (optind == argc || !*argv[optind])
        return tecs_cli_misuse("the new game needs a folder");
    const char *folder = tecs_cli_folder(argc, argv);
    if (!folder)
        return 2;

    tecs_path template;
    if (!tecs_engine_path(&template, "share/tecs/templates") || !tecs_path_in(&template, template.text, language) ||
        !copy_template(template.text, folder))
        return tecs_cli_failure();
    printf("made a game in %s; there, `tecs dev` runs it and reloads whatever you save\n", folder);
    return 0;
}
