/* SPDX-License-Identifier: MIT */

/* Binds calls to definitions, refuses recursion, and collects what main can
 * reach. It reads each function's list of references, never its body.
 */

#include "compiler/glsl/linker.h"

enum visit {
   UNVISITED,
   ON_THE_STACK,
   FINISHED,
};

struct frame {
   struct ir_function *function;
   uint32_t next_reference;
};

struct search {
   struct linker *linker;
   struct glsl_linked_shader *stage;
   bool from_main;
   util_dynarray(struct frame) stack; /* call chains can be of any length */
};

static bool
same_parameter_types(const struct ir_function *a, const struct ir_function *b)
{
   if (a->num_params != b->num_params)
      return false;

   for (uint32_t i = 0; i < a->num_params; i++) {
      if (!link_types_match(a->params[i]->type, b->params[i]->type))
         return false;
   }
   return true;
}

/* The link that holds the definition of a function, or that would. */
static struct ir_function **
find_definition(struct linker *linker, gl_shader_stage stage,
                const struct ir_function *function)
{
   struct ir_function **link =
      &link_symbol(linker, function->name)->definitions[stage];

   while (*link && !same_parameter_types(*link, function))
      link = &(*link)->next_overload;
   return link;
}

static void
add_definition(struct linker *linker, gl_shader_stage stage,
               struct ir_function *function)
{
   struct ir_function **link = find_definition(linker, stage, function);

   function->next_overload = NULL;
   if (*link) {
      diag_error(linker->log, function->loc, "'%s' is defined twice",
                 function->name);
      diag_note(linker->log, (*link)->loc, "the other definition is here");
   } else {
      *link = function;
   }
}

/* Points a call at the definition. False if there is none. */
static bool
bind_call(struct search *search, struct ir_expr *call)
{
   struct linker *linker = search->linker;
   const struct ir_function *prototype = call->function;

   if (prototype->is_defined)
      return true;

   struct ir_function *definition =
      *find_definition(linker, search->stage->stage, prototype);

   if (!definition) {
      if (search->from_main) {
         diag_error(linker->log, call->loc, "'%s' is called but not defined",
                    prototype->name);
      }
      return false;
   }

   if (!link_types_match(prototype->return_type, definition->return_type) ||
       !ir_same_parameter_qualifiers(prototype, definition)) {
      diag_error(linker->log, prototype->loc,
                 "the prototype of '%s' does not match its definition",
                 prototype->name);
      diag_note(linker->log, definition->loc, "the definition is here");
   }
   call->function = definition;
   return true;
}

static void
use_global(struct search *search, struct ir_expr *reference)
{
   struct ir_variable *var = reference->var = reference->var->linked;

   if (!var->used) {
      var->used = true;
      var->index = search->stage->globals.count;
      util_dynarray_append(search->linker->arena, &search->stage->globals, var);
   }
}

static void
enter(struct search *search, struct ir_function *function)
{
   function->visit = ON_THE_STACK;
   util_dynarray_append(search->linker->arena, &search->stack,
                        (struct frame){function});
}

static void
leave(struct search *search)
{
   struct ir_function *function = util_dynarray_pop(&search->stack).function;

   function->visit = FINISHED;
   if (search->from_main) {
      function->index = search->stage->functions.count;
      util_dynarray_append(search->linker->arena, &search->stage->functions,
                           function);
   }
}

static void
follow(struct search *search, struct ir_expr *reference)
{
   if (reference->op != ir_op_call) {
      if (search->from_main)
         use_global(search, reference);
   } else if (bind_call(search, reference)) {
      if (reference->function->visit == UNVISITED) {
         enter(search, reference->function);
      } else if (reference->function->visit == ON_THE_STACK) {
         diag_error(search->linker->log, reference->loc,
                    "this call of '%s' is recursive, which GLSL does not allow",
                    reference->function->name);
      }
   }
}

static void
search_from(struct search *search, struct ir_function *root)
{
   enter(search, root);
   while (search->stack.count) {
      struct frame *top = &util_dynarray_top(&search->stack);

      if (top->next_reference < top->function->references.count)
         follow(search, top->function->references.data[top->next_reference++]);
      else
         leave(search);
   }
}

/* Makes main begin by running the initialisers that are not constant. */
static void
call_initializers(struct linker *linker, gl_shader_stage stage,
                  struct ir_function *main)
{
   struct ir_stmt **link = &main->body;

   for (unsigned i = 0; i < linker->num_shaders; i++) {
      struct glsl_shader *shader = linker->shaders[i];

      if (shader->stage != stage || !shader->initializers.body)
         continue;

      struct ir_expr *call = ir_expr_create(linker->arena, ir_op_call,
                                            &glsl_void_type, main->loc, 0);

      call->function = &shader->initializers;
      util_dynarray_append(linker->arena, &main->references, call);
      link = &ir_insert_stmt(linker->arena, link, ir_stmt_expr, call, call->loc)
                 ->next;
   }
}

static void
assign_constant_initializers(struct arena *arena,
                             const struct glsl_linked_shader *stage,
                             struct ir_function *main)
{
   util_dynarray_foreach(&stage->globals, global) {
      struct ir_variable *var = *global;

      if (var->mode != ir_var_global || !var->value)
         continue;

      struct ir_expr *target = ir_variable_ref(arena, var, var->loc);
      struct ir_expr *value =
         ir_constant(arena, var->type, var->value, var->loc);

      ir_insert_stmt(arena, &main->body, ir_stmt_expr,
                     ir_assign(arena, target, value), var->loc);
   }
}

#define foreach_definition(function, linker, stage_index)                   \
   for (unsigned i_ = 0; i_ < (linker)->num_shaders; i_++)                  \
      if ((linker)->shaders[i_]->stage == (stage_index))                    \
         util_dynarray_foreach(&(linker)->shaders[i_]->functions, function) \
            if ((*function)->is_defined)

void
link_functions(struct linker *linker, struct glsl_linked_shader *stage)
{
   struct search search = {linker, stage, .from_main = true};

   foreach_definition(function, linker, stage->stage)
      add_definition(linker, stage->stage, *function);

   struct ir_function *main =
      link_symbol(linker, "main")->definitions[stage->stage];

   if (!main) {
      diag_error(linker->log, stage->loc, "the %s shader has no main function",
                 stage->stage == MESA_SHADER_VERTEX ? "vertex" : "fragment");
      return;
   }

   call_initializers(linker, stage->stage, main);
   search_from(&search, main);
   assign_constant_initializers(linker->arena, stage, main);

   /* Recursion is an error even where it cannot be reached. */
   search.from_main = false;
   foreach_definition(function, linker, stage->stage) {
      if ((*function)->visit == UNVISITED)
         search_from(&search, *function);
   }
}
