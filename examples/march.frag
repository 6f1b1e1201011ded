// SPDX-License-Identifier: MIT
// Steps across a height map until it meets high ground.

uniform sampler2D height;
varying vec2 start, direction;

void main()
{
   vec2 place = start;
   for (int i = 0; i < 16; i++) {
      if (i == 3 || texture2D(height, place).a > 0.5)
         break;
      place += direction;
   }
   gl_FragColor = vec4(place, 0.0, 1.0);
}
