/* SPDX-License-Identifier: MIT */

/* An ALU slot in the form that every generation's encoder takes. */

#include "fs_slot.h"

static const uint8_t opcodes[][2] = {
   [FS_MAD] = {R300_RGB_MAD, R300_ALPHA_MAD},
   [FS_MIN] = {R300_RGB_MIN, R300_ALPHA_MIN},
   [FS_MAX] = {R300_RGB_MAX, R300_ALPHA_MAX},
   [FS_CMP] = {R300_RGB_CMP, R300_ALPHA_CMP},
   [FS_CND] = {R300_RGB_CND, R300_ALPHA_CND},
   [FS_FRC] = {R300_RGB_FRC, R300_ALPHA_FRC},
   [FS_DDX] = {R300_RGB_MDH, R300_ALPHA_MDH},
   [FS_DDY] = {R300_RGB_MDV, R300_ALPHA_MDV},
   [FS_D2A] = {R300_RGB_D2A, R300_ALPHA_DP},
   [FS_DP3] = {R300_RGB_DP3, R300_ALPHA_DP},
   [FS_DP4] = {R300_RGB_DP4, R300_ALPHA_DP},
   [FS_EX2] = {R300_RGB_SOP, R300_ALPHA_EX2},
   [FS_LG2] = {R300_RGB_SOP, R300_ALPHA_LN2},
   [FS_RCP] = {R300_RGB_SOP, R300_ALPHA_RCP},
   [FS_RSQ] = {R300_RGB_SOP, R300_ALPHA_RSQ},
   [FS_SIN] = {R300_RGB_SOP, R300_ALPHA_SIN},
   [FS_COS] = {R300_RGB_SOP, R300_ALPHA_COS},
};

static const uint8_t presubtracts[] = {
   [FS_PRESUB_BIAS] = R300_SRCP_BIAS,
   [FS_PRESUB_SUB] = R300_SRCP_SUB,
   [FS_PRESUB_ADD] = R300_SRCP_ADD,
   [FS_PRESUB_INV] = R300_SRCP_INV,
};

/* As in Mesa's words, an idle port of R500 reads no register. */
static void
emit_port(const struct fs_program *p, const struct fs_port *port,
          struct r300_alu_src *out)
{
   out->index = port->reg ? fs_physical(p, port->reg) : port->index;
   out->file = port->file == FS_FILE_CONSTANT ? R300_FILE_CONST
               : port->reg || !p->r500        ? R300_FILE_TEMP
                                              : R300_FILE_INLINE;
}

static void
emit_arg(const struct fs_program *p, const struct fs_arg *arg,
         struct r300_alu_arg *out)
{
   out->sel = arg->source;
   out->mod = arg->neg * R300_MOD_NEG | arg->abs * R300_MOD_ABS;

   for (unsigned c = 0; c < 3; c++) {
      bool unused = arg->swizzle[c] == R300_SWIZZLE_UNUSED;
      out->swizzle[c] = unused && p->r500 ? R300_SWIZZLE_ZERO : arg->swizzle[c];
   }
}

static void
emit_write(const struct fs_program *p, const struct fs_alu *alu,
           enum r300_half h, struct r300_fs_inst *inst)
{
   struct fs_write write = fs_alu_write(alu, h);
   const struct fs_value *value = alu->half[h].value;
   struct r300_alu_half *out = &inst->alu.half[h];

   if (!write.reg)
      return;

   out->omod = value->scale >= 0 ? R300_OMOD_NONE + value->scale
                                 : R300_OMOD_DIV2 - 1 - value->scale;
   out->clamp = value->saturate;
   inst->wmask |= write.temp_lanes;
   if (write.temp_lanes)
      out->dst = fs_physical(p, write.reg);

   if (write.reg->kind == FS_REG_TEST) {
      inst->alu.write_result = inst->alu.result_from_alpha = true;
   } else if (write.reg->kind == FS_REG_DEPTH) {
      inst->type = R300_INST_OUT;
      inst->alu.write_depth = true;
   } else if (write.reg->kind == FS_REG_COLOR) {
      inst->type = R300_INST_OUT;
      inst->alu.omask |= write.sink_lanes;
      out->target = write.reg->render_target;
   }
}

void
fs_emit_alu(const struct fs_program *p, const struct fs_alu *alu,
            struct r300_fs_inst *inst)
{
   static const struct fs_arg zero = {
      .swizzle = {R300_SWIZZLE_ZERO, R300_SWIZZLE_ZERO, R300_SWIZZLE_ZERO}};

   memset(inst, 0, sizeof(*inst));
   inst->type = R300_INST_ALU;

   for (unsigned h = 0; h < 2; h++) {
      const struct fs_half *half = &alu->half[h];
      struct r300_alu_half *out = &inst->alu.half[h];

      for (unsigned i = 0; i < 3; i++) {
         emit_port(p, &half->port[i], &out->src[i]);
         emit_arg(p, i < half->num_args ? &half->arg[i] : &zero, &out->arg[i]);
      }
      out->srcp_op = presubtracts[half->presubtract];

      if (half->value) {
         out->op = opcodes[half->value->op][h];
         emit_write(p, alu, h, inst);
      }
   }
}
