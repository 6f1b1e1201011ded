/* SPDX-License-Identifier: MIT */

/* A seeded generator (splitmix64) that gives the same numbers on every host. */

#pragma once

#include <stdint.h>

static inline uint32_t
util_rand(uint64_t *state)
{
   uint64_t z = *state += 0x9e3779b97f4a7c15;
   z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
   z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
   return (z ^ (z >> 31)) >> 32;
}

/* From 0 to bound - 1. */
static inline uint32_t
util_rand_below(uint64_t *state, uint32_t bound)
{
   return (uint64_t)util_rand(state) * bound >> 32;
}

/* From 0 up to, but not including, 1. */
static inline float
util_rand_unit(uint64_t *state)
{
   return (util_rand(state) >> 8) * 0x1p-24f;
}
