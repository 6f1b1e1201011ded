/* SPDX-License-Identifier: MIT */

/* Textures and the framebuffer, and their texels. */

#include <endian.h>
#include <math.h>

#include "gallium/frontends/gl/gl_context.h"

#define Z24_MAX 0xffffff

static uint8_t *
texel_address(const struct gl_image *image, const unsigned position[3])
{
   size_t size = image->format == PIPE_FORMAT_R32G32B32A32_FLOAT ? 16 : 4;

   return (uint8_t *)image->memory.data + position[0] * size +
          (size_t)position[1] * image->memory.stride +
          (size_t)position[2] * image->memory.layer_stride;
}

static uint32_t
to_unorm(float value, uint32_t greatest)
{
   return lrint((double)CLAMP(value, 0, 1) * greatest);
}

static void
write_texel(const struct gl_image *image, const unsigned position[3],
            const float rgba[4])
{
   uint8_t *bytes = texel_address(image, position);
   uint32_t *words = (void *)bytes;

   if (image->format == PIPE_FORMAT_S8_UINT_Z24_UNORM) {
      *words = htole32(to_unorm(rgba[0], Z24_MAX) << 8);
      return;
   }
   for (unsigned c = 0; c < 4; c++) {
      if (image->format == PIPE_FORMAT_R8G8B8A8_UNORM)
         bytes[c] = to_unorm(rgba[c], UINT8_MAX);
      else
         words[c] = htole32(fui(rgba[c]));
   }
}

void
gl_read_pixel(const struct gl_image *image, unsigned x, unsigned y,
              float rgba[4])
{
   const uint8_t *bytes = texel_address(image, (unsigned[]){x, y, 0});
   const uint32_t *words = (const void *)bytes;

   for (unsigned c = 0; c < 4; c++) {
      if (image->format == PIPE_FORMAT_R8G8B8A8_UNORM)
         rgba[c] = bytes[c] / (float)UINT8_MAX;
      else if (image->format == PIPE_FORMAT_S8_UINT_Z24_UNORM)
         rgba[c] = (le32toh(*words) >> 8) / (float)Z24_MAX;
      else
         rgba[c] = uif(le32toh(words[c]));
   }
}

enum pipe_error
gl_map_image(struct gl_context *gl, struct pipe_resource *resource,
             unsigned level, struct gl_image *image)
{
   image->format = resource->format;
   return gl->pipe->transfer_map(gl->pipe, resource, level, &image->memory);
}

static enum pipe_error
create_resource(struct gl_context *gl, const struct pipe_resource *templ,
                struct pipe_resource **resource)
{
   struct pipe_screen *screen = gl->pipe->screen;

   assert(templ->format == PIPE_FORMAT_R8G8B8A8_UNORM ||
          templ->format == PIPE_FORMAT_R32G32B32A32_FLOAT ||
          templ->format == PIPE_FORMAT_S8_UINT_Z24_UNORM);

   if (!templ->width0 || !templ->height0 ||
       MAX2(templ->width0, templ->height0) > screen->caps.max_texture_size) {
      return gl_error(gl, PIPE_ERROR_BAD_INPUT,
                      arena_printf(gl->glsl.arena,
                                   "an image's sides must be from 1 to %u",
                                   screen->caps.max_texture_size));
   }

   struct pipe_resource *created = screen->resource_create(screen, templ);
   if (!created)
      return gl_error(gl, PIPE_ERROR_OUT_OF_MEMORY, "no memory for an image");

   if (*resource)
      screen->resource_destroy(screen, *resource);
   *resource = created;
   return PIPE_OK;
}

static void
fill_level(const struct gl_image *image, const struct pipe_resource *resource,
           unsigned level, gl_texel_function texel, const void *data)
{
   unsigned width = MAX2(resource->width0 >> level, 1);
   unsigned height = MAX2(resource->height0 >> level, 1);
   unsigned layers = resource->target == PIPE_TEXTURE_CUBE
                        ? 6
                        : MAX2(resource->depth0 >> level, 1);

   for (unsigned z = 0; z < layers; z++) {
      for (unsigned y = 0; y < height; y++) {
         for (unsigned x = 0; x < width; x++) {
            const unsigned position[3] = {x, y, z};
            float rgba[4];
            texel(data, position, level, rgba);
            write_texel(image, position, rgba);
         }
      }
   }
}

enum pipe_error
gl_create_texture(struct gl_context *gl, unsigned unit,
                  const struct pipe_resource *templ, gl_texel_function texel,
                  const void *data)
{
   struct gl_texture *texture = &gl_change_state(gl)->textures[unit];
   enum pipe_error error = create_resource(gl, templ, &texture->resource);

   *texture = (struct gl_texture){
      .resource = texture->resource,
      .sampler = {.wrap_s = PIPE_TEX_WRAP_CLAMP_TO_EDGE,
                  .wrap_t = PIPE_TEX_WRAP_CLAMP_TO_EDGE,
                  .wrap_r = PIPE_TEX_WRAP_CLAMP_TO_EDGE,
                  .compare_func = COMPARE_FUNC_LEQUAL},
   };

   for (unsigned level = 0; !error && level <= templ->last_level; level++) {
      struct gl_image image;
      error = gl_map_image(gl, texture->resource, level, &image);
      if (!error)
         fill_level(&image, templ, level, texel, data);
   }
   return error;
}

enum pipe_error
gl_create_framebuffer(struct gl_context *gl, unsigned width, unsigned height,
                      enum pipe_format format, bool has_depth)
{
   struct pipe_context *pipe = gl->pipe;
   struct pipe_framebuffer_state *fb = &gl->framebuffer;
   struct pipe_resource templ = {
      PIPE_TEXTURE_2D, format, width,
      height,          1,      .bind = PIPE_BIND_RENDER_TARGET,
   };

   *fb = (struct pipe_framebuffer_state){width, height, .nr_cbufs = 1};
   enum pipe_error error = create_resource(gl, &templ, &fb->cbufs[0].texture);
   if (!error && has_depth) {
      templ.format = PIPE_FORMAT_S8_UINT_Z24_UNORM;
      templ.bind = PIPE_BIND_DEPTH_STENCIL;
      error = create_resource(gl, &templ, &fb->zsbuf.texture);
   }
   if (error)
      return error;

   const struct pipe_viewport_state viewport = {
      .scale = {width / 2.0f, height / 2.0f, 0.5f},
      .translate = {width / 2.0f, height / 2.0f, 0.5f},
   };
   pipe->set_framebuffer_state(pipe, fb);
   pipe->set_viewport_state(pipe, &viewport);
   return pipe->clear(pipe,
                      PIPE_CLEAR_COLOR | (has_depth ? PIPE_CLEAR_DEPTH : 0),
                      (float[4]){0}, 1, 0);
}
