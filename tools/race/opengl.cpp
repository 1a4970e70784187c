#include "opengl.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <cstdlib>

#include "pinhole/basics.hpp"

namespace pinhole::race {

OpenGl::OpenGl() {
    // Mesa would otherwise take a GPU where there is one.
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(display_, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)) {
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    }
    if (!context_ || !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) {
        throw Error("EGL gave no OpenGL context; install libegl-mesa0 and libgl1-mesa-dri");
    }
    if (!name().starts_with("llvmpipe")) throw Error("OpenGL is " + name() + ", not llvmpipe");
}

OpenGl::~OpenGl() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

std::string OpenGl::name() const {
    const auto text = [](GLenum which) { return std::string(reinterpret_cast<const char*>(glGetString(which))); };
    return text(GL_RENDERER) + ", OpenGL " + text(GL_VERSION);
}

GLuint OpenGl::use_program(const std::string& vertex_source, const std::string& fragment_source) const {
    const GLuint program = glCreateProgram();
    const auto attach = [&](GLenum stage, const std::string& source) {
        const GLuint shader = glCreateShader(stage);
        const std::array<const char*, 2> pieces{"#version 330\n", source.c_str()};
        glShaderSource(shader, 2, pieces.data(), nullptr);
        glCompileShader(shader);
        GLint compiled = 0;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        std::array<char, 1024> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        if (!compiled) throw Error(std::string("a shader did not compile: ") + log.data());
        glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, vertex_source);
    attach(GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

GLuint OpenGl::make_target(int width, int height, int samples, bool with_depth) const {
    GLuint target = 0;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    const auto attach = [&](GLenum attachment, GLenum format) {
        GLuint storage = 0;
        glGenRenderbuffers(1, &storage);
        glBindRenderbuffer(GL_RENDERBUFFER, storage);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    };
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    if (with_depth) attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    return target;
}

}  // namespace pinhole::race
