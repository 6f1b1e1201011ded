/* SPDX-License-Identifier: MIT */

/* The arithmetic of trip counts, for every IR that has loops. */

#pragma once

#include "compiler/shader_enums.h"
#include "util/macros.h"

/* Float counters round, so some must be stepped through. This many steps are
 * tried; integer counters, and floats that stay exact, have no such limit.
 */
#define NIR_MAX_TRIP_COUNT_STEPS 8192

enum nir_counter_step {
   NIR_COUNTER_ADD,
   NIR_COUNTER_MUL,
   NIR_COUNTER_DIV, /* integers round towards zero */
};

/* Stands for
 *
 *    counter = start;
 *    if (steps_first) counter = counter OP step;
 *    while (!(counter EXIT_WHEN limit)) counter = counter OP step;
 *
 * A double holds any int32 or float exactly.
 */
struct nir_counter {
   bool is_float;
   bool steps_first; /* the test sees the counter after the step, as in `do` */
   enum nir_counter_step op;
   enum compare_func exit_when;
   double start, step, limit;
};

enum nir_trip_kind {
   NIR_TRIPS_UNKNOWN, /* the counter overflows, or there are too many steps */
   NIR_TRIPS_COUNTED,
   NIR_TRIPS_ENDLESS, /* this test never ends the loop */
};

struct nir_trips {
   enum nir_trip_kind kind;
   uint32_t count; /* how often the test is passed before it ends the loop */
};

struct nir_trips nir_trip_count(const struct nir_counter *counter);

/* !(a f b), for numbers. */
static inline enum compare_func
compare_func_invert(enum compare_func f)
{
   return f ^ COMPARE_FUNC_ALWAYS;
}

/* (b f a), as a comparison of a with b. */
static inline enum compare_func
compare_func_swap(enum compare_func f)
{
   bool symmetric = !(f & COMPARE_FUNC_LESS) == !(f & COMPARE_FUNC_GREATER);
   return symmetric ? f : f ^ COMPARE_FUNC_NOTEQUAL;
}
