// The shaders of every back end. shader_layout.hpp describes what they read.
//
// They avoid what is slow through ANGLE and on tile-based processors: flat varyings, `discard`, and derivatives.
// A varying that is the same at each corner may still arrive slightly off, so whole numbers are rounded.

#include <string>

#include <tierline/prepared_frame.hpp>

#include "draw/device/shader_layout.hpp"

namespace tierline {
namespace {

static_assert(textures_per_range == 8 && detail::table_width == 2048 && detail::texels_per_frame == 6,
              "the shaders spell these out");

constexpr const char* gl_prelude = R"(
#define TL_VARYING(place) TL_WAY
#define TL_TEXTURE(group, place) uniform highp sampler2D
#define TL_UNIFORMS uniform vec4 tl_uniforms[3]
#define TL_VERTEX gl_VertexID
)";

constexpr const char* vulkan_prelude = R"(
#define TL_VARYING(place) layout(location = place) TL_WAY
#define TL_TEXTURE(group, place) layout(set = group, binding = place) uniform sampler2D
#define TL_UNIFORMS layout(set = 1, binding = 0) uniform TlUniforms { vec4 tl_uniforms[3]; }
#define TL_VERTEX gl_VertexIndex
)";

constexpr const char* common_source = R"(
TL_VARYING(0) vec4 tl_offset_and_start;  // From the quad's first pixel; and that pixel's point in the source.
TL_VARYING(1) vec4 tl_steps;             // In the source, for a column and for a row.
TL_VARYING(2) vec4 tl_kept;              // The part of the source that shows.
TL_VARYING(3) vec4 tl_source;            // Its corner in the texture, and its size.
TL_VARYING(4) vec4 tl_tint;
TL_VARYING(5) vec4 tl_sampling;          // The size in pixels; the texture's slot; the filter + 4 * the role.
#if TL_MATERIALS
TL_VARYING(6) vec4 tl_material;          // Its address, low and high; the slots of the entries and the second image.
TL_VARYING(7) vec4 tl_corners;           // Of the entries in their texture, and of the quad's pixels.
#endif

#define TL_READ(table, address) texelFetch(table, ivec2((address) & 2047, (address) >> 11), 0)
)";

constexpr const char* vertex_source = R"(
TL_UNIFORMS;
TL_TEXTURE(0, 0) tl_table;
TL_TEXTURE(0, 1) tl_frames;
layout(location = 0) in uvec4 tl_first_words;
layout(location = 1) in uvec3 tl_last_words;

struct TlQuad {
    vec4 pixels, source, tint, kept;
    vec2 start;
    mat2 steps;
    float page;
    vec3 entries;
    int sampling, material;
};

const vec4 tl_all = vec4(-65536.0, -65536.0, 65536.0, 65536.0);

vec2 tl_halves(uint word) { return vec2(ivec2(int(word << 16), int(word)) >> 16); }
vec4 tl_color(uint word) { return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0; }
mat2 tl_matrix(vec4 columns) { return mat2(columns.xy, columns.zw); }
vec2 tl_nearest_edge(vec2 at) { return ceil(at - 0.5); }

// Of one of the range's textures. No texture is 8.
float tl_slot(float page) {
    vec4 slots = vec4(equal(tl_uniforms[1], vec4(page))) * vec4(0, 1, 2, 3) +
                 vec4(equal(tl_uniforms[2], vec4(page))) * vec4(4, 5, 6, 7);
    return page == 0.0 ? 8.0 : dot(slots, vec4(1));
}

TlQuad tl_plain_quad() {
    TlQuad quad;
    int mapping = int(tl_last_words.z);
    vec4 head = TL_READ(tl_table, mapping);
    int flags = int(head.z);
    quad.pixels = vec4(tl_halves(tl_first_words.x), tl_halves(tl_first_words.y));
    quad.tint = tl_color(tl_first_words.z);
    quad.source = vec4(tl_halves(tl_first_words.w), tl_halves(tl_last_words.y));
    quad.page = float(tl_last_words.x >> 4);
    quad.start = head.xy;
    quad.steps = tl_matrix(TL_READ(tl_table, mapping + 1));
    quad.sampling = flags & 15;
    quad.material = int(head.w);
    quad.kept = (flags & 16) != 0 ? vec4(0, 0, quad.source.zw) : tl_all;
    quad.entries = vec3(0);
    if ((flags & 32) != 0) {
        quad.kept = TL_READ(tl_table, mapping + 2);
        quad.entries = TL_READ(tl_table, mapping + 3).xyz;
    }
    return quad;
}

// As `for_each_picture` and `rasterize`. A point is a whole number and a fraction, so that a float holds it exactly.
TlQuad tl_sprite_quad(int role) {
    int style = int(tl_last_words.z);
    vec4 look = TL_READ(tl_table, style);
    vec4 point = TL_READ(tl_table, style + 2);
    vec4 clip = TL_READ(tl_table, style + 3);
    vec4 tail = TL_READ(tl_table, style + 4);
    int flags = int(tail.y);
    int part = int(tl_last_words.x >> 4) * 6 + role * 2;
    vec4 source = TL_READ(tl_frames, part);
    vec4 cel = TL_READ(tl_frames, part + 1);
    int image = int(tl_last_words.y) + int(cel.w) * 2;
    vec4 place = TL_READ(tl_table, image);

    vec4 own = vec4(ivec2(tl_first_words.xy) >> 16, vec2(tl_first_words.xy & 65535u) / 65536.0);
    vec4 pixel = (flags & 8) != 0 ? point : own;
    vec4 other = (flags & 8) != 0 ? own : point;
    vec2 offset = other.xy + other.zw;
    if ((flags & 4) != 0) pixel.zw = tl_nearest_edge(pixel.zw);
    if ((tl_last_words.x & 8u) != 0u) look.xy = -look.xy;
    mat2 axes = tl_matrix(look * cel.z);
    bool nearest = (flags & 3) == 0;
    vec2 at = pixel.zw;
    if (nearest && look.y == 0.0 && look.z == 0.0) {
        vec2 scale = look.xw * cel.z;
        vec2 rounds = vec2(notEqual(fract(cel.xy * scale), vec2(0))) * vec2(equal(fract(scale), vec2(0)));
        at = mix(at, tl_nearest_edge(at), notEqual(rounds, vec2(0)));
    }
    if ((flags & 32) != 0) {
        mat2 family = tl_matrix(TL_READ(tl_table, style + 1));
        offset = family * (at - pixel.zw + offset);
        at = pixel.zw;
        axes = family * axes;
    }
    offset += vec2(0, role == 0 ? tail.x : 0.0) - axes * cel.xy;
    vec2 whole = pixel.xy + floor(offset);
    at += offset - floor(offset);

    bool upright = (axes[0].y == 0.0 && axes[1].x == 0.0) || (axes[0].x == 0.0 && axes[1].y == 0.0);
    bool unscaled = upright && abs(axes[0] + axes[1]) == vec2(1);
    if (nearest && unscaled) at = tl_nearest_edge(at);
    // This settles ties as the reference renderer's nudge does, which is too small for a float.
    vec2 nudged = unscaled ? at : at - 1.0 / 1024.0;
    vec2 wide = axes[0] * source.z, tall = axes[1] * source.w;
    vec2 low = whole + tl_nearest_edge(nudged + min(wide, 0.0) + min(tall, 0.0));
    vec2 high = whole + tl_nearest_edge(nudged + max(wide, 0.0) + max(tall, 0.0));

    TlQuad quad;
    quad.pixels = vec4(max(low, clip.xy), min(high, clip.zw));
    float area = axes[0].x * axes[1].y - axes[0].y * axes[1].x;
    vec4 steps = vec4(axes[1].y, -axes[0].y, -axes[1].x, axes[0].x);
    if (any(greaterThanEqual(abs(steps), vec4(abs(area) * 1024.0)))) quad.pixels = vec4(0);
    quad.steps = tl_matrix(steps / (area != 0.0 ? area : 1.0));
    quad.start = quad.steps * (quad.pixels.xy - whole + 0.5 - (nearest ? nudged : at));
    quad.source = vec4(place.yz + source.xy, source.zw);
    quad.kept = upright ? tl_all : vec4(0, 0, source.zw);
    quad.page = place.x;
    quad.tint = tl_color(role == 2 ? tl_first_words.w : tl_first_words.z);
    // With no alpha, source-over only adds.
    if (role == 2 || (role == 1 && (flags & 16) != 0)) quad.tint.a = 0.0;
    quad.sampling = (flags & 3) + (role == 2 ? 8 : 4 - role * 4);
    quad.material = int(tail.z);
    quad.entries = vec3(0);
#if TL_MATERIALS
    quad.entries = TL_READ(tl_table, image + 1).xyz + vec3(0, source.xy);
#endif
    return quad;
}

void main() {
    // Each quad but the last ends with its last corner again, and each but the first starts with its first twice.
    int number = (TL_VERTEX + 1) / 6;
    int vertex = clamp(TL_VERTEX - number * 6, 0, 3);
    int roles = int(tl_last_words.x & 7u);
    int left = roles;
    if (number > 0) left &= left - 1;
    if (number > 1) left &= left - 1;

    TlQuad quad = TlQuad(vec4(0), vec4(0), vec4(0), vec4(0), vec2(0), mat2(1), 0.0, vec3(0), 0, 0);
    if (TL_SPRITES != 0 && left != 0) {
        quad = tl_sprite_quad((left & -left) >> 1);
    } else if (roles == 0 && number == 0) {
        quad = tl_plain_quad();
    }
    vec2 size = quad.pixels.zw - quad.pixels.xy;
    vec2 corner = vec2(vertex & 1, vertex >> 1);
    vec2 offset = corner * size;

    // A thin slanted quad, such as a line, is far smaller than its bounds: cover only it and a margin.
    vec2 margin = abs(quad.steps[0]) + abs(quad.steps[1]);
    vec2 from = quad.kept.xy - margin, to = quad.kept.zw + margin;
    float area = quad.steps[0].x * quad.steps[1].y - quad.steps[0].y * quad.steps[1].x;
    if ((to.x - from.x) * (to.y - from.y) < abs(area) * size.x * size.y) {
        offset = inverse(quad.steps) * (mix(from, to, corner) - quad.start) + 0.5;
    }
    // What shows nothing has all its corners at one point.
    vec2 at = size.x > 0.0 && size.y > 0.0 ? quad.pixels.xy + offset : vec2(0);
    gl_Position = vec4(at * tl_uniforms[0].xy + tl_uniforms[0].zw, 0, 1);

    tl_offset_and_start = vec4(offset, quad.start);
    tl_steps = vec4(quad.steps[0], quad.steps[1]);
    tl_kept = quad.kept;
    tl_source = quad.source;
    tl_tint = quad.tint;
    tl_sampling = vec4(size, tl_slot(quad.page), quad.sampling);
#if TL_MATERIALS
    float second = quad.material != 0 ? TL_READ(tl_table, quad.material + 7).x : 0.0;
    tl_material = vec4(quad.material & 2047, quad.material >> 11, tl_slot(quad.entries.x), tl_slot(second));
    tl_corners = vec4(quad.entries.yz, quad.pixels.xy);
#endif
}
)";

constexpr const char* fragment_source = R"(
TL_TEXTURE(2, 0) tl_page0;
TL_TEXTURE(2, 1) tl_page1;
TL_TEXTURE(2, 2) tl_page2;
TL_TEXTURE(2, 3) tl_page3;
TL_TEXTURE(2, 4) tl_page4;
TL_TEXTURE(2, 5) tl_page5;
TL_TEXTURE(2, 6) tl_page6;
TL_TEXTURE(2, 7) tl_page7;
layout(location = 0) out vec4 tl_result;

#define TL_FROM(page) textureLod(page, at / vec2(textureSize(page, 0)), 0.0)

// The sampler is linear. At a pixel's centre it gives that pixel alone.
vec4 tl_sample(float slot, vec2 at) {
    vec4 color = vec4(1);
    if (slot < 3.5) {
        if (slot < 1.5) {
            if (slot < 0.5) color = TL_FROM(tl_page0); else color = TL_FROM(tl_page1);
        } else {
            if (slot < 2.5) color = TL_FROM(tl_page2); else color = TL_FROM(tl_page3);
        }
    } else if (slot < 5.5) {
        if (slot < 4.5) color = TL_FROM(tl_page4); else color = TL_FROM(tl_page5);
    } else if (slot < 7.5) {
        if (slot < 6.5) color = TL_FROM(tl_page6); else color = TL_FROM(tl_page7);
    }
    return color;
}

int tl_filter_and_role() { return int(tl_sampling.w + 0.5); }

#if TL_MATERIALS
TL_TEXTURE(2, 8) tl_table;
// With no initial values, some compilers put warnings about these before the game's errors.
int tl_address = 0;
vec4 tl_head = vec4(0);

vec4 tl_recolored(vec2 centre) {
    vec4 color = round(tl_sample(tl_sampling.z, round(tl_source.xy) + centre) * 255.0);
    if (tl_material.z < 7.5) {
        vec4 entry = tl_sample(tl_material.z, round(tl_corners.xy) + centre);
        float place = round(entry.r * 255.0) - tl_head.x;
        if (entry.a > 0.5 && place >= 0.0 && place < tl_head.y) color = TL_READ(tl_table, tl_address + 9 + int(place));
    }
    if (tl_head.z != 0.0) {
        vec3 sums = vec3(dot(color, TL_READ(tl_table, tl_address + 1)), dot(color, TL_READ(tl_table, tl_address + 2)),
                         dot(color, TL_READ(tl_table, tl_address + 3)));
        color.rgb = clamp(floor(sums + 0.5), 0.0, max(max(color.r, color.g), color.b) > color.a ? 255.0 : color.a);
    }
    return color / 255.0;
}
#endif

// The filtered colour at a point of the source.
vec4 tl_picture(vec2 at) {
    int sampling = tl_filter_and_role();
    if ((sampling & 3) == 0) at = floor(at) + 0.5;
    if ((sampling & 3) == 3) {
        vec2 sharpness = 1.0 / clamp(abs(tl_steps.xy) + abs(tl_steps.zw), 1.0 / 255.0, 1.0);
        vec2 edge = floor(at + 0.5);
        at = edge + clamp((at - edge) * sharpness, -0.5, 0.5);
    }
    at = clamp(at, vec2(0.5), round(tl_source.zw) - 0.5);
#if TL_MATERIALS
    // The palette and the matrix come before the filter.
    if (sampling < 4 && tl_head.y + tl_head.z != 0.0) {
        vec2 first = floor(at - 0.5) + 0.5;
        vec4 sum = vec4(0);
        for (int tap = 0; tap < ((sampling & 3) == 0 ? 1 : 4); ++tap) {
            vec2 centre = first + vec2(tap & 1, tap >> 1);
            vec2 weights = 1.0 - abs(at - centre);
            sum += weights.x * weights.y * tl_recolored(centre);
        }
        return sum;
    }
#endif
    return tl_sample(tl_sampling.z, round(tl_source.xy) + at);
}

#if TL_SHADER
const int role_body = 0, role_shadow = 1, role_team = 2, role_paint = 3;
int role = 0;
float time = 0.0;
float parameters[8] = float[8](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
vec2 position = vec2(0), picture_size = vec2(0);

vec4 picture(vec2 uv) { return tl_picture(uv * round(tl_source.zw)); }

vec4 second_image(vec2 uv) {
    vec2 size = TL_READ(tl_table, tl_address + 8).xy;
    if (size.x == 0.0) return vec4(0);
    return tl_sample(tl_material.w, TL_READ(tl_table, tl_address + 7).yz + clamp(uv * size, vec2(0.5), size - 0.5));
}

vec4 fragment(vec2 uv);

vec4 tl_shaded(vec2 pixel, vec2 at) {
    vec4 first = TL_READ(tl_table, tl_address + 4), second = TL_READ(tl_table, tl_address + 5);
    vec4 view = TL_READ(tl_table, tl_address + 6);
    parameters = float[8](first.x, first.y, first.z, first.w, second.x, second.y, second.z, second.w);
    role = tl_filter_and_role() >> 2;
    time = view.x;
    position = (round(tl_corners.zw) + pixel + 0.5 - view.zw) / view.y;
    picture_size = TL_READ(tl_table, tl_address + 8).zw;
    if (picture_size.x == 0.0) picture_size = round(tl_source.zw);
    return clamp(fragment(at / round(tl_source.zw)), 0.0, 1.0);
}
#endif

void main() {
    vec2 pixel = floor(tl_offset_and_start.xy);
    vec2 at = tl_offset_and_start.zw + pixel.x * tl_steps.xy + pixel.y * tl_steps.zw;
    vec4 kept = round(tl_kept);
    bool covers = all(greaterThanEqual(vec4(pixel, at), vec4(0, 0, kept.xy))) &&
                  all(lessThan(vec4(pixel + 0.5, at), vec4(tl_sampling.xy, kept.zw)));
#if TL_MATERIALS
    tl_address = int(tl_material.x + 0.5) + (int(tl_material.y + 0.5) << 11);
    tl_head = tl_address != 0 ? TL_READ(tl_table, tl_address) : vec4(0);
#endif
    vec4 color;
#if TL_SHADER
    if (tl_head.w != 0.0) color = tl_shaded(pixel, at); else
#endif
    color = tl_picture(at);
    // Every blend leaves the target as it is under a colour of zero.
    tl_result = covers ? color * tl_tint : vec4(0);
}
)";

const char* version_of(Glsl dialect) {
    if (dialect == Glsl::es30) return "#version 300 es\nprecision highp float;\nprecision highp int;\n";
    return dialect == Glsl::vulkan ? "#version 450\n" : "#version 330 core\n";
}

}  // namespace

ShaderSource shader_source(Glsl dialect, const Program& program) {
    const bool has_shader = bool{program.shader};
    const Program::Kind kind = has_shader ? Program::Kind::materials : program.kind;
    const auto stage = [&](const char* way, const char* body) {
        return std::string{version_of(dialect)} + "#define TL_WAY " + way + "\n#define TL_MATERIALS " +
               (kind == Program::Kind::materials ? "1" : "0") + "\n#define TL_SPRITES " +
               (kind != Program::Kind::quads ? "1" : "0") + "\n#define TL_SHADER " + (has_shader ? "1" : "0") +
               (dialect == Glsl::vulkan ? vulkan_prelude : gl_prelude) + common_source + body;
    };
    ShaderSource source{stage("out", vertex_source), stage("in", fragment_source)};
    if (has_shader) source.fragment += "#line 1\n" + program.shader.source() + "\n";
    return source;
}

std::array<float, 12> shader_uniforms(const PreparedPass& pass, const DrawRange& range, float top) {
    std::array<float, 12> uniforms{2 / static_cast<float>(pass.size.width),
                                   -2 * top / static_cast<float>(pass.size.height), -1, top};
    for (std::size_t slot = 0; slot < textures_per_range; ++slot)
        uniforms[4 + slot] = static_cast<float>(range.textures[slot]);
    return uniforms;
}

}  // namespace tierline
