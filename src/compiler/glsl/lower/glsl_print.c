/* SPDX-License-Identifier: MIT */

/* Prints GLSL IR much as GLSL, with every nested operator in parentheses and
 * the findings of loop analysis as comments.
 */

#include "compiler/glsl/lower/glsl_lower.h"
#include "compiler/glsl/lower/ir_loop_analysis.h"

#define INDENT 3

static const char *const operators[] = {
   [ir_op_neg] = "-",           [ir_op_logic_not] = "!",
   [ir_op_pre_inc] = "++",      [ir_op_pre_dec] = "--",
   [ir_op_post_inc] = "++",     [ir_op_post_dec] = "--",
   [ir_op_add] = " + ",         [ir_op_sub] = " - ",
   [ir_op_mul] = " * ",         [ir_op_div] = " / ",
   [ir_op_less] = " < ",        [ir_op_greater] = " > ",
   [ir_op_lequal] = " <= ",     [ir_op_gequal] = " >= ",
   [ir_op_equal] = " == ",      [ir_op_nequal] = " != ",
   [ir_op_logic_and] = " && ",  [ir_op_logic_or] = " || ",
   [ir_op_logic_xor] = " ^^ ",  [ir_op_assign] = " = ",
   [ir_op_add_assign] = " += ", [ir_op_sub_assign] = " -= ",
   [ir_op_mul_assign] = " *= ", [ir_op_div_assign] = " /= ",
   [ir_op_conditional] = " ? ", [ir_op_sequence] = ", ",
};

static void print_expr(struct strbuf *out, const struct ir_expr *expr);
static void print_list(struct strbuf *out, struct ir_stmt *list, int indent);

static void
print_type(struct strbuf *out, const struct glsl_type *type)
{
   strbuf_puts(out, glsl_type_name(out->arena, type));
}

static void
print_name(struct strbuf *out, const struct ir_variable *var)
{
   if (var->name)
      strbuf_puts(out, var->name);
   else
      strbuf_printf(out, "temp@%u", var->index);
}

static void
print_constant(struct strbuf *out, const struct glsl_type *type,
               const union ir_scalar *value)
{
   if (type == glsl_scalar_type(GLSL_TYPE_FLOAT)) {
      strbuf_float(out, value->f);
   } else if (type == glsl_scalar_type(GLSL_TYPE_INT)) {
      strbuf_printf(out, "%d", (int)value->i);
   } else if (type == glsl_scalar_type(GLSL_TYPE_BOOL)) {
      strbuf_puts(out, value->i ? "true" : "false");
   } else {
      print_type(out, type);
      for (unsigned i = 0, offset = 0; offset < type->components; i++) {
         const struct glsl_type *part =
            glsl_type_is_struct(type) ? type->fields[i].type : type->element;

         strbuf_puts(out, i ? ", " : "(");
         print_constant(out, part, value + offset);
         offset += part->components;
      }
      strbuf_putc(out, ')');
   }
}

static void
print_operand(struct strbuf *out, const struct ir_expr *expr)
{
   bool is_operator = expr->op >= ir_op_neg && expr->op <= ir_op_sequence;

   strbuf_puts(out, is_operator ? "(" : "");
   print_expr(out, expr);
   strbuf_puts(out, is_operator ? ")" : "");
}

static void
print_call(struct strbuf *out, const char *name, const struct ir_expr *expr)
{
   strbuf_printf(out, "%s(", name);
   for (unsigned i = 0; i < expr->num_operands; i++) {
      const struct ir_expr *argument = expr->operands[i];

      strbuf_puts(out, i ? ", " : "");
      (argument->op == ir_op_sequence ? print_operand : print_expr)(out,
                                                                    argument);
   }
   strbuf_putc(out, ')');
}

static void
print_selection(struct strbuf *out, const struct ir_expr *expr)
{
   print_operand(out, expr->operands[0]);
   if (expr->op == ir_op_field) {
      strbuf_printf(out, ".%s", expr->field->name);
   } else if (expr->op == ir_op_swizzle) {
      strbuf_putc(out, '.');
      for (unsigned i = 0; i < expr->type->components; i++)
         strbuf_putc(out, "xyzw"[expr->swizzle[i]]);
   } else {
      strbuf_putc(out, '[');
      print_expr(out, expr->operands[1]);
      strbuf_putc(out, ']');
   }
}

static void
print_expr(struct strbuf *out, const struct ir_expr *expr)
{
   switch (expr->op) {
   case ir_op_constant:
      print_constant(out, expr->type, expr->value);
      break;
   case ir_op_variable:
      print_name(out, expr->var);
      break;
   case ir_op_field ... ir_op_index:
      print_selection(out, expr);
      break;
   case ir_op_neg ... ir_op_pre_dec:
      strbuf_puts(out, operators[expr->op]);
      print_operand(out, expr->operands[0]);
      break;
   case ir_op_post_inc:
   case ir_op_post_dec:
      print_operand(out, expr->operands[0]);
      strbuf_puts(out, operators[expr->op]);
      break;
   case ir_op_assign ... ir_op_div_assign:
      print_expr(out, expr->operands[0]);
      strbuf_puts(out, operators[expr->op]);
      (expr->operands[1]->op == ir_op_sequence ? print_operand : print_expr)(
         out, expr->operands[1]);
      break;
   case ir_op_construct:
      print_call(out, glsl_type_name(out->arena, expr->type), expr);
      break;
   case ir_op_call:
      print_call(out, expr->function->name, expr);
      break;
   case ir_op_builtin:
      print_call(out, expr->builtin->name, expr);
      break;
   default:
      print_operand(out, expr->operands[0]);
      for (unsigned i = 1; i < expr->num_operands; i++) {
         bool is_else = expr->op == ir_op_conditional && i == 2;
         strbuf_puts(out, is_else ? " : " : operators[expr->op]);
         print_operand(out, expr->operands[i]);
      }
   }
}

/* Prints nothing of an absent expression, not even what comes before it. */
static void
print_optional(struct strbuf *out, const char *before,
               const struct ir_expr *expr)
{
   if (expr) {
      strbuf_puts(out, before);
      print_expr(out, expr);
   }
}

static void
print_declaration(struct strbuf *out, const struct ir_variable *var)
{
   static const char *const qualifiers[] = {
      [ir_var_local] = "",
      [ir_var_function_in] = "",
      [ir_var_function_out] = "out ",
      [ir_var_function_inout] = "inout ",
      [ir_var_global] = "",
      [ir_var_uniform] = "uniform ",
      [ir_var_shader_in] = "in ",
      [ir_var_shader_out] = "out ",
   };

   strbuf_printf(out, "%s%s", var->invariant ? "invariant " : "",
                 qualifiers[var->mode]);
   print_type(out, var->type);
   strbuf_putc(out, ' ');
   print_name(out, var);
}

static void
print_induction(struct strbuf *out, const struct ir_induction *induction)
{
   const struct ir_expr *step = induction->step;

   print_name(out, induction->counter.var);
   if (glsl_type_is_vector(induction->counter.var->type))
      strbuf_printf(out, ".%c", "xyzw"[induction->counter.component]);

   strbuf_puts(out, operators[induction->op - ir_op_add + ir_op_add_assign]);
   if (!step) {
      strbuf_putc(out, '1');
   } else if (glsl_type_is_vector(step->type)) {
      print_operand(out, step);
      strbuf_printf(out, ".%c", "xyzw"[induction->step_component]);
   } else {
      print_expr(out, step);
   }
}

static void
print_terminator(struct strbuf *out, const struct ir_terminator *terminator)
{
   static const char *const kinds[] = {
      [IR_TERMINATOR_VARYING] = "count unknown",
      [IR_TERMINATOR_UNIFORM] = "count depends on uniforms",
      [IR_TERMINATOR_COUNTED] = "count ",
      [IR_TERMINATOR_ENDLESS] = "never fires",
   };

   strbuf_puts(out, terminator->exit_if ? "if " : "unless ");
   print_expr(out, terminator->test);
   strbuf_printf(out, ": %s", kinds[terminator->kind]);
   if (terminator->kind == IR_TERMINATOR_COUNTED)
      strbuf_printf(out, "%u", terminator->count);
   strbuf_puts(out, terminator->removed ? ", removed" : "");
}

static void
print_loop_info(struct strbuf *out, const struct ir_loop_info *info, int indent)
{
   static const char *const trips[] = {
      [nir_trips_unknown] = "unknown",
      [nir_trips_uniform] = "depends on uniforms",
      [nir_trips_bounded] = "at most ",
      [nir_trips_exact] = "exactly ",
   };

   strbuf_printf(out, "// trips: %s", trips[info->trips]);
   if (info->trips >= nir_trips_bounded)
      strbuf_printf(out, "%u", info->trip_count);
   print_optional(out, ", to stay within ", info->bounding_access);
   strbuf_printf(out, "; jumps: %u\n%*s", info->num_jumps, indent, "");

   for (unsigned i = 0; i < info->invariants.count; i++) {
      strbuf_puts(out, i ? ", " : "// invariant: ");
      print_name(out, info->invariants.data[i]);
      if (i + 1 == info->invariants.count)
         strbuf_printf(out, "\n%*s", indent, "");
   }
   util_dynarray_foreach(&info->inductions, induction) {
      strbuf_puts(out, "// induction: ");
      print_induction(out, induction);
      strbuf_printf(out, "\n%*s", indent, "");
   }
   util_dynarray_foreach(&info->terminators, terminator) {
      strbuf_puts(out, "// terminator: ");
      print_terminator(out, terminator);
      strbuf_printf(out, "\n%*s", indent, "");
   }
}

static void
print_block(struct strbuf *out, struct ir_stmt *list, int indent)
{
   strbuf_puts(out, "{\n");
   print_list(out, list, indent + INDENT);
   strbuf_printf(out, "%*s}", indent, "");
}

static void
print_if(struct strbuf *out, const struct ir_stmt *stmt, int indent)
{
   print_optional(out, "if (", stmt->expr);
   strbuf_puts(out, ") ");
   print_block(out, stmt->then_list, indent);
   if (stmt->else_list) {
      strbuf_puts(out, " else ");
      print_block(out, stmt->else_list, indent);
   }
}

static void
print_loop(struct strbuf *out, const struct ir_loop *loop, int indent)
{
   if (loop->info)
      print_loop_info(out, loop->info, indent);

   if (loop->is_do_while) {
      strbuf_puts(out, "do ");
      print_block(out, loop->body, indent);
      strbuf_puts(out, loop->condition ? " while (" : " while (true");
      print_optional(out, "", loop->condition);
      strbuf_puts(out, ");");
   } else {
      strbuf_puts(out, "for (;");
      print_optional(out, " ", loop->condition);
      strbuf_putc(out, ';');
      print_optional(out, " ", loop->step);
      strbuf_puts(out, ") ");
      print_block(out, loop->body, indent);
   }
}

static void
print_simple_stmt(struct strbuf *out, const struct ir_stmt *stmt)
{
   static const char *const keywords[] = {
      [ir_stmt_break] = "break",
      [ir_stmt_continue] = "continue",
      [ir_stmt_return] = "return",
      [ir_stmt_discard] = "discard",
   };

   if (stmt->kind == ir_stmt_expr) {
      print_expr(out, stmt->expr);
   } else if (stmt->kind == ir_stmt_declare) {
      print_declaration(out, stmt->var);
      print_optional(out, " = ", stmt->expr);
   } else {
      strbuf_puts(out, keywords[stmt->kind]);
      print_optional(out, " ", stmt->expr);
   }
   strbuf_putc(out, ';');
}

static void
print_list(struct strbuf *out, struct ir_stmt *list, int indent)
{
   ir_foreach_stmt(stmt, list) {
      strbuf_printf(out, "%*s", indent, "");
      if (stmt->kind == ir_stmt_if)
         print_if(out, stmt, indent);
      else if (stmt->kind == ir_stmt_loop)
         print_loop(out, stmt->loop, indent);
      else
         print_simple_stmt(out, stmt);
      strbuf_putc(out, '\n');
   }
}

static void
print_function(struct strbuf *out, const struct ir_function *function)
{
   print_type(out, function->return_type);
   strbuf_printf(out, " %s(", function->name);
   for (unsigned i = 0; i < function->num_params; i++) {
      strbuf_puts(out, i ? ", " : "");
      print_declaration(out, function->params[i]);
   }
   strbuf_puts(out, ") ");
   print_block(out, function->body, 0);
   strbuf_putc(out, '\n');
}

void
glsl_print(const struct glsl_linked_shader *shader, struct strbuf *out)
{
   util_dynarray_foreach(&shader->globals, var) {
      print_declaration(out, *var);
      strbuf_puts(out, ";\n");
   }
   util_dynarray_foreach(&shader->functions, function)
      print_function(out, *function);
}
