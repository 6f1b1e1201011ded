// SPDX-License-Identifier: MIT
// A bump-mapped surface under one point light.

uniform sampler2D albedo, normals;
uniform vec3 light_colour, ambient;
uniform float shininess, range;
varying vec2 uv;
varying vec3 to_light, to_eye;

void main()
{
   vec3 n = normalize(texture2D(normals, uv).xyz * 2.0 - 1.0);
   vec3 l = normalize(to_light);
   vec3 h = normalize(l + normalize(to_eye));

   float falloff = clamp(1.0 - dot(to_light, to_light) / (range * range), 0.0, 1.0);
   float diffuse = max(dot(n, l), 0.0);
   float specular = pow(max(dot(n, h), 0.0), shininess);

   vec4 surface = texture2D(albedo, uv);
   vec3 lit = (surface.rgb * diffuse + specular) * light_colour * falloff;
   gl_FragColor = vec4(surface.rgb * ambient + lit, surface.a);
}
