/* SPDX-License-Identifier: MIT */

/* The rasteriser's program. The chip locks up unless its packet is exactly what
 * the vertex stage supplies, and every set and colour should have a move, even
 * one that writes nothing.
 */

#include "rc_varyings.h"

struct router {
   struct r300_routing *routing;
   uint8_t set_start[R300_MAX_SETS]; /* in the packet */
   unsigned num_tex_moves;
};

static void
declare_outputs(struct router *r, const struct rc_varyings *varyings)
{
   struct r300_routing *routing = r->routing;

   routing->point_size = varyings->point_size;
   routing->colors =
      varyings->back_colors ? 0xf : BITFIELD_MASK(varyings->num_colors);

   for (unsigned set = 0; set < varyings->num_sets; set++) {
      if (set == 0 && varyings->sprite)
         routing->set_source[set] = R300_TEX_SOURCE_ST;
      else
         routing->set_size[set] = varyings->set_size[set];
      r->set_start[set] = routing->num_components;
      routing->num_components += r300_routing_set_components(routing, set);
   }
}

/* A channel that nothing reads gets what it has in the proven forms: its own
 * component of the set if there is one, or else that of (0, 0, 0, 1).
 */
static uint8_t
plain_component(const struct router *r, unsigned set, unsigned channel)
{
   if (channel < r300_routing_set_components(r->routing, set))
      return r->set_start[set] + channel;
   return channel == 3 ? R300_RS_ONE : R300_RS_ZERO;
}

static struct r300_rs_move *
add_tex_move(struct router *r, unsigned set)
{
   struct r300_rs_move *move = &r->routing->moves[r->num_tex_moves++];

   for (unsigned channel = 0; channel < 4; channel++)
      move->tex[channel] = plain_component(r, set, channel);
   return move;
}

static void
route_sets(struct router *r, const struct rc_fs_input *input, unsigned first)
{
   struct r300_rs_move *move = add_tex_move(r, first);

   move->write_tex = true;
   move->tex_temp = input->temp;
   for (unsigned channel = 0; channel < 4; channel++) {
      unsigned slot = input->slot[channel];

      if (slot < RC_SLOT_ZERO)
         move->tex[channel] = r->set_start[slot / 4] + slot % 4;
      else if (slot != RC_SLOT_UNUSED)
         move->tex[channel] = slot == RC_SLOT_ONE ? R300_RS_ONE : R300_RS_ZERO;
   }
}

static enum rc_input
first_source(const struct rc_fs_input *input)
{
   for (unsigned channel = 0; channel < 4; channel++) {
      if (input->slot[channel] < RC_SLOT_ZERO)
         return input->slot[channel] / 4;
   }
   UNREACHABLE("an input must be interpolated");
}

static void
route_input(struct router *r, const struct rc_fs_input *input)
{
   enum rc_input source = first_source(input);

   if (source < RC_INPUT_COLOR0) {
      route_sets(r, input, source);
      return;
   }

   /* The facing flag counts as one more colour, after the real ones. */
   bool face = source == RC_INPUT_FACE;
   unsigned color =
      face ? r->routing->num_colors - 1 : source - RC_INPUT_COLOR0;

   r->routing->moves[color].write_color =
      face ? R300_COL_WRITE_FACE : R300_COL_WRITE_COLOR;
   r->routing->moves[color].color_temp = input->temp;
}

static bool
is_read(const struct rc_fs_inputs *inputs, enum rc_input source)
{
   for (unsigned i = 0; i < inputs->count * 4; i++) {
      if (inputs->input[i / 4].slot[i % 4] / 4 == source)
         return true;
   }
   return false;
}

void
rc_route_varyings(const struct r300_chip *chip,
                  const struct rc_varyings *varyings,
                  const struct rc_fs_inputs *inputs,
                  struct r300_routing *routing)
{
   struct router r = {routing};
   unsigned spare_moves = chip->rs_insts;

   declare_outputs(&r, varyings);
   routing->num_colors =
      (varyings->back_colors ? R300_MAX_COLORS : varyings->num_colors) +
      varyings->face;
   for (unsigned color = 0; color < routing->num_colors; color++)
      routing->moves[color].color = color;

   for (unsigned i = 0; i < inputs->count; i++)
      spare_moves -= first_source(&inputs->input[i]) < RC_INPUT_COLOR0;

   /* In order, as the proven form has set n in move n. */
   for (enum rc_input source = 0; source < RC_NUM_INPUTS; source++) {
      for (unsigned i = 0; i < inputs->count; i++) {
         if (first_source(&inputs->input[i]) == source)
            route_input(&r, &inputs->input[i]);
      }
      if (source < varyings->num_sets && !is_read(inputs, source) &&
          spare_moves) {
         add_tex_move(&r, source);
         spare_moves--;
      }
   }

   if (!routing->num_colors && !routing->num_components) {
      routing->num_colors = 1;
      routing->moves[0].color_format = R300_COL_FMT_0001;
   }
   routing->num_moves = MAX2(r.num_tex_moves, routing->num_colors);
}
