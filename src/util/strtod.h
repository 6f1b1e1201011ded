/* SPDX-License-Identifier: MIT */

/* Numbers have a decimal point whatever locale the host program has set. */

#pragma once

#include <locale.h>
#include <stdlib.h>

/* The "C" locale is a static object in libc, so these cost next to nothing. */
static inline locale_t
util_enter_c_locale(void)
{
   return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static inline void
util_leave_c_locale(locale_t previous)
{
   freelocale(uselocale(previous));
}

static inline float
util_strtof(const char *text, char **end)
{
   locale_t previous = util_enter_c_locale();
   float value = strtof(text, end);
   util_leave_c_locale(previous);
   return value;
}
