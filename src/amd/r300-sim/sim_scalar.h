/* SPDX-License-Identifier: MIT */

/* The numbers of the vertex stage, which know if they were ever written. */

#pragma once

#include "amd/r300/r300_pack.h"

/* It has no padding, so that equal values have equal bytes. */
struct scalar {
   float value;
   uint32_t undefined;
};

struct vec4 {
   struct scalar c[4];
};

#define UNDEFINED_SCALAR ((struct scalar){0, true})
#define UNDEFINED_VEC4 \
   ((struct vec4){{{0, true}, {0, true}, {0, true}, {0, true}}})

static inline struct scalar
scalar(float value)
{
   return (struct scalar){value, false};
}

static inline struct vec4
vec4_splat(struct scalar s)
{
   return (struct vec4){{s, s, s, s}};
}

static inline struct scalar
vec4_select(const struct vec4 *v, enum r300_select select)
{
   switch (select) {
   case R300_SELECT_ZERO:
      return scalar(0);
   case R300_SELECT_ONE:
      return scalar(1);
   default:
      return select <= R300_SELECT_W ? v->c[select] : UNDEFINED_SCALAR;
   }
}
