// The socket that a game inherits from `tecs dev`.
#include "os/dev.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>

bool tecs_os_receive(int socket, tecs_buffer *received)
{
    char piece[4096];
    ssize_t length;
    while ((length = recv(socket, piece, sizeof piece, MSG_DONTWAIT)) > 0)
        if (!tecs_buffer_append(received, piece, length))
            return false;
    return length < 0 && (errno == EAGAIN || errno == EINTR);
}

void tecs_os_send(int socket, const void *data, size_t size)
{
    send(socket, data, size, MSG_NOSIGNAL);
}

void tecs_os_keep_private(int socket)
{
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}
