#include "render/pass_timer.hpp"

namespace talus {

std::chrono::steady_clock::time_point PassTimer::now() const {
    if (waits_for_gpu) glFinish();
    return std::chrono::steady_clock::now();
}

void PassTimer::stamp(std::string_view name) {
    if (queries_.size() == stamps_.size()) queries_.push_back(gl::make_query(GL_TIMESTAMP));
    glQueryCounter(queries_[stamps_.size()], GL_TIMESTAMP);
    stamps_.push_back(name);
}

void PassTimer::collect_stamps() {
    GLuint answered = GL_FALSE;
    glGetQueryObjectuiv(queries_[stamps_.size() - 1], GL_QUERY_RESULT_AVAILABLE, &answered);
    if (answered == GL_FALSE) return;
    gpu_laps_.clear();
    GLint64 previous = 0;
    for (std::size_t i = 0; i < stamps_.size(); ++i) {
        GLint64 nanoseconds = 0;
        glGetQueryObjecti64v(queries_[i], GL_QUERY_RESULT, &nanoseconds);
        if (i > 0)
            gpu_laps_.push_back({stamps_[i], static_cast<double>(nanoseconds - previous) / 1e6});
        previous = nanoseconds;
    }
    gpu_ms_ = 0;
    for (const Lap& lap : gpu_laps_) *gpu_ms_ += lap.ms;
    stamps_.clear();
}

void PassTimer::start() {
    if (!stamps_.empty()) collect_stamps();
    is_stamping_ = (asks_gpu || governs) && stamps_.empty();
    if (is_stamping_) stamp("");
    laps_.clear();
    last_ = now();
}

void PassTimer::lap(std::string_view name) {
    const auto time = now();
    if (is_stamping_) stamp(name);
    laps_.push_back({name, std::chrono::duration<double, std::milli>(time - last_).count()});
    last_ = time;
}

}  // namespace talus
