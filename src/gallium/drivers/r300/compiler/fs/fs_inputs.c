/* SPDX-License-Identifier: MIT */

/* The rasteriser can deliver a varying in any lanes, and more than once. That
 * costs a temporary and one of its instructions, but no slot.
 */

#include "fs_gather.h"

/* What the rasteriser would have to deliver for a source. */
static unsigned
input_slot(const struct fs_program *p, const struct fs_src *src)
{
   const struct fs_value *value = src->value;

   if (value->op == FS_INPUT && value->input_slot < RC_INPUT_COLOR0 * 4)
      return value->input_slot;
   return value == p->zero               ? RC_SLOT_ZERO
          : value == p->one && !src->neg ? RC_SLOT_ONE
                                         : RC_SLOT_UNUSED;
}

static bool
find_input_slots(const struct fs_program *p, struct fs_src *const *src,
                 unsigned count, uint8_t slots[4])
{
   int set = -1;

   memset(slots, RC_SLOT_UNUSED, 4);
   for (unsigned c = 0; c < count; c++) {
      if (!src[c])
         continue;

      slots[c] = input_slot(p, src[c]);
      if (slots[c] == RC_SLOT_UNUSED)
         return false;
      if (slots[c] < RC_SLOT_ZERO) {
         if (set >= 0 && set != slots[c] / 4 && !p->r500)
            return false;
         set = slots[c] / 4;
      }
   }
   return set >= 0;
}

static struct fs_input *
find_input(struct fs_program *p, const uint8_t slots[4])
{
   for (unsigned i = 0; i < p->num_inputs; i++) {
      bool match = true;

      for (unsigned c = 0; c < 4; c++)
         match &=
            slots[c] == RC_SLOT_UNUSED || slots[c] == p->inputs[i].slot[c];
      if (match)
         return &p->inputs[i];
   }
   return NULL;
}

static struct fs_input *
add_input(struct fs_program *p, const uint8_t slots[4])
{
   struct fs_input *input = &p->inputs[p->num_inputs++];

   p->num_spare_inputs--;
   input->reg = fs_reg_create(p, FS_REG_TEMP);
   memcpy(input->slot, slots, sizeof(input->slot));

   for (unsigned c = 0; c < 4; c++) {
      if (slots[c] != RC_SLOT_UNUSED) {
         struct fs_value *value =
            fs_value_create(p, FS_INPUT, 0, SOURCE_LOC_NONE);
         value->input_slot = slots[c];
         fs_set_home(value, input->reg, c);
      }
   }
   return input;
}

bool
fs_swizzle_inputs(struct fs_program *p, struct fs_src *const *src,
                  unsigned count, bool commit)
{
   uint8_t slots[4];
   if (!find_input_slots(p, src, count, slots))
      return false;

   struct fs_input *input = find_input(p, slots);
   if (!input && !p->num_spare_inputs)
      return false;

   if (commit) {
      input = input ? input : add_input(p, slots);
      for (unsigned c = 0; c < count; c++) {
         if (src[c]) {
            src[c]->value->num_uses--;
            src[c]->value = input->reg->lane[c];
            src[c]->value->num_uses++;
         }
      }
   }
   return true;
}
