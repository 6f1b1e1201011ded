/* SPDX-License-Identifier: MIT */

/* Shared by the parts of glsl_to_nir.
 *
 * A value is an array of defs, one for each scalar of its type. A sampler is
 * an integer: its index in the program.
 */

#pragma once

#include "compiler/glsl/ir.h"
#include "compiler/nir/nir_builder.h"

/* The scalars of the largest basic type, a mat4. */
#define MAX_BASIC_COMPONENTS 16

/* That a shader may copy, in arrays and structures and to and from calls. */
#define MAX_SCALARS NIR_MAX_INSTRS

/* A variable that is written only beside its declaration, under no further
 * condition, needs no loads or stores: it is simply its latest defs.
 */
struct storage {
   bool in_memory; /* has elements in NIR's variable storage */
   bool allocated;
   uint16_t depth; /* of its declaration, in ifs and loops */
   uint32_t base;
   nir_def **defs; /* NULL where unwritten; also kept for outputs in memory */
};

struct translated_function {
   nir_function *function;
   struct storage *locals;
   struct storage result;
};

struct constant_table {
   const union ir_scalar *value;
   uint32_t base;
};

struct to_nir {
   nir_builder b;
   const struct glsl_context *ctx;
   const struct glsl_program *program;

   struct storage *globals;
   struct translated_function *functions, *function;
   const struct ir_loop *loop;
   util_dynarray(struct constant_table) constant_tables;

   size_t num_scalars; /* handled in arrays and structures */
   jmp_buf too_large;
};

/* An index that is not known yet. */
struct dynamic_index {
   const struct dynamic_index *next;
   nir_def *def;
   uint32_t stride, length;
};

/* Part of a variable, of a constant, or of a value that was worked out. */
struct deref {
   const struct glsl_type *type;
   const struct ir_expr *root;
   nir_def **root_value; /* for a root of the third kind */
   uint32_t offset;
   const struct dynamic_index *indices; /* the longest comes first */
   uint8_t swizzle[4];
   bool swizzled;
};

static inline nir_type
nir_type_for(const struct glsl_type *type)
{
   return type->base_type == GLSL_TYPE_FLOAT  ? nir_type_float
          : type->base_type == GLSL_TYPE_BOOL ? nir_type_bool
                                              : nir_type_int;
}

static inline bool
ir_op_selects_part(enum ir_op op)
{
   return op == ir_op_field || op == ir_op_swizzle || op == ir_op_index;
}

static inline struct storage *
to_nir_storage(const struct to_nir *t, const struct ir_variable *var)
{
   return (ir_variable_is_global(var) ? t->globals : t->function->locals) +
          var->index;
}

/* glsl_to_nir.c */

/* Counts work on `scalars` more, and leaves by t->too_large past the limit. */
void to_nir_check_size(struct to_nir *t, size_t scalars);

/* to_nir_storage.c */

/* Decides which variables are in memory. Returns whether main has a return. */
bool to_nir_plan_storage(struct to_nir *t,
                         const struct glsl_linked_shader *shader);

/* to_nir_deref.c */

/* Room for a value: `small` if that is enough. */
nir_def **to_nir_alloc_value(struct to_nir *t, const struct glsl_type *type,
                             nir_def *small[MAX_BASIC_COMPONENTS]);

/* Evaluates the indices, but reads no variable. */
void to_nir_deref(struct to_nir *t, const struct ir_expr *expr,
                  struct deref *deref);
void to_nir_load(struct to_nir *t, const struct deref *deref, nir_def **value);
void to_nir_store(struct to_nir *t, const struct deref *deref,
                  nir_def *const *value);

/* The same for all of some storage. A NULL value is an undefined one. */
void to_nir_read(struct to_nir *t, struct storage *storage,
                 const struct glsl_type *type, nir_def **value);
void to_nir_write(struct to_nir *t, struct storage *storage,
                  const struct glsl_type *type, nir_def *const *value);

void to_nir_store_output(struct to_nir *t, const struct ir_variable *var);

/* to_nir_expr.c */

/* Returns the value, which is in `small` if it fits. */
nir_def **to_nir_expr(struct to_nir *t, const struct ir_expr *expr,
                      nir_def *small[MAX_BASIC_COMPONENTS]);
nir_def *to_nir_scalar(struct to_nir *t, const struct ir_expr *expr);

/* to_nir_builtin.c */

struct operand {
   const struct glsl_type *type;
   nir_def *def[MAX_BASIC_COMPONENTS];
};

/* A scalar stands for a vector or matrix that is full of it. */
static inline nir_def *
operand_component(const struct operand *operand, unsigned i)
{
   return operand->def[operand->type->components > 1 ? i : 0];
}

void to_nir_builtin(nir_builder *b, const struct ir_expr *call,
                    const struct operand *args, nir_def **result);

/* The product of linear algebra, where either may be a vector. */
void to_nir_matrix_product(nir_builder *b, const struct operand *left,
                           const struct operand *right, nir_def **result);

/* Compares two scalars of any one type. Anything but the other five
 * comparisons means "not equal".
 */
nir_def *to_nir_compare(nir_builder *b, enum ir_op op, nir_def *x, nir_def *y);
