/* SPDX-License-Identifier: MIT */

/* Builds small command streams and runs them on a strict simulator.
 *
 * A scene begins with all the state that a draw needs. A vertex is a position
 * and one attribute; the attribute arrives in fragment temporary 0 and is
 * copied to the target. A test then overrides what it is about.
 */

#pragma once

#include "amd/r300-sim/r300_sim.h"
#include "amd/r300/r300_emit.h"

/* The side of the usual target, which holds four floats a pixel. */
#define SCENE_SIZE 16

enum scene_buffer {
   SCENE_COLOR,
   SCENE_DEPTH,
   SCENE_DATA,
   SCENE_NUM_BUFFERS
};

struct scene {
   const struct r300_chip *chip;
   struct arena arena;
   struct r300_cmdbuf cb;
   struct r300_sim_buffer buffers[SCENE_NUM_BUFFERS];
   unsigned size;
   bool lenient;
   char message[256]; /* the latest report */
};

struct scene_vertex {
   float position[4], attribute[4];
};

struct scene *scene_create(const char *chip, unsigned size);
void scene_destroy(struct scene *scene);

void scene_reg(struct scene *scene, unsigned address, uint32_t value);
#define scene_set(scene, address, word, ...) \
   scene_reg(scene, address, r300_pack(word, __VA_ARGS__))

void scene_relocation(struct scene *scene, enum scene_buffer buffer);
void scene_address(struct scene *scene, unsigned address,
                   enum scene_buffer buffer, uint32_t offset);
uint32_t scene_corner(const struct scene *scene, unsigned x, unsigned y);

void scene_use_rgba8(struct scene *scene);
void scene_use_depth(struct scene *scene);

/* Unit 0, square, of four floats a texel, with the point filter. */
void scene_use_texture(struct scene *scene, enum scene_buffer buffer,
                       unsigned size);

/* Both work out the rest of the code's settings. */
void scene_vs(struct scene *scene, struct r300_vs_code code);
void scene_fs(struct scene *scene, const struct r300_fs_inst *insts,
              unsigned count, struct r300_fs_code code);

void scene_draw(struct scene *scene, enum r300_prim prim,
                const struct scene_vertex *vertices, unsigned count);

/* Covers the target. The attribute is (x, y, 0, 1) of the pixel's centre. */
void scene_draw_coordinates(struct scene *scene, float z);
void scene_draw_constant(struct scene *scene, const float attribute[4]);

bool scene_run(struct scene *scene);

float scene_load(const struct scene *scene, enum scene_buffer buffer,
                 size_t index);
void scene_store(struct scene *scene, enum scene_buffer buffer, size_t index,
                 float value);

/* An operand: one register, and a letter of "rgba0h1" for each channel. */
struct operand {
   struct r300_alu_src src;
   const char *swizzle;
   enum r300_mod mod;
};

#define TEMP(index, swizzle) \
   ((struct operand){{R300_FILE_TEMP, index}, swizzle})
#define CONST(index, swizzle) \
   ((struct operand){{R300_FILE_CONST, index}, swizzle})
#define ZERO TEMP(0, "0000")
#define ONE TEMP(0, "1111")

struct r300_fs_inst fs_alu(enum r300_rgb_op rgb, enum r300_alpha_op alpha,
                           unsigned dst, struct operand a, struct operand b,
                           struct operand c);
struct r300_fs_inst fs_mad(unsigned dst, struct operand a, struct operand b,
                           struct operand c);
struct r300_fs_inst fs_tex(enum r300_tex_op op, unsigned dst, unsigned src);

/* Sends the result to colour output 0 instead. */
struct r300_fs_inst fs_output(struct r300_fs_inst inst);
struct r300_fs_inst fs_output_temp(unsigned index);
