/* SPDX-License-Identifier: MIT */

#include "gallium/frontends/gl/gl_matrix.h"

#include <math.h>

#include "util/macros.h"

const struct gl_matrix gl_identity = {
   {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}},
};

struct gl_matrix
gl_ortho(const float bounds[6])
{
   struct gl_matrix result = gl_identity;

   for (unsigned axis = 0; axis < 3; axis++) {
      float low = bounds[2 * axis], high = bounds[2 * axis + 1];
      result.m[axis][axis] = (axis == 2 ? -2 : 2) / (high - low);
      result.m[3][axis] = -(high + low) / (high - low);
   }
   return result;
}

struct gl_matrix
gl_frustum(const float bounds[6])
{
   struct gl_matrix result = {0};
   float near = bounds[4], far = bounds[5];

   for (unsigned axis = 0; axis < 2; axis++) {
      float low = bounds[2 * axis], high = bounds[2 * axis + 1];
      result.m[axis][axis] = 2 * near / (high - low);
      result.m[2][axis] = (high + low) / (high - low);
   }
   result.m[2][2] = -(far + near) / (far - near);
   result.m[2][3] = -1;
   result.m[3][2] = -2 * far * near / (far - near);
   return result;
}

struct gl_matrix
gl_transpose(struct gl_matrix matrix)
{
   for (unsigned column = 0; column < 4; column++) {
      for (unsigned row = 0; row < column; row++)
         SWAP(matrix.m[column][row], matrix.m[row][column]);
   }
   return matrix;
}

/* Gauss-Jordan elimination on the columns. */
struct gl_matrix
gl_inverse(struct gl_matrix matrix)
{
   struct gl_matrix inverse = gl_identity;
   float(*a)[4] = matrix.m, (*b)[4] = inverse.m;

   for (unsigned i = 0; i < 4; i++) {
      unsigned pivot = i;
      for (unsigned c = i + 1; c < 4; c++)
         pivot = fabsf(a[c][i]) > fabsf(a[pivot][i]) ? c : pivot;

      float divisor = a[pivot][i];
      for (unsigned row = 0; row < 4; row++) {
         a[pivot][row] /= divisor;
         b[pivot][row] /= divisor;
         SWAP(a[i][row], a[pivot][row]);
         SWAP(b[i][row], b[pivot][row]);
      }

      for (unsigned c = 0; c < 4; c++) {
         float factor = c == i ? 0 : a[c][i];
         for (unsigned row = 0; row < 4; row++) {
            a[c][row] -= factor * a[i][row];
            b[c][row] -= factor * b[i][row];
         }
      }
   }
   return inverse;
}
