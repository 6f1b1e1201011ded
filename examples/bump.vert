// SPDX-License-Identifier: MIT
// Moves the light and the eye into the surface's tangent space.

uniform vec3 light_position, eye_position;
attribute vec3 tangent;
varying vec2 uv;
varying vec3 to_light, to_eye;

void main()
{
   mat3 basis = mat3(tangent, cross(gl_Normal, tangent), gl_Normal);

   to_light = (light_position - gl_Vertex.xyz) * basis;
   to_eye = (eye_position - gl_Vertex.xyz) * basis;
   uv = gl_MultiTexCoord0.xy;
   gl_Position = ftransform();
}
