// A Lua game as a .love file.
#include "cli/package.h"

#include <stdio.h>
#include <string.h>
#include <zip.h>

static bool add_file(zip_t *archive, const char *path, const char *name)
{
    enum {
        NEW_YEAR_1980 = 1 << 5 | 1, // the first date that a zip can hold
        READABLE_FILE = 0100644
    };
    zip_source_t *source = zip_source_file(archive, path, 0, -1);
    zip_int64_t index = source ? zip_file_add(archive, name, source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0)
        zip_source_free(source);
    return (index >= 0 && !zip_file_set_dostime(archive, index, 0, NEW_YEAR_1980, 0) &&
            !zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, (zip_uint32_t)READABLE_FILE << 16)) ||
           tecs_fail("%s: %s", path, zip_strerror(archive));
}

// The engine's library looks for these in lib/ beside itself, and lua/tecs/ffi/native.lua unpacks them with it.
static bool add_libraries(zip_t *archive, const tecs_project *project, const char *engine)
{
    tecs_listing libraries = {0};
    tecs_words own = {0};
    tecs_path path;
    bool added = tecs_list_libraries(&libraries, engine);
    ARRAY_EACH (library, libraries.paths)
        if (!tecs_is_spare_library(*library)) // LÖVE and its graphics driver bring those
            added = added && ARRAY_PUSH(own, *library) &&
                    tecs_path_join(&path, "tecs/ffi/lib", tecs_path_name(*library)) &&
                    add_file(archive, *library, path.text);
    added = added && tecs_path_join(&path, project->build.text, ".tecs/NOTICES.txt") &&
            tecs_write_notices(path.text, &own) && add_file(archive, path.text, "tecs/NOTICES.txt");
    free(own.at);
    tecs_listing_free(&libraries);
    return added;
}

bool tecs_lua_package(const tecs_project *project, const tecs_words *files, tecs_path *package)
{
    static const char for_editors[] = "tecs/editors/";
    char name[sizeof package->text];
    snprintf(name, sizeof name, "%s.love", project->name);
    if (!tecs_path_join(package, package->text, name))
        return false;
    zip_t *archive = zip_open(package->text, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    if (!archive)
        return tecs_fail("%s: cannot be written", package->text);

    bool added = true;
    ARRAY_EACH (file, *files) {
        tecs_path path;
        if (strncmp(*file, for_editors, strlen(for_editors)) != 0)
            added = added && tecs_path_join(&path, project->build.text, *file) && add_file(archive, path.text, *file) &&
                    (strcmp(*file, "tecs/ffi/libtecs.so") != 0 || add_libraries(archive, project, path.text));
    }
    if (added && (!zip_close(archive) || tecs_fail("%s: %s", package->text, zip_strerror(archive))))
        return true;
    zip_discard(archive);
    return false;
}
