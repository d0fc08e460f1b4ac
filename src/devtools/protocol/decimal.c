// libc's conversions, run in the locale "C".
#include "devtools/protocol/decimal.h"

#include <float.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static locale_t enter_plain_locale(void)
{
    static locale_t plain;
    if (!plain)
        plain = newlocale(LC_ALL_MASK, "C", 0);
    return uselocale(plain);
}

double tecs_decimal_read(const char *text)
{
    locale_t games = enter_plain_locale();
    double number = strtod(text, NULL);
    uselocale(games);
    return number;
}

tecs_decimal tecs_decimal_of(double number, bool is_float)
{
    locale_t games = enter_plain_locale();
    tecs_decimal decimal;
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(decimal.text, sizeof decimal.text, "%.*g", digits, number);
        double back = strtod(decimal.text, NULL);
        if (is_float ? (float)back == (float)number : back == number)
            break;
    }
    uselocale(games);
    return decimal;
}
