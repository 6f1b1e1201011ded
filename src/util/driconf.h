/* SPDX-License-Identifier: MIT */

/* The compiler's options. Each is declared once, here, for driconf files, the
 * command line (with dashes for underscores) and the API.
 */

#pragma once

#include "util/diag.h"

/* BOOL(name, help), UINT(name, greatest, help), LIST(name, help).
 * All are off, 0 or empty by default.
 */
#define DRICONF_OPTIONS(BOOL, UINT, LIST)                                     \
   BOOL(proven_only, "use only features that Mesa has proven on silicon")     \
   BOOL(no_preshader, "do not compute uniform expressions on the CPU")        \
   UINT(                                                                      \
      max_loop_iterations, 65535,                                             \
      "promise that no loop without a provable bound runs more than N times") \
   UINT(force_glsl_version, 120,                                              \
        "compile a shader that has no #version as version N")                 \
   BOOL(allow_glsl_extension_directive_midshader,                             \
        "accept #extension after other code")                                 \
   BOOL(allow_glsl_es_nonconstant_initializers,                               \
        "accept non-constant initialisers of globals in GLSL ES")             \
   BOOL(glsl_zero_init, "start every variable at zero")                       \
   BOOL(glsl_zero_derivatives, "read derivatives as zero on R300 and R400")   \
   LIST(dump_passes, "print the IR after these passes, or after `all`")       \
   LIST(skip_passes, "leave out these optimisation passes")

/* Owns nothing, so it can be copied. */
struct driconf {
#define BOOL(name, help) bool name;
#define UINT(name, greatest, help) unsigned name;
#define LIST(name, help) char name[256];
   DRICONF_OPTIONS(BOOL, UINT, LIST)
#undef BOOL
#undef UINT
#undef LIST
};

/* Whether a comma-separated LIST option names `item`, or is "all". */
static inline bool
driconf_list_has(const char *list, const char *item)
{
   while (*list) {
      size_t length = strcspn(list, ",");
      if ((length == 3 && !strncmp(list, "all", 3)) ||
          (length == strlen(item) && !strncmp(list, item, length)))
         return true;
      list += length + (list[length] == ',');
   }
   return false;
}

struct driconf_option {
   const char *name, *help;
   enum {
      DRICONF_BOOL,
      DRICONF_UINT,
      DRICONF_LIST,
   } type;
   unsigned greatest; /* value, or length of a list */
   size_t offset;
};

/* NULL past the last one. */
const struct driconf_option *driconf_option(unsigned index);
const struct driconf_option *driconf_find(const char *name);

/* Returns NULL, or why the value is wrong. */
const char *driconf_set(struct driconf *config,
                        const struct driconf_option *option, const char *value,
                        struct arena *arena);

/* Applies the sections of a drirc file that match the device (a chip's family)
 * and the application's executable; either may be NULL. Returns false after an
 * error, which is in the log unless memory ran out.
 */
bool driconf_parse_xml(struct driconf *config, struct diag_log *log,
                       const struct diag_source *source, const char *device,
                       const char *executable);
