// `tecs map`: picks the subcommand.
#include "cli/map/map.h"

#include <string.h>

const char *tecs_map_argument(int argc, char **argv)
{
    if (optind < argc)
        return tecs_cli_folder(argc, argv);
    tecs_cli_misuse("name a map");
    return NULL;
}

int tecs_cli_map(int argc, char **argv)
{
    if (argc < 2)
        return tecs_cli_misuse("say what to do with the map: render or info");
    if (strcmp(argv[1], "render") == 0)
        return tecs_map_render(argc - 1, argv + 1);
    if (strcmp(argv[1], "info") == 0)
        return tecs_map_info(argc - 1, argv + 1);
    return tecs_cli_misuse("unknown command \"map %s\"", argv[1]);
}
