/* SPDX-License-Identifier: MIT */

#include <pthread.h>
#include <stdlib.h>
#include <sys/sysinfo.h>

#include "tools/cli.h"

struct queue {
   const struct jobs *jobs;
   pthread_mutex_t lock;
   unsigned workers, started, finished;
   void **results;
};

static void *
work_until_done(void *data)
{
   struct queue *queue = data;
   const struct jobs *jobs = queue->jobs;

   pthread_mutex_lock(&queue->lock);
   unsigned worker = queue->workers++;

   while (queue->started < jobs->count) {
      unsigned index = queue->started++;
      pthread_mutex_unlock(&queue->lock);
      void *result = must(jobs->work(jobs->data, worker, index));
      pthread_mutex_lock(&queue->lock);

      queue->results[index] = result;
      for (; queue->results[queue->finished]; queue->finished++)
         jobs->finish(jobs->data, queue->finished,
                      queue->results[queue->finished]);
   }

   pthread_mutex_unlock(&queue->lock);
   return NULL;
}

void
run_jobs(const struct jobs *jobs)
{
   struct queue queue = {
      .jobs = jobs,
      .lock = PTHREAD_MUTEX_INITIALIZER,
      .results = must(calloc(jobs->count + 1, sizeof(void *))),
   };
   pthread_t *threads = must(calloc(jobs->num_workers, sizeof(*threads)));
   unsigned started = 0;

   /* This thread is a worker too, so the work is done even if no other starts.
    */
   while (started + 1 < jobs->num_workers &&
          !pthread_create(&threads[started], NULL, work_until_done, &queue))
      started++;

   work_until_done(&queue);
   while (started)
      pthread_join(threads[--started], NULL);

   free(threads);
   free(queue.results);
}

unsigned
cli_num_workers(const struct cli *cli, unsigned num_jobs)
{
   return MIN2(cli->jobs ? cli->jobs : (unsigned)get_nprocs(), num_jobs);
}
