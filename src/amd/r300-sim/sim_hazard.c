/* SPDX-License-Identifier: MIT */

#include "sim_hazard.h"

static bool
same_binding(struct sim_binding a, struct sim_binding b)
{
   return a.buffer == b.buffer && a.offset == b.offset && a.layout == b.layout;
}

static struct sim_binding
get_binding(struct sim_context *ctx, unsigned offset_reg, unsigned layout_reg)
{
   struct sim_binding binding = {sim_buffer(ctx, offset_reg)};

   binding.offset = sim_reg(ctx, offset_reg);
   binding.layout = sim_reg(ctx, layout_reg);
   return binding;
}

/* Constants may be added beside those in use, under another base offset. */
static bool
disturbs_vertex_unit(const struct sim_hazards *hazards,
                     const struct sim_context *ctx, unsigned address)
{
   unsigned vector = ctx->shadow.pvs_cursor / 4 % R300_PVS_VECTORS;

   switch (address) {
   case R300_VAP_PVS_VECTOR_DATA:
   case R300_VAP_PVS_VECTOR_DATA_128:
      return vector - ctx->chip->vs_const_vector >= R300_VS_MAX_CONSTS ||
             BITSET_TEST(hazards->constants_in_use, vector);
   case R300_VAP_CNTL:
   case R300_VAP_PVS_CODE_CNTL_0:
   case R300_VAP_PVS_CODE_CNTL_1:
      return true;
   default:
      return false;
   }
}

void
sim_hazard_write(struct sim_hazards *hazards, struct sim_context *ctx,
                 unsigned address, uint32_t value)
{
   switch (address) {
   case R300_RB3D_DSTCACHE_CTLSTAT:
      if (r300_rb3d_dstcache_ctlstat_unpack(value).flush)
         hazards->flushed |= BITFIELD_MASK(R300_MAX_TARGETS);
      break;
   case R300_ZB_ZCACHE_CTLSTAT:
      if (r300_zb_zcache_ctlstat_unpack(value).flush)
         hazards->flushed |= BITFIELD_BIT(SIM_DEPTH_SURFACE);
      break;
   case R300_WAIT_UNTIL:
      if (r300_wait_until_unpack(value).idle_clean_3d) {
         u_foreach_bit(surface, hazards->flushed)
            hazards->drawn[surface].buffer = NULL;
      }
      break;
   case R300_TX_INVALTAGS:
      memset(hazards->sampled, 0, sizeof(hazards->sampled));
      hazards->trusted_units = BITFIELD_MASK(R300_MAX_TEXTURE_UNITS);
      break;
   case R300_VAP_PVS_STATE_FLUSH:
      memset(hazards->constants_in_use, 0, sizeof(hazards->constants_in_use));
      hazards->vertices_in_flight = false;
      break;
   default:
      if (hazards->vertices_in_flight &&
          disturbs_vertex_unit(hazards, ctx, address))
         sim_suspect(ctx,
                     "%s is written after a draw with no VAP_PVS_STATE_FLUSH",
                     sim_reg_name(ctx, address).text);
   }
}

void
sim_hazard_vertex_unit(struct sim_hazards *hazards, struct sim_context *ctx)
{
   struct r300_vap_pvs_const_cntl cntl = r300_vap_pvs_const_cntl_unpack(
      r300_shadow_reg(&ctx->shadow, R300_VAP_PVS_CONST_CNTL));
   unsigned first = ctx->chip->vs_const_vector + cntl.base_offset;

   hazards->vertices_in_flight = true;
   for (unsigned i = first; i <= first + cntl.max_const_addr; i++) {
      if (ctx->shadow.pvs[i][0] != SIM_UNWRITTEN_CONSTANT)
         BITSET_SET(hazards->constants_in_use, i);
   }
}

void
sim_hazard_texture(struct sim_hazards *hazards, struct sim_context *ctx,
                   unsigned unit)
{
   struct sim_binding now =
      get_binding(ctx, R300_TX_OFFSET(unit), R300_TX_FORMAT0(unit));
   struct sim_binding *before = &hazards->sampled[unit];

   for (unsigned surface = 0; surface < SIM_NUM_SURFACES; surface++) {
      if (hazards->drawn[surface].buffer == now.buffer)
         sim_suspect(
            ctx, "texture %u was drawn to, with no flush and wait since", unit);
   }
   if (!(hazards->trusted_units & BITFIELD_BIT(unit)) ||
       (before->buffer && !same_binding(*before, now)))
      sim_suspect(ctx, "texture %u has changed, with no TX_INVALTAGS since",
                  unit);
   *before = now;
}

void
sim_hazard_surface(struct sim_hazards *hazards, struct sim_context *ctx,
                   unsigned surface)
{
   bool is_depth = surface == SIM_DEPTH_SURFACE;
   unsigned address =
      is_depth ? R300_ZB_DEPTHOFFSET : R300_RB3D_COLOROFFSET(surface);
   struct sim_binding now = get_binding(
      ctx, address,
      is_depth ? R300_ZB_DEPTHPITCH : R300_RB3D_COLORPITCH(surface));
   struct sim_binding *before = &hazards->drawn[surface];

   if (before->buffer && !same_binding(*before, now))
      sim_suspect(ctx, "the surface at %s has changed with no flush and wait",
                  sim_reg_name(ctx, address).text);
   *before = now;
   hazards->flushed &= ~BITFIELD_BIT(surface);

   for (unsigned unit = 0; unit < R300_MAX_TEXTURE_UNITS; unit++) {
      if (hazards->sampled[unit].buffer == now.buffer)
         hazards->trusted_units &= ~BITFIELD_BIT(unit);
   }
}
