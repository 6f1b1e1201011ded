/* SPDX-License-Identifier: MIT */

/* The rules that tie vertex outputs to fragment inputs, and both to the rest
 * of the state. Breaking those about the packet locks the chip up.
 */

#include "amd/r300/r300_rules.h"
#include "amd/r300/r300_shadow.h"
#include "amd/r300/r300_usage.h"

#define fault(checker, rule, ...) \
   r300_fault(checker, rule, R300_NO_SLOT, __VA_ARGS__)

static bool
reads_face(const struct r300_routing *routing)
{
   for (unsigned i = 0; i < routing->num_moves; i++) {
      if (routing->moves[i].write_color == R300_COL_WRITE_FACE)
         return true;
   }
   return false;
}

static void
check_packet(struct r300_checker *checker, const struct r300_routing *routing)
{
   unsigned num_components = 0, num_sets = 0;
   unsigned num_colors =
      util_bitcount(routing->colors & 3) + reads_face(routing);

   for (unsigned set = 0; set < R300_MAX_SETS; set++) {
      unsigned size = routing->set_size[set];
      if (size == 1 || size > 4 ||
          !r300_tex_source_name(routing->set_source[set]))
         fault(checker, "rs-set-size", "set %u has a bad size or source", set);
      else if (size && routing->set_source[set] != R300_TEX_SOURCE_VERTEX)
         fault(checker, "rs-set-source",
               "set %u is both generated and supplied", set);
      else if (size == 2 || size == 3)
         r300_use_feature(checker, R300_FEATURE_RS_SHORT_SETS, R300_NO_SLOT);
      num_components += r300_routing_set_components(routing, set);
      num_sets += r300_routing_set_components(routing, set) > 0;
   }

   if (routing->num_components != num_components) {
      fault(checker, "rs-component-count",
            "IT_COUNT is %u, but %u are supplied", routing->num_components,
            num_components);
   }
   if (!num_components && !num_colors) {
      const struct r300_rs_move *move = routing->moves;
      if (routing->num_colors != 1 || routing->num_moves != 1 ||
          move->write_color || move->color_format != R300_COL_FMT_0001)
         fault(checker, "rs-empty", "an empty packet needs one dummy colour");
   } else if (routing->num_colors != num_colors) {
      fault(checker, "rs-color-count", "IC_COUNT is %u, but %u are supplied",
            routing->num_colors, num_colors);
   }
   if (routing->num_moves < MAX2(num_sets, num_colors))
      fault(checker, "rs-unlisted", "a set or a colour has no instruction");
}

static void
check_colors(struct r300_checker *checker, const struct r300_routing *routing)
{
   unsigned colors = routing->colors;

   if (colors != 0 && colors != 0x1 && colors != 0x3 && colors != 0xf)
      fault(checker, "rs-color-set", "colours 0x%x cannot go together", colors);
   if (colors > 0x3 && reads_face(routing))
      fault(checker, "rs-face-two-sided",
            "facing and back colours are both used");
}

/* Mesa gives move n the first four, two or one components of the nth set. */
static bool
is_plain_selection(const struct r300_routing *routing, unsigned n)
{
   const uint8_t *tex = routing->moves[n].tex;
   unsigned first = 0, set = 0;

   for (; set < R300_MAX_SETS; set++) {
      unsigned size = r300_routing_set_components(routing, set);
      if (size && !n--)
         break;
      first += size;
   }

   bool has_xy = tex[1] == first + 1;
   bool has_zw = has_xy && tex[2] == first + 2 && tex[3] == first + 3;
   bool is_padded = tex[2] == R300_RS_ZERO && tex[3] == R300_RS_ONE &&
                    (has_xy || tex[1] == R300_RS_ZERO);
   return set < R300_MAX_SETS && tex[0] == first && (has_zw || is_padded);
}

static void
check_tex_move(struct r300_checker *checker, const struct r300_routing *routing,
               unsigned n)
{
   const struct r300_rs_move *move = &routing->moves[n];
   unsigned end = routing->num_components;

   if (!r300_is_r500(checker->chip))
      end = MIN2(end, r300_rs_move_first_component(move) + 4);
   if (!routing->num_components)
      r300_fault(checker, "rs-pointer", n, "there is no set to read");
   for (unsigned c = 0; c < 4; c++) {
      if (move->tex[c] >= end && move->tex[c] < R300_RS_ZERO)
         r300_fault(checker, "rs-pointer", n, "cannot reach component %u",
                    move->tex[c]);
   }
   if (!is_plain_selection(routing, n))
      r300_use_feature(checker, R300_FEATURE_RS_SWIZZLE, n);
}

static void
check_color_move(struct r300_checker *checker,
                 const struct r300_routing *routing, unsigned n)
{
   const struct r300_rs_move *move = &routing->moves[n];
   unsigned num_real = util_bitcount(routing->colors & 3);
   bool r500 = r300_is_r500(checker->chip);
   bool is_face = move->write_color == R300_COL_WRITE_FACE;

   if (move->write_color != R300_COL_WRITE_COLOR && !(is_face && r500))
      r300_fault(checker, "rs-unproven", n, "colour write %u",
                 move->write_color);
   if (is_face ? move->color != num_real : move->color >= num_real)
      r300_fault(checker, "rs-pointer", n, "cannot reach colour %u",
                 move->color);

   /* Descriptions of R300 disagree about the formats that replace alpha. */
   if (!r300_col_fmt_name(move->color_format) ||
       (!r500 && move->color_format && move->color_format < R300_COL_FMT_000A))
      r300_fault(checker, "rs-unproven", n, "colour format %u",
                 move->color_format);
   else if (move->color_format != R300_COL_FMT_RGBA)
      r300_use_feature(checker, R300_FEATURE_RS_COLOR_FORMAT, n);
}

static void
check_temp(struct r300_checker *checker, BITSET_WORD *written, unsigned limit,
           unsigned temp, unsigned n)
{
   if (temp >= limit)
      r300_fault(checker, "rs-temp", n, "t%u is out of reach", temp);
   else if (BITSET_TEST(written, temp))
      r300_fault(checker, "rs-temp", n, "t%u is written twice", temp);
   else
      BITSET_SET(written, temp);
}

static void
check_moves(struct r300_checker *checker, const struct r300_routing *routing,
            const struct r300_fs_code *fs)
{
   BITSET_WORD written[BITSET_WORDS(R300_FS_MAX_TEMPS)] = {0};
   unsigned limit = checker->chip->rs_temps;

   if (fs)
      limit = MIN2(limit, fs->max_temp + 1);
   for (unsigned n = 0; n < routing->num_moves; n++) {
      const struct r300_rs_move *move = &routing->moves[n];
      if (move->write_tex) {
         check_tex_move(checker, routing, n);
         check_temp(checker, written, limit, move->tex_temp, n);
      }
      if (move->write_color) {
         check_color_move(checker, routing, n);
         check_temp(checker, written, limit, move->color_temp, n);
      }
   }
}

static void
check_vertex_outputs(struct r300_checker *checker,
                     const struct r300_routing *routing,
                     const struct r300_vs_code *vs)
{
   unsigned declared = r300_routing_num_outputs(routing);
   unsigned written = r300_vs_usage(vs).num_outputs;

   /* Mesa's copies also write the output that a generated set replaces. */
   unsigned replaced = 0;
   for (unsigned set = 0; set < R300_MAX_SETS; set++)
      replaced += routing->set_source[set] != R300_TEX_SOURCE_VERTEX;

   if (written > declared + replaced) {
      fault(checker, "rs-vertex-outputs",
            "the vertex program writes %u outputs, but %u are declared",
            written, declared);
   }
   if (vs->num_slots * declared > checker->chip->vs_memory) {
      fault(checker, "vs-sizing", "%u vertex slots cannot hold %u outputs each",
            vs->num_slots, declared);
   }
}

bool
r300_check_routing(struct r300_checker *checker,
                   const struct r300_routing *routing,
                   const struct r300_vs_code *vs, const struct r300_fs_code *fs)
{
   unsigned faults_before = checker->num_faults;

   if (!routing->num_moves || routing->num_moves > checker->chip->rs_insts) {
      fault(checker, "rs-length", "%u instructions", routing->num_moves);
      return false;
   }
   check_packet(checker, routing);
   check_colors(checker, routing);
   check_moves(checker, routing, fs);
   if (vs)
      check_vertex_outputs(checker, routing, vs);
   return checker->num_faults == faults_before;
}

static bool
writes_depth_or_stencil(const struct r300_shadow *shadow)
{
   struct r300_zb_cntl cntl =
      r300_shadow_get(shadow, R300_ZB_CNTL, r300_zb_cntl);
   struct r300_zb_zstencilcntl ops =
      r300_shadow_get(shadow, R300_ZB_ZSTENCILCNTL, r300_zb_zstencilcntl);
   bool writes =
      cntl.z_enable && cntl.z_write && ops.z_func != R300_ZS_FUNC_NEVER;

   for (unsigned face = 0; face <= cntl.stencil_front_back; face++) {
      unsigned refmask = face && cntl.refmask_front_back
                            ? R500_ZB_STENCILREFMASK_BF
                            : R300_ZB_STENCILREFMASK;
      writes |=
         cntl.stencil_enable &&
         (ops.fail[face] || ops.zpass[face] || ops.zfail[face]) &&
         r300_shadow_get(shadow, refmask, r300_zb_stencilrefmask).writemask;
   }
   return writes;
}

bool
r300_check_draw(struct r300_checker *checker, const struct r300_shadow *shadow,
                const struct r300_fs_code *fs, enum r300_prim prim)
{
   unsigned faults_before = checker->num_faults;
   struct r300_fg_alpha_func alpha =
      r300_shadow_get(shadow, R300_FG_ALPHA_FUNC, r300_fg_alpha_func);
   struct r300_gb_enable enable =
      r300_shadow_get(shadow, R300_GB_ENABLE, r300_gb_enable);
   bool has_alpha_test = alpha.enable && alpha.func != R300_ALPHA_FUNC_ALWAYS;

   if (r300_shadow_get(shadow, R300_ZB_ZTOP, r300_zb_ztop).enable &&
       (fs->writes_depth || (writes_depth_or_stencil(shadow) &&
                             (has_alpha_test || r300_fs_has_kill(fs)))))
      fault(checker, "draw-ztop", "depth is tested before the program decides");

   if (!r300_is_r500(checker->chip) &&
       !(r300_shadow_reg(shadow, R300_TX_ENABLE) & 1) && r300_fs_has_kill(fs))
      fault(checker, "draw-kill-texture",
            "TEXKILL needs texture unit 0 enabled");

   for (unsigned set = 0; set < R300_MAX_SETS; set++) {
      if (enable.tex_source[set] != R300_TEX_SOURCE_VERTEX &&
          (!enable.point_stuff || prim != R300_PRIM_POINTS))
         fault(checker, "draw-sprite", "set %u is generated for points only",
               set);
   }
   return checker->num_faults == faults_before;
}
