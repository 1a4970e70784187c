// An OpenGL context on llvmpipe, with no window.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <string>
#include <vector>

namespace pinhole::race {

/// Current while it lives. Everything that is made in it ends with it.
class OpenGl {
public:
    /// Throws Error unless llvmpipe is what answers.
    OpenGl();
    ~OpenGl();
    OpenGl(const OpenGl&) = delete;
    OpenGl& operator=(const OpenGl&) = delete;

    /// The driver and its version.
    std::string name() const;
    /// Compiles, links and uses a program.
    GLuint use_program(const std::string& vertex_source, const std::string& fragment_source) const;
    /// Makes and binds a framebuffer of RGBA bytes.
    GLuint make_target(int width, int height, int samples, bool with_depth) const;

    /// Makes and binds a static buffer.
    template <class Item>
    void upload(GLenum kind, const std::vector<Item>& items) const {
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBuffer(kind, buffer);
        glBufferData(kind, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), GL_STATIC_DRAW);
    }

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace pinhole::race
