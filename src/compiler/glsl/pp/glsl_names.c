/* SPDX-License-Identifier: MIT */

#include "compiler/glsl/pp/glsl_names.h"

#include "compiler/glsl/pp/glsl_pp.h"

#include "compiler/glsl/pp/glsl_keywords.h"

#define FIRST_BUCKET_BITS 8

static void
insert(struct glsl_names *names, struct glsl_name *name)
{
   struct glsl_name **bucket =
      &names->buckets[glsl_key_bucket(name->key, names->bucket_bits)];

   name->next = *bucket;
   *bucket = name;
}

static void
make_buckets(struct glsl_names *names, unsigned bits)
{
   names->bucket_bits = bits;
   names->buckets = arena_array(names->arena, struct glsl_name *, 1u << bits);
}

static void
grow(struct glsl_names *names)
{
   struct glsl_names old = *names;

   make_buckets(names, old.bucket_bits + 2);
   for (unsigned i = 0; i < 1u << old.bucket_bits; i++) {
      for (struct glsl_name *name = old.buckets[i], *next; name; name = next) {
         next = name->next;
         insert(names, name);
      }
   }
}

void
glsl_names_init(struct glsl_names *names, struct arena *arena)
{
   *names = (struct glsl_names){arena};
   make_buckets(names, FIRST_BUCKET_BITS);
}

static const struct glsl_keyword *
find_keyword(const struct glsl_name *name)
{
   for (unsigned bucket = glsl_key_bucket(name->key, KEYWORD_BUCKET_BITS);
        keyword_buckets[bucket];
        bucket = (bucket + 1) % ARRAY_SIZE(keyword_buckets)) {
      const struct glsl_keyword *keyword =
         &keywords[keyword_buckets[bucket] - 1];
      if (keyword->key == name->key && !strcmp(keyword->text, name->text))
         return keyword;
   }
   return NULL;
}

struct glsl_name *
glsl_names_add(struct glsl_names *names, const char *text, size_t length,
               uint64_t key)
{
   struct glsl_name *name =
      arena_alloc(names->arena, sizeof(*name) + length + 1);

   *name = (struct glsl_name){.key = key, .length = length};
   memcpy(name->text, text, length);
   name->text[length] = '\0';
   name->keyword = find_keyword(name);

   if (++names->count >> names->bucket_bits)
      grow(names);
   insert(names, name);
   return name;
}
