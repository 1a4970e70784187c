#include "peer.hpp"

#include <fmt/format.h>

#include "batch.hpp"
#include "image/mipmaps.hpp"
#include "opengl.hpp"
#include "pipeline/place.hpp"
#include "timing.hpp"

namespace pinhole::race {
namespace {

/// The pieces of GLSL that differ between looks. Each passes on only what it needs.
struct Recipe {
    const char* passed;  ///< PASSED stands for `out` or `in`.
    const char* per_vertex;
    const char* per_pixel;  ///< Sets `rgb`.
    bool face_normals = false;
};

constexpr Recipe unlit_recipe{"flat PASSED vec3 tint;", "tint = color;", "rgb = tint;"};
constexpr Recipe flat_by_vertex{"flat PASSED vec3 tint;", "tint = color * light_on(normal);", "rgb = tint;", true};
constexpr Recipe flat_by_slope{"flat PASSED vec3 tint; PASSED vec3 place;", "tint = color; place = position;",
                               "rgb = tint * light_on(normalize(cross(dFdy(place), dFdx(place))));"};
constexpr Recipe gouraud_recipe{"PASSED vec3 tint;", "tint = color * light_on(normal);", "rgb = tint;"};
constexpr Recipe textured_recipe{"PASSED vec3 tint; PASSED vec2 spot;", "tint = color * light_on(normal); spot = uv;",
                                 "rgb = tint * texture(picture, spot).rgb;"};
constexpr Recipe phong_recipe{"flat PASSED vec3 tint; PASSED vec3 place, facing;",
                              "tint = color; place = position; facing = normal;", R"(
    vec3 n = normalize(facing);
    float gloss = pow(max(dot(n, normalize(to_light + normalize(eye - place))), 0.0), shininess);
    rgb = tint * light_on(n) + light_color * (dot(n, to_light) > 0.0 ? specular * gloss : 0.0);)"};

constexpr const char* glsl_uniforms = R"(
    uniform mat4 clip_from_world;
    uniform vec3 eye, to_light, light_color;
    uniform float ambient, opacity, specular, shininess;
    uniform sampler2D picture;
    vec3 light_on(vec3 n) { return ambient + light_color * max(dot(n, to_light), 0.0); })";

std::vector<Recipe> recipes_for(const Material& material) {
    if (material.texture) return {textured_recipe};
    switch (material.shading) {
        case Shading::unlit: return {unlit_recipe};
        case Shading::flat: return {flat_by_vertex, flat_by_slope};
        case Shading::gouraud: return {gouraud_recipe};
        default: return {phong_recipe};
    }
}

class Peer {
public:
    Peer(const Scene& scene, const Batch& merged, const Recipe& recipe)
        : scene_(scene),
          camera_(settle_camera(scene)),
          material_(scene.objects[0].material),
          batch_(recipe.face_normals ? with_face_normals(merged) : merged),
          in_order_(material_.opacity < 1 || scene.visibility == Visibility::painter) {
        load_program(recipe);
        load_arrays();
        if (material_.texture) load_texture(*material_.texture.mipmaps());
        set_up_targets();
    }

    Lap run(int frames) {
        std::vector<double> times;
        for (int frame = -warm_up_frames; frame < frames; ++frame) {
            const Viewpoint from = viewpoint_of(camera_, time_of(frame));
            aim(from);
            sort_faces(from.forward);
            glFinish();
            const double elapsed = milliseconds([&] { draw(); });
            if (frame >= 0) times.push_back(elapsed);
        }
        Image image(scene_.image.width, scene_.image.height);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
        glReadPixels(0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
        if (const GLenum error = glGetError()) throw Error(fmt::format("OpenGL reports error {:#x}", error));
        return {median(times), std::move(image)};
    }

private:
    void set(const char* name, float value) const { glUniform1f(glGetUniformLocation(program_, name), value); }
    void set(const char* name, const Vec3f& v) const {
        glUniform3f(glGetUniformLocation(program_, name), v.x, v.y, v.z);
    }

    void load_program(const Recipe& recipe) {
        program_ = gl_.use_program(fmt::format(R"(#define PASSED out
                {} {}
                in vec3 position, normal, color;
                in vec2 uv;
                void main() {{ gl_Position = clip_from_world * vec4(position, 1.0); {} }})",
                                               glsl_uniforms, recipe.passed, recipe.per_vertex),
                                   fmt::format(R"(#define PASSED in
                {} {}
                out vec4 pixel;
                void main() {{ vec3 rgb; {} pixel = vec4(rgb, opacity); }})",
                                               glsl_uniforms, recipe.passed, recipe.per_pixel));
        const Color& light = scene_.lights[0].color;
        set("light_color", {light.r, light.g, light.b});
        set("ambient", scene_.ambient);
        set("opacity", material_.opacity);
        set("specular", material_.specular);
        set("shininess", material_.shininess);
    }

    void load_arrays() {
        const auto load = [&](const char* name, const auto& values, int floats) {
            const GLint location = glGetAttribLocation(program_, name);
            if (location < 0) return;
            gl_.upload(GL_ARRAY_BUFFER, values);
            glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, 0, nullptr);
            glEnableVertexAttribArray(location);
        };
        load("position", batch_.positions, 3);
        load("normal", batch_.normals, 3);
        load("color", batch_.colors, 3);
        load("uv", batch_.uvs, 2);
        const auto load_elements = [&](GLenum primitive, const auto& elements) {
            gl_.upload(GL_ELEMENT_ARRAY_BUFFER, elements);
            primitive_ = primitive;
            corners_ = static_cast<GLsizei>(elements.size() * elements[0].size());
        };
        if (material_.draw == Draw::wire) return load_elements(GL_LINES, distinct_edges(batch_));
        load_elements(GL_TRIANGLES, batch_.faces);
    }

    /// Only the full size is taken from Pinhole; the driver makes its own smaller levels.
    static void load_texture(const Mipmaps& texture) {
        const Mipmaps::Level& full = texture.levels[0];
        std::vector<Pixel> texels(static_cast<std::size_t>(full.height) * full.stride);
        for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = texture.texels[full.first + i].own;
        glPixelStorei(GL_UNPACK_ROW_LENGTH, full.stride);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<int>(full.width), static_cast<int>(full.height), 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }

    void set_up_targets() {
        const ImageSettings& image = scene_.image;
        drawn_ = gl_.make_target(image.width, image.height, image.samples, !in_order_);
        resolved_ = image.samples == 1 ? drawn_ : gl_.make_target(image.width, image.height, 1, false);
        glViewport(0, 0, image.width, image.height);
        glClearColor(image.background.r, image.background.g, image.background.b, 1);
        glDisable(GL_DITHER);
        glFrontFace(GL_CW);  // The picture is drawn top row first, which OpenGL takes for a mirror image.
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        if (material_.opacity < 1) glEnable(GL_BLEND);
        if (material_.cull == Cull::back) glEnable(GL_CULL_FACE);
        if (!in_order_) glEnable(GL_DEPTH_TEST);
    }

    /// The same lens as a matrix, with no far plane.
    void aim(const Viewpoint& from) const {
        const double pixels = camera_.focal * camera_.scale.value_or(0);
        const auto row = [&](const Vec3& axis, double added = 0) {
            const Vec3f in_floats = to_float(axis);
            return std::array{in_floats.x, in_floats.y, in_floats.z,
                              static_cast<float>(added - dot(axis, from.position))};
        };
        const std::array rows{row(from.right * (2 * pixels / scene_.image.width)),
                              row(from.up * (-2 * pixels / scene_.image.height)),
                              row(from.forward, -2 * camera_.near.value_or(0)), row(from.forward)};
        glUniformMatrix4fv(glGetUniformLocation(program_, "clip_from_world"), 1, GL_TRUE, rows[0].data());
        const Vec3 travel = unit(scene_.lights[0].direction.value_or(Vec3{}));
        set("to_light", to_float(-transform_direction({from.right, from.up, from.forward}, travel)));
        set("eye", to_float(from.position));
    }

    void sort_faces(const Vec3& forward) const {
        if (!in_order_ && scene_.objects.size() == 1) return;
        const std::vector<Face> faces =
            in_order_ ? far_faces_first(batch_, forward) : near_objects_first(batch_, scene_, forward);
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(faces.size() * sizeof(Face)), faces.data());
    }

    void draw() const {
        glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDrawElements(primitive_, corners_, GL_UNSIGNED_INT, nullptr);
        if (resolved_ != drawn_) {
            const int width = scene_.image.width, height = scene_.image.height;
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
            glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        }
        glFinish();
    }

    OpenGl gl_;
    const Scene& scene_;
    Camera camera_;
    const Material& material_;
    Batch batch_;
    bool in_order_;
    GLuint program_ = 0, drawn_ = 0, resolved_ = 0;
    GLenum primitive_ = GL_TRIANGLES;
    GLsizei corners_ = 0;
};

}  // namespace

Lap run_llvmpipe(const Scene& scene, int frames) {
    const Batch batch = merge(scene);
    std::optional<Lap> best;
    for (const Recipe& recipe : recipes_for(scene.objects[0].material)) {
        Lap lap = Peer(scene, batch, recipe).run(frames);
        // The picture is always the first recipe's, as normals from slopes are rough on small faces.
        if (best) best->median_ms = std::min(best->median_ms, lap.median_ms);
        if (!best) best = std::move(lap);
    }
    return best.value();
}

}  // namespace pinhole::race
