/* SPDX-License-Identifier: MIT */

/* Checks each rule of a table against the interpreter. nir_algebraic.py writes
 * the cases, as `const nir_rule_case TABLE_cases[]`.
 */

#pragma once

#include "compiler/nir/nir_builder.h"

/* A pattern is a list of these, each operation before its sources. */
typedef struct {
   nir_op op;         /* const or undef for a leaf */
   nir_type type;     /* any, if the rule leaves it open */
   unsigned variable; /* from 1; 0 for a literal */
   double literal;
} nir_pattern_node;

typedef struct {
   const char *text; /* NULL ends the table */
   nir_rules apply;  /* this rule alone */
   bool exact;
   const nir_pattern_node *pattern;
} nir_rule_case;

/* Fails the test if a rule changes a result, or can never be applied. */
void nir_check_rules(const nir_rule_case *cases, const void *lower_data);
