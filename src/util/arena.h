/* SPDX-License-Identifier: MIT */

/* A bump allocator: everything in an arena is freed at once.
 *
 * Allocation never returns NULL. When memory runs out, or the arena would
 * pass its limit, control returns to the enclosing arena_try(). So code that
 * allocates must own nothing but arena memory.
 */

#pragma once

#include <setjmp.h>

#include "util/macros.h"

#define ARENA_ALIGNMENT 8

/* Zero-initialise one to begin. */
struct arena {
   char *next, *end;
   struct arena_chunk *chunks;
   size_t size;        /* bytes taken from malloc */
   size_t limit;       /* the most that size may reach; 0 for no limit */
   size_t first_chunk; /* its size; 0 for a small one */
   jmp_buf *out_of_memory;
};

void arena_finish(struct arena *arena);

/* Frees everything too, but leaves the arena ready for more. */
static inline void
arena_reset(struct arena *arena)
{
   struct arena empty = {.limit = arena->limit,
                         .out_of_memory = arena->out_of_memory};
   arena_finish(arena);
   *arena = empty;
}

/* Frees all that was allocated since `mark` was copied from the arena. */
void arena_rewind(struct arena *arena, const struct arena *mark);

/* Calls job(data). Returns false if the arena ran out of memory first. */
bool arena_try(struct arena *arena, void (*job)(void *data), void *data);

void *arena_alloc_chunk(struct arena *arena, size_t size);

static inline void *
arena_alloc(struct arena *arena, size_t size)
{
   if (unlikely(size >= (size_t)(arena->end - arena->next)))
      return arena_alloc_chunk(arena, size);

   void *memory = arena->next;
   arena->next += ALIGN_POT(size, ARENA_ALIGNMENT);
   return memory;
}

static inline void *
arena_zalloc(struct arena *arena, size_t size)
{
   return memset(arena_alloc(arena, size), 0, size);
}

/* An overflowing product becomes a size that no arena can supply. */
static inline size_t
arena_array_size(size_t size, size_t count)
{
   size_t bytes;
   return __builtin_mul_overflow(size, count, &bytes) ? PTRDIFF_MAX : bytes;
}

/* Both give zeroed memory. */
#define arena_new(arena, type) ((type *)arena_zalloc(arena, sizeof(type)))
#define arena_array(arena, type, count) \
   ((type *)arena_zalloc(arena, arena_array_size(sizeof(type), count)))

void *arena_memdup(struct arena *arena, const void *data, size_t size);
char *arena_strndup(struct arena *arena, const char *text, size_t length);
char *arena_strdup(struct arena *arena, const char *text);
