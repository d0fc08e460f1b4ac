// The clock, the heap, the environment and the program itself on Windows.
#include "os/os.h"

#include "base/error.h"
#include "base/memory.h"
#include "os/windows/win32.h"

#include <locale.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

double tecs_os_seconds(void)
{
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

// Sleep counts in ticks of up to 16 ms, which would spoil the pacing of frames. It serves before Windows 10.
void tecs_os_sleep(double seconds)
{
    if (!(seconds > 0))
        return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = -(int64_t)(seconds * 1e7)}; // from now, in units of 100 ns
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(seconds * 1000));
    if (timer)
        CloseHandle(timer);
}

void tecs_os_trim_heap(void)
{
    _heapmin();
}

// The values that have been handed out. They are few, and stay until the process ends.
typedef struct known_value {
    struct known_value *next;
    char text[];
} known_value;

static const char *keep_value(const char *text)
{
    static SRWLOCK lock = SRWLOCK_INIT;
    static known_value *values;
    AcquireSRWLockExclusive(&lock);
    known_value *value = values;
    while (value && strcmp(value->text, text) != 0)
        value = value->next;
    if (!value && (value = malloc(sizeof *value + strlen(text) + 1))) {
        memcpy(value->text, text, strlen(text) + 1);
        value->next = values;
        values = value;
    }
    ReleaseSRWLockExclusive(&lock);
    return value ? value->text : NULL;
}

// getenv gives the system's code page unless the program's manifest asks for UTF-8, and LÖVE's does not.
const char *tecs_os_getenv(const char *name)
{
    wchar_t wide_name[256], wide[WIDE_PATH_LENGTH];
    char text[WIDE_PATH_LENGTH * 3];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, ARRAYSIZE(wide_name)))
        return NULL;
    DWORD length = GetEnvironmentVariableW(wide_name, wide, ARRAYSIZE(wide));
    return length && length < ARRAYSIZE(wide) && tecs_win32_utf8(text, sizeof text, wide) ? keep_value(text) : NULL;
}

// Microsoft's _strtod_l rounds otherwise than C asks for. So MinGW's strtod gets a copy with the locale's own point.
double tecs_os_strtod(const char *text, char **end)
{
    char *copy = tecs_strndup(text, strspn(text, " \t\r\n+-.0123456789abcdefinptxyABCDEFINPTXY")), *copy_end;
    if (!copy)
        return strtod(text, end);
    char *point = strchr(copy, '.');
    if (point)
        *point = *localeconv()->decimal_point;
    double number = strtod(copy, &copy_end);
    if (end)
        *end = (char *)text + (copy_end - copy);
    tecs_free(copy);
    return number;
}

bool tecs_os_has_standard_error(void)
{
    return GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
}

bool tecs_os_executable(char *path, size_t capacity)
{
    tecs_wide_path wide;
    char started[WIDE_PATH_LENGTH];
    DWORD length = GetModuleFileNameW(NULL, wide.text, WIDE_PATH_LENGTH);
    return (((length && length < WIDE_PATH_LENGTH) || tecs_win32_errno()) &&
            tecs_win32_utf8(started, sizeof started, wide.text) && tecs_os_realpath(started, path, capacity)) ||
           tecs_fail_errno("the program's own path");
}

// Windows cannot replace a process. This one waits for its successor and passes on the exit code, for whoever waits
// for it.
bool tecs_os_restart(const char *path, char *const *arguments)
{
    (void)arguments; // the command line has them as they were quoted
    tecs_wide_path program;
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = tecs_os_has_standard_error() ? STARTF_USESTDHANDLES : 0,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION successor;
    fflush(NULL);
    if (!GetModuleFileNameW(NULL, program.text, WIDE_PATH_LENGTH) ||
        !CreateProcessW(program.text, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &successor))
        return tecs_win32_errno() || tecs_fail_errno(path);
    DWORD code = 1;
    WaitForSingleObject(successor.hProcess, INFINITE);
    GetExitCodeProcess(successor.hProcess, &code);
    ExitProcess(code);
}
