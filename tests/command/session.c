#include "command/session.h"

#include "os/os.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stb_image.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const double patience = 180; // seconds, enough for a loaded machine

static job jobs[128];
static size_t job_count;
static char folder[32];

int enter_folder(void **state)
{
    (void)state;
    char path[8192];
    snprintf(path, sizeof path, "%s/bin:%s", TECS_BUILD_DIR, getenv("PATH"));
    snprintf(folder, sizeof folder, "/tmp/tecs-test-XXXXXX");
    setenv("LSAN_OPTIONS",
           "intercept_tls_get_addr=0:print_suppressions=0:suppressions='" TECS_SOURCE_DIR "/tests/command/leaks.supp'",
           1);
    return setenv("PATH", path, 1) || setenv("SOURCE", TECS_SOURCE_DIR, 1) || unsetenv("DISPLAY") ||
           unsetenv("WAYLAND_DISPLAY") || !mkdtemp(folder) || chdir(folder) || setenv("XDG_DATA_HOME", folder, 1) ||
           setenv("LP_NUM_THREADS", "0", 1); // tests run side by side, so llvmpipe's threads would only wait for a core
}

int leave_folder(void **state)
{
    (void)state;
    for (size_t i = job_count; i-- > 0;)
        if (jobs[i].pid && !kill(-jobs[i].pid, SIGTERM))
            finish(&jobs[i]);
    run("rm -rf %s", folder);
    while (job_count)
        tecs_buffer_free(&jobs[--job_count].output);
    return chdir("/");
}

// ---- Jobs ----

job *start(const char *format, ...)
{
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    int ends[2];
    assert_true(job_count < sizeof jobs / sizeof *jobs);
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (!pid) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGTERM); // in case the test is killed
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        close(ends[1]);
        execl("/bin/sh", "sh", "-c", line, NULL);
        _exit(127);
    }
    setpgid(pid, pid);
    close(ends[1]);
    jobs[job_count] = (job){.pid = pid, .pipe = ends[0]};
    return &jobs[job_count++];
}

const char *output_of(const job *running)
{
    return running->output.size ? (const char *)running->output.data : "";
}

// False at the end of the output, or at the deadline.
static bool read_more(job *running, double deadline)
{
    char piece[4097];
    int milliseconds = (int)((deadline - tecs_os_seconds()) * 1000);
    if (milliseconds <= 0 || poll(&(struct pollfd){running->pipe, POLLIN, 0}, 1, milliseconds) <= 0)
        return false;
    ssize_t length = read(running->pipe, piece, sizeof piece - 1);
    if (length <= 0)
        return false;
    piece[length] = 0;
    assert_true(tecs_buffer_append(&running->output, piece, length + 1));
    running->output.size--;
    return true;
}

static void show_end(const job *running)
{
    size_t size = running->output.size;
    fprintf(stderr, "---- output ----\n%s----\n", output_of(running) + (size > 6000 ? size - 6000 : 0));
}

void show_jobs(void)
{
    for (job *each = jobs; each < jobs + job_count; each++) {
        while (each->pid && read_more(each, tecs_os_seconds() + 0.1))
            continue;
        if (each->pid)
            show_end(each);
    }
}

const char *await(job *running, const char *text)
{
    static char rest[1024];
    double deadline = tecs_os_seconds() + patience;
    do {
        const char *found = strstr(output_of(running) + running->seen, text);
        if (found && strchr(found + strlen(text) - 1, '\n')) {
            found += strlen(text);
            running->seen = found - output_of(running);
            snprintf(rest, sizeof rest, "%.*s", (int)strcspn(found, "\n"), found);
            return rest;
        }
    } while (read_more(running, deadline));
    show_end(running);
    fail_msg("\"%s\" was never printed", text);
    return "";
}

int finish(job *running)
{
    double deadline = tecs_os_seconds() + patience;
    while (read_more(running, deadline))
        continue;
    if (tecs_os_seconds() >= deadline - 1)
        kill(-running->pid, SIGKILL);
    int status;
    waitpid(running->pid, &status, 0);
    close(running->pipe);
    running->pid = 0;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

const char *run_expecting(int status, const char *format, ...)
{
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    job *running = start("%s", line);
    int actual = finish(running);
    if (actual != status) {
        show_end(running);
        fail_msg("`%s` ended with %d, not %d", line, actual, status);
    }
    return output_of(running);
}

// ---- Files ----

void write_file(const char *path, const char *text)
{
    assert_true(tecs_os_replace_file(path, text, strlen(text)));
}

void edit_file(const char *path, const char *old_text, const char *new_text)
{
    tecs_buffer text = {0};
    char edited[16384];
    assert_true(tecs_os_read_file(path, &text));
    const char *whole = (const char *)text.data, *found = strstr(whole, old_text);
    assert_non_null(found);
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(found - whole), whole, new_text, found + strlen(old_text));
    tecs_buffer_free(&text);
    write_file(path, edited);
}

void check_holds(const char *text, const char *part, bool expected, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == expected)
        return;
    fprintf(stderr, "\"%s\" %s in:\n%s\n", part, expected ? "is missing" : "should not be", text);
    _fail(file, line);
}

uint32_t pixel_in(const char *png, int x, int y)
{
    int width, height;
    uint8_t *pixels = stbi_load(png, &width, &height, NULL, 3);
    assert_non_null(pixels);
    assert_true(x < width && y < height);
    const uint8_t *pixel = pixels + ((size_t)y * width + x) * 3;
    uint32_t color = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    stbi_image_free(pixels);
    return color;
}
