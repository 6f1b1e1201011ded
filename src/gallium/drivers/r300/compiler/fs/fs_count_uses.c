/* SPDX-License-Identifier: MIT */

/* Counts the readers of each value, and removes what selection left without
 * any. Exports do not count as readers.
 */

#include "fs_ir.h"

static bool
is_live(const struct fs_value *value)
{
   return value->num_uses || value->num_exports ||
          (value->op == FS_LOOKUP && value->lookup->op == R300_TEX_KILL);
}

static void
count_srcs(struct fs_program *p, struct fs_value *value)
{
   bool feeds_lookup = value->feeds_lookup || value->op == FS_LOOKUP;

   fs_foreach_src(src, value) {
      src->value->num_uses++;
      src->value->escapes |= src->value->block != value->block;
      src->value->feeds_lookup |= feeds_lookup;
      p->reads_negated_mad |= src->neg & (src->value->op == FS_MAD);
      if (src->value->op == FS_TEXEL)
         src->value->source->num_uses++;
   }
}

static void
mark_exported(struct fs_value *value, const struct fs_block *block)
{
   value->num_exports = MIN2(value->num_exports + 1, 2);
   value->escapes |= value->block != block;
   if (value->op == FS_TEXEL)
      value->source->num_uses++;
}

/* Whether an export only steps a counter that nothing else reads, as is left
 * when the hardware counts a loop.
 */
static bool
steps_unread_counter(const struct fs_export *export)
{
   const struct fs_value *counter = export->target, *step = export->src.value;

   return step->op == FS_MAD && !step->num_uses && step->num_exports == 1 &&
          counter->num_uses == 1 && !counter->num_exports &&
          step->src[0].value == counter && fs_is_constant(&step->src[1]) &&
          fs_is_constant(&step->src[2]);
}

/* Runs once the whole of the loop has been counted. */
static void
remove_counters(struct fs_block *block)
{
   util_dynarray_foreach(&block->exports, export) {
      struct fs_value *step = export->src.value;

      if (step->block == block && steps_unread_counter(export)) {
         export->target->num_uses = 0;
         fs_remove(step);
      }
   }
}

static void
remove_unread_exports(struct fs_block *block)
{
   unsigned kept = 0;

   util_dynarray_foreach(&block->exports, export) {
      if (export->target->home || is_live(export->target))
         block->exports.data[kept++] = *export;
   }
   block->exports.count = kept;
}

void
fs_count_uses(struct fs_program *p)
{
   fs_foreach_block_reverse(block, p) {
      util_dynarray_foreach(&block->exports, export)
         mark_exported(export->src.value, block);

      fs_foreach_value_reverse(value, block) {
         if (is_live(value))
            count_srcs(p, value);
         else
            fs_remove(value);
      }
   }

   fs_foreach_block_reverse(block, p) {
      if (block->back_edge)
         remove_counters(block);
      remove_unread_exports(block);
   }
}
