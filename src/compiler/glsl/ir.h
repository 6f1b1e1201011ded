/* SPDX-License-Identifier: MIT */

/* GLSL IR: the checked program, as a tree with a type on every expression.
 *
 * Names are resolved, so blocks have no node, and conversions are explicit.
 * No node has two parents. Statements nest at most GLSL_MAX_NESTING deep, and
 * so do the expressions within each, so passes may recurse: the parser cuts
 * long chains of operators and of `else if` into pieces, through temporaries.
 */

#pragma once

#include "compiler/glsl/glsl.h"

/* A boolean is an integer, 0 or 1. */
union ir_scalar {
   float f;
   int32_t i;
};

enum ir_variable_mode {
   ir_var_local,
   ir_var_function_in,
   ir_var_function_out,
   ir_var_function_inout,

   ir_var_global,
   ir_var_uniform,
   ir_var_shader_in,  /* attributes; varyings and gl_FragCoord as read */
   ir_var_shader_out, /* varyings and gl_Position as written; gl_FragColor */
};

#define IR_NO_LOCATION (-1)

struct ir_variable {
   const char *name; /* NULL for a temporary, and perhaps in a prototype */
   const struct glsl_type *type;

   /* Of a constant, or the initialiser of a uniform or global if constant. */
   const union ir_scalar *value;

   source_loc loc; /* of the declaration; of the first use for a built-in */

   /* Dense: among the function's locals and parameters, or once linked among
    * the stage's globals.
    */
   uint32_t index;

   /* Once linked. A uniform's offset in storage; or the first attribute,
    * gl_varying_slot or gl_frag_result, of glsl_count_locations() in a row.
    * A varying that the other stage does not use may have IR_NO_LOCATION:
    * writes to it go nowhere, and it reads as zero unless written.
    */
   int32_t location;

   uint32_t max_array_access; /* the greatest constant index, plus one */

   uint8_t mode;      /* enum ir_variable_mode */
   uint8_t precision; /* enum glsl_precision */
   bool is_const, is_builtin, invariant, centroid;
   bool has_initializer;      /* of a global or a constant */
   bool referenced, assigned; /* anywhere in the text, reachable or not */
   bool used;                 /* once linked: main can reach a reference */

   struct ir_variable *linked; /* the declaration that stands for them all */
};

static inline bool
ir_variable_is_global(const struct ir_variable *var)
{
   return var->mode >= ir_var_global;
}

/* Whether it goes to a colour buffer, and the text assigns to it. */
static inline bool
ir_variable_is_colour_output(const struct ir_variable *var,
                             gl_shader_stage stage)
{
   return stage == MESA_SHADER_FRAGMENT && var->mode == ir_var_shader_out &&
          var->location != FRAG_RESULT_DEPTH && var->assigned;
}

/* Arguments have the types of one of the function's declarations, so a scalar
 * may stand beside a vector, as in min(vec3, float).
 */
enum ir_builtin_id {
   ir_builtin_radians,
   ir_builtin_degrees,
   ir_builtin_sin,
   ir_builtin_cos,
   ir_builtin_tan,
   ir_builtin_asin,
   ir_builtin_acos,
   ir_builtin_atan, /* of one or two arguments */
   ir_builtin_pow,
   ir_builtin_exp,
   ir_builtin_log,
   ir_builtin_exp2,
   ir_builtin_log2,
   ir_builtin_sqrt,
   ir_builtin_inversesqrt,
   ir_builtin_abs,
   ir_builtin_sign,
   ir_builtin_floor,
   ir_builtin_ceil,
   ir_builtin_fract,
   ir_builtin_mod,
   ir_builtin_min,
   ir_builtin_max,
   ir_builtin_clamp,
   ir_builtin_mix,
   ir_builtin_step,
   ir_builtin_smoothstep,
   ir_builtin_length,
   ir_builtin_distance,
   ir_builtin_dot,
   ir_builtin_cross,
   ir_builtin_normalize,
   ir_builtin_faceforward,
   ir_builtin_reflect,
   ir_builtin_refract,
   ir_builtin_matrixCompMult,
   ir_builtin_outerProduct,
   ir_builtin_transpose,
   ir_builtin_lessThan,
   ir_builtin_lessThanEqual,
   ir_builtin_greaterThan,
   ir_builtin_greaterThanEqual,
   ir_builtin_equal,
   ir_builtin_notEqual,
   ir_builtin_any,
   ir_builtin_all,
   ir_builtin_not,
   ir_builtin_dFdx,
   ir_builtin_dFdy,
   ir_builtin_fwidth,
   ir_builtin_noise, /* noise1 to noise4 */

   /* The parser supplies gl_ModelViewProjectionMatrix and gl_Vertex. */
   ir_builtin_ftransform,

   /* The sampler's type gives the dimension, and whether to compare. */
   ir_builtin_texture,      /* sampler, coordinate, and perhaps a bias */
   ir_builtin_texture_lod,  /* sampler, coordinate, level */
   ir_builtin_texture_grad, /* sampler, coordinate, dPdx, dPdy */
};

struct ir_builtin {
   const char *name;
   enum ir_builtin_id id;
   bool projective; /* divide by the coordinate's last component */
};

enum ir_op {
   ir_op_constant, /* .value */
   ir_op_variable, /* .var; never a constant, which gives ir_op_constant */
   ir_op_field,    /* .field of operand 0 */
   ir_op_swizzle,  /* .swizzle of operand 0, a vector */
   ir_op_index,    /* operand 0, an array, matrix or vector, at operand 1 */

   ir_op_neg,
   ir_op_logic_not,
   ir_op_pre_inc,
   ir_op_pre_dec,
   ir_op_post_inc,
   ir_op_post_dec,

   /* The operands share a base type, and either may be a scalar. Multiplying a
    * matrix by a matrix or vector is linear algebra.
    */
   ir_op_add,
   ir_op_sub,
   ir_op_mul,
   ir_op_div,

   ir_op_less, /* these four compare scalars */
   ir_op_greater,
   ir_op_lequal,
   ir_op_gequal,
   ir_op_equal, /* these two compare whole values of any one type */
   ir_op_nequal,
   ir_op_logic_and, /* short-circuits */
   ir_op_logic_or,  /* short-circuits */
   ir_op_logic_xor,

   /* To operand 0. The compound forms are in the order of the plain ones. */
   ir_op_assign,
   ir_op_add_assign,
   ir_op_sub_assign,
   ir_op_mul_assign,
   ir_op_div_assign,

   ir_op_conditional, /* operand 0 ? operand 1 : operand 2, perhaps void */
   ir_op_sequence,    /* two or more operands in turn; the last is the value */

   /* Any constructor, by GLSL's rules; also an implicit conversion. */
   ir_op_construct,

   /* .function. An argument has its parameter's type, but that an `out int`
    * may be stored to a float argument, converting on the way out.
    */
   ir_op_call,
   ir_op_builtin, /* .builtin */
};

struct ir_expr {
   uint8_t op;            /* enum ir_op */
   uint8_t depth;         /* 0 for a leaf */
   bool is_constant;      /* a constant expression: see ir_evaluate() */
   bool has_side_effects; /* holds an assignment, ++, -- or ir_op_call */
   source_loc loc;
   const struct glsl_type *type;
   union {
      const union ir_scalar *value; /* shared by all uses of a constant */
      struct ir_variable *var;
      const struct glsl_struct_field *field;
      uint8_t swizzle[4]; /* one for each component of the result */
      struct ir_function *function;
      const struct ir_builtin *builtin;
   };
   uint32_t num_operands;
   struct ir_expr *operands[];
};

/* The scalars of an expression that is_constant. The parser folds nothing
 * whose value it does not need.
 */
const union ir_scalar *ir_evaluate(const struct glsl_context *ctx,
                                   const struct ir_expr *expr);

enum ir_stmt_kind {
   ir_stmt_expr,    /* .expr */
   ir_stmt_declare, /* .var, a local, begins its life as .expr, if not NULL */
   ir_stmt_if,      /* .expr, .then_list, .else_list */
   ir_stmt_loop,    /* .loop */
   ir_stmt_break,
   ir_stmt_continue,
   ir_stmt_return, /* .expr, or NULL */
   ir_stmt_discard,
};

/* The first clause of a `for` is a statement ahead of the loop. */
struct ir_loop {
   struct ir_expr *condition; /* or NULL */
   struct ir_expr *step;      /* or NULL; `continue` goes here */
   struct ir_stmt *body;
   bool is_do_while;          /* the first pass is made without a test */
   struct ir_loop_info *info; /* left by loop analysis */
};

/* A list of statements is a pointer to its first, or NULL. */
struct ir_stmt {
   enum ir_stmt_kind kind;
   source_loc loc;
   struct ir_stmt *next;
   struct ir_expr *expr;
   union {
      struct ir_variable *var;
      struct ir_loop *loop;
      struct {
         struct ir_stmt *then_list, *else_list;
      };
   };
};

#define ir_foreach_stmt(stmt, list) \
   for (struct ir_stmt *stmt = (list); stmt; stmt = stmt->next)

struct ir_function {
   const char *name;
   const struct glsl_type *return_type;
   struct ir_variable **params;
   uint32_t num_params;
   uint32_t num_locals; /* parameters included; they come first */
   struct ir_stmt *body;
   source_loc loc;
   bool is_defined;
   uint8_t return_precision; /* enum glsl_precision */

   uint32_t index; /* once linked: in the stage's functions */

   /* Its calls and its mentions of globals: the linker reads these alone. */
   util_dynarray(struct ir_expr *) references;
   struct ir_function *next_overload;
   uint8_t visit; /* the state of the linker's search */
};

/* For two declarations with the same number of parameters. */
static inline bool
ir_same_parameter_qualifiers(const struct ir_function *a,
                             const struct ir_function *b)
{
   for (uint32_t i = 0; i < a->num_params; i++) {
      if (a->params[i]->mode != b->params[i]->mode ||
          a->params[i]->is_const != b->params[i]->is_const)
         return false;
   }
   return true;
}

/* One compiled source text. */
struct glsl_shader {
   gl_shader_stage stage;
   unsigned version; /* 100 is GLSL ES */
   source_loc loc;   /* of its start */
   util_dynarray(struct ir_variable *) globals;
   util_dynarray(struct ir_function *) functions; /* prototypes too */
   struct ir_function initializers; /* assignments to globals, in order */
   bool is_fixed_function, invariant_all;
   bool redeclares_frag_coord, origin_upper_left, pixel_center_integer;
};

/* What main can reach in all the shaders of one stage. Each global and each
 * function is one object, to which all references point.
 */
struct glsl_linked_shader {
   gl_shader_stage stage;
   source_loc loc; /* of the start of its first shader */
   util_dynarray(struct ir_variable *) globals;

   /* Callees come before their callers, so main is last. It begins by
    * assigning the globals that have initialisers.
    */
   util_dynarray(struct ir_function *) functions;

   bool origin_upper_left, pixel_center_integer; /* of gl_FragCoord */
};
