/* SPDX-License-Identifier: MIT */

#include "amd/r300/r300_chip.h"

#include <strings.h>

const struct r300_chip *
r300_chip_by_name(const char *name)
{
   for (unsigned i = 0; i < R300_NUM_FAMILIES; i++) {
      if (!strcasecmp(name, r300_chips[i].name))
         return &r300_chips[i];
   }
   return NULL;
}

const struct r300_chip *
r300_chip_by_pci_id(unsigned pci_id)
{
   for (unsigned i = 0; i < R300_NUM_FAMILIES; i++) {
      for (const uint16_t *id = r300_chips[i].pci_ids; *id; id++) {
         if (*id == pci_id)
            return &r300_chips[i];
      }
   }
   return NULL;
}

const struct r300_chip *
r300_chip_for_generation(enum r300_generation gen)
{
   static const enum r300_family families[] = {
      [R300_GEN_R300] = CHIP_RV380,
      [R300_GEN_R400] = CHIP_R420,
      [R300_GEN_R500] = CHIP_RV530,
   };
   return &r300_chips[families[gen]];
}
