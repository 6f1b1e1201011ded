/* SPDX-License-Identifier: MIT */

#include "amd/r300/r300_shadow.h"

#include "amd/r300/r300_float.h"
#include "amd/r300/r300_packet.h"
#include "amd/r300/r300_rules.h"
#include "amd/r300/r300_usage.h"

#define ALU_BANK R300_US_ALU_RGB_INST_LENGTH
#define TEX_BANK R300_US_TEX_INST_LENGTH

#define fault(checker, rule, ...) \
   r300_fault(checker, rule, R300_NO_SLOT, __VA_ARGS__)

static bool
is_written(const struct r300_shadow *shadow, unsigned address)
{
   return BITSET_TEST(shadow->written, address / 4);
}

static void
write_pvs_port(struct r300_shadow *shadow, uint32_t value)
{
   unsigned word = shadow->pvs_cursor++ % (4 * R300_PVS_VECTORS);

   shadow->pvs[word / 4][word % 4] = value;
   if (word / 4 < shadow->chip->vs_insts)
      shadow->changed |= R300_SHADOW_VS;
}

static void
write_us_port(struct r300_shadow *shadow, uint32_t value)
{
   struct r500_ga_us_vector_index start =
      r300_shadow_get(shadow, R500_GA_US_VECTOR_INDEX, r500_ga_us_vector_index);
   unsigned word = shadow->us_cursor++;

   if (start.is_const) {
      float number = start.clamp ? CLAMP(uif(value), -1.0f, 1.0f) : uif(value);
      shadow
         ->us_consts[(start.index + word / 4) % R300_FS_MAX_CONSTS][word % 4] =
         number;
   } else {
      unsigned slot = start.index + word / R300_FS_INST_WORDS;
      shadow->us_insts[slot % R300_FS_MAX_INSTS][word % R300_FS_INST_WORDS] =
         value;
      shadow->changed |= R300_SHADOW_FS;
   }
}

/* The instruction and constant arrays of R300 and R400. */
static void
write_us_array(struct r300_shadow *shadow, unsigned address, uint32_t value)
{
   const struct r300_reg_info *array = r300_reg_info(shadow->chip, address);
   unsigned n = (address - array->address) / 4;
   unsigned bank =
      r300_shadow_get(shadow, R400_US_CODE_BANK, r400_us_code_bank).bank;

   if (array->address == R300_US_ALU_CONST(0)) {
      shadow->us_consts[n / 4][n % 4] = r300_fp24_to_float(value);
   } else if (array->address == R300_US_TEX_INST(0)) {
      shadow->us_tex[bank * TEX_BANK + n] = value;
   } else if (array->count == ALU_BANK) {
      /* The arrays lie in the order of enum r300_alu_word. */
      unsigned word = (address - R300_US_ALU_RGB_ADDR(0)) / 4 / ALU_BANK;
      shadow->us_insts[(bank * ALU_BANK + n) % R300_FS_MAX_INSTS][word] = value;
   }
}

static unsigned
part_affected(const struct r300_chip *chip, unsigned address)
{
   switch (r300_reg_info(chip, address)->address) {
   case R300_VAP_CNTL:
   case R300_VAP_CNTL_STATUS:
   case R300_VAP_PVS_CODE_CNTL_0:
   case R300_VAP_PVS_CODE_CNTL_1:
   case R300_VAP_PVS_CONST_CNTL:
   case R300_VAP_PVS_FLOW_CNTL_OPC:
   case R300_VAP_PVS_FLOW_CNTL_ADDRS(0):
   case R500_VAP_PVS_FLOW_CNTL_ADDRS_LW(0):
   case R500_VAP_PVS_FLOW_CNTL_ADDRS_UW(0):
   case R300_VAP_PVS_FLOW_CNTL_LOOP_INDEX(0):
      return R300_SHADOW_VS;
   case R300_VAP_OUT_VTX_FMT_0:
   case R300_VAP_OUT_VTX_FMT_1:
   case R300_GB_ENABLE:
   case R300_RS_COUNT:
   case R300_RS_INST_COUNT:
   case R300_RS_IP(0):
   case R300_RS_INST(0):
   case R500_RS_IP(0):
   case R500_RS_INST(0):
      return R300_SHADOW_ROUTING;
   case R300_US_OUT_FMT(0):
   case R500_US_FORMAT0(0):
      return 0;
   case R500_US_FC_INT_CONST(0):
      return r300_is_r500(chip) ? R300_SHADOW_FS : 0;
   case R300_FG_DEPTH_SRC:
      return R300_SHADOW_FS;
   default:
      return address >= R300_US_CONFIG && address < R300_FG_FOG_BLEND
                ? R300_SHADOW_FS
                : 0;
   }
}

void
r300_shadow_write(struct r300_shadow *shadow, unsigned address, uint32_t value)
{
   bool r500 = r300_is_r500(shadow->chip);

   if (address / 4 >= R300_NUM_REGS)
      return;
   shadow->regs[address / 4] = value;
   BITSET_SET(shadow->written, address / 4);
   shadow->changed |= part_affected(shadow->chip, address);

   if (address == R300_VAP_PVS_VECTOR_INDX)
      shadow->pvs_cursor = 4 * r300_vap_pvs_vector_indx_unpack(value).offset;
   else if (address == R300_VAP_PVS_VECTOR_DATA ||
            address == R300_VAP_PVS_VECTOR_DATA_128)
      write_pvs_port(shadow, value);
   else if (!r500)
      write_us_array(shadow, address, value);
   else if (address == R500_GA_US_VECTOR_INDEX)
      shadow->us_cursor = 0;
   else if (address == R500_GA_US_VECTOR_DATA)
      write_us_port(shadow, value);
}

void
r300_shadow_write_stream(struct r300_shadow *shadow, const uint32_t *words,
                         unsigned count)
{
   const uint32_t *next = words, *end = words + count;
   struct r300_packet packet;

   while (next < end && r300_packet_read(&next, end, &packet)) {
      for (unsigned i = 0; packet.type == 0 && i < packet.count; i++)
         r300_shadow_write(shadow, packet.address + i * packet.step,
                           packet.body[i]);
   }
}

static struct r300_vs_flow
get_flow_entry(const struct r300_shadow *shadow, enum r300_pvs_flow_op op,
               unsigned n)
{
   struct r300_vap_pvs_flow_cntl_loop_index index =
      r300_shadow_get(shadow, R300_VAP_PVS_FLOW_CNTL_LOOP_INDEX(n),
                      r300_vap_pvs_flow_cntl_loop_index);

   if (r300_is_r500(shadow->chip)) {
      struct r500_vap_pvs_flow_cntl_addrs_lw low =
         r300_shadow_get(shadow, R500_VAP_PVS_FLOW_CNTL_ADDRS_LW(n),
                         r500_vap_pvs_flow_cntl_addrs_lw);
      struct r500_vap_pvs_flow_cntl_addrs_uw high =
         r300_shadow_get(shadow, R500_VAP_PVS_FLOW_CNTL_ADDRS_UW(n),
                         r500_vap_pvs_flow_cntl_addrs_uw);
      return (struct r300_vs_flow){op,
                                   low.act_addr,
                                   low.count_or_target,
                                   high.last_inst,
                                   high.return_inst,
                                   index};
   }

   struct r300_vap_pvs_flow_cntl_addrs all = r300_shadow_get(
      shadow, R300_VAP_PVS_FLOW_CNTL_ADDRS(n), r300_vap_pvs_flow_cntl_addrs);
   return (struct r300_vs_flow){
      op,   all.act_addr, all.count_or_target, all.last_inst, all.return_inst,
      index};
}

bool
r300_shadow_vs_code(struct r300_shadow *shadow, struct r300_checker *checker,
                    struct r300_vs_code *code)
{
   struct r300_vap_cntl cntl =
      r300_shadow_get(shadow, R300_VAP_CNTL, r300_vap_cntl);
   struct r300_vap_pvs_code_cntl_0 range = r300_shadow_get(
      shadow, R300_VAP_PVS_CODE_CNTL_0, r300_vap_pvs_code_cntl_0);
   struct r300_vap_pvs_const_cntl consts =
      r300_shadow_get(shadow, R300_VAP_PVS_CONST_CNTL, r300_vap_pvs_const_cntl);
   struct r300_vap_pvs_flow_cntl_opc ops = r300_shadow_get(
      shadow, R300_VAP_PVS_FLOW_CNTL_OPC, r300_vap_pvs_flow_cntl_opc);

   if (range.first_inst) {
      fault(checker, "vs-code-window", "the program does not start at slot 0");
      return false;
   }
   if (!is_written(shadow, R300_VAP_PVS_FLOW_CNTL_OPC))
      fault(checker, "vs-flow-table", "the flow-control table is never set");
   if (consts.base_offset + consts.max_const_addr >= R300_VS_MAX_CONSTS)
      fault(checker, "vs-register-range", "the constants run past the last");

   *code = (struct r300_vs_code){
      .insts = shadow->pvs,
      .num_insts = range.last_inst + 1,
      .num_consts = consts.max_const_addr + 1,
      .xyzw_valid_inst = range.xyzw_valid_inst,
      .last_vtx_src_inst = r300_shadow_get(shadow, R300_VAP_PVS_CODE_CNTL_1,
                                           r300_vap_pvs_code_cntl_1)
                              .last_vtx_src_inst,
      .num_slots = cntl.num_slots,
      .num_cntlrs = cntl.num_cntlrs,
   };
   for (unsigned n = 0; n < R300_VS_MAX_FLOW_ENTRIES; n++) {
      if (ops.op[n] != R300_PVS_FLOW_NONE)
         code->flow[code->num_flow++] = get_flow_entry(shadow, ops.op[n], n);
   }
   code->inputs_read = r300_vs_usage(code).inputs;
   return true;
}

/* Returns whether the nodes make sense with the high bits read in this order.
 */
static bool
get_nodes(const struct r300_shadow *shadow, struct r300_fs_code *code,
          bool mirrored)
{
   struct r300_us_config config =
      r300_shadow_get(shadow, R300_US_CONFIG, r300_us_config);
   struct r400_us_code_ext ext =
      r300_shadow_get(shadow, R400_US_CODE_EXT, r400_us_code_ext);

   code->num_nodes = config.nlevel + 1;
   code->num_tex = 0;
   for (unsigned i = 0; i < code->num_nodes; i++) {
      unsigned reg = R300_FS_MAX_NODES - code->num_nodes + i;
      unsigned pair = mirrored ? R300_FS_MAX_NODES - 1 - i : reg;
      struct r300_us_code_addr addr =
         r300_shadow_get(shadow, R300_US_CODE_ADDR(reg), r300_us_code_addr);

      code->nodes[i] = (struct r300_fs_node){
         .first_tex = addr.tex_start,
         .num_tex = i > 0 || config.first_tex ? addr.tex_size + 1 : 0,
         .first_alu = ext.node_start[pair] * ALU_BANK + addr.alu_start,
         .num_alu = ext.node_size[pair] * ALU_BANK + addr.alu_size + 1,
         .writes_color = addr.rgba_out,
         .writes_depth = addr.w_out,
      };
      code->num_tex += code->nodes[i].num_tex;
   }
   return r300_fs_nodes_are_in_sequence(code) &&
          code->num_tex <= R300_FS_MAX_INSTS;
}

static void
check_r400_mode(struct r300_shadow *shadow, struct r300_checker *checker,
                const struct r300_fs_code *code)
{
   struct r400_us_code_bank bank =
      r300_shadow_get(shadow, R400_US_CODE_BANK, r400_us_code_bank);

   if (!is_written(shadow, R400_US_CODE_BANK) ||
       !is_written(shadow, R400_US_CODE_EXT) || bank.bank)
      fault(checker, "fs-code-bank",
            "US_CODE_BANK or US_CODE_EXT is not reset");
   if (bank.r390_mode)
      return;

   if (r400_needs_r390_mode(code))
      fault(checker, "fs-code-bank", "the program needs R390 mode");
   /* What an earlier program left there has no effect in this mode. */
   for (unsigned slot = 0; slot < code->num_insts; slot++)
      shadow->us_insts[slot][R400_WORD_EXT_ADDR] = 0;
}

static bool
get_r300_code(struct r300_shadow *shadow, struct r300_checker *checker,
              struct r300_fs_code *code)
{
   struct r300_us_code_offset window =
      r300_shadow_get(shadow, R300_US_CODE_OFFSET, r300_us_code_offset);
   struct r400_us_code_ext ext =
      r300_shadow_get(shadow, R400_US_CODE_EXT, r400_us_code_ext);

   if (window.alu_offset || window.tex_offset || ext.alu_offset) {
      fault(checker, "fs-code-window", "the program does not start at slot 0");
      return false;
   }

   code->tex = shadow->us_tex;
   code->num_insts = ext.alu_size * ALU_BANK + window.alu_size + 1;
   if (!get_nodes(shadow, code, false)) {
      if (!get_nodes(shadow, code, true)) {
         fault(checker, "fs-node-layout",
               "the nodes do not cover the slots in order");
         return false;
      }
      fault(checker, "fs-code-ext-order",
            "US_CODE_EXT lists the nodes backwards");
   }
   if (shadow->chip->gen == R300_GEN_R400)
      check_r400_mode(shadow, checker, code);
   return true;
}

static bool
get_r500_code(const struct r300_shadow *shadow, struct r300_checker *checker,
              struct r300_fs_code *code)
{
   struct r500_us_code_addr addr =
      r300_shadow_get(shadow, R500_US_CODE_ADDR, r500_us_code_addr);
   struct r500_us_code_range range =
      r300_shadow_get(shadow, R500_US_CODE_RANGE, r500_us_code_range);

   if (addr.start || range.addr || range.size < addr.end ||
       r300_shadow_reg(shadow, R500_US_CODE_OFFSET)) {
      fault(checker, "fs-code-window",
            "the program does not start at slot 0, or leaves its range");
      return false;
   }

   code->num_insts = addr.end + 1;
   code->full_flow_control =
      r300_shadow_get(shadow, R500_US_FC_CTRL, r500_us_fc_ctrl).full_fc_en;
   code->bool_consts = r300_shadow_reg(shadow, R500_US_FC_BOOL_CONST);
   for (unsigned n = 0; n < R500_FS_MAX_INT_CONSTS; n++) {
      code->int_consts[n] = r300_shadow_reg(shadow, R500_US_FC_INT_CONST(n));
      if (is_written(shadow, R500_US_FC_INT_CONST(n)))
         code->num_int_consts = n + 1;
   }
   if (code->full_flow_control && !code->max_temp)
      fault(checker, "fs-full-flow-control",
            "FULL_FC_EN needs US_PIXSIZE above 0");
   return true;
}

bool
r300_shadow_fs_code(struct r300_shadow *shadow, struct r300_checker *checker,
                    struct r300_fs_code *code)
{
   *code = (struct r300_fs_code){
      .insts = shadow->us_insts,
      .max_temp =
         r300_shadow_get(shadow, R300_US_PIXSIZE, r300_us_pixsize).max_temp,
      .writes_depth =
         r300_shadow_get(shadow, R300_FG_DEPTH_SRC, r300_fg_depth_src)
            .from_shader,
   };
   if (r300_shadow_reg(shadow, R300_US_W_FMT) !=
       r300_pack(r300_us_w_fmt, .format = code->writes_depth))
      fault(checker, "fs-depth", "US_W_FMT does not match FG_DEPTH_SRC");

   return r300_is_r500(shadow->chip) ? get_r500_code(shadow, checker, code)
                                     : get_r300_code(shadow, checker, code);
}

/* Both return false if a field is set whose effect is not known. */
static bool
get_r300_move(const struct r300_shadow *shadow, unsigned n,
              struct r300_rs_move *move)
{
   struct r300_rs_inst inst =
      r300_shadow_get(shadow, R300_RS_INST(n), r300_rs_inst);
   struct r300_rs_ip tex =
      r300_shadow_get(shadow, R300_RS_IP(inst.tex_id), r300_rs_ip);
   struct r300_rs_ip color =
      r300_shadow_get(shadow, R300_RS_IP(inst.col_id), r300_rs_ip);
   bool is_known = inst.tex_cn <= 1 && !inst.tex_adj;

   *move = (struct r300_rs_move){inst.tex_cn,  inst.tex_addr, {0},
                                 inst.col_cn,  inst.col_addr, color.col_ptr,
                                 color.col_fmt};
   for (unsigned c = 0; c < 4; c++) {
      is_known &= !inst.tex_cn || tex.sel[c] <= R300_SELECT_ONE;
      move->tex[c] = tex.sel[c] == R300_SELECT_ZERO ? R300_RS_ZERO
                     : tex.sel[c] == R300_SELECT_ONE
                        ? R300_RS_ONE
                        : MIN2(tex.tex_ptr + tex.sel[c], R300_RS_ZERO - 1);
   }
   return is_known;
}

static bool
get_r500_move(const struct r300_shadow *shadow, unsigned n,
              struct r300_rs_move *move)
{
   struct r500_rs_inst inst =
      r300_shadow_get(shadow, R500_RS_INST(n), r500_rs_inst);
   struct r500_rs_ip tex =
      r300_shadow_get(shadow, R500_RS_IP(inst.tex_id), r500_rs_ip);
   struct r500_rs_ip color =
      r300_shadow_get(shadow, R500_RS_IP(inst.col_id), r500_rs_ip);

   *move = (struct r300_rs_move){inst.tex_cn,  inst.tex_addr, {0},
                                 inst.col_cn,  inst.col_addr, color.col_ptr,
                                 color.col_fmt};
   for (unsigned c = 0; c < 4; c++)
      move->tex[c] = tex.tex_ptr[c];
   return !inst.tex_adj && !inst.w_cn && !tex.offset_en;
}

bool
r300_shadow_routing(const struct r300_shadow *shadow,
                    struct r300_checker *checker, struct r300_routing *routing)
{
   struct r300_vap_out_vtx_fmt_0 format =
      r300_shadow_get(shadow, R300_VAP_OUT_VTX_FMT_0, r300_vap_out_vtx_fmt_0);
   struct r300_vap_out_vtx_fmt_1 sizes =
      r300_shadow_get(shadow, R300_VAP_OUT_VTX_FMT_1, r300_vap_out_vtx_fmt_1);
   struct r300_gb_enable enable =
      r300_shadow_get(shadow, R300_GB_ENABLE, r300_gb_enable);
   struct r300_rs_count count =
      r300_shadow_get(shadow, R300_RS_COUNT, r300_rs_count);
   struct r300_rs_inst_count insts =
      r300_shadow_get(shadow, R300_RS_INST_COUNT, r300_rs_inst_count);

   if (!format.position || insts.last_inst >= shadow->chip->rs_insts) {
      fault(checker, "rs-length", "no position, or too many instructions");
      return false;
   }

   *routing = (struct r300_routing){
      .point_size = format.point_size,
      .colors = format.colors,
      .num_components = count.it_count,
      .num_colors = count.ic_count,
      .num_moves = insts.last_inst + 1,
   };
   for (unsigned set = 0; set < R300_MAX_SETS; set++) {
      routing->set_size[set] = sizes.comp_cnt[set];
      routing->set_source[set] = enable.tex_source[set];
   }
   for (unsigned n = 0; n < routing->num_moves; n++) {
      bool is_known = r300_is_r500(shadow->chip)
                         ? get_r500_move(shadow, n, &routing->moves[n])
                         : get_r300_move(shadow, n, &routing->moves[n]);
      if (!is_known || insts.w_en)
         r300_fault(checker, "rs-unproven", n, "a field's effect is not known");
   }
   return true;
}
