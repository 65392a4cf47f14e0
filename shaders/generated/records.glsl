// `./dev generate` writes this file, with tools/generate/shared_glsl.lua.
// clang-format off

struct Launch {
    vec3 direction;
    vec3 offset;
    vec3 velocity;
    vec3 ribbon_axis;
    float spread;
    float speed;
    float inherit_velocity;
    float lifetime;
    float mass;
    float angle;
    float spin;
};

Launch read_launch(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return Launch(values[0].xyz, values[1].xyz, values[2].xyz, values[3].xyz, values[0].w, values[1].w, values[2].w, values[3].w, values[4].x, values[4].y, values[4].z);
}

struct Body {
    vec3 wrap_size;
    float mass_factor;
    float radius;
    float trail_seconds;
    float speed_factor;
};

Body read_body(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return Body(values[0].xyz, values[0].w, values[1].x, values[1].y, values[1].z);
}

struct Appearance {
    vec4 color;
    vec4 color_factor;
    vec3 pivot;
    float size;
    float size_factor;
    float aspect;
    float intensity;
    float min_pixels;
    float stretch;
    float depth_fade;
    float near_fade;
    float frame;
    float cells;
    float first_frame;
    float frame_count;
    float frame_rate;
    float light_wrap;
    float max_distance;
    float intensity_factor;
};

Appearance read_appearance(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return Appearance(values[0].xyzw, values[1].xyzw, values[2].xyz, values[2].w, values[3].x, values[3].y, values[3].z, values[3].w, values[4].x, values[4].y, values[4].z, values[4].w, values[5].x, values[5].y, values[5].z, values[5].w, values[6].x, values[6].y, values[6].z);
}

struct Orientation {
    vec4 axis_and_angle;
    vec3 euler_angles;
    vec3 angular_velocity;
    vec3 scale;
    vec3 scale_factor;
    float key_x;
    float key_y;
    float key_z;
    float key_w;
};

Orientation read_orientation(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return Orientation(values[0].xyzw, values[1].xyz, values[2].xyz, values[3].xyz, values[4].xyz, values[1].w, values[2].w, values[3].w, values[4].w);
}

struct Strip {
    vec4 color;
    vec4 color_factor;
    vec3 head_offset;
    vec3 head_axis;
    float width;
    float width_factor;
    float tile;
    float greatest_width_factor;
};

Strip read_strip(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return Strip(values[0].xyzw, values[1].xyzw, values[2].xyz, values[3].xyz, values[2].w, values[3].w, values[4].x, values[4].y);
}

struct FlarePiece {
    vec4 color;
    float radius;
    float position;
    float size;
    float shape;
};

FlarePiece read_flare_piece(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return FlarePiece(values[0].xyzw, values[1].x, values[1].y, values[1].z, values[1].w);
}

struct MaterialValues {
    vec3 uv_scroll;
    vec3 uv_scale;
    vec3 uv_offset;
    vec3 mask_offset;
    vec3 mask_scroll;
    vec3 mask_scale;
    float fresnel;
    float specular;
    float shininess;
    float distortion;
};

MaterialValues read_material_values(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return MaterialValues(values[0].xyz, values[1].xyz, values[2].xyz, values[3].xyz, values[4].xyz, values[5].xyz, values[0].w, values[1].w, values[2].w, values[3].w);
}

struct Erosion {
    vec4 edge_color;
    vec3 offset;
    vec3 scroll;
    vec3 scale;
    float amount;
    float softness;
    float edge_width;
    float edge_intensity;
};

Erosion read_erosion(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return Erosion(values[0].xyzw, values[1].xyz, values[2].xyz, values[3].xyz, values[1].w, values[2].w, values[3].w, values[4].x);
}

struct RampKey {
    vec4 color;
    float time;
    float bias;
    float slope;
};

RampKey read_ramp_key(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return RampKey(values[0].xyzw, values[1].x, values[1].y, values[1].z);
}

struct Light {
    float intensity;
    float range;
};

Light read_light(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return Light(values[0].x, values[0].y);
}

struct ActionValues {
    float chance;
    float count;
    float rate_per_meter;
    float velocity_share;
    float size_share;
    float event;
};

ActionValues read_action_values(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return ActionValues(values[0].x, values[0].y, values[0].z, values[0].w, values[1].x, values[1].y);
}

struct ColumnValue {
    vec4 vector;
};

ColumnValue read_column_value(Particle p, Row row, uint address, float along) {
    vec4 values[RECORD_VECTORS];
    read_record(p, row, address, along, values);
    return ColumnValue(values[0].xyzw);
}
