// The engine is a shared library here, so that the game's library is linked against it and finds it loaded.
#include "hosts/sdl/dev/dev_host.h"

int main(int argc, char **argv)
{
    return tecs_dev_host(argc, argv);
}
