/* SPDX-License-Identifier: MIT */

#include "amd/r300/r300_emit.h"

#include "amd/r300/r300_float.h"

#define FLOW_ENTRIES R300_VS_MAX_FLOW_ENTRIES

static void
emit_pvs_vectors(struct r300_cmdbuf *cb, unsigned first, const void *vectors,
                 unsigned count)
{
   if (!count)
      return;
   r300_cb_reg(cb, R300_VAP_PVS_VECTOR_INDX, first);
   memcpy(r300_cb_port(cb, R300_VAP_PVS_VECTOR_DATA_128, 4 * count), vectors,
          4 * count * sizeof(uint32_t));
}

static void
emit_flow_addresses(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                    const struct r300_vs_flow *flow)
{
   uint32_t *out =
      r300_is_r500(chip)
         ? r300_cb_regs(cb, R500_VAP_PVS_FLOW_CNTL_ADDRS_LW(0),
                        2 * FLOW_ENTRIES)
         : r300_cb_regs(cb, R300_VAP_PVS_FLOW_CNTL_ADDRS(0), FLOW_ENTRIES);

   for (const struct r300_vs_flow *f = flow; f < flow + FLOW_ENTRIES; f++) {
      if (r300_is_r500(chip)) {
         *out++ = r300_pack(r500_vap_pvs_flow_cntl_addrs_lw, f->act_addr,
                            f->count_or_target);
         *out++ = r300_pack(r500_vap_pvs_flow_cntl_addrs_uw, f->last_inst,
                            f->return_inst);
      } else {
         *out++ = r300_pack(r300_vap_pvs_flow_cntl_addrs, f->act_addr,
                            f->count_or_target, f->last_inst, f->return_inst);
      }
   }
}

/* Unused entries are cleared too: only that is known to be safe. */
static void
emit_flow_table(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                const struct r300_vs_code *code)
{
   struct r300_vs_flow flow[FLOW_ENTRIES] = {0};
   struct r300_vap_pvs_flow_cntl_opc ops = {0};

   for (unsigned i = 0; i < code->num_flow; i++) {
      flow[i] = code->flow[i];
      ops.op[i] = flow[i].op;
   }
   r300_cb_reg(cb, R300_VAP_PVS_FLOW_CNTL_OPC,
               r300_vap_pvs_flow_cntl_opc_pack(ops));
   emit_flow_addresses(cb, chip, flow);

   uint32_t *out =
      r300_cb_regs(cb, R300_VAP_PVS_FLOW_CNTL_LOOP_INDEX(0), FLOW_ENTRIES);
   for (unsigned i = 0; i < FLOW_ENTRIES; i++)
      out[i] = r300_vap_pvs_flow_cntl_loop_index_pack(flow[i].index);
}

static void
emit_bypass(struct r300_cmdbuf *cb)
{
   r300_cb_reg(cb, R300_VAP_CNTL,
               r300_pack(r300_vap_cntl, .num_slots = R300_VS_MAX_SLOTS,
                         .num_cntlrs = R300_VS_MAX_CNTLRS, .num_fpus = 2,
                         .vf_max_vtx_num = 5));
}

void
r300_emit_vs_code(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                  const struct r300_vs_code *code)
{
   r300_cb_reg(cb, R300_VAP_PVS_STATE_FLUSH, 0);
   r300_cb_reg(cb, R300_VAP_CNTL_STATUS,
               r300_pack(r300_vap_cntl_status, .pvs_bypass = !code));
   if (!code) {
      emit_bypass(cb);
      return;
   }

   r300_cb_reg(cb, R300_VAP_PVS_CODE_CNTL_0,
               r300_pack(r300_vap_pvs_code_cntl_0,
                         .xyzw_valid_inst = code->xyzw_valid_inst,
                         .last_inst = code->num_insts - 1));
   r300_cb_reg(cb, R300_VAP_PVS_CODE_CNTL_1,
               r300_pack(r300_vap_pvs_code_cntl_1, code->last_vtx_src_inst));
   emit_pvs_vectors(cb, 0, code->insts, code->num_insts);
   r300_cb_reg(cb, R300_VAP_CNTL,
               r300_pack(r300_vap_cntl, .num_slots = code->num_slots,
                         .num_cntlrs = code->num_cntlrs,
                         .num_fpus = chip->num_vs_fpus, .vf_max_vtx_num = 12,
                         .tcl_state_optimization = r300_is_r500(chip)));
   emit_flow_table(cb, chip, code);
   r300_cb_reg(cb, R300_VAP_PVS_CONST_CNTL,
               r300_pack(r300_vap_pvs_const_cntl,
                         .max_const_addr = MAX2(code->num_consts, 1) - 1));
}

void
r300_emit_vs_consts(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                    const float *values, unsigned count)
{
   if (count)
      r300_cb_reg(cb, R300_VAP_PVS_STATE_FLUSH, 0);
   emit_pvs_vectors(cb, chip->vs_const_vector, values, count);
}

void
r300_emit_clip_planes(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                      const float *values, unsigned count)
{
   if (count)
      r300_cb_reg(cb, R300_VAP_PVS_STATE_FLUSH, 0);
   emit_pvs_vectors(cb, chip->clip_plane_vector, values, count);
}

/* The nodes are right-aligned in their four registers. */
static void
emit_nodes(struct r300_cmdbuf *cb, const struct r300_chip *chip,
           const struct r300_fs_code *code)
{
   const unsigned bank = R300_US_ALU_RGB_INST_LENGTH;
   struct r400_us_code_ext ext = {.alu_size = (code->num_insts - 1) / bank};
   uint32_t addr[R300_FS_MAX_NODES] = {0};

   for (unsigned i = 0; i < code->num_nodes; i++) {
      const struct r300_fs_node *node = &code->nodes[i];
      unsigned reg = R300_FS_MAX_NODES - code->num_nodes + i;

      addr[reg] = r300_pack(
         r300_us_code_addr, .alu_start = node->first_alu % bank,
         .alu_size = (node->num_alu - 1) % bank, .tex_start = node->first_tex,
         .tex_size = MAX2(node->num_tex, 1) - 1, .rgba_out = node->writes_color,
         .w_out = node->writes_depth);
      ext.node_start[reg] = node->first_alu / bank;
      ext.node_size[reg] = (node->num_alu - 1) / bank;
   }

   uint32_t *out = r300_cb_regs(cb, R300_US_CONFIG, 3);
   out[0] = r300_pack(r300_us_config, .nlevel = code->num_nodes - 1,
                      .first_tex = code->nodes[0].num_tex);
   out[1] = r300_pack(r300_us_pixsize, code->max_temp);
   out[2] =
      r300_pack(r300_us_code_offset, .alu_size = (code->num_insts - 1) % bank,
                .tex_size = MAX2(code->num_tex, 1) - 1);
   if (chip->gen == R300_GEN_R400)
      r300_cb_reg(cb, R400_US_CODE_EXT, r400_us_code_ext_pack(ext));
   memcpy(r300_cb_regs(cb, R300_US_CODE_ADDR(0), R300_FS_MAX_NODES), addr,
          sizeof(addr));
}

/* How many of `total` slots fall into one bank of `size`. */
static unsigned
slots_in_bank(unsigned total, unsigned bank, unsigned size)
{
   return total > bank * size ? MIN2(total - bank * size, size) : 0;
}

static void
emit_bank(struct r300_cmdbuf *cb, const struct r300_fs_code *code,
          unsigned bank)
{
   static const struct {
      unsigned address, word;
   } arrays[] = {
      {R300_US_ALU_RGB_INST(0), R300_WORD_RGB_INST},
      {R300_US_ALU_RGB_ADDR(0), R300_WORD_RGB_ADDR},
      {R300_US_ALU_ALPHA_INST(0), R300_WORD_ALPHA_INST},
      {R300_US_ALU_ALPHA_ADDR(0), R300_WORD_ALPHA_ADDR},
      {R400_US_ALU_EXT_ADDR(0), R400_WORD_EXT_ADDR},
   };
   const unsigned alu_size = R300_US_ALU_RGB_INST_LENGTH;
   const unsigned tex_size = R300_US_TEX_INST_LENGTH;
   unsigned num_arrays = ARRAY_SIZE(arrays) - !r400_needs_r390_mode(code);
   unsigned num_alu = slots_in_bank(code->num_insts, bank, alu_size);
   unsigned num_tex = slots_in_bank(code->num_tex, bank, tex_size);

   for (unsigned a = 0; num_alu && a < num_arrays; a++) {
      uint32_t *out = r300_cb_regs(cb, arrays[a].address, num_alu);
      for (unsigned i = 0; i < num_alu; i++)
         out[i] = code->insts[bank * alu_size + i][arrays[a].word];
   }
   if (num_tex) {
      memcpy(r300_cb_regs(cb, R300_US_TEX_INST(0), num_tex),
             code->tex + bank * tex_size, num_tex * sizeof(uint32_t));
   }
}

static void
emit_r400_banks(struct r300_cmdbuf *cb, const struct r300_fs_code *code)
{
   bool r390_mode = r400_needs_r390_mode(code);
   unsigned num_banks =
      MAX2(DIV_ROUND_UP(code->num_insts, R300_US_ALU_RGB_INST_LENGTH),
           DIV_ROUND_UP(code->num_tex, R300_US_TEX_INST_LENGTH));

   for (unsigned bank = 0; bank < num_banks; bank++) {
      r300_cb_reg(cb, R400_US_CODE_BANK,
                  r300_pack(r400_us_code_bank, bank, r390_mode));
      emit_bank(cb, code, bank);
   }
   /* Some programs render wrongly if another bank is left selected. */
   r300_cb_reg(cb, R400_US_CODE_BANK,
               r300_pack(r400_us_code_bank, 0, r390_mode));
}

static void
emit_r500_code(struct r300_cmdbuf *cb, const struct r300_fs_code *code)
{
   unsigned last = code->num_insts - 1;

   uint32_t *out = r300_cb_regs(cb, R500_US_CONFIG, 2);
   out[0] = r300_pack(r500_us_config, .zero_times_anything = true);
   out[1] = r300_pack(r300_us_pixsize, MAX2(code->max_temp, 1));

   out = r300_cb_regs(cb, R500_US_FC_BOOL_CONST, 2);
   out[0] = code->bool_consts;
   out[1] = r300_pack(r500_us_fc_ctrl, .full_fc_en = code->full_flow_control);
   if (code->num_int_consts) {
      memcpy(r300_cb_regs(cb, R500_US_FC_INT_CONST(0), code->num_int_consts),
             code->int_consts, code->num_int_consts * sizeof(uint32_t));
   }

   out = r300_cb_regs(cb, R500_US_CODE_ADDR, 3);
   out[0] = r300_pack(r500_us_code_addr, .end = last);
   out[1] = r300_pack(r500_us_code_range, .size = last);
   out[2] = r300_pack(r500_us_code_offset, 0);

   r300_cb_reg(cb, R500_GA_US_VECTOR_INDEX, 0);
   memcpy(r300_cb_port(cb, R500_GA_US_VECTOR_DATA,
                       code->num_insts * R300_FS_INST_WORDS),
          code->insts, code->num_insts * sizeof(*code->insts));
}

void
r300_emit_fs_code(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                  const struct r300_fs_code *code)
{
   if (r300_is_r500(chip)) {
      emit_r500_code(cb, code);
   } else {
      emit_nodes(cb, chip, code);
      if (chip->gen == R300_GEN_R400)
         emit_r400_banks(cb, code);
      else
         emit_bank(cb, code, 0);
   }
   r300_cb_reg(cb, R300_FG_DEPTH_SRC,
               r300_pack(r300_fg_depth_src, code->writes_depth));
   r300_cb_reg(cb, R300_US_W_FMT,
               r300_pack(r300_us_w_fmt, .format = code->writes_depth));
}

void
r300_emit_fs_consts(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                    const float *values, unsigned count)
{
   if (!count)
      return;

   if (r300_is_r500(chip)) {
      r300_cb_reg(cb, R500_GA_US_VECTOR_INDEX,
                  r300_pack(r500_ga_us_vector_index, .is_const = true));
      memcpy(r300_cb_port(cb, R500_GA_US_VECTOR_DATA, 4 * count), values,
             4 * count * sizeof(float));
   } else {
      uint32_t *out = r300_cb_regs(cb, R300_US_ALU_CONST(0), 4 * count);
      for (unsigned i = 0; i < 4 * count; i++)
         out[i] = r300_float_to_fp24(values[i]);
   }
}

static void
emit_vertex_format(struct r300_cmdbuf *cb, const struct r300_routing *routing)
{
   struct r300_vap_out_vtx_fmt_1 sizes;
   struct r300_gb_enable enable = {0};
   unsigned sets = 0;

   for (unsigned set = 0; set < R300_MAX_SETS; set++) {
      sizes.comp_cnt[set] = routing->set_size[set];
      sets |= (routing->set_size[set] > 0) << set;
      enable.tex_source[set] = routing->set_source[set];
      enable.point_stuff |= routing->set_source[set] != R300_TEX_SOURCE_VERTEX;
   }

   uint32_t *out = r300_cb_regs(cb, R300_VAP_VTX_STATE_CNTL, 2);
   out[0] = r300_pack(r300_vap_vtx_state_cntl, .color_assembly = 0x5555);
   out[1] = r300_pack(r300_vap_vsm_vtx_assm, .position = true,
                      .color = routing->colors, .sets = sets);

   out = r300_cb_regs(cb, R300_VAP_OUT_VTX_FMT_0, 2);
   out[0] =
      r300_pack(r300_vap_out_vtx_fmt_0, .position = true,
                .colors = routing->colors, .point_size = routing->point_size);
   out[1] = r300_vap_out_vtx_fmt_1_pack(sizes);
   r300_cb_reg(cb, R300_GB_ENABLE, r300_gb_enable_pack(enable));
}

static uint32_t
encode_rs_ip(const struct r300_chip *chip, const struct r300_rs_move *move)
{
   const uint8_t *tex = move->tex;

   if (r300_is_r500(chip)) {
      return r300_pack(r500_rs_ip, .tex_ptr = {tex[0], tex[1], tex[2], tex[3]},
                       .col_ptr = move->color, .col_fmt = move->color_format);
   }

   struct r300_rs_ip ip = {
      .tex_ptr = r300_rs_move_first_component(move),
      .col_ptr = move->color,
      .col_fmt = move->color_format,
   };
   for (unsigned c = 0; c < 4; c++) {
      ip.sel[c] = tex[c] == R300_RS_ZERO  ? R300_SELECT_ZERO
                  : tex[c] == R300_RS_ONE ? R300_SELECT_ONE
                                          : tex[c] - ip.tex_ptr;
   }
   return r300_rs_ip_pack(ip);
}

static uint32_t
encode_rs_inst(const struct r300_chip *chip, const struct r300_rs_move *move,
               unsigned entry)
{
   if (r300_is_r500(chip)) {
      return r300_pack(r500_rs_inst, entry, move->write_tex, move->tex_temp,
                       entry, move->write_color, move->color_temp);
   }
   return r300_pack(r300_rs_inst, entry, move->write_tex, move->tex_temp, entry,
                    move->write_color, move->color_temp);
}

void
r300_emit_routing(struct r300_cmdbuf *cb, const struct r300_chip *chip,
                  const struct r300_routing *routing)
{
   bool r500 = r300_is_r500(chip);
   unsigned count = routing->num_moves;

   emit_vertex_format(cb, routing);

   uint32_t *out =
      r300_cb_regs(cb, r500 ? R500_RS_IP(0) : R300_RS_IP(0), count);
   for (unsigned i = 0; i < count; i++)
      out[i] = encode_rs_ip(chip, &routing->moves[i]);

   out = r300_cb_regs(cb, R300_RS_COUNT, 2);
   out[0] = r300_pack(r300_rs_count, .it_count = routing->num_components,
                      .ic_count = routing->num_colors, .hires_en = true);
   out[1] = r300_pack(r300_rs_inst_count, .last_inst = count - 1);

   out = r300_cb_regs(cb, r500 ? R500_RS_INST(0) : R300_RS_INST(0), count);
   for (unsigned i = 0; i < count; i++)
      out[i] = encode_rs_inst(chip, &routing->moves[i], i);
}
