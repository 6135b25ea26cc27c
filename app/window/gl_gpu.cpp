#include "app/window/gl_gpu.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>

#include "app/window/opengl.hpp"
#include "core/base/fail.hpp"

namespace warren {
namespace {

/// The id is a pointer in older versions of ImGui, and has 64 bits on every system in newer ones.
ImTextureID id_of(GLuint texture) {
  using Bits = std::conditional_t<sizeof(ImTextureID) == 8, std::uint64_t, std::uint32_t>;
  return std::bit_cast<ImTextureID>(Bits{texture});
}

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 at;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in float pattern;
uniform vec3 eye;
uniform mat3 axes;
uniform float range;
out vec3 to_eye;
out vec2 place;
flat out vec3 facing;
flat out vec4 paint;
flat out float stagger;

void main() {
  to_eye = eye - at;
  facing = normal;
  vec2 flat_place = normal.y != 0.0 ? at.xz : vec2(abs(normal.x) > abs(normal.z) ? at.z : at.x, at.y);
  // In stones, tiles or planks.
  place = pattern == 3.0 ? vec2(flat_place.x * 5.0, 0.5) : flat_place * (pattern == 1.0 ? vec2(1.0, 2.4) : vec2(1.0));
  stagger = pattern == 1.0 ? 0.5 : 0.0;
  paint = vec4(color.rgb * (0.86 + 0.14 * normal.y + 0.09 * abs(normal.z)), pattern == 0.0 ? 0.0 : 1.0);
  vec3 seen = -to_eye * axes;
  float near = 0.05;
  float far = 2.0 * range;
  gl_Position = vec4(seen.xy, (seen.z * (far + near) - 2.0 * far * near) / (far - near), seen.z);
})";

constexpr const char* fragment_shader = R"(#version 330 core
in vec3 to_eye;
in vec2 place;
flat in vec3 facing;
flat in vec4 paint;
flat in float stagger;
uniform float range;
uniform vec3 fog;
out vec4 result;

void main() {
  vec2 stones = place + vec2(floor(place.y) * stagger, 0.0);
  vec2 blur = fwidth(place) + 0.002;
  vec2 joints = clamp((0.012 - (0.5 - abs(fract(stones) - 0.5))) / blur + 0.5, 0.0, 1.0) * min(0.03 / blur, 1.0);
  float tone = fract(dot(floor(stones), vec2(0.371, 0.613)) * 1.7);
  float surface = 1.0 - paint.a * (0.35 * max(joints.x, joints.y) + 0.09 * tone);
  float distance = length(to_eye);
  float torch = (0.45 + 0.55 * dot(facing, to_eye) / distance) / (1.0 + 0.02 * distance * distance);
  vec3 light = vec3(0.40, 0.42, 0.48) + vec3(0.82, 0.72, 0.56) * torch;
  result = vec4(mix(paint.rgb * surface * light, fog, smoothstep(0.1, 1.0, distance / range)), 1.0);
})";

GLuint linked_program() {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, source] :
       {std::pair(GL_VERTEX_SHADER, vertex_shader), std::pair(GL_FRAGMENT_SHADER, fragment_shader)}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return program;
  std::array<char, 400> log{};
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  glDeleteProgram(program);
  fail("The graphics driver refused the first-person view: {}", log.data());
}

}  // namespace

ImTextureID GlGpu::texture(const std::shared_ptr<const Image>& image) {
  const auto known = std::ranges::find(uploads_, image, [](const Upload& each) { return each.image.lock(); });
  if (known != uploads_.end()) return id_of(known->texture);
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image->pixels.data());
  uploads_.push_back({image, texture});
  return id_of(texture);
}

ImTextureID GlGpu::render(const ui::View3d& view) {
  if (!stage_) stage_.emplace();
  return id_of(stage_->draw(view));
}

void GlGpu::sweep() {
  std::erase_if(uploads_, [](const Upload& upload) {
    const bool gone = upload.image.expired();
    if (gone) glDeleteTextures(1, &upload.texture);
    return gone;
  });
}

GlStage::GlStage() : program_(linked_program()) {
  glGenVertexArrays(1, &layout_);
  glGenBuffers(1, &vertices_);
  glGenFramebuffers(1, &frame_);
  glGenTextures(1, &colors_);
  glGenRenderbuffers(1, &depths_);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  const auto attribute = [](GLuint place, GLint count, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(place);
    glVertexAttribPointer(place, count, type, GL_TRUE, sizeof(ui::Vertex),
                          std::bit_cast<const void*>(offset));
  };
  attribute(0, 3, GL_FLOAT, offsetof(ui::Vertex, at));
  attribute(1, 3, GL_FLOAT, offsetof(ui::Vertex, normal));
  attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(ui::Vertex, color));
  attribute(3, 1, GL_FLOAT, offsetof(ui::Vertex, pattern));
}

void GlStage::resize(int width, int height) {
  width_ = width;
  height_ = height;
  glBindTexture(GL_TEXTURE_2D, colors_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colors_, 0);
  glBindRenderbuffer(GL_RENDERBUFFER, depths_);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depths_);
}

unsigned GlStage::draw(const ui::View3d& view) {
  glBindFramebuffer(GL_FRAMEBUFFER, frame_);
  if (view.width != width_ || view.height != height_) resize(view.width, view.height);
  glViewport(0, 0, width_, height_);
  const std::array fog{channel(view.fog, 0), channel(view.fog, 1), channel(view.fog, 2), 1.0F};
  glClearBufferfv(GL_COLOR, 0, fog.data());
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);

  glUseProgram(program_);
  const auto axes = std::bit_cast<std::array<float, 9>>(view.axes);
  glUniformMatrix3fv(glGetUniformLocation(program_, "axes"), 1, GL_FALSE, axes.data());
  glUniform3fv(glGetUniformLocation(program_, "eye"), 1, view.eye.data());
  glUniform3fv(glGetUniformLocation(program_, "fog"), 1, fog.data());
  glUniform1f(glGetUniformLocation(program_, "range"), view.range);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(view.triangles.size() * sizeof(ui::Vertex)),
               view.triangles.data(), GL_STREAM_DRAW);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(view.triangles.size()));

  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return colors_;
}

}  // namespace warren
