// DejaVu Sans, from the system that the engine is built on. It has a file to itself since it is slow to compile.
#include <stddef.h>
#include <stdint.h>

const uint8_t tecs_built_in_font[] = {
#include "DejaVuSans.ttf.inc"
};
const size_t tecs_built_in_font_size = sizeof tecs_built_in_font - 1;
