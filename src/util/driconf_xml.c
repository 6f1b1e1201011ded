/* SPDX-License-Identifier: MIT */

/* Reads Mesa's drirc format:
 *
 *    <driconf>
 *       <device driver="r300" device="rv380">
 *          <application name="A game" executable="game">
 *             <option name="max_loop_iterations" value="8"/>
 *
 * Such a file may be shared with other drivers, so what is wrong in a section
 * that does not apply here is at most a warning.
 */

#include <expat.h>
#include <regex.h>
#include <strings.h>

#include "util/driconf.h"

enum level {
   LEVEL_DRICONF,
   LEVEL_DEVICE,
   LEVEL_APPLICATION,
   LEVEL_OPTION,
   NUM_LEVELS,
};

static const char *const elements[NUM_LEVELS] = {
   "driconf",
   "device",
   "application",
   "option",
};

struct reader {
   XML_Parser xml;
   struct driconf config;
   struct diag_log *log;
   const struct diag_source *source;
   const char *device, *executable;
   unsigned depth;
   unsigned matched; /* how many of the open elements apply */
};

static source_loc
here(const struct reader *r)
{
   return r->source->base + MAX2(XML_GetCurrentByteIndex(r->xml), 0);
}

static const char *
attribute(const char **attributes, const char *name)
{
   for (; *attributes; attributes += 2) {
      if (!strcmp(attributes[0], name))
         return attributes[1];
   }
   return NULL;
}

static bool
executable_matches(struct reader *r, const char *pattern)
{
   regex_t regex;
   if (regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB)) {
      diag_error(r->log, here(r), "'%s' is not a regular expression", pattern);
      return false;
   }

   bool matches = r->executable && !regexec(&regex, r->executable, 0, NULL, 0);
   regfree(&regex);
   return matches;
}

static bool
selector_holds(struct reader *r, const char *name, const char *value)
{
   if (!strcmp(name, "driver"))
      return !strcmp(value, "r300");
   if (!strcmp(name, "kernel_driver"))
      return !strcmp(value, "radeon");
   if (!strcmp(name, "device"))
      return r->device && !strcasecmp(value, r->device);
   if (!strcmp(name, "executable"))
      return r->executable && !strcmp(value, r->executable);
   if (!strcmp(name, "executable_regexp"))
      return executable_matches(r, value);

   /* The rest select by what we cannot know, such as a checksum. */
   return !strcmp(name, "name") || !strcmp(name, "screen");
}

static void
read_option(struct reader *r, const char **attributes, bool applies)
{
   const char *name = attribute(attributes, "name");
   const char *value = attribute(attributes, "value");
   if (!name || !value) {
      diag_error(r->log, here(r), "<option> needs a name and a value");
      return;
   }

   const struct driconf_option *option = driconf_find(name);
   if (!option) {
      if (applies)
         diag_warning(r->log, here(r), "unknown option '%s'", name);
      return;
   }

   struct driconf unused;
   const char *wrong =
      driconf_set(applies ? &r->config : &unused, option, value, r->log->arena);
   if (wrong)
      (applies ? diag_error : diag_warning)(r->log, here(r), "%s", wrong);
}

static void
start_element(void *data, const char *name, const char **attributes)
{
   struct reader *r = data;
   unsigned level = r->depth++;
   bool applies = r->matched == level;

   if (level == LEVEL_APPLICATION && !strcmp(name, "engine"))
      return;

   if (level >= NUM_LEVELS) {
      diag_error(r->log, here(r), "<option> cannot contain <%s>", name);
   } else if (strcmp(name, elements[level]) != 0) {
      diag_error(r->log, here(r), "expected <%s>, not <%s>", elements[level],
                 name);
   } else if (level == LEVEL_OPTION) {
      read_option(r, attributes, applies);
   } else {
      for (; level != LEVEL_DRICONF && applies && *attributes; attributes += 2)
         applies = selector_holds(r, attributes[0], attributes[1]);
      r->matched += applies;
   }
}

static void
end_element(void *data, const char *name)
{
   struct reader *r = data;
   r->depth--;
   r->matched = MIN2(r->matched, r->depth);
}

static void
parse(void *data)
{
   struct reader *r = data;

   XML_SetUserData(r->xml, r);
   XML_SetElementHandler(r->xml, start_element, end_element);
   if (!XML_Parse(r->xml, r->source->text, r->source->length, true)) {
      diag_error(r->log, here(r), "bad XML: %s",
                 XML_ErrorString(XML_GetErrorCode(r->xml)));
   }
}

bool
driconf_parse_xml(struct driconf *config, struct diag_log *log,
                  const struct diag_source *source, const char *device,
                  const char *executable)
{
   struct reader r = {
      XML_ParserCreate(NULL), *config, log, source, device, executable,
   };
   unsigned errors_before = log->num_errors;

   bool ok = r.xml && arena_try(log->arena, parse, &r) &&
             log->num_errors == errors_before;
   XML_ParserFree(r.xml);
   if (ok)
      *config = r.config;
   return ok;
}
