/* SPDX-License-Identifier: MIT */

/* Runs each stream on the simulator as it is submitted. */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "amd/r300-sim/r300_sim.h"
#include "gallium/winsys/radeon_winsys.h"

struct sim_winsys {
   struct radeon_winsys base;
   struct r300_sim *sim;
   pthread_mutex_t lock;
   char *error; /* of the submission that holds the lock */
};

static struct radeon_bo *
sim_bo_create(struct radeon_winsys *ws, size_t size, enum radeon_domain domain)
{
   struct radeon_bo *bo = calloc(1, sizeof(*bo) + size);

   if (bo)
      *bo = (struct radeon_bo){ws, (uint8_t *)(bo + 1), size, 1};
   return bo;
}

static void
sim_bo_destroy(struct radeon_bo *bo)
{
   free(bo);
}

static bool
sim_bo_wait(struct radeon_bo *bo, char error[RADEON_ERROR_SIZE])
{
   return true;
}

static void
keep_first_error(void *data, enum r300_sim_severity severity,
                 const char *message)
{
   struct sim_winsys *ws = data;

   if (severity == R300_SIM_ERROR && !*ws->error)
      snprintf(ws->error, RADEON_ERROR_SIZE, "simulator: %s", message);
}

static bool
sim_submit(struct radeon_winsys *base,
           const struct radeon_submission *submission,
           char error[RADEON_ERROR_SIZE])
{
   struct sim_winsys *ws = container_of(base, struct sim_winsys, base);
   struct r300_sim_buffer buffers[RADEON_MAX_RELOCS];

   for (unsigned i = 0; i < submission->num_relocs; i++) {
      const struct radeon_bo *bo = submission->relocs[i].bo;
      buffers[i] = (struct r300_sim_buffer){bo->map, bo->size};
   }

   pthread_mutex_lock(&ws->lock);
   ws->error = error;
   *error = '\0';
   bool ok = r300_sim_submit(ws->sim, submission->words, submission->num_words,
                             buffers, submission->num_relocs);
   pthread_mutex_unlock(&ws->lock);
   return ok;
}

static void
sim_destroy(struct radeon_winsys *base)
{
   struct sim_winsys *ws = container_of(base, struct sim_winsys, base);

   r300_sim_destroy(ws->sim);
   pthread_mutex_destroy(&ws->lock);
   free(ws);
}

struct radeon_winsys *
r300_sim_winsys_create(const struct r300_chip *chip)
{
   struct sim_winsys *ws = calloc(1, sizeof(*ws));
   if (!ws)
      return NULL;

   ws->sim = r300_sim_create(&(struct r300_sim_options){
      .chip = chip,
      .strict = true,
      .report = keep_first_error,
      .report_data = ws,
   });
   if (!ws->sim) {
      free(ws);
      return NULL;
   }

   pthread_mutex_init(&ws->lock, NULL);
   ws->base = (struct radeon_winsys){
      .chip = chip,
      .destroy = sim_destroy,
      .bo_create = sim_bo_create,
      .bo_destroy = sim_bo_destroy,
      .bo_wait = sim_bo_wait,
      .submit = sim_submit,
   };
   return &ws->base;
}
