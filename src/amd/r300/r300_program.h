/* SPDX-License-Identifier: MIT */

/* A program as the chip holds it: instruction words, and the settings that go
 * with them as plain numbers. The compiler fills these in, r300_emit.h turns
 * them into register writes, and r300_shadow.h gets them back from a stream.
 */

#pragma once

#include "amd/r300/r300_fs_inst.h"

#define R300_VS_INST_WORDS 4

/* An entry of the vertex unit's flow-control table. */
struct r300_vs_flow {
   enum r300_pvs_flow_op op;
   unsigned act_addr; /* it fires after this slot */
   unsigned count_or_target;
   unsigned last_inst, return_inst; /* a loop's last and first slot */
   struct r300_vap_pvs_flow_cntl_loop_index index;
};

struct r300_vs_code {
   /* A r300_pvs_dst and three r300_pvs_src. Execution starts at slot 0. */
   uint32_t (*insts)[R300_VS_INST_WORDS];
   unsigned num_insts;
   unsigned num_consts; /* that it may read, whole arrays included */
   struct r300_vs_flow flow[R300_VS_MAX_FLOW_ENTRIES];
   unsigned num_flow;

   /* Set by r300_vs_code_finish(). */
   unsigned xyzw_valid_inst, last_vtx_src_inst;
   unsigned num_slots, num_cntlrs;
   uint32_t inputs_read; /* a bit for each input register */
};

/* Works out the rest from the instructions and the flow table. num_outputs
 * counts the routing's outputs, whether or not they are written.
 */
void r300_vs_code_finish(const struct r300_chip *chip,
                         struct r300_vs_code *code, unsigned num_outputs);

/* R300 and R400: a run of lookups, then a run of ALU slots. */
struct r300_fs_node {
   unsigned first_tex, num_tex;
   unsigned first_alu, num_alu;
   bool writes_color, writes_depth;
};

struct r300_fs_code {
   /* On R500 every instruction; before it, the ALU slots. */
   uint32_t (*insts)[R300_FS_INST_WORDS];
   unsigned num_insts;
   unsigned max_temp; /* the highest index read, written or interpolated */
   bool writes_depth;

   /* R300 and R400. */
   uint32_t *tex;
   unsigned num_tex;
   struct r300_fs_node nodes[R300_FS_MAX_NODES];
   unsigned num_nodes;

   /* R500. */
   bool full_flow_control; /* for any loop, and for ifs four deep */
   uint32_t bool_consts;
   uint32_t int_consts[R500_FS_MAX_INT_CONSTS]; /* r500_us_fc_int_const */
   unsigned num_int_consts;
};

/* Whether an R400 program is too large for the R300 program store. */
static inline bool
r400_needs_r390_mode(const struct r300_fs_code *code)
{
   return code->num_insts > R300_US_ALU_RGB_INST_LENGTH ||
          code->num_tex > R300_US_TEX_INST_LENGTH || code->max_temp >= 32;
}

/* Fragment "slots" number the instructions in the order of execution: on R300
 * and R400, each node's lookups and then its ALU slots.
 */
static inline unsigned
r300_fs_num_slots(const struct r300_fs_code *code)
{
   return code->num_insts + code->num_tex;
}

void r300_fs_decode_slot(const struct r300_fs_code *code, unsigned slot,
                         struct r300_fs_inst *inst);

/* Whether the nodes cover both arrays in order, as decoding a slot assumes. */
bool r300_fs_nodes_are_in_sequence(const struct r300_fs_code *code);

bool r300_fs_has_kill(const struct r300_fs_code *code);

/* In place of a component of the packet. */
#define R300_RS_ZERO 62
#define R300_RS_ONE 63

/* One instruction of the rasteriser, with its RS_IP entry. It can fill one
 * temporary with texture components and another with a colour.
 */
struct r300_rs_move {
   bool write_tex;
   uint8_t tex_temp;
   uint8_t tex[4]; /* before R500, within four consecutive components */

   uint8_t write_color; /* enum r300_col_write */
   uint8_t color_temp;
   uint8_t color;        /* for the facing flag, the number of real colours */
   uint8_t color_format; /* enum r300_col_fmt */
};

/* The lowest component that a move selects; 0 if it has only literals. */
static inline unsigned
r300_rs_move_first_component(const struct r300_rs_move *move)
{
   const uint8_t *tex = move->tex;
   unsigned first = MIN2(MIN2(tex[0], tex[1]), MIN2(tex[2], tex[3]));
   return first < R300_RS_ZERO ? first : 0;
}

/* How vertex outputs become fragment temporaries. */
struct r300_routing {
   /* The outputs after the position, which take registers in this order. */
   bool point_size;
   uint8_t colors; /* a bit each: two front colours, two back colours */
   uint8_t set_size[R300_MAX_SETS];

   /* Sets of size 0 may be generated across points: enum r300_tex_source. */
   uint8_t set_source[R300_MAX_SETS];

   /* The packet that is interpolated. With nothing to interpolate, it needs
    * one colour, and one move that writes nothing, of R300_COL_FMT_0001.
    */
   unsigned num_components, num_colors;

   struct r300_rs_move moves[R300_RS_MAX_INSTS];
   unsigned num_moves;
};

unsigned r300_routing_num_outputs(const struct r300_routing *routing);

/* The components that a set adds to the packet. */
unsigned r300_routing_set_components(const struct r300_routing *routing,
                                     unsigned set);
