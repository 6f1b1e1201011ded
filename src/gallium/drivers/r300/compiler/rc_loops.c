/* SPDX-License-Identifier: MIT */

/* Settles each loop that NIR has left, against the slots of the chip.
 *
 * A loop with a count or a bound can be unrolled; its exits that depend on data
 * then become predicates on the copies. Before R500 there is no other way, and
 * a loop with no bound is refused: it is never cut short. R500 keeps a hardware
 * loop unless the copies fit and pay.
 *
 * Outer loops go first, in rounds, as unrolling one may give a count to a loop
 * inside it or after it.
 */

#include "rc_compiler.h"

/* Scalar instructions in a shader once its loops are unrolled. It is far more
 * than any chip holds, as the copies may fold or move to the preshader.
 */
#define RC_MAX_UNROLLED_INSTRS 100000

/* Each round copies the shader. This many instructions are copied in all. */
#define RC_MAX_COPIED_INSTRS 300000

/* The slots that a hardware loop spends on itself and its counter. */
#define LOOP_OVERHEAD 5

/* The slots that it is worth adding to be rid of a hardware loop. */
#define UNROLL_ALLOWANCE 16

struct settling {
   struct rc_compiler *c;
   struct rc_shader *shader;
   unsigned slots;  /* estimated, with each loop's body counted once */
   uint64_t instrs; /* likewise */
   bool out_of_rounds, progress;
   const nir_loop *stuck; /* the first that must go and cannot */
};

static unsigned
slot_limit(const struct settling *s)
{
   return s->shader->nir->stage == MESA_SHADER_VERTEX
             ? s->c->chip->vs_insts
             : s->c->chip->fs_alu_insts;
}

static uint64_t
count_instrs(const nir_cost *cost)
{
   return 1 + (uint64_t)cost->alu + cost->uniform_alu + cost->tex + cost->phis +
          cost->kills + cost->indexed_loads + cost->ifs + cost->loops;
}

/* How many iterations the slots that the rest leaves over would hold. */
static unsigned
room_for(const struct settling *s, const nir_cost *body)
{
   unsigned each = MAX2(rc_estimate_slots(body), 1);
   unsigned rest = s->slots - MIN2(each, s->slots);

   return rest < slot_limit(s) ? (slot_limit(s) - rest) / each : 0;
}

static bool
never_ends(const nir_loop *loop)
{
   return !nir_block_after(&loop->cf_node)->preds.count;
}

/* The fragment unit can only index by comparing against every element. */
static bool
unrolling_pays(const struct settling *s, const nir_loop *loop,
               const nir_cost *body)
{
   uint64_t each = rc_estimate_slots(body);

   if (s->shader->nir->stage == MESA_SHADER_FRAGMENT && body->indexed_loads)
      return true;
   return each * loop->info.trip_count <=
          each + LOOP_OVERHEAD + UNROLL_ALLOWANCE;
}

static bool
must_unroll(const struct settling *s, const nir_cost *body)
{
   return !r300_is_r500(s->c->chip) || body->indexed_samplers ||
          !rc_may(s->shader, RC_OPTIONAL_LOOPS);
}

static bool
wants_unrolling(struct settling *s, const nir_loop *loop, const nir_cost *body)
{
   if (must_unroll(s, body))
      return true;

   bool unroll = rc_may(s->shader, RC_OPTIONAL_UNROLLING) &&
                 loop->info.trip_count <= room_for(s, body) &&
                 unrolling_pays(s, loop, body);
   s->shader->made |= unroll ? RC_OPTIONAL_UNROLLING : RC_OPTIONAL_LOOPS;
   return unroll;
}

/* If the program turns out not to fit, this is the likely reason. */
static void
note_if_too_long(struct settling *s, const nir_loop *loop, const nir_cost *body)
{
   unsigned room = room_for(s, body);

   if (loop->info.trip_count > room && !s->shader->long_loop.iterations)
      s->shader->long_loop =
         (struct rc_long_loop){loop->info.loc, loop->info.trip_count, room};
}

static bool
try_unrolling(struct settling *s, nir_loop *loop)
{
   if (!rc_loop_is_bounded(loop))
      return false;

   nir_cost body = nir_cf_list_cost(&loop->body);
   uint64_t more = count_instrs(&body) * loop->info.trip_count;
   if (!wants_unrolling(s, loop, &body))
      return false;

   note_if_too_long(s, loop, &body);
   if (s->out_of_rounds || s->instrs + more > RC_MAX_UNROLLED_INSTRS)
      return false;

   s->instrs += more;
   s->slots += rc_estimate_slots(&body) * (MAX2(loop->info.trip_count, 1) - 1);
   s->progress = loop->unroll = true;
   return true;
}

/* The driver's bound for the current uniforms, or else the user's, or 0. */
static uint32_t
promised_trips(const struct settling *s, const nir_loop *loop)
{
   gl_shader_stage stage = s->shader->nir->stage;
   const struct rc_loop_bound *bounds = s->c->request->key.loop_bounds[stage];
   struct rc_key *mask = &s->c->program->key_mask;

   memset(mask->loop_bounds[stage], UINT8_MAX, sizeof(*mask->loop_bounds));
   for (unsigned i = 0; i < RC_MAX_LOOP_BOUNDS && bounds[i].trips; i++) {
      if (bounds[i].loc == loop->info.loc)
         return bounds[i].trips;
   }
   return s->c->request->options->max_loop_iterations;
}

static void
apply_promise(const struct settling *s, nir_loop *loop)
{
   if (rc_loop_is_bounded(loop) || never_ends(loop))
      return;

   uint32_t promised = promised_trips(s, loop);
   if (promised) {
      loop->info.trips = nir_trips_bounded;
      loop->info.trip_count = promised;
   }
}

static void
settle_list(struct settling *s, nir_cf_list *list)
{
   nir_foreach_cf_node(node, list) {
      if (node->type == nir_cf_node_if) {
         settle_list(s, &nir_cf_node_as_if(node)->then_list);
         settle_list(s, &nir_cf_node_as_if(node)->else_list);
      } else if (node->type == nir_cf_node_loop) {
         nir_loop *loop = nir_cf_node_as_loop(node);

         apply_promise(s, loop);
         if (try_unrolling(s, loop))
            continue;
         if (r300_is_r500(s->c->chip))
            settle_list(s, &loop->body);
         else if (!s->stuck)
            s->stuck = loop;
      }
   }
}

static void
refuse_loop(const struct settling *s, const nir_loop *loop)
{
   struct rc_compiler *c = s->c;
   const char *what, *advice = NULL;

   if (rc_loop_is_bounded(loop)) {
      what = arena_printf(c->arena, "of %u iterations, too many to unroll",
                          loop->info.trip_count);
   } else if (never_ends(loop)) {
      what = "that never ends";
      advice = "give it an exit, with a constant bound";
   } else if (loop->info.trips == nir_trips_uniform) {
      what = "whose count depends on uniforms";
      advice = "give their values (--uniform), give the loop a constant bound, "
               "or promise one (--max-loop-iterations)";
   } else {
      what = "with no provable bound";
      advice = "give the loop a constant bound, or promise one "
               "(--max-loop-iterations)";
   }
   rc_refuse(c, s->shader, loop->info.loc,
             arena_printf(c->arena, "needs a loop %s; %s has no loops", what,
                          c->chip->name),
             advice);
}

void
rc_settle_loops(struct rc_compiler *c, struct rc_shader *shader)
{
   uint64_t copied = 0;

   while (!c->refusal.reason && shader->nir->has_loops) {
      nir_cf_list *body = nir_shader_body(shader->nir);
      nir_cost cost = nir_cf_list_cost(body);
      struct settling s = {c, shader, rc_estimate_slots(&cost),
                           count_instrs(&cost), copied > RC_MAX_COPIED_INSTRS};

      nir_metadata_require(shader->nir, nir_metadata_loop_analysis);
      settle_list(&s, body);
      if (!s.progress) {
         if (s.stuck)
            refuse_loop(&s, s.stuck);
         return;
      }
      rc_rebuild(c, shader);
      copied += shader->nir->num_defs;
   }
}
