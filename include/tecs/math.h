// Functions that give the same bits on every platform, which those of the C library do not. Use them for whatever
// changes the world, and a recording from Linux replays on Windows and the web. The operators, sqrt, floor, round and
// fmod are exact everywhere. Angles are in radians.
#pragma once

#include <tecs/base.h>

#define TECS_PI 3.14159265358979323846

TECS_BEGIN_C

double tecs_sin(double angle);
double tecs_cos(double angle);
double tecs_tan(double angle);
tecs_point tecs_unit_vector(double angle); // the cosine as x and the sine as y, for the price of one
double tecs_asin(double x);
double tecs_acos(double x);
double tecs_atan2(double y, double x);

double tecs_hypot(double x, double y); // for lengths from 1e-150 to 1e150
double tecs_exp(double x);
double tecs_log2(double x);
double tecs_pow(double base, double exponent);

TECS_END_C
