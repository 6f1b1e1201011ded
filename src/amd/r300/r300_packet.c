/* SPDX-License-Identifier: MIT */

#include "amd/r300/r300_packet.h"

bool
r300_packet_read(const uint32_t **next, const uint32_t *end,
                 struct r300_packet *packet)
{
   struct r300_packet0 header = r300_packet0_unpack(**next);

   *packet = (struct r300_packet){
      .type = header.type,
      .address = header.reg * 4,
      .step = header.one_reg ? 0 : 4,
      .opcode = r300_packet3_unpack(**next).opcode,
      .body = *next + 1,
      .count = header.type == 2 ? 0 : header.count + 1,
   };
   if (header.type == 1 || packet->count > (size_t)(end - packet->body))
      return false;

   *next = packet->body + packet->count;
   return true;
}
