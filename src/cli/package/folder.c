// Writes a package's folder and its zip.
#include "cli/package/folder.h"

#include "cli/package/archive.h"

#include <stdio.h>

bool tecs_package_folder_open(tecs_package_folder *folder, const char *parent, const char *name, tecs_buffer *warnings)
{
    tecs_path manifest;
    folder->manifest.is_portable = true;
    return tecs_path_in(&folder->parent, parent, "") && tecs_path_in(&folder->name, name, "") &&
           tecs_path_in(&manifest, name, ".tecs-manifest") &&
           tecs_outputs_open(&folder->outputs, parent, &folder->manifest, manifest.text, warnings);
}

void tecs_package_folder_close(tecs_package_folder *folder)
{
    tecs_outputs_close(&folder->outputs);
    tecs_manifest_free(&folder->manifest);
}

bool tecs_package_folder_write(tecs_package_folder *folder, const char *path, const void *data, size_t size)
{
    tecs_path to;
    return tecs_path_in(&to, folder->name.text, path) && tecs_outputs_write(&folder->outputs, to.text, 0, data, size);
}

bool tecs_package_folder_copy(tecs_package_folder *folder, const char *path, const char *original)
{
    tecs_path to;
    tecs_file file = {.path = original};
    return tecs_path_in(&to, folder->name.text, path) && tecs_check_uv(tecs_file_stat(&file, original), original) &&
           tecs_outputs_copy(&folder->outputs, to.text, "", &file);
}

bool tecs_package_folder_commit(tecs_package_folder *folder)
{
    return tecs_outputs_commit(&folder->outputs);
}

bool tecs_package_folder_zip(tecs_package_folder *folder, bool is_flat, tecs_path *zip_name)
{
    tecs_archive archive = {0};
    tecs_path path, temp_file;
    size_t skipped = is_flat ? strlen(folder->name.text) + 1 : 0;
    bool written = true;
    ARRAY_EACH (entry, folder->manifest.entries)
        if (entry->digest)
            written = written && tecs_path_in(&path, folder->parent.text, entry->path) &&
                      tecs_archive_add(&archive, entry->path + skipped, path.text, entry->digest);
    snprintf(zip_name->text, sizeof zip_name->text, "%.1000s.zip", folder->name.text);
    written = written && tecs_path_in(&path, folder->parent.text, zip_name->text) &&
              tecs_outputs_temp_path(&folder->outputs, "archive", &temp_file) &&
              tecs_archive_write(&archive, path.text, temp_file.text);
    tecs_archive_free(&archive);
    return written;
}
