/* SPDX-License-Identifier: MIT */

#include "amd/r300/r300_rules.h"

#include <stdarg.h>
#include <stdio.h>

void
r300_fault(struct r300_checker *checker, const char *rule, unsigned slot,
           const char *format, ...)
{
   char message[200];
   int length = slot == R300_NO_SLOT
                   ? 0
                   : snprintf(message, sizeof(message), "slot %u: ", slot);
   va_list args;

   va_start(args, format);
   vsnprintf(message + length, sizeof(message) - length, format, args);
   va_end(args);

   checker->num_faults++;
   checker->report(checker->data, rule, message);
}

void
r300_use_feature(struct r300_checker *checker, uint32_t feature, unsigned slot)
{
   if (feature & ~checker->allowed_features) {
      r300_fault(checker, "unproven-feature", slot, "%s is turned off",
                 r300_features[__builtin_ctz(feature)].name);
   }
   checker->used_features |= feature;
}

void
r300_check_opcode(struct r300_checker *checker, const char *rule, unsigned slot,
                  const struct r300_op_info *op)
{
   if (!op->name)
      r300_fault(checker, rule, slot, "reserved opcode");
   else if (op->since > checker->chip->gen)
      r300_fault(checker, rule, slot, "%s has no %s", checker->chip->name,
                 op->name);
   else
      r300_use_feature(checker, op->feature, slot);
}
