// The help of `tecs inspect`, from the table of requests.
#include "cli/cli.h"
#include "devtools/protocol/requests.h"

#include <stdio.h>

enum {
    NAME_WIDTH = 20, // columns, with the margin
    LINE_WIDTH = 100,
};

static void print_entry(const char *name, const char *text)
{
    int column = printf("  %-*s", NAME_WIDTH - 3, name);
    for (int length; *text; text += length + (text[length] == ' ')) {
        length = (int)strcspn(text, " ");
        if (column + 1 + length > LINE_WIDTH)
            column = printf("\n%*s", NAME_WIDTH - 1, "") - 1;
        column += printf(" %.*s", length, text);
    }
    putchar('\n');
}

static void print_argument(const tecs_argument_info *argument)
{
    static const char *const values[] = {
        [TECS_ARGUMENT_BOOL] = "on|off", [TECS_ARGUMENT_INTEGER] = "N", [TECS_ARGUMENT_NUMBER] = "X",
        [TECS_ARGUMENT_TEXT] = "TEXT",   [TECS_ARGUMENT_TEXTS] = "A,B", [TECS_ARGUMENT_ENTITY] = "ID",
        [TECS_ARGUMENT_OBJECT] = "JSON",
    };
    char name[64];
    snprintf(name, sizeof name, "%s=%s", argument->name, values[argument->kind]);
    tecs_buffer text = {0};
    tecs_text_print(&text, "%s%s", argument->required ? "Required. " : "", argument->description);
    for (const char *const *choice = argument->choices; choice && *choice; choice++)
        tecs_text_print(&text, "%s %s%s", choice == argument->choices ? " One of" : "", *choice, choice[1] ? "," : ".");
    print_entry(name, tecs_text_of(&text));
    tecs_buffer_free(&text);
}

void tecs_cli_inspect_help(int argc, char **argv)
{
    const tecs_request_info *request = NULL;
    for (int i = 1; i < argc && !request; i++)
        request = tecs_request_named(argv[i]);
    if (request) {
        putchar('\n');
        print_entry(request->name, request->description);
        for (const tecs_argument_info *argument = request->arguments; argument->name; argument++)
            print_argument(argument);
        print_entry("Its answer:", request->answer);
        return;
    }
    puts("\nThe requests follow. `tecs inspect REQUEST --help` lists the arguments of one.\n");
    for (request = tecs_requests; request->name; request++)
        print_entry(request->name, request->description);
    puts("\n  tecs inspect query with=Player values=Transform2D\n"
         "  tecs inspect set 12 Transform2D.x=40 Tint.r=0\n"
         "  tecs inspect mygame screenshot -o shot.png\n"
         "  tecs inspect '{\"request\": \"step\", \"frames\": 60}'");
}
