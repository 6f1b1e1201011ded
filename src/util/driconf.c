/* SPDX-License-Identifier: MIT */

#include "util/driconf.h"

#include <ctype.h>
#include <stdlib.h>

static const struct driconf_option options[] = {
#define OPTION(name, help, type, greatest) \
   {#name, help, type, greatest, offsetof(struct driconf, name)},
#define BOOL(name, help) OPTION(name, help, DRICONF_BOOL, 1)
#define UINT(name, greatest, help) OPTION(name, help, DRICONF_UINT, greatest)
#define LIST(name, help) \
   OPTION(name, help, DRICONF_LIST, sizeof((struct driconf){0}.name) - 1)
   DRICONF_OPTIONS(BOOL, UINT, LIST)};

const struct driconf_option *
driconf_option(unsigned index)
{
   return index < ARRAY_SIZE(options) ? &options[index] : NULL;
}

const struct driconf_option *
driconf_find(const char *name)
{
   for (unsigned i = 0; i < ARRAY_SIZE(options); i++) {
      if (!strcmp(options[i].name, name))
         return &options[i];
   }
   return NULL;
}

const char *
driconf_set(struct driconf *config, const struct driconf_option *option,
            const char *value, struct arena *arena)
{
   void *field = (char *)config + option->offset;

   switch (option->type) {
   case DRICONF_BOOL:
      if (strcmp(value, "true") != 0 && strcmp(value, "false") != 0) {
         return arena_printf(arena, "%s must be true or false, not '%s'",
                             option->name, value);
      }
      *(bool *)field = !strcmp(value, "true");
      break;

   case DRICONF_UINT: {
      char *end;
      unsigned long number = strtoul(value, &end, 10);
      if (!isdigit((unsigned char)*value) || *end ||
          number > option->greatest) {
         return arena_printf(arena,
                             "%s must be a number from 0 to %u, not '%s'",
                             option->name, option->greatest, value);
      }
      *(unsigned *)field = number;
      break;
   }

   case DRICONF_LIST:
      if (strlen(value) > option->greatest) {
         return arena_printf(arena, "%s may have at most %u characters",
                             option->name, option->greatest);
      }
      memcpy(field, value, strlen(value) + 1);
      break;
   }
   return NULL;
}
