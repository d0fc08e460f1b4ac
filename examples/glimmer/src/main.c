// Glimmer: dig through two caves for their gems.
#include "glimmer.h"

TECS_MAIN(.game = game, .identity = "glimmer", .window.title = "Glimmer");
