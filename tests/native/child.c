#include "child.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char said[8192];

int in_child(int (*run)(const void *argument), const void *argument)
{
    int ends[2], status;
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        dup2(ends[1], STDERR_FILENO);
        signal(SIGSEGV, SIG_DFL); // or cmocka would go on with its tests in here
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        alarm(120);
        _exit(run(argument));
    }
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    assert_non_null(output);
    said[fread(said, 1, sizeof said - 1, output)] = 0;
    while (fgetc(output) != EOF)
        continue;
    fclose(output);
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void check_said(const char *part, bool wanted, const char *file, int line)
{
    if ((strstr(said, part) != NULL) != wanted) {
        print_error("wanted %s\"%s\" in \"%s\"\n", wanted ? "" : "no ", part, said);
        _fail(file, line);
    }
}
