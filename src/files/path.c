// Joins paths and brings them into normal form.
#include "files/path.h"

#include "os/os.h"

#include <string.h>

static const char separators[] = "/\\";

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static bool is_absolute(const char *path)
{
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(path[2]));
}

// The start that an absolute path keeps. On Windows, two slashes start the path of a network share.
static const char *root_of(const char *path)
{
#ifdef _WIN32
    if (is_separator(path[0]) && is_separator(path[1]))
        return "//";
#endif
    return is_separator(path[0]) ? "/" : "";
}

// Takes the last folder off the path, unless there is none to take.
static bool step_up(char *text)
{
    char *name = text + (tecs_path_name(text) - text);
    if (!*name || strcmp(name, "..") == 0)
        return strcmp(text, "/") == 0;
    if (name == text && tecs_os_is_absolute(text)) // a drive
        return true;
    name[name - text > 1 ? -1 : 0] = 0;
    return true;
}

static bool append_step(tecs_path *out, const char *step, size_t length)
{
    bool up = length == 2 && step[0] == '.' && step[1] == '.';
    if (!length || (length == 1 && step[0] == '.') || (up && step_up(out->text)))
        return true;
    size_t used = strlen(out->text);
    if (used + length + 2 > sizeof out->text)
        return false;
    if (used && out->text[used - 1] != '/')
        out->text[used++] = '/';
    memcpy(out->text + used, step, length);
    out->text[used + length] = 0;
    return true;
}

// Appends the steps that begin in the first `length` characters.
static bool append(tecs_path *out, const char *path, size_t length)
{
    if (length && is_absolute(path))
        memcpy(out->text, root_of(path), strlen(root_of(path)) + 1);
    for (size_t at = 0, step; at < length; at += step + 1) {
        step = strcspn(path + at, separators);
        if (!append_step(out, path + at, step))
            return tecs_fail("%.60s...: the path is too long", path);
    }
    return true;
}

static bool join(tecs_path *out, const char *folder, size_t folder_length, const char *path)
{
    tecs_path joined; // `out` may be among the arguments
    joined.text[0] = 0;
    if (!append(&joined, folder, folder_length) || !append(&joined, path, strlen(path)))
        return false;
    const char *text = joined.text[0] ? joined.text : ".";
    memcpy(out->text, text, strlen(text) + 1);
    return true;
}

bool tecs_path_normalise(tecs_path *out, const char *path)
{
    return join(out, "", 0, path);
}

bool tecs_path_join(tecs_path *out, const char *folder, const char *path)
{
    return join(out, folder, strlen(folder), path);
}

bool tecs_path_beside(tecs_path *out, const char *file, const char *path)
{
    return join(out, file, (size_t)(tecs_path_name(file) - file), path);
}

bool tecs_path_stays_inside(const tecs_path *path)
{
    const char *text = path->text;
    bool climbs = !strncmp(text, "..", 2) && (!text[2] || text[2] == '/'), has_drive = text[0] && text[1] == ':';
    return text[0] != '/' && !has_drive && !climbs;
}

const char *tecs_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

const char *tecs_path_extension(const char *path)
{
    const char *dot = strrchr(tecs_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}
