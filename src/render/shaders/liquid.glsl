// The optics of a liquid, from its block's colour and opacity. render/liquid.hpp has the same.
//
// Every response below is tuned for water, whose red, green and blue are 0.255, 0.65 and 1 of its
// strongest channel. Those three samples make a curve, on which any other colour's channels lie.

const vec3 water_colour = vec3(44.0, 112.0, 173.0) / 255.0;
const float water_opacity = 190.0 / 255.0;

vec3 channel_response(vec3 liquid, vec3 of_water) {
    vec3 share = liquid / max(max(liquid.r, liquid.g), max(liquid.b, 1e-3));
    const vec3 knots = water_colour / water_colour.b;
    vec3 weak = mix(of_water.rrr, of_water.ggg, clamp((share - knots.r) / (knots.g - knots.r), 0.0, 1.0));
    return mix(weak, of_water.bbb, clamp((share - knots.g) / (1.0 - knots.g), 0.0, 1.0));
}

// The light that the liquid scatters, given what water does.
vec3 liquid_scattering(vec3 liquid, vec3 of_water) {
    return liquid * liquid * channel_response(liquid, of_water / (water_colour * water_colour));
}

// Optical depth for each block, as a multiple of water's (Beer-Lambert).
float liquid_density(float opacity) {
    return log(1.0 - min(opacity, 0.999)) / log(1.0 - water_opacity);
}

// From 0 for a liquid that is seen into, to 1 for one that shows only its surface.
float liquid_thickness(float opacity, float glow) {
    return max(smoothstep(0.78, 0.97, opacity), smoothstep(0.0, 0.6, glow));
}
