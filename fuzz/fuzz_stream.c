/* SPDX-License-Identifier: MIT */

/* A command stream as words, on the simulator. */

#include <stdlib.h>

#include "amd/r300-sim/r300_sim.h"
#include "fuzz.h"
#include "stream_file.h"

static void
count_errors(void *data, enum r300_sim_severity severity, const char *message)
{
   assert(*message && !strchr(message, '\n'));
   *(unsigned *)data += severity == R300_SIM_ERROR;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   const struct stream_header *header = (const void *)data;
   struct r300_sim_buffer buffers[STREAM_MAX_BUFFERS];
   unsigned errors = 0;

   if (size < sizeof(*header))
      return 0;

   /* Each has a block of its own, so that the sanitiser sees its end. */
   for (unsigned i = 0; i < STREAM_MAX_BUFFERS; i++) {
      size_t bytes = CLAMP(header->buffers[i].size, 1, STREAM_MAX_BUFFER_SIZE);

      buffers[i] = (struct r300_sim_buffer){calloc(1, bytes), bytes};
      memcpy(buffers[i].data, header->buffers[i].start,
             MIN2(bytes, sizeof(header->buffers[i].start)));
   }

   /* A lenient simulator goes on where a strict one stops. */
   struct r300_sim *sim = r300_sim_create(&(struct r300_sim_options){
      .chip = &r300_chips[header->family % R300_NUM_FAMILIES],
      .strict = header->family / R300_NUM_FAMILIES % 2,
      .report = count_errors,
      .report_data = &errors,
   });
   bool ok = r300_sim_submit(sim, (const uint32_t *)(header + 1),
                             (size - sizeof(*header)) / sizeof(uint32_t),
                             buffers, STREAM_MAX_BUFFERS);

   assert(ok == !errors);

   r300_sim_destroy(sim);
   for (unsigned i = 0; i < STREAM_MAX_BUFFERS; i++)
      free(buffers[i].data);
   return 0;
}
