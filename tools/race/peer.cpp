#include "peer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "batch.hpp"
#include "image/mipmaps.hpp"
#include "opengl.hpp"
#include "pipeline/place.hpp"
#include "recipes.hpp"
#include "timing.hpp"

namespace pinhole::race {
namespace {

/// A matrix, row by row.
using Rows = std::array<std::array<float, 4>, 4>;

/// As large as Pinhole's.
constexpr int depth_map_side = 1024;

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
        load_texture("picture", 0, material_.texture);
        load_texture("normal_map", 1, material_.normal_texture);
        load_texture("finish_map", 2, material_.metallic_roughness_texture);
        if (depth_program_ != 0) make_depth_map(3);
        set_up_targets();
    }

    Lap run(int frames) {
        std::vector<double> times;
        for (int frame = -warm_up_frames; frame < frames; ++frame) {
            const Viewpoint from = viewpoint_of(camera_, time_of(frame));
            aim(from);
            place_lights(from);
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

    static void set(GLuint program, const char* name, const Rows& rows) {
        glProgramUniformMatrix4fv(program, glGetUniformLocation(program, name), 1, GL_TRUE, rows[0].data());
    }

    /// Makes and binds the texture that a sampler reads.
    GLuint make_texture(const char* sampler, int unit) const {
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture);
        glUniform1i(glGetUniformLocation(program_, sampler), unit);
        return texture;
    }

    void load_program(const Recipe& recipe) {
        if (scene_.lights[0].shadows)
            depth_program_ = gl_.use_program(vertex_source(depth_recipe), fragment_source(depth_recipe, 0));
        const auto lamps = std::ranges::count_if(scene_.lights, [](const Light& l) { return l.position.has_value(); });
        program_ = gl_.use_program(vertex_source(recipe), fragment_source(recipe, static_cast<int>(lamps)));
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
        if (material_.normal_texture) load("tangent", tangents_of(batch_), 3);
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
    void load_texture(const char* sampler, int unit, const Texture& handle) const {
        if (!handle) return;
        make_texture(sampler, unit);
        const Mipmaps& texture = *handle.mipmaps();
        const Mipmaps::Level& full = texture.levels[0];
        std::vector<Pixel> texels(static_cast<std::size_t>(full.height) * full.stride);
        for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = texture.texels[full.first + i].own;
        glPixelStorei(GL_UNPACK_ROW_LENGTH, full.stride);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<int>(full.width), static_cast<int>(full.height), 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }

    void make_depth_map(int unit) {
        const GLuint texture = make_texture("depth_map", unit);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, depth_map_side, depth_map_side, 0, GL_DEPTH_COMPONENT,
                     GL_FLOAT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glGenFramebuffers(1, &depth_map_);
        glBindFramebuffer(GL_FRAMEBUFFER, depth_map_);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0);
        glDrawBuffer(GL_NONE);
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
        const Rows rows{row(from.right * (2 * pixels / scene_.image.width)),
                        row(from.up * (-2 * pixels / scene_.image.height)),
                        row(from.forward, -2 * camera_.near.value_or(0)), row(from.forward)};
        set(program_, "clip_from_world", rows);
        set("eye", to_float(from.position));
    }

    /// They ride on the camera. At most one is a sun.
    void place_lights(const Viewpoint& from) const {
        const Transform world_from_camera{from.right, from.up, from.forward, from.position};
        int lamp = 0;
        for (const Light& light : scene_.lights) {
            const auto channel = [&](float value) {
                const bool is_decoded = material_.shading == Shading::physical;
                return light.strength * (is_decoded ? std::pow((value + 0.055F) / 1.055F, 2.4F) : value);
            };
            const Vec3f color{channel(light.color.r), channel(light.color.g), channel(light.color.b)};
            if (light.position) {
                set(fmt::format("lamp_places[{}]", lamp).c_str(),
                    to_float(transform_point(world_from_camera, *light.position)));
                set(fmt::format("lamp_colors[{}]", lamp++).c_str(), color);
                continue;
            }
            const Vec3 travel = transform_direction(world_from_camera, unit(light.direction.value_or(Vec3{})));
            set("to_light", to_float(-travel));
            set("light_color", color);
            if (light.shadows) fit_depth_map(travel, from.up);
        }
    }

    /// Looks along the sun's rays at the smallest box that holds every vertex.
    void fit_depth_map(const Vec3& travel, const Vec3& up) const {
        const auto row = [&](const Vec3& direction) {
            const Vec3f axis = to_float(direction);
            float low = std::numeric_limits<float>::infinity(), high = -low;
            for (const Vec3f& p : batch_.positions)
                low = std::min(low, dot(axis, p)), high = std::max(high, dot(axis, p));
            const float scale = 1.98F / (high - low);
            return std::array{axis.x * scale, axis.y * scale, axis.z * scale, -0.5F * (low + high) * scale};
        };
        const Vec3 right = unit(cross(travel, up));
        const Rows rows{row(right), row(cross(travel, right)), row(travel), {0, 0, 0, 1}};
        set(depth_program_, "clip_from_world", rows);
        set(program_, "map_from_world", rows);
        const float texel = 2 / (depth_map_side * std::hypot(rows[0][0], rows[0][1], rows[0][2]));
        set("lift", 1.5F * texel);
    }

    void sort_faces(const Vec3& forward) const {
        if (!in_order_ && scene_.objects.size() == 1) return;
        const std::vector<Face> faces =
            in_order_ ? far_faces_first(batch_, forward) : near_objects_first(batch_, scene_, forward);
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(faces.size() * sizeof(Face)), faces.data());
    }

    /// Only faces that turn toward the sun are drawn, which is enough for these scenes.
    void draw_depth_map() const {
        glBindFramebuffer(GL_FRAMEBUFFER, depth_map_);
        glViewport(0, 0, depth_map_side, depth_map_side);
        glUseProgram(depth_program_);
        glClear(GL_DEPTH_BUFFER_BIT);
        glDrawElements(primitive_, corners_, GL_UNSIGNED_INT, nullptr);
        glViewport(0, 0, scene_.image.width, scene_.image.height);
        glUseProgram(program_);
    }

    void draw() const {
        if (depth_map_ != 0) draw_depth_map();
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
    GLuint program_ = 0, drawn_ = 0, resolved_ = 0, depth_program_ = 0, depth_map_ = 0;
    GLenum primitive_ = GL_TRIANGLES;
    GLsizei corners_ = 0;
};

}  // namespace

Lap run_llvmpipe(const Scene& scene, int frames) {
    const Batch batch = merge(scene);
    std::optional<Lap> best;
    for (const Recipe& recipe : recipes_for(scene)) {
        Lap lap = Peer(scene, batch, recipe).run(frames);
        // The picture is always the first recipe's, as normals from slopes are rough on small faces.
        if (best) best->median_ms = std::min(best->median_ms, lap.median_ms);
        if (!best) best = std::move(lap);
    }
    return best.value();
}

}  // namespace pinhole::race
