/* SPDX-License-Identifier: MIT */

/* Linked to the command's libraries, this is the floor for its start-up. */

int
main(void)
{
   return 0;
}
