/* SPDX-License-Identifier: MIT */

#include "util/arena.h"

#include <stdlib.h>
#include <sys/mman.h>

#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ /* NOLINT(bugprone-reserved-identifier) */
#endif
#endif

#define HUGE_PAGE ((size_t)2 << 20)
#define LEAST_CHUNK ((size_t)32 << 10)
#define GREATEST_CHUNK (HUGE_PAGE - sizeof(struct arena_chunk))

/* Under AddressSanitizer each allocation has a chunk of its own, so that
 * overruns are seen.
 */
#ifdef __SANITIZE_ADDRESS__
#define SHARE_CHUNKS false
#else
#define SHARE_CHUNKS true
#endif

struct arena_chunk {
   struct arena_chunk *older;
   _Alignas(ARENA_ALIGNMENT) char bytes[];
};

/* In small pages, faults would take half of a very large program's time. */
static void *
allocate(size_t size)
{
#ifdef MADV_HUGEPAGE
   void *memory;

   if (size >= HUGE_PAGE) {
      if (posix_memalign(&memory, HUGE_PAGE, size))
         return NULL;
      madvise(memory, size, MADV_HUGEPAGE);
      return memory;
   }
#endif
   return malloc(size);
}

static char *
add_chunk(struct arena *arena, size_t size)
{
   size_t limit = arena->limit ? arena->limit : PTRDIFF_MAX / 2;
   struct arena_chunk *chunk = NULL;

   if (size <= limit - arena->size)
      chunk = allocate(sizeof(*chunk) + size);
   if (!chunk) {
      assert(arena->out_of_memory);
      longjmp(*arena->out_of_memory, 1);
   }

   chunk->older = arena->chunks;
   arena->chunks = chunk;
   arena->size += size;
   return chunk->bytes;
}

void *
arena_alloc_chunk(struct arena *arena, size_t size)
{
   /* Chunks double. That also teaches malloc to keep the memory of one compile
    * for the next, rather than give it back to the kernel.
    */
   size_t wanted = MAX2(arena->size / 4096 * 4096, arena->first_chunk);
   size_t chunk_size = CLAMP(wanted, LEAST_CHUNK, GREATEST_CHUNK);

   /* A large request must not throw away the rest of the current chunk. */
   if (!SHARE_CHUNKS || size > chunk_size / 4)
      return add_chunk(arena, size);

   char *memory = add_chunk(arena, chunk_size);
   arena->next = memory + ALIGN_POT(size, ARENA_ALIGNMENT);
   arena->end = memory + chunk_size;
   return memory;
}

void
arena_rewind(struct arena *arena, const struct arena *mark)
{
   /* The arena may itself live in one of its chunks. */
   struct arena_chunk *chunk = arena->chunks;
   *arena = *mark;

   while (chunk != mark->chunks) {
      struct arena_chunk *older = chunk->older;
      free(chunk);
      chunk = older;
   }
}

void
arena_finish(struct arena *arena)
{
   arena_rewind(arena, &(struct arena){0});
}

bool
arena_try(struct arena *arena, void (*job)(void *data), void *data)
{
   jmp_buf *outer = arena->out_of_memory;
   jmp_buf here;

   if (setjmp(here)) {
      arena->out_of_memory = outer;
      return false;
   }

   arena->out_of_memory = &here;
   job(data);
   arena->out_of_memory = outer;
   return true;
}

void *
arena_memdup(struct arena *arena, const void *data, size_t size)
{
   void *copy = arena_alloc(arena, size);
   return size ? memcpy(copy, data, size) : copy;
}

char *
arena_strndup(struct arena *arena, const char *text, size_t length)
{
   char *copy = arena_alloc(arena, length + 1);
   copy[length] = '\0';
   return memcpy(copy, text, length);
}

char *
arena_strdup(struct arena *arena, const char *text)
{
   return arena_strndup(arena, text, strlen(text));
}
