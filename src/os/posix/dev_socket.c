// The socket that a game inherits from `tecs dev`.
#include "os/dev.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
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

size_t tecs_os_send(int socket, const void *data, size_t size)
{
    ssize_t length = send(socket, data, size, MSG_NOSIGNAL | MSG_DONTWAIT);
    return length >= 0 ? (size_t)length : errno == EAGAIN || errno == EINTR ? 0 : size;
}

bool tecs_os_await_room(int socket, int milliseconds)
{
    return poll(&(struct pollfd){.fd = socket, .events = POLLOUT}, 1, milliseconds) != 0;
}

void tecs_os_keep_private(int socket)
{
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}
