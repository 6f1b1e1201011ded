/* SPDX-License-Identifier: MIT */

#include "gallium/drivers/r300/compiler/rc_regalloc.h"
#include "util/rand.h"
#include "util/tests/unit.h"

#define NUM_REGS 24
#define NUM_STEPS 60

enum kind {
   WRITE,
   READ,
   BEGIN_LOOP,
   END_LOOP
};

struct step {
   enum kind kind;
   unsigned reg, lanes;
};

static unsigned
allocate(struct rc_regalloc *ra, const struct step *steps, unsigned count)
{
   for (const struct step *step = steps; step < steps + count; step++) {
      if (step->kind == BEGIN_LOOP) {
         rc_regalloc_begin_loop(ra);
      } else if (step->kind == END_LOOP) {
         rc_regalloc_end_loop(ra);
      } else {
         rc_regalloc_step(ra);
         (step->kind == READ ? rc_regalloc_read
                             : rc_regalloc_write)(ra, step->reg, step->lanes);
      }
   }
   return rc_regalloc_assign(ra);
}

static unsigned
count_registers(const struct step *steps, unsigned count, unsigned movable)
{
   struct arena arena = {0};
   struct rc_regalloc ra;

   rc_regalloc_init(&ra, &arena, NUM_REGS);
   for (unsigned i = 0; i < NUM_REGS; i++)
      ra.regs[i].movable = movable;

   unsigned result = allocate(&ra, steps, count);
   arena_finish(&arena);
   return result;
}

static void
only_movable_lanes_move(void **state)
{
   const struct step steps[] = {
      {WRITE, 0, 0x3}, {WRITE, 1, 0x3}, {READ, 0, 0x3}, {READ, 1, 0x3}};

   assert_int_equal(count_registers(steps, ARRAY_SIZE(steps), 0xf), 1);
   assert_int_equal(count_registers(steps, ARRAY_SIZE(steps), 0x7), 2);
   assert_int_equal(count_registers(steps, ARRAY_SIZE(steps), 0), 2);
}

static void
a_dead_lane_is_free_while_others_live(void **state)
{
   const struct step steps[] = {{WRITE, 0, 0xf},
                                {READ, 0, 0x8},
                                {WRITE, 1, 0x8},
                                {READ, 1, 0x8},
                                {READ, 0, 0x7}};

   assert_int_equal(count_registers(steps, ARRAY_SIZE(steps), 0), 1);
}

static void
random_program(uint64_t *seed, struct step *steps)
{
   unsigned depth = 0;

   for (unsigned i = 0; i < NUM_STEPS; i++) {
      unsigned left = NUM_STEPS - i, choice = util_rand_below(seed, 12);
      enum kind kind = choice % 2 ? WRITE : READ;

      if (depth && (depth == left || choice == 0))
         kind = END_LOOP;
      else if (depth < 3 && depth + 2 < left && choice == 1)
         kind = BEGIN_LOOP;
      depth += (kind == BEGIN_LOOP) - (kind == END_LOOP);

      /* Registers come into use and go out of it as the program goes on. */
      steps[i].kind = kind;
      steps[i].reg = i / 3 + util_rand_below(seed, 4);
      steps[i].lanes = 1 + util_rand_below(seed, 15);
   }
}

struct machine {
   const struct rc_regalloc *ra;
   unsigned virtual[NUM_REGS][4], physical[NUM_REGS][4], time;
};

/* Runs each loop twice, and returns where the list of steps ended. */
static const struct step *
run(struct machine *m, const struct step *step, const struct step *end)
{
   for (; step < end && step->kind != END_LOOP; step++) {
      if (step->kind == BEGIN_LOOP) {
         run(m, step + 1, end);
         step = run(m, step + 1, end);
         continue;
      }

      const struct rc_virtual_reg *reg = &m->ra->regs[step->reg];
      u_foreach_bit(lane, step->lanes) {
         unsigned *expected = &m->virtual[step->reg][lane];
         unsigned *actual = &m->physical[reg->index][reg->lane[lane]];

         assert_true(
            reg->lane[lane] == lane ||
            (reg->movable >> lane & reg->movable >> reg->lane[lane] & 1));
         if (step->kind == WRITE)
            *expected = *actual = ++m->time;
         else if (*expected)
            assert_int_equal(*actual, *expected);
      }
   }
   return step;
}

static void
every_read_sees_its_write(void **state)
{
   for (uint64_t i = 0; i < 2000; i++) {
      uint64_t seed = i;
      struct step steps[NUM_STEPS];
      random_program(&seed, steps);

      struct arena arena = {0};
      struct rc_regalloc ra;
      rc_regalloc_init(&ra, &arena, NUM_REGS);
      for (unsigned r = 0; r < NUM_REGS; r++)
         ra.regs[r].movable = util_rand_below(&seed, 16);

      allocate(&ra, steps, NUM_STEPS);
      run(&(struct machine){.ra = &ra}, steps, steps + NUM_STEPS);
      arena_finish(&arena);
   }
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_movable_lanes_move),
      cmocka_unit_test(a_dead_lane_is_free_while_others_live),
      cmocka_unit_test(every_read_sees_its_write),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
