// Writes and reads build/.tecs/inspector.
#include "cli/inspector/address_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char work_folder[] = ".tecs", file_name[] = "inspector";

// Some file systems, such as FAT, give every file the same owner and mode.
static bool is_private(FILE *stream)
{
    struct stat status;
    return !fstat(fileno(stream), &status) && status.st_uid == geteuid() && !(status.st_mode & (S_IRWXG | S_IRWXO));
}

static bool make_work_folder(const tecs_project *project, tecs_path *folder)
{
    tecs_file found = {0};
    return tecs_check_output_folder(project, project->build.text) &&
           tecs_path_in(folder, project->build.text, work_folder) && tecs_make_folders(folder->text) &&
           tecs_check_uv(tecs_file_lstat(&found, folder->text), folder->text) &&
           (found.kind == TECS_FILE_FOLDER || tecs_fail("%s: is a link, so nothing was written", folder->text));
}

// mkstemp gives the file its mode before it holds anything.
static bool write_draft(tecs_address_file *file, tecs_path *draft, const char *address)
{
    int descriptor = mkstemp(draft->text);
    if (descriptor < 0 || fcntl(descriptor, F_SETFD, FD_CLOEXEC) || !(file->locked = fdopen(descriptor, "w")))
        return tecs_fail("%s: %s", file->path.text, strerror(errno));
    if (!is_private(file->locked))
        return tecs_fail("%s: this file system would let other users read it", file->path.text);
    if (flock(descriptor, LOCK_EX) || fprintf(file->locked, "%s\n", address) < 0 || fflush(file->locked))
        return tecs_fail("%s: %s", file->path.text, strerror(errno));
    return true;
}

bool tecs_address_file_write(tecs_address_file *file, const tecs_project *project, const char *address)
{
    tecs_address_file_remove(file);
    tecs_path folder, draft;
    if (!make_work_folder(project, &folder) || !tecs_path_in(&file->path, folder.text, file_name) ||
        !tecs_path_in(&draft, folder.text, "inspector.XXXXXX"))
        return false;
    if (write_draft(file, &draft, address) && tecs_move_file(draft.text, file->path.text))
        return true;
    remove(draft.text);
    tecs_address_file_remove(file);
    return false;
}

bool tecs_address_file_is_missing(const tecs_address_file *file)
{
    return !file->locked || tecs_file_lstat(&(tecs_file){0}, file->path.text);
}

void tecs_address_file_remove(tecs_address_file *file)
{
    struct stat own, present;
    if (!file->locked)
        return;
    if (!fstat(fileno(file->locked), &own) && !lstat(file->path.text, &present) && own.st_ino == present.st_ino)
        remove(file->path.text);
    fclose(file->locked);
    file->locked = NULL;
}

bool tecs_address_file_read(const char *folder, char *address, size_t capacity)
{
    tecs_path path;
    if (!tecs_path_in(&path, folder, "build") || !tecs_path_in(&path, path.text, work_folder) ||
        !tecs_path_in(&path, path.text, file_name))
        return false;
    FILE *stream = fopen(path.text, "re");
    if (!stream && errno != ENOENT)
        return tecs_fail("%s: %s", path.text, strerror(errno));
    bool is_locked = stream && flock(fileno(stream), LOCK_SH | LOCK_NB) && errno == EWOULDBLOCK;
    bool found = !is_locked            ? tecs_fail("%s: no `tecs dev` is running this game; start one", folder)
                 : !is_private(stream) ? tecs_fail("%s: is not yours alone, so it is not trusted", path.text)
                                       : fgets(address, (int)capacity, stream) || tecs_fail("%s: is empty", path.text);
    if (found)
        address[strcspn(address, "\n")] = 0;
    if (stream)
        fclose(stream);
    return found;
}
