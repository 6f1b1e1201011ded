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
   uint64_t key;
};

struct glsl_names {
   struct arena *arena;
   struct glsl_name **buckets;
   unsigned bucket_bits, count;
};

void glsl_names_init(struct glsl_names *names, struct arena *arena);

/* A word's key begins at 0 and takes one step for each byte. A step moves it
 * by the seven bits of ASCII, so if two words have one key and differ at all,
 * they differ before their last nine bytes.
 */
#define GLSL_KEY_LENGTH 9

static inline uint64_t
glsl_key_step(uint64_t key, unsigned char c)
{
   return (key << 7 | key >> 57) ^ c;
}

static inline unsigned
glsl_key_bucket(uint64_t key, unsigned bucket_bits)
{
   return key * 0x9e3779b97f4a7c15 >> (64 - bucket_bits);
}

struct glsl_name *glsl_names_add(struct glsl_names *names, const char *text,
                                 size_t length, uint64_t key);

static inline bool
glsl_name_is(const struct glsl_name *name, const char *text, size_t length,
             uint64_t key)
{
   if (name->key != key || name->length != length)
      return false;

   for (size_t i = 0; i + GLSL_KEY_LENGTH < length; i++) {
      if (name->text[i] != text[i])
         return false;
   }
   return true;
}

/* NULL if the word is new. */
static inline struct glsl_name *
glsl_names_find(const struct glsl_names *names, const char *text, size_t length,
                uint64_t key)
{
   struct glsl_name *name =
      names->buckets[glsl_key_bucket(key, names->bucket_bits)];

   while (name && !glsl_name_is(name, text, length, key))
      name = name->next;
   return name;
}
