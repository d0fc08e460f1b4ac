// The names of files that Linux takes and Windows does not. A player's unzipping would fail on them, or lose a file.
#include "cli/windows/windows.h"

#include "base/memory.h"

#include <locale.h>
#include <stdlib.h>
#include <strings.h>
#include <wchar.h>
#include <wctype.h>

static bool is_device(const char *name)
{
    static const char *const devices[] = {"CON", "PRN", "AUX", "NUL"};
    size_t length = strcspn(name, "./"); // an extension makes no difference
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (length == 3 && !strncasecmp(name, devices[i], 3))
            return true;
    return length == 4 && (!strncasecmp(name, "COM", 3) || !strncasecmp(name, "LPT", 3)) && name[3] >= '1' &&
           name[3] <= '9';
}

// Looks at the name that ends at the next slash. Gives NULL if it is fine.
static const char *objection_to(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] < ' ' || strchr("<>:\"\\|?*", name[i]))
            return "holds a control character or one of <>:\"\\|?*";
    if (length && strchr(". ", name[length - 1]))
        return "ends in a dot or a space";
    return is_device(name) ? "is that of a device, such as CON, AUX or COM1" : NULL;
}

bool tecs_windows_check_name(const char *path)
{
    for (const char *name = path; *name; name += *name == '/') {
        size_t length = strcspn(name, "/");
        const char *objection = objection_to(name, length);
        if (objection)
            return tecs_fail("%s: Windows has no name that %s; rename it", path, objection);
        name += length;
    }
    return true;
}

// ---- Names that differ only in case ----

typedef struct folded_name {
    const wchar_t *capitals;
    const char *path;
} folded_name;

static int by_capitals(const void *a, const void *b)
{
    const folded_name *first = a, *second = b;
    int order = wcscmp(first->capitals, second->capitals);
    return order ? order : strcmp(first->path, second->path);
}

// The thread's locale must be one of UTF-8.
static bool fold(folded_name *out, const char *path, tecs_arena *memory)
{
    size_t room = strlen(path) + 1;
    wchar_t *capitals = tecs_arena_alloc(memory, room * sizeof *capitals, _Alignof(wchar_t));
    if (!capitals)
        return false;
    if (mbstowcs(capitals, path, room) == (size_t)-1)
        return tecs_fail("%s: the name is not in UTF-8, so Windows cannot hold it; rename it", path);
    for (wchar_t *at = capitals; *at; at++)
        *at = (wchar_t)towupper((wint_t)*at);
    *out = (folded_name){capitals, path};
    return true;
}

static bool check_apart(const tecs_listing *files)
{
    size_t count = files->files.count;
    tecs_arena memory = {0};
    folded_name *names = tecs_arena_alloc(&memory, (count + 1) * sizeof *names, _Alignof(folded_name));
    bool apart = names;
    for (size_t i = 0; apart && i < count; i++)
        apart = fold(&names[i], files->files.at[i].path, &memory);
    if (apart)
        qsort(names, count, sizeof *names, by_capitals);
    for (size_t i = 1; apart && i < count; i++)
        apart = wcscmp(names[i - 1].capitals, names[i].capitals) != 0 ||
                tecs_fail("%s: is the same file as %s to Windows, which ignores case; rename one", names[i].path,
                          names[i - 1].path);
    tecs_arena_free(&memory);
    return apart;
}

bool tecs_windows_check_names(const tecs_listing *files)
{
    ARRAY_EACH (file, files->files)
        if (!tecs_windows_check_name(file->path))
            return false;
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8)
        return tecs_fail("the locale C.UTF-8 is missing");
    locale_t before = uselocale(utf8);
    bool apart = check_apart(files);
    uselocale(before);
    freelocale(utf8);
    return apart;
}
