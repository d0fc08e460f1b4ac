// The inspector's page, whose files the build embeds from page/.
#pragma once

#include <event2/http.h>

void tecs_inspector_send_page_file(struct evhttp_request *request, const char *name); // or else status 404
