/* SPDX-License-Identifier: MIT */

#include "amd/r300/r300_capture.h"

#include <ctype.h>
#include <limits.h>

#include "amd/r300/r300_packet.h"
#include "amd/r300/r300_reg_info.h"
#include "util/text.h"

static const struct {
   const char *keyword, *usage;
   unsigned min_numbers, max_numbers;
} kinds[] = {
   [R300_CAPTURE_SUBMIT] = {"submit", "submit", 0, 0},
   [R300_CAPTURE_RELOC] = {"reloc", "reloc INDEX HANDLE", 2, 2},
   [R300_CAPTURE_REG] = {"reg", "reg ADDRESS VALUE", 2, 2},
   [R300_CAPTURE_PACKET3] = {"packet3", "packet3 OPCODE WORD...", 2, UINT_MAX},
};

struct parser {
   struct diag_log *log;
   const struct diag_source *source;
   const char *next, *line_end;
   const char *token;
   size_t length;
   struct r300_capture capture;
};

static bool
next_token(struct parser *p)
{
   while (p->next < p->line_end && isblank((unsigned char)*p->next))
      p->next++;
   p->token = p->next;
   while (p->next < p->line_end && !isblank((unsigned char)*p->next))
      p->next++;
   p->length = p->next - p->token;
   return p->length > 0;
}

static source_loc
token_loc(const struct parser *p)
{
   return p->source->base + (p->token - p->source->text);
}

static bool
parse_number(struct parser *p)
{
   uint32_t number = 0;

   for (size_t i = 0; i < p->length; i++) {
      unsigned char digit = p->token[i];
      if (!isxdigit(digit) || i == 8) {
         diag_error(p->log, token_loc(p),
                    "expected up to 8 hexadecimal digits");
         return false;
      }
      number = number * 16 +
               (isdigit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10);
   }
   util_dynarray_append(p->log->arena, &p->capture.numbers, number);
   return true;
}

static void
parse_line(struct parser *p)
{
   if (!next_token(p) || *p->token == '#')
      return;

   struct r300_capture_line line = {0, token_loc(p), p->capture.numbers.count};
   while (strlen(kinds[line.kind].keyword) != p->length ||
          memcmp(kinds[line.kind].keyword, p->token, p->length) != 0) {
      if (++line.kind == ARRAY_SIZE(kinds)) {
         diag_error(p->log, line.loc, "expected submit, reloc, reg or packet3");
         return;
      }
   }
   for (; next_token(p); line.count++) {
      if (!parse_number(p))
         return;
   }

   if (line.count < kinds[line.kind].min_numbers ||
       line.count > kinds[line.kind].max_numbers)
      diag_error(p->log, line.loc, "expected `%s`", kinds[line.kind].usage);
   else
      util_dynarray_append(p->log->arena, &p->capture.lines, line);
}

struct r300_capture
r300_capture_parse(struct diag_log *log, const struct diag_source *source)
{
   struct diag_source clean;
   if (!text_check(log, source, &clean))
      return (struct r300_capture){0};

   const char *end = clean.text + clean.length;
   struct parser p = {log, &clean, clean.text};
   while (p.next < end) {
      p.line_end = p.next;
      while (p.line_end < end && *p.line_end != '\n' && *p.line_end != '\r')
         p.line_end++;
      parse_line(&p);
      p.next = p.line_end + (p.line_end < end);
   }
   return p.capture;
}

const struct r300_chip *
r300_capture_guess_chip(const struct r300_capture *capture)
{
   const struct r300_chip *best = NULL;
   unsigned fewest = UINT_MAX;

   for (enum r300_generation gen = 0; gen <= R300_GEN_R500; gen++) {
      const struct r300_chip *chip = r300_chip_for_generation(gen);
      unsigned refused = 0;
      util_dynarray_foreach(&capture->lines, line) {
         refused +=
            line->kind == R300_CAPTURE_REG &&
            !r300_reg_is_writable(chip, capture->numbers.data[line->first]);
      }
      if (refused < fewest) {
         best = chip;
         fewest = refused;
      }
   }
   return best;
}

void
r300_capture_print(struct strbuf *out, const uint32_t *words, unsigned count)
{
   const uint32_t *next = words, *end = words + count;
   struct r300_packet packet;

   while (next < end && r300_packet_read(&next, end, &packet)) {
      for (unsigned i = 0; packet.type == 0 && i < packet.count; i++) {
         strbuf_printf(out, "reg %04x %08x\n", packet.address + i * packet.step,
                       packet.body[i]);
      }
      if (packet.type == 3) {
         strbuf_printf(out, "packet3 %02x", packet.opcode);
         for (unsigned i = 0; i < packet.count; i++)
            strbuf_printf(out, " %08x", packet.body[i]);
         strbuf_putc(out, '\n');
      }
   }
}
