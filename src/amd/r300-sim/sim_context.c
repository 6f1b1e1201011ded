/* SPDX-License-Identifier: MIT */

#include "sim_context.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void
sim_context_reset(struct sim_context *ctx)
{
   struct r300_shadow *shadow = &ctx->shadow;

   memset(shadow, 0, sizeof(*shadow));
   shadow->chip = ctx->chip;
   shadow->changed = R300_SHADOW_VS | R300_SHADOW_FS | R300_SHADOW_ROUTING;

   memset(shadow->us_consts, (uint8_t)SIM_UNWRITTEN_CONSTANT,
          sizeof(shadow->us_consts));
   memset(shadow->pvs + ctx->chip->vs_const_vector,
          (uint8_t)SIM_UNWRITTEN_CONSTANT,
          R300_VS_MAX_CONSTS * sizeof(*shadow->pvs));

   /* Without a vertex unit, Mesa can draw before it writes this. */
   shadow->regs[R300_VAP_VTE_CNTL / 4] =
      r300_pack(r300_vap_vte_cntl, .xy_fmt = true, .z_fmt = true);
   ctx->num_warned = 0;
}

/* Each `kind` of warning is given once, or it could come for every pixel. */
static bool
is_new_warning(struct sim_context *ctx, const char *kind)
{
   for (unsigned i = 0; i < ctx->num_warned; i++) {
      if (ctx->warned[i] == kind)
         return false;
   }
   if (ctx->num_warned == SIM_MAX_WARNINGS)
      return false;

   ctx->warned[ctx->num_warned++] = kind;
   return true;
}

static void
report(struct sim_context *ctx, enum r300_sim_severity severity,
       const char *format, va_list args)
{
   char message[256];
   int length = snprintf(message, sizeof(message), "word %zu: ", ctx->place);

   vsnprintf(message + length, sizeof(message) - length, format, args);
   if (ctx->options.report)
      ctx->options.report(ctx->options.report_data, severity, message);
}

void
sim_error(struct sim_context *ctx, const char *format, ...)
{
   va_list args;

   va_start(args, format);
   report(ctx, R300_SIM_ERROR, format, args);
   va_end(args);
   longjmp(ctx->failed, 1);
}

void
sim_suspect(struct sim_context *ctx, const char *format, ...)
{
   bool strict = ctx->options.strict;
   va_list args;

   if (!strict && !is_new_warning(ctx, format))
      return;

   va_start(args, format);
   report(ctx, strict ? R300_SIM_ERROR : R300_SIM_WARNING, format, args);
   va_end(args);
   if (strict)
      longjmp(ctx->failed, 1);
}

void
sim_unmodelled(struct sim_context *ctx, unsigned address)
{
   sim_suspect(ctx, "%s = 0x%08" PRIx32 " is not modelled",
               sim_reg_name(ctx, address).text,
               r300_shadow_reg(&ctx->shadow, address));
}

static void
report_broken_rule(void *ctx, const char *rule, const char *message)
{
   sim_suspect(ctx, "%s [%s]", message, rule);
}

struct r300_checker
sim_checker(struct sim_context *ctx)
{
   return (struct r300_checker){ctx->chip, ctx->chip->features,
                                report_broken_rule, ctx};
}

struct sim_reg_name
sim_reg_name(const struct sim_context *ctx, unsigned address)
{
   const struct r300_reg_info *info = r300_reg_info(ctx->chip, address);
   struct sim_reg_name name;

   if (!info->name)
      snprintf(name.text, sizeof(name.text), "register 0x%04x", address);
   else if (info->count > 1)
      snprintf(name.text, sizeof(name.text), "%s[%u]", info->name,
               (address - info->address) / info->stride);
   else
      snprintf(name.text, sizeof(name.text), "%s", info->name);
   return name;
}

const struct r300_sim_buffer *
sim_buffer(struct sim_context *ctx, unsigned address)
{
   if (!BITSET_TEST(ctx->shadow.written, address / 4))
      sim_error(ctx, "%s has no buffer", sim_reg_name(ctx, address).text);
   return ctx->buffers[address / 4];
}

uint8_t *
sim_memory(struct sim_context *ctx, unsigned address, uint64_t offset,
           uint64_t size)
{
   const struct r300_sim_buffer *buffer = sim_buffer(ctx, address);

   if (offset + size > buffer->size)
      sim_error(ctx, "%s needs %" PRIu64 " bytes, but its buffer has %zu",
                sim_reg_name(ctx, address).text, offset + size, buffer->size);
   return (uint8_t *)buffer->data + offset;
}
