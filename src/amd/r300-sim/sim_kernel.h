/* SPDX-License-Identifier: MIT */

/* The register writes that the kernel's checker refuses. Its rules on sizes
 * are with the units that use the buffers.
 */

#pragma once

#include "sim_context.h"

void sim_kernel_check_write(struct sim_context *ctx, unsigned address,
                            uint32_t value);
