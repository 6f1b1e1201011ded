/* SPDX-License-Identifier: MIT */

/* What the preprocessor hands to the parser. */

#pragma once

#include "util/diag.h"

/* The preprocessor takes no notice of those after RBRACE. */
/* clang-format off */
#define GLSL_PUNCTUATORS(TOKEN)                                               \
   TOKEN(HASH, "#") TOKEN(PASTE, "##") TOKEN(LBRACE, "{") TOKEN(RBRACE, "}")  \
   TOKEN(LPAREN, "(") TOKEN(RPAREN, ")") TOKEN(LBRACKET, "[")                 \
   TOKEN(RBRACKET, "]")                                                       \
   TOKEN(DOT, ".") TOKEN(COMMA, ",") TOKEN(COLON, ":") TOKEN(SEMICOLON, ";")  \
   TOKEN(QUESTION, "?") TOKEN(BANG, "!") TOKEN(TILDE, "~")                    \
   TOKEN(INC, "++") TOKEN(DEC, "--") TOKEN(PLUS, "+") TOKEN(MINUS, "-")       \
   TOKEN(STAR, "*") TOKEN(SLASH, "/") TOKEN(PERCENT, "%") TOKEN(SHL, "<<")    \
   TOKEN(SHR, ">>") TOKEN(LT, "<") TOKEN(GT, ">") TOKEN(LE, "<=")             \
   TOKEN(GE, ">=") TOKEN(EQ, "==") TOKEN(NE, "!=") TOKEN(AMPERSAND, "&")      \
   TOKEN(CARET, "^") TOKEN(BAR, "|") TOKEN(AND, "&&") TOKEN(XOR, "^^")        \
   TOKEN(OR, "||") TOKEN(ASSIGN, "=") TOKEN(ADD_ASSIGN, "+=")                 \
   TOKEN(SUB_ASSIGN, "-=") TOKEN(MUL_ASSIGN, "*=") TOKEN(DIV_ASSIGN, "/=")    \
   TOKEN(MOD_ASSIGN, "%=") TOKEN(SHL_ASSIGN, "<<=") TOKEN(SHR_ASSIGN, ">>=")  \
   TOKEN(AND_ASSIGN, "&=") TOKEN(XOR_ASSIGN, "^=") TOKEN(OR_ASSIGN, "|=")

enum glsl_token_kind {
   GLSL_TOK_EOF,

   /* The parser never sees these, nor # and ##. */
   GLSL_TOK_DIRECTIVE,    /* a # that begins a line */
   GLSL_TOK_NEWLINE,      /* the end of a directive */
   GLSL_TOK_PARAMETER,    /* in a macro's body; int_value says which */
   GLSL_TOK_END_OF_MACRO, /* after the expansion of `macro` */
   GLSL_TOK_INVALID,

   GLSL_TOK_INT_LITERAL,
   GLSL_TOK_FLOAT_LITERAL,
#define TOKEN(name, spelling) GLSL_TOK_##name,
   GLSL_PUNCTUATORS(TOKEN)
#undef TOKEN

   /* The rest are words, and have a name. glsl_keywords.py says which versions
    * have which keywords; in the others they are identifiers.
    */
   GLSL_TOK_IDENTIFIER,
   GLSL_TOK_RESERVED, /* reported, then passed on as an identifier */
   GLSL_TOK_TRUE, GLSL_TOK_FALSE, GLSL_TOK_IF, GLSL_TOK_ELSE, GLSL_TOK_FOR,
   GLSL_TOK_WHILE, GLSL_TOK_DO, GLSL_TOK_BREAK, GLSL_TOK_CONTINUE,
   GLSL_TOK_DISCARD, GLSL_TOK_RETURN, GLSL_TOK_PRECISION,

   GLSL_TOK_ATTRIBUTE, GLSL_TOK_CONST, GLSL_TOK_UNIFORM, GLSL_TOK_VARYING,
   GLSL_TOK_CENTROID, GLSL_TOK_INVARIANT, GLSL_TOK_IN, GLSL_TOK_OUT,
   GLSL_TOK_INOUT, GLSL_TOK_LAYOUT, GLSL_TOK_LOWP, GLSL_TOK_MEDIUMP,
   GLSL_TOK_HIGHP,

   GLSL_TOK_STRUCT,
   /* Built-in types, from here to the end. "mat2x2" is MAT2. */
   GLSL_TOK_VOID,
   GLSL_TOK_FLOAT, GLSL_TOK_VEC2, GLSL_TOK_VEC3, GLSL_TOK_VEC4,
   GLSL_TOK_INT, GLSL_TOK_IVEC2, GLSL_TOK_IVEC3, GLSL_TOK_IVEC4,
   GLSL_TOK_BOOL, GLSL_TOK_BVEC2, GLSL_TOK_BVEC3, GLSL_TOK_BVEC4,
   GLSL_TOK_MAT2, GLSL_TOK_MAT2X3, GLSL_TOK_MAT2X4,
   GLSL_TOK_MAT3X2, GLSL_TOK_MAT3, GLSL_TOK_MAT3X4,
   GLSL_TOK_MAT4X2, GLSL_TOK_MAT4X3, GLSL_TOK_MAT4,
   GLSL_TOK_SAMPLER1D, GLSL_TOK_SAMPLER2D, GLSL_TOK_SAMPLER3D,
   GLSL_TOK_SAMPLERCUBE, GLSL_TOK_SAMPLER2DRECT, GLSL_TOK_SAMPLER1DSHADOW,
   GLSL_TOK_SAMPLER2DSHADOW, GLSL_TOK_SAMPLER2DRECTSHADOW,
   GLSL_TOK_COUNT,
};
/* clang-format on */

/* A word. One shader has one of these for each spelling. */
struct glsl_name {
   struct glsl_name *next; /* in its hash bucket */
   struct glsl_macro *macro;
   struct glsl_symbol *symbol;         /* the parser's; starts as NULL */
   const struct glsl_keyword *keyword; /* set if any version has it */
   uint64_t key; /* of the text alone, so the same in every shader */
   uint32_t length;
   char text[]; /* ends with a NUL */
};

struct glsl_token {
   uint8_t kind;   /* enum glsl_token_kind */
   bool no_expand; /* a macro's name, met within its own expansion */
   uint16_t length;
   source_loc loc; /* of the macro's use, for a token from a macro's body */
   union {
      struct glsl_name *name;
      struct glsl_macro *macro;
      int32_t int_value;
      float float_value;
   };
   const char *text; /* `length` bytes, with no NUL */
};

/* ";" for GLSL_TOK_SEMICOLON, and so on for all punctuators. */
const char *glsl_punctuator_spelling(enum glsl_token_kind kind);
