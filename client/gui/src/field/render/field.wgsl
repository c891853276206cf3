// The ground and every sprite. Colours are mixed as sRGB, and made linear only on the way out.

struct Globals {
    // From the field to clip space.
    scale: vec2<f32>,
    offset: vec2<f32>,
    ground_half_size: vec2<f32>,
    seconds: f32,
    shore: f32,
    sun: vec3<f32>,
    // From 0 up close to 1 in the overview.
    calm: f32,
    trodden: vec3<f32>,
    // How rough the soil is.
    grit: f32,
    dry_moss: vec4<f32>,
    lush_moss: vec4<f32>,
    shallows: vec4<f32>,
    deeps: vec4<f32>,
}

struct Sprite {
    @location(0) at: vec2<f32>,
    @location(1) axis: vec2<f32>,
    @location(2) stretch: f32,
    @location(3) cell: vec4<f32>,
    @location(4) colour: vec4<f32>,
    // Light, wash, flash and lift.
    @location(5) finish: vec4<f32>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var soil_map: texture_2d<f32>;
@group(0) @binding(2) var cover_map: texture_2d<f32>;
@group(0) @binding(3) var grain_tile: texture_2d<f32>;
@group(0) @binding(4) var colour_atlas: texture_2d<f32>;
@group(0) @binding(5) var surface_atlas: texture_2d<f32>;
@group(0) @binding(6) var clamped: sampler;
@group(0) @binding(7) var tiled: sampler;

// The width of the grain's tile, in u.
const TILE: f32 = 40.0;
// The width of the atlas, in the units of a sprite's cell.
const ATLAS_UNITS: f32 = 128.0;

// Within 0.2% of the sRGB curve, and far cheaper than `pow` where a CPU does the drawing.
fn to_linear(c: vec3<f32>) -> vec3<f32> {
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

struct GroundPoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) place: vec2<f32>,
}

// One triangle that covers the screen.
@vertex
fn ground_vertex(@builtin(vertex_index) index: u32) -> GroundPoint {
    let clip = vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return GroundPoint(vec4(clip, 0.0, 1.0), (clip - globals.offset) / globals.scale);
}

@fragment
fn ground_fragment(in: GroundPoint) -> @location(0) vec4<f32> {
    let flipped = vec2(in.place.x, -in.place.y);
    let uv = flipped / globals.ground_half_size * 0.5 + 0.5;
    let soil = textureSample(soil_map, clamped, uv);
    let cover = textureSample(cover_map, clamped, uv);
    let grain = textureSampleBias(grain_tile, tiled, flipped / TILE, -0.5);
    let wear = smoothstep(0.0, 0.7, cover.r) * 0.85;

    // Trodden soil is paler and smoother.
    let detail = 1.0 - 0.8 * globals.calm;
    let relief = mix(1.0, grain.r * 2.0, globals.grit * detail * (1.0 - wear * 0.45));
    let earth = mix(soil.rgb, globals.trodden, wear * 0.8) * relief * (1.0 + (grain.a - 0.3) * vec3(0.12, 0.2, 0.3));
    // Moss is kept calm, since ants must stand out from it. Its tallest sprigs are the last to be worn away.
    let moss = mix(globals.dry_moss.rgb, globals.lush_moss.rgb, cover.a) * mix(1.0, grain.g * 2.0, 0.7 * detail);
    let mossy = saturate((soil.a * 1.2 - wear * 1.5 + mix(0.4, grain.b, detail) * 0.75 - 0.8) * (1.0 + 5.0 * detail));
    var colour = mix(earth, moss, mossy);
    // From afar the ground is dim and grey, so that every colony's colour stands out from it.
    colour = mix(colour, vec3(0.06 + 0.3 * dot(colour, vec3(0.3, 0.5, 0.2))), 0.52 * globals.calm);

    let depth = (cover.g * 2.0 - 1.0) * globals.shore;
    // From afar, ripples would be too fine for the pixels.
    let ripples = smoothstep(0.5, 0.15, fwidth(in.place.x));
    if depth > -1.5 {
        colour = water(colour, in.place, depth, ripples);
    }
    return vec4(to_linear(colour * cover.b * 2.0), 1.0);
}

fn water(bed: vec3<f32>, place: vec2<f32>, depth: f32, ripples: f32) -> vec3<f32> {
    let time = globals.seconds;
    let bent = place + 1.3 * sin(place.yx * vec2(0.43, 0.37) + time * vec2(0.5, -0.4));
    let swell = 1.3 * sin(bent.x * 0.35 + bent.y * 0.8 + time * 0.9) + 0.7 * sin(bent.x * 0.9 - bent.y * 0.2 - time * 0.7);
    let lap = depth + 0.08 * swell;
    let deep = saturate(depth / globals.shore);
    var pond = mix(globals.shallows.rgb, globals.deeps.rgb, deep * (2.0 - deep));
    pond = mix(bed * vec3(0.7, 0.9, 0.9), pond, saturate(0.45 + depth * 0.22));
    pond += ripples * vec3(0.5, 0.7, 0.75) * (0.018 * swell + 0.07 * smoothstep(0.3, 0.0, abs(swell - 0.9)));
    pond += 0.2 * smoothstep(0.35, 0.05, lap);
    let wet = bed * mix(1.0, 0.62, smoothstep(-1.5, -0.1, depth));
    return mix(wet, pond, smoothstep(-0.06, 0.06, lap));
}

struct SpritePoint {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    // The sun, turned into the picture's own axes.
    @location(1) @interpolate(flat) sun: vec2<f32>,
    @location(2) @interpolate(flat) colour: vec4<f32>,
    @location(3) @interpolate(flat) finish: vec4<f32>,
}

// Each sprite is one instance of six vertices: there is no mesh.
fn corner_of(index: u32, sprite: Sprite, as_shadow: bool) -> SpritePoint {
    let bit = 1u << index;
    var corner = vec2(select(-1.0, 1.0, (bit & 0x32u) != 0u), select(-1.0, 1.0, (bit & 0x2cu) != 0u));
    let atlas = vec2<f32>(textureDimensions(colour_atlas));
    let cell = round(sprite.cell * 255.0) * atlas.x / ATLAS_UNITS;
    let finish = sprite.finish;
    var at = sprite.at;
    if as_shadow {
        at -= globals.sun.xy * finish.w * (255.0 / 32.0) * 1.3;
        corner *= sign(finish.w);
    }
    let across = vec2(-sprite.axis.y, sprite.axis.x);
    let place = at + sprite.axis * corner.x + across * corner.y * sprite.stretch * cell.w / cell.z;
    let texel = cell.xy + cell.zw * 0.5 + (cell.zw * 0.5 - 0.5) * vec2(corner.x, -corner.y);
    let sun = vec2(dot(globals.sun.xy, sprite.axis), dot(globals.sun.xy, across)) / max(length(across), 1e-6);
    let uv = texel / atlas;
    return SpritePoint(vec4(place * globals.scale + globals.offset, 0.0, 1.0), uv, sun, sprite.colour, finish);
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> SpritePoint {
    return corner_of(index, sprite, false);
}

@vertex
fn shadow_vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> SpritePoint {
    return corner_of(index, sprite, true);
}

@fragment
fn sprite_fragment(in: SpritePoint) -> @location(0) vec4<f32> {
    // The bias keeps legs crisp.
    let texel = textureSampleBias(colour_atlas, clamped, in.uv, -0.5);
    let surface = textureSampleBias(surface_atlas, clamped, in.uv, -0.5);
    let per_cover = 1.0 / max(texel.a, 0.004);
    let slope = (surface.xy * 2.0 - 1.004) * per_cover;
    let normal = vec3(slope, sqrt(saturate(1.0 - dot(slope, slope))));
    let sun = vec3(in.sun, globals.sun.z);
    let lit = saturate(1.0 - in.finish.x * 2.0);

    var shine = saturate(dot(normal, normalize(sun + vec3(0.0, 0.0, 1.0))));
    for (var squaring = 0; squaring < 5; squaring++) {
        shine *= shine;
    }
    let light = mix(1.0, 0.5 + 0.72 * saturate(dot(normal, sun)), lit);
    let own = texel.rgb * per_cover;
    let brightness = max(own.r, max(own.g, own.b));
    let washed = in.colour.rgb * (0.55 + 0.55 * brightness) * saturate(brightness * 7.0);
    let dyed = mix(own * mix(vec3(1.0), in.colour.rgb, saturate(surface.w * per_cover)), washed, in.finish.y);
    let colour = saturate(dyed * light + (shine * lit * surface.z + in.finish.z * texel.a * saturate(brightness * 7.0)) * per_cover);
    let opacity = texel.a * in.colour.a;
    // The target blends linear light, in which thin dark lines all but vanish. So dark texels cover more.
    let darkness = 1.0 - max(colour.r, max(colour.g, colour.b));
    let cover = opacity * (1.0 + darkness * (1.0 - opacity));
    return vec4(to_linear(colour) * opacity, cover * saturate(2.0 - in.finish.x * 2.0));
}

@fragment
fn shadow_fragment(in: SpritePoint) -> @location(0) vec4<f32> {
    return vec4(0.0, 0.0, 0.0, textureSampleBias(colour_atlas, clamped, in.uv, 0.8).a * in.colour.a * 0.62);
}
