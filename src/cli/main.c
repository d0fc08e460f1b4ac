// The entry point of `tecs`: its subcommands, their help, and the parsing of options.
#include "base/array.h"
#include "cli/cli.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct subcommand {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary, *usage, *details;
} subcommand;

static const subcommand subcommands[] = {
    {"new", tecs_cli_new, "make a small game to start from", "tecs new DIR [--lang c|lua|teal]",
     "  --lang c|lua|teal   the game's language; default c\n"},
    {"build", tecs_cli_build, "build the game into DIR/build", "tecs build [DIR]", ""},
    {"run", tecs_cli_run, "build the game and play it", "tecs run [DIR] [OPTION...] [-- ARGUMENT...]",
     "  --headless          draw without a window or a display\n"
     "  --fast              the same, but never wait, and draw only the last frame\n"
     "  --frames N          quit after N frames, of one fixed step each\n"
     "  --screenshot PNG    save the last frame\n"
     "  --record FILE       keep the input, the frames' times and the random seed\n"
     "  --replay FILE       play such a run again, exactly\n"
     "  --profile FILE      write the times of frames and systems, for Perfetto\n"
     "  --target NAME       linux (the default), windows (in Wine) or web (in a browser)\n"
     "  --love PATH         the LÖVE executable, for a Lua game; for Windows, its zip or folder\n"
     "  -- ARGUMENT...      passed on to the game\n"},
    {"dev", tecs_cli_dev, "play the game, and hand it each save", "tecs dev [DIR] [OPTION...] [-- ARGUMENT...]",
     "  --headless          draw without a window or a display\n"
     "  --love PATH         the LÖVE executable, for a Lua game; also TECS_LOVE\n"
     "  -- ARGUMENT...      passed on to the game\n\n"
     "In the game, F8 restarts with the world kept, and F9 afresh.\n"},
    {"inspect", tecs_cli_inspect, "ask the game that tecs dev runs, and print its answer as JSON",
     "tecs inspect [DIR] REQUEST [VALUE...] [NAME=VALUE...] [OPTION...]\n       tecs inspect [DIR] JSON|-",
     "  --wait SECONDS      how long the game may take, with a build or a restart; default 30\n"
     "  -o PNG              write a screenshot to this file\n"},
    {"mcp", tecs_cli_mcp, "offer those requests as tools, by the Model Context Protocol",
     "tecs mcp [DIR] [--wait SECONDS]",
     "  --wait SECONDS      how long the game may take, with a build or a restart; default 30\n\n"
     "A client starts this command, and talks to it on standard input and output.\n"},
    {"map", tecs_cli_map, "draw a Tiled map, or describe it",
     "tecs map render MAP -o PNG [--region=X,Y,W,H] [--scale S]\n       tecs map info MAP [--json]",
     "  -o PNG              the picture to write\n"
     "  --region=X,Y,W,H    in Tiled's pixels; default all of the map\n"
     "  --scale S           pixels of the picture to a pixel of the map; default 1\n"
     "  --json              for other programs to read\n"},
    {"package", tecs_cli_package, "put what players get into DIR/dist",
     "tecs package [DIR] [--target NAME] [--love PATH]",
     "  --target NAME       linux (the default), windows or web\n"
     "  --love PATH         LÖVE for Windows, as its zip or folder, to make NAME.exe of a Lua game\n"},
};

static const subcommand *running;

int tecs_cli_failure(void)
{
    fprintf(stderr, "%s\n", tecs_error());
    return 1;
}

int tecs_cli_misuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("tecs: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nusage: %s\n", running ? running->usage : "tecs COMMAND; `tecs --help` lists them");
    return 2;
}

int tecs_cli_option(int argc, char **argv, const char *letters, const struct option *options)
{
    char quiet[64]; // a leading colon silences getopt, and tells a missing value from an unknown option
    snprintf(quiet, sizeof quiet, ":%s", letters);
    int option = getopt_long(argc, argv, quiet, options, NULL);
    if (option == ':')
        tecs_cli_misuse("%s needs a value", argv[optind - 1]);
    else if (option == '?' && optopt && strncmp(argv[optind - 1], "--", 2) != 0)
        tecs_cli_misuse("unknown option -%c", optopt);
    else if (option == '?')
        tecs_cli_misuse("unknown option %s", argv[optind - 1]);
    return option == ':' ? '?' : option;
}

char **tecs_cli_game_arguments(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++)
        if (!strcmp(argv[i], "--")) {
            *argc = i;
            return argv + i + 1;
        }
    return argv + *argc;
}

const char *tecs_cli_folder(int argc, char **argv)
{
    if (argc - optind > 1) {
        tecs_cli_misuse("unexpected argument \"%s\"", argv[optind + 1]);
        return NULL;
    }
    return optind < argc ? argv[optind] : ".";
}

int tecs_cli_open_project(int argc, char **argv, tecs_project *project)
{
    if (tecs_cli_option(argc, argv, "", (const struct option[]){{0}}) != -1)
        return 2;
    const char *folder = tecs_cli_folder(argc, argv);
    return !folder ? 2 : tecs_project_open(project, folder) ? 0 : tecs_cli_failure();
}

static void print_help(FILE *out)
{
    fputs("usage: tecs COMMAND [ARGUMENT...]\n\nMakes and runs 2D games in C and Lua.\n\n", out);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        fprintf(out, "  %-10s%s\n", subcommands[i].name, subcommands[i].summary);
    fputs("\nDIR defaults to the current folder. `tecs COMMAND --help` lists a command's options.\n\n"
          "  tecs new mygame && tecs dev mygame\n"
          "  tecs run mygame --headless --frames 60 --screenshot shot.png\n"
          "  tecs map render town.tmx -o town.png\n",
          out);
}

static bool is_help(const char *argument)
{
    return !strcmp(argument, "--help") || !strcmp(argument, "-h");
}

static int run(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (is_help(argv[i])) {
            printf("usage: %s\n\n  %s\n%s%s", running->usage, running->summary, *running->details ? "\n" : "",
                   running->details);
            if (running->run == tecs_cli_inspect)
                tecs_cli_inspect_help(argc, argv);
            return 0;
        }
    return running->run(argc, argv);
}

// Unlike an ignored signal, a caught one is back to its default in the programs that this one starts.
static void do_nothing(int signal)
{
    (void)signal;
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, do_nothing); // a write past the limit on a file's size then fails, as on a full disk
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc < 2) {
        print_help(stderr);
        return 2;
    }
    if (is_help(argv[1]) || !strcmp(argv[1], "help")) {
        print_help(stdout);
        return 0;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("tecs " TECS_VERSION);
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        if (!strcmp(argv[1], subcommands[i].name))
            running = &subcommands[i];
    return running ? run(argc - 1, argv + 1) : tecs_cli_misuse("unknown command \"%s\"", argv[1]);
}
