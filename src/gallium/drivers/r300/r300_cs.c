/* SPDX-License-Identifier: MIT */

#include "r300_cs.h"

#include "r300_resource.h"

#define STREAM_ALIGNMENT 8 /* in words */
#define UPLOAD_BO_SIZE (32 * 1024)

/* Textures, arrays, colour buffers, depth and indices. */
#define MAX_DRAW_RELOCS \
   (R300_MAX_TEXTURE_UNITS + R300_VS_MAX_INPUTS + R300_MAX_TARGETS + 2)

void
r300_cs_init(struct r300_cs *cs)
{
   cs->cb =
      (struct r300_cmdbuf){.words = {cs->words, 0, ARRAY_SIZE(cs->words)}};
   cs->num_relocs = 0;
}

void
r300_cs_reset(struct r300_cs *cs)
{
   for (unsigned i = 0; i < cs->num_relocs; i++)
      radeon_bo_unref(cs->relocs[i].bo);
   r300_cs_init(cs);
}

static unsigned
find_reloc(const struct r300_cs *cs, const struct radeon_bo *bo)
{
   unsigned index = 0;
   while (index < cs->num_relocs && cs->relocs[index].bo != bo)
      index++;
   return index;
}

void
r300_cs_reloc(struct r300_cs *cs, struct radeon_bo *bo, bool is_written)
{
   unsigned index = find_reloc(cs, bo);

   if (index == cs->num_relocs)
      cs->relocs[cs->num_relocs++] = (struct radeon_reloc){radeon_bo_ref(bo)};
   cs->relocs[index].is_written |= is_written;
   *r300_cb_packet3(&cs->cb, R300_PACKET3_NOP, 1) = index * R300_RELOC_WORDS;
}

bool
r300_cs_uses(const struct r300_cs *cs, const struct radeon_bo *bo)
{
   return find_reloc(cs, bo) < cs->num_relocs;
}

bool
r300_cs_is_overfull(const struct r300_cs *cs)
{
   return cs->cb.words.count > R300_MAX_STREAM_WORDS ||
          cs->num_relocs + MAX_DRAW_RELOCS > RADEON_MAX_RELOCS;
}

bool
r300_cs_submit(struct r300_cs *cs, struct radeon_winsys *ws,
               char error[RADEON_ERROR_SIZE])
{
   while (cs->cb.words.count % STREAM_ALIGNMENT)
      r300_cb_packet(&cs->cb, R300_PACKET2_FILLER, 0);

   const struct radeon_submission submission = {cs->words, cs->cb.words.count,
                                                cs->relocs, cs->num_relocs};
   bool ok = !submission.num_words || ws->submit(ws, &submission, error);
   r300_cs_reset(cs);
   return ok;
}

void *
r300_upload(struct r300_uploader *uploader, struct radeon_winsys *ws,
            uint64_t size, unsigned *offset)
{
   if (size > R300_MAX_RESOURCE_SIZE)
      return NULL;

   if (!uploader->bo || uploader->used + size > uploader->bo->size) {
      radeon_bo_unref(uploader->bo);
      uploader->bo =
         ws->bo_create(ws, MAX2(size, UPLOAD_BO_SIZE), RADEON_DOMAIN_GTT);
      uploader->used = 0;
      if (!uploader->bo)
         return NULL;
   }
   *offset = uploader->used;
   uploader->used += size;
   return uploader->bo->map + *offset;
}
