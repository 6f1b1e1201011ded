/* SPDX-License-Identifier: MIT */

/* The table that keeps one glsl_name for each spelling. */

#pragma once

#include "compiler/glsl/pp/glsl_token.h"

#define GLSL_VERSION_BIT(version) BITFIELD_BIT((version) / 10 - 10)

struct glsl_keyword {
   char text[21];
   uint8_t kind;
   uint8_t versions;    /* GLSL_VERSION_BITs that have it */
   uint8_t reserved_in; /* those that forbid the word otherwise */
   uint32_t extensions; /* any of these brings it in too */
   uint32_t hash;
};

struct glsl_names {
   struct arena *arena;
   struct glsl_name **buckets;
   unsigned bucket_bits, count;
};

void glsl_names_init(struct glsl_names *names, struct arena *arena);

/* A word's hash begins at 0 and takes one step for each byte. */
static inline uint32_t
glsl_hash_step(uint32_t hash, unsigned char c)
{
   return (hash + c) * 0x9e3779b1;
}

struct glsl_name *glsl_names_add(struct glsl_names *names, const char *text,
                                 size_t length, uint32_t hash);

static inline struct glsl_name *
glsl_names_intern(struct glsl_names *names, const char *text, size_t length,
                  uint32_t hash)
{
   struct glsl_name *name = names->buckets[hash >> (32 - names->bucket_bits)];

   for (; name; name = name->next) {
      if (name->hash == hash && name->length == length &&
          !memcmp(name->text, text, length))
         return name;
   }
   return glsl_names_add(names, text, length, hash);
}
