// Serves the files of the inspector's page.
#include "cli/inspector/page_files.h"

#include "cli/http.h"

#include <string.h>

// The page runs only its own scripts, talks only to this server, and cannot be framed.
static const char security_policy[] = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
                                      "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; "
                                      "frame-ancestors 'none'";

typedef struct page_file {
    const char *name;
    const unsigned char *bytes;
    size_t size; // with the zero that embedding adds
} page_file;

static const page_file files[] = {
#include "inspector_page.inc"
    {0},
};

void tecs_inspector_send_page_file(struct evhttp_request *request, const char *name)
{
    const page_file *file = files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    if (!file->name)
        evhttp_send_error(request, HTTP_NOTFOUND, NULL);
    else if (evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Security-Policy", security_policy))
        evhttp_send_error(request, HTTP_INTERNAL, NULL);
    else
        tecs_http_reply(request, tecs_http_content_type(name), file->bytes, file->size - 1);
}
