// Whole frames of one scene, drawn in each way that the quad format could have gone. It uses the
// real mesher and a bare renderer of its own, so that only the choice under trial differs.
#include <chrono>
#include <glm/gtc/matrix_transform.hpp>
#include <talus/headless.hpp>

#include "bench.hpp"
#include "generate/hills.hpp"
#include "mesh/column_mesh.hpp"
#include "packs/builtin_blocks.hpp"
#include "render/gl.hpp"
#include "render/render_buffers.hpp"

namespace talus {
std::string_view trial_shader(std::string_view name);
}

namespace talus::bench {
namespace {

constexpr Size frame{1280, 720};
constexpr glm::vec3 eye{256, 40, 511};

/// What merging would give if shade had to match too.
void split_by_shade(Quad quad, std::span<const Shade> shades, std::vector<Quad>& out) {
    std::vector<bool> taken(quad.area());
    const auto shade = [&](int face) { return shades[quad.first_shade() + face]; };
    for (int face = 0; face < quad.area(); ++face) {
        if (taken[face]) continue;
        const int u = face % quad.width();
        const int v = face / quad.width();
        const auto fits = [&](int du, int dv) {
            const int other = face + du + dv * quad.width();
            return u + du < quad.width() && v + dv < quad.height() && !taken[other] &&
                   shade(other) == shade(face);
        };
        int width = 1;
        while (fits(width, 0)) ++width;
        int faces = width;
        while (fits(faces % width, faces / width)) ++faces;
        const int height = faces / width;
        for (int i = 0; i < width * height; ++i)
            taken[face + i % width + i / width * quad.width()] = true;
        BlockPos cell = quad.cell();
        cell[width_axis(quad.facing())] += u;
        cell[height_axis(quad.facing())] += v;
        out.emplace_back(cell, width, height, quad.facing(), quad.block())
            .set_shade(quad.first_shade() + face, false);
    }
}

/// The quads that face the camera, in sections from near to far.
struct Scene {
    struct Draw {
        glm::vec4 section;
        int first, count;
    };
    std::vector<Quad> quads;
    std::vector<Shade> shades;
    std::vector<Draw> draws;

    void add(const SectionMesh& mesh, glm::vec3 corner, bool split) {
        const auto first = static_cast<int>(quads.size());
        for (const Quad quad : mesh.groups(quad_group::opaque, quad_group::cutout)) {
            const int axis = axis_of(quad.facing());
            if (is_positive(quad.facing()) ? eye[axis] < corner[axis]
                                           : eye[axis] > corner[axis] + 32)
                continue;
            if (split && quad.has_shade_per_face()) {
                split_by_shade(quad, mesh.shades, quads);
            } else {
                quads.push_back(quad);
            }
        }
        draws.push_back({{corner, shades.size()}, first, static_cast<int>(quads.size()) - first});
        shades.insert(shades.end(), mesh.shades.begin(), mesh.shades.end());
    }
};

Scene hills_scene(const BlockRegistry& blocks, bool split) {
    const Hills hills(1, blocks);
    Scene scene;
    for (int z = 15; z >= 0; --z) {
        for (int x = std::max(0, z - 9); x < std::min(16, 25 - z); ++x) {
            std::array<Column, 9> columns;
            ColumnNeighbourhood around;
            for (int i = 0; i < 9; ++i) {
                columns[i] = hills.generate({0, x + i % 3 - 1, z + i / 3 - 1}, {}).cells;
                around[i] = &columns[i];
            }
            for (const auto& [y, mesh, light] :
                 mesh_column({around, blocks.optics()}, blocks.kinds()).sections) {
                scene.add(*mesh, glm::vec3(x, y, z) * 32.0F, split);
            }
        }
    }
    return scene;
}

template <class T>
gl::Buffer upload(const std::vector<T>& items) {
    return gl::make_buffer(items.size() * sizeof(T), items.data());
}

gl::Program trial_program(const std::string& defines) {
    const auto source = [&](const char* name) {
        std::string text(trial_shader(name));
        return text.insert(text.find('\n') + 1, defines + "\n");
    };
    return gl::link_program(source("trial.vert"), source("trial.frag")).value();
}

class Trial {
public:
    Trial(const Scene& scene, const std::string& defines)
        : scene_(scene),
          instanced_(defines.find("INSTANCED") != std::string::npos),
          program_(trial_program(defines)),
          shades_(upload(scene.shades)) {
        const bool repeated = defines.find("ATTRIBUTES") != std::string::npos;
        std::vector<Quad> quads;
        for (const Quad quad : scene.quads) quads.insert(quads.end(), repeated ? 4 : 1, quad);
        quads_ = upload(quads);
        std::vector<std::uint16_t> indices;
        for (int corner = 0; corner < 65536; corner += 4) {
            for (const int i : {0, 1, 2, 2, 1, 3})
                indices.push_back(static_cast<std::uint16_t>(corner + i));
        }
        indices_ = upload(indices);
        glVertexArrayElementBuffer(layout_, indices_);
        if (repeated || instanced_) {
            glEnableVertexArrayAttrib(layout_, 0);
            glVertexArrayAttribIFormat(layout_, 0, 2, GL_UNSIGNED_INT, 0);
            glVertexArrayVertexBuffer(layout_, 0, quads_, 0, sizeof(Quad));
            glVertexArrayBindingDivisor(layout_, 0, instanced_ ? 1 : 0);
        }
        quad_view_ = gl::make_buffer_texture(quads_, GL_RG32UI);
        shade_view_ = gl::make_buffer_texture(shades_, GL_RGBA8);
    }

    /// By the wall clock, since a software renderer has threads of its own.
    [[nodiscard]] double frame_ms() const {
        const glm::mat4 camera = glm::perspective(glm::radians(60.0F), 16.0F / 9, 0.5F, 1000.0F) *
                                 glm::lookAt(eye, eye + glm::vec3(0, -0.3F, -1), {0, 1, 0});
        const auto start = std::chrono::steady_clock::now();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUseProgram(program_);
        glUniformMatrix4fv(0, 1, GL_FALSE, &camera[0][0]);
        glBindVertexArray(layout_);
        glBindTextureUnit(1, quad_view_);
        glBindTextureUnit(2, shade_view_);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, quads_);
        for (const Scene::Draw& draw : scene_.draws) {
            glVertexAttrib4fv(1, &draw.section[0]);
            if (instanced_) {
                glDrawElementsInstancedBaseInstance(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, nullptr,
                                                    draw.count, draw.first);
            } else {
                glDrawElementsBaseVertex(GL_TRIANGLES, 6 * draw.count, GL_UNSIGNED_SHORT, nullptr,
                                         4 * draw.first);
            }
        }
        glFinish();
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count();
    }

private:
    const Scene& scene_;
    bool instanced_;
    gl::Program program_;
    gl::Buffer shades_, quads_, indices_;
    gl::Texture quad_view_, shade_view_;
    gl::VertexArray layout_ = gl::make_vertex_array();
};

gl::Texture grey_texture(GLenum target, int levels, BlockPos size, GLint filter) {
    gl::Texture texture = gl::make_texture(target);
    glTextureStorage3D(texture, levels, GL_RGBA8, size.x, size.y, size.z);
    const Colour grey{128, 128, 128};
    for (int level = 0; level < levels; ++level)
        glClearTexImage(texture, level, GL_RGBA, GL_UNSIGNED_BYTE, &grey);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, filter);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, levels > 1 ? GL_NEAREST : GL_LINEAR);
    return texture;
}

}  // namespace

void measure_frames(Report& report) {
    const auto context = HeadlessContext::create();
    require(context.has_value(), context ? "" : context.error().message);
    RenderBuffers target;
    require(target.resize(frame, {.has_depth = true}));
    target.bind();
    glViewport(0, 0, frame.width, frame.height);
    glEnable(GL_DEPTH_TEST);
    const auto tiles =
        grey_texture(GL_TEXTURE_2D_ARRAY, 5, {16, 16, 16}, GL_NEAREST_MIPMAP_NEAREST);
    const auto volume = grey_texture(GL_TEXTURE_3D, 1, {512, 72, 512}, GL_LINEAR);
    glBindTextureUnit(0, tiles);
    glBindTextureUnit(3, volume);

    const BlockRegistry blocks = builtin_blocks();
    const Scene merged = hills_scene(blocks, false);
    const Scene split = hills_scene(blocks, true);
    std::vector<Trial> trials;
    const std::size_t first = report.size();
    const auto add = [&](const char* key, const Scene& scene, const char* defines) {
        trials.emplace_back(scene, defines);
        report.push_back({key, 1e30});
    };
    add("frame_ms_unlit_texture_buffer", merged, "");
    add("frame_ms_unlit_storage_buffer", merged, "#define STORAGE_BUFFER");
    add("frame_ms_unlit_attributes", merged, "#define ATTRIBUTES");
    add("frame_ms_unlit_instanced", merged, "#define INSTANCED");
    add("frame_ms_light_in_vertices", split, "#define VERTEX_LIGHT");
    add("frame_ms_light_in_table_sky", merged, "#define TABLE_CHANNELS 1");
    add("frame_ms_light_in_table_coloured", merged, "#define TABLE_CHANNELS 4");
    add("frame_ms_light_in_volume", merged, "#define VOLUME_LIGHT");
    for (int round = 0; round < 12; ++round) {
        for (std::size_t i = 0; i < trials.size(); ++i) {
            report[first + i].value = std::min(report[first + i].value, trials[i].frame_ms());
        }
    }
    require(glGetError() == GL_NO_ERROR, "a trial made an OpenGL error");
    report.push_back({"frame_quads_merged", static_cast<double>(merged.quads.size())});
    report.push_back({"frame_quads_light_in_vertices", static_cast<double>(split.quads.size())});
}

}  // namespace talus::bench
