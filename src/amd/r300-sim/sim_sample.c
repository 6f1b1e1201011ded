/* SPDX-License-Identifier: MIT */

#include "sim_sample.h"

#include <math.h>

#include "sim_numbers.h"

#define BORDER (-1)

/* Floats have no fraction from here on, and it is far from overflowing int. */
#define MAX_TEXEL 0x1p24f

/* A place in a texture. For a cube, (s, t) on a face. */
struct place {
   float coord[3];
   unsigned face;
};

/* The texels that a filter mixes along one axis. */
struct taps {
   int index[2];
   float weight[2];
   unsigned count;
};

static unsigned
num_axes(const struct sim_texture *texture)
{
   return texture->type == R300_TX_TYPE_3D ? 3 : 2;
}

static unsigned
major_face(const float direction[3])
{
   float x = fabsf(direction[0]), y = fabsf(direction[1]),
         z = fabsf(direction[2]);
   unsigned axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;

   return 2 * axis + (direction[axis] < 0);
}

/* Table 3.21 of OpenGL 2.1. */
static struct place
project_on_face(const float d[3], unsigned face)
{
   const float s[6] = {-d[2], d[2], d[0], d[0], d[0], -d[0]};
   const float t[6] = {-d[1], -d[1], d[2], -d[2], -d[1], -d[1]};
   float major = fabsf(d[face / 2]);

   return (struct place){{(s[face] / major + 1) / 2, (t[face] / major + 1) / 2},
                         face};
}

static int
wrap(enum r300_clamp mode, int index, int size)
{
   if (index >= 0 && index < size)
      return index;

   switch (mode) {
   case R300_CLAMP_REPEAT:
      return (index % size + size) % size;
   case R300_CLAMP_MIRROR:
      index = (index < 0 ? ~index : index) % (2 * size);
      return index < size ? index : 2 * size - 1 - index;
   case R300_CLAMP_EDGE:
   case R300_CLAMP_MIRROR_EDGE:
      return CLAMP(index, 0, size - 1);
   default:
      return BORDER;
   }
}

static struct taps
find_taps(enum r300_clamp mode, bool linear, float coord, int size)
{
   if (mode == R300_CLAMP_MIRROR_EDGE ||
       mode == R300_CLAMP_MIRROR_HALF_BORDER ||
       mode == R300_CLAMP_MIRROR_BORDER)
      coord = fabsf(coord);
   if (mode == R300_CLAMP_HALF_BORDER || mode == R300_CLAMP_MIRROR_HALF_BORDER)
      coord = CLAMP(coord, 0, 1);

   float texel = CLAMP(coord * size - 0.5f * linear, -MAX_TEXEL, MAX_TEXEL);
   int first = (int)sim_floor(texel);
   float fraction = linear ? texel - first : 0;

   if (fraction == 0)
      return (struct taps){{wrap(mode, first, size)}, {1}, 1};
   return (struct taps){{wrap(mode, first, size), wrap(mode, first + 1, size)},
                        {1 - fraction, fraction},
                        2};
}

static float
srgb_to_linear(float value)
{
   return value <= 0.04045f ? value / 12.92f
                            : powf((value + 0.055f) / 1.055f, 2.4f);
}

static void
add_texel(const struct sim_texture *texture, const struct sim_level *level,
          int x, int y, int z, float weight, float sum[4])
{
   float texel[4] = {0};

   if (x == BORDER || y == BORDER || z == BORDER)
      memcpy(texel, texture->border, sizeof(texel));
   else
      sim_format_unpack(&texture->format,
                        level->data + z * level->slice_stride +
                           y * level->row_stride + x * texture->format.bytes,
                        texel);

   u_foreach_bit(c, texture->srgb)
      texel[c] = srgb_to_linear(texel[c]);
   for (unsigned c = 0; c < 4; c++)
      sum[c] += weight * texel[c];
}

static void
add_level(const struct sim_texture *texture, unsigned number,
          enum r300_filter filter, const struct place *place, float weight,
          float sum[4])
{
   const struct sim_level *level = &texture->levels[number];
   struct taps taps[3] = {[2] = {{place->face}, {1}, 1}};
   const struct taps *x = &taps[0], *y = &taps[1], *z = &taps[2];

   for (unsigned axis = 0; axis < num_axes(texture); axis++)
      taps[axis] =
         find_taps(texture->filter.clamp[axis], filter >= R300_FILTER_LINEAR,
                   place->coord[axis], level->size[axis]);

   for (unsigned k = 0; k < z->count; k++) {
      for (unsigned j = 0; j < y->count; j++) {
         for (unsigned i = 0; i < x->count; i++)
            add_texel(texture, level, x->index[i], y->index[j], z->index[k],
                      weight * x->weight[i] * y->weight[j] * z->weight[k], sum);
      }
   }
}

static void
filter_texels(const struct sim_texture *texture, const struct place *place,
              float lod, float sum[4])
{
   enum r300_filter filter =
      lod > 0 ? texture->filter.min_filter : texture->filter.mag_filter;
   float level = CLAMP(lod, texture->first_level, texture->last_level);

   if (texture->filter.mip_filter == R300_FILTER_POINT)
      level = ceilf(level - 0.5f);

   unsigned finer = level;
   float fraction = level - finer;

   add_level(texture, finer, filter, place, 1 - fraction, sum);
   if (fraction > 0)
      add_level(texture, finer + 1, filter, place, fraction, sum);
}

/* One lookup of a batch, with its coordinates projected and normalised. */
struct sampler {
   const struct sim_texture *texture;
   const struct sim_lookup *lookup;
   float scale[3];
   float coord[SIM_LANES][3];
};

static void
find_coordinates(struct sampler *s)
{
   const struct sim_lookup *lookup = s->lookup;

   for (unsigned axis = 0; axis < 3; axis++) {
      s->scale[axis] = lookup->unscaled ? s->texture->levels[0].size[axis] : 1;
      foreach_lane(i) {
         float q = lookup->op == R300_TEX_PROJ ? lookup->coord[3]->v[i] : 1;
         s->coord[i][axis] = lookup->coord[axis]->v[i] / (q * s->scale[axis]);
      }
   }
}

/* How far the place moves for one pixel across or down, squared, in texels. */
static float
squared_step(const struct sampler *s, unsigned lane, const struct place *place,
             unsigned down)
{
   const float *corner = s->coord[lane & ~3],
               *beside = s->coord[(lane & ~3) + 1 + down];
   float step[3], sum = 0;

   for (unsigned axis = 0; axis < 3; axis++)
      step[axis] =
         s->lookup->op == R300_TEX_DXDY
            ? s->lookup->gradient[down][axis]->v[lane] / s->scale[axis]
            : beside[axis] - corner[axis];

   if (s->texture->type == R300_TX_TYPE_CUBE) {
      const float *d = s->coord[lane];
      struct place next = project_on_face(
         (float[]){d[0] + step[0], d[1] + step[1], d[2] + step[2]},
         place->face);

      for (unsigned axis = 0; axis < 2; axis++)
         step[axis] = next.coord[axis] - place->coord[axis];
   }

   for (unsigned axis = 0; axis < num_axes(s->texture); axis++) {
      float texels = step[axis] * s->texture->levels[0].size[axis];
      sum += texels * texels;
   }
   return sum;
}

static bool
depends_on_lod(const struct sim_texture *texture)
{
   return texture->first_level < texture->last_level ||
          texture->filter.min_filter != texture->filter.mag_filter;
}

static float
level_of_detail(const struct sampler *s, unsigned lane,
                const struct place *place)
{
   enum r300_tex_op op = s->lookup->op;
   float lod = s->texture->lod_bias;

   if (op == R300_TEX_LOD || op == R300_TEX_LODBIAS)
      lod += s->lookup->coord[3]->v[lane];
   if (op != R300_TEX_LOD) {
      float across = squared_step(s, lane, place, false);
      float down = squared_step(s, lane, place, true);

      lod += log2f(MAX2(across, down)) / 2;
   }
   return lod;
}

/* Every r picks the same texel of a 2D texture, and every t of a 1D one. */
static bool
reads_axis(const struct sim_texture *texture, unsigned axis)
{
   if (texture->type == R300_TX_TYPE_2D && axis > 0)
      return axis == 1 && (texture->levels[0].size[1] > 1 ||
                           texture->filter.clamp[1] >= R300_CLAMP_HALF_BORDER);
   return true;
}

static lane_mask
undefined_results(const struct sim_texture *texture,
                  const struct sim_lookup *lookup)
{
   enum r300_tex_op op = lookup->op;
   lane_mask q = lookup->coord[3]->undefined;
   lane_mask place = op == R300_TEX_PROJ ? q : 0, gradients = 0;

   for (unsigned axis = 0; axis < 3; axis++) {
      if (!reads_axis(texture, axis))
         continue;
      place |= lookup->coord[axis]->undefined;
      if (op == R300_TEX_DXDY)
         gradients |= lookup->gradient[0][axis]->undefined |
                      lookup->gradient[1][axis]->undefined;
   }
   if (!depends_on_lod(texture))
      return place;

   if (op != R300_TEX_DXDY && op != R300_TEX_LOD)
      gradients = lane_mask_whole_quads(place & lookup->lanes);
   return place | gradients |
          (op == R300_TEX_LOD || op == R300_TEX_LODBIAS ? q : 0);
}

static void
sample_lane(const struct sampler *s, unsigned lane, struct lanes rgba[4])
{
   const struct sim_texture *texture = s->texture;
   const float *coord = s->coord[lane];
   struct place place = texture->type == R300_TX_TYPE_CUBE
                           ? project_on_face(coord, major_face(coord))
                           : (struct place){{coord[0], coord[1], coord[2]}};
   float selectable[8] = {[R300_SELECT_ONE] = 1};

   filter_texels(texture, &place,
                 depends_on_lod(texture) ? level_of_detail(s, lane, &place) : 0,
                 selectable);
   for (unsigned c = 0; c < 4; c++)
      rgba[c].v[lane] = selectable[texture->select[c]];
}

void
sim_sample(const struct sim_texture *texture, const struct sim_lookup *lookup,
           struct lanes rgba[4])
{
   for (unsigned c = 0; c < 4; c++)
      lanes_fill(&rgba[c], c == 3);
   if (!texture->enabled)
      return;

   struct sampler s = {texture, lookup};
   lane_mask undefined = undefined_results(texture, lookup);

   find_coordinates(&s);
   foreach_lane_in(i, lookup->lanes)
      sample_lane(&s, i, rgba);
   for (unsigned c = 0; c < 4; c++)
      rgba[c].undefined = texture->select[c] <= R300_SELECT_W ? undefined : 0;
}
