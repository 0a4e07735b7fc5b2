// The optics of a liquid, for the view from inside it. shaders/liquid.glsl explains them.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <talus/types.hpp>

namespace talus {

class LiquidOptics {
public:
    /// `glow` is from 0 to 1.
    LiquidOptics(Colour colour, float glow)
        : colour_(glm::vec3(colour.r, colour.g, colour.b) / 255.0F),
          opacity_(static_cast<float>(colour.a) / 255),
          glow_(glow) {}

    [[nodiscard]] glm::vec3 response(glm::vec3 of_water) const {
        const glm::vec3 share = colour_ / std::max({colour_.r, colour_.g, colour_.b, 1e-3F});
        const glm::vec3 knots = water_colour() / water_colour().b;
        const auto between = [&](float low, float high) {
            return glm::clamp((share - low) / (high - low), 0.0F, 1.0F);
        };
        const glm::vec3 weak =
            glm::mix(glm::vec3(of_water.r), glm::vec3(of_water.g), between(knots.r, knots.g));
        return glm::mix(weak, glm::vec3(of_water.b), between(knots.g, 1));
    }
    [[nodiscard]] glm::vec3 scattering(glm::vec3 of_water) const {
        return colour_ * colour_ * response(of_water / (water_colour() * water_colour()));
    }
    [[nodiscard]] glm::vec3 emission() const { return colour_ * colour_ * glow_; }
    [[nodiscard]] float density() const {
        return std::log(1 - std::min(opacity_, 0.999F)) / std::log(1 - water_opacity);
    }
    [[nodiscard]] float thickness() const {
        return std::max(glm::smoothstep(0.78F, 0.97F, opacity_),
                        glm::smoothstep(0.0F, 0.6F, glow_));
    }

private:
    static constexpr float water_opacity = 190.0F / 255;
    static glm::vec3 water_colour() { return glm::vec3(44, 112, 173) / 255.0F; }

    glm::vec3 colour_;
    float opacity_, glow_;
};

}  // namespace talus
