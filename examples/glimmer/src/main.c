// Glimmer: dig through three caves for their gems.
#include "glimmer.h"

TECS_MAIN(.game = game, .identity = "glimmer", .window.title = "Glimmer");
