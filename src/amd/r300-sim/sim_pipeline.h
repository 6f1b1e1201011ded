/* SPDX-License-Identifier: MIT */

/* A draw, from its vertices to memory. */

#pragma once

#include "sim_color.h"
#include "sim_depth.h"
#include "sim_fs.h"
#include "sim_hazard.h"
#include "sim_setup.h"
#include "sim_vertex.h"

struct sim_pipeline {
   struct sim_context *ctx;
   struct sim_hazards hazards;
   uint32_t pixels_passed; /* the occlusion counter */

   /* Decoded when their registers change. */
   struct sim_vs vs;
   struct r300_routing routing;
   struct sim_fs fs;

   /* Decoded for each draw. */
   struct sim_window window;
   struct sim_depth depth;
   struct sim_color color;

   struct sim_primitive primitive;
};

/* For the start of a stream. */
void sim_pipeline_reset(struct sim_pipeline *pipe, struct sim_context *ctx);

void sim_pipeline_draw(struct sim_pipeline *pipe,
                       const struct sim_vertex_source *source);
