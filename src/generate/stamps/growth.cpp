#include "generate/stamps/growth.hpp"

#include <cmath>

#include "core/hash.hpp"

namespace talus {
namespace {

class Grower {
public:
    Grower(const GrowthDesc& desc, std::uint32_t seed)
        : desc_(desc),
          height_(desc.height),
          radius_(desc.radius),
          seed_(seed),
          random_(seed),
          sketch_(room_for(desc)) {
        for (std::uint32_t turns = mix(seed) % 16; turns > 0; --turns) next_bearing();
    }

    Sketch grow() && {
        switch (desc_.shape) {
            case GrowthShape::broadleaf: broadleaf(); break;
            case GrowthShape::conifer: conifer(); break;
            case GrowthShape::palm: palm(); break;
            case GrowthShape::cactus: cactus(); break;
            case GrowthShape::boulder: boulder(); break;
            case GrowthShape::log: fallen_log(); break;
        }
        if (desc_.droop > 0) hang_strands();
        if (desc_.topping != untouched_id) lay_topping();
        return std::move(sketch_);
    }

private:
    static Box room_for(const GrowthDesc& desc) {
        const int wide = static_cast<int>(1.3F * desc.radius + desc.lean * desc.height) + 2;
        return {{-wide, 0, -wide}, {wide + 1, static_cast<int>(desc.height) + 4, wide + 1}};
    }

    double between(double low, double high) {
        random_ = mix(random_ + 1);
        return low + (high - low) * unit_float(random_);
    }
    [[nodiscard]] double grain(BlockPos at) const {
        return unit_float(hash_position(seed_, at.x, at.y, at.z));
    }
    /// Each is the golden angle from the last, as leaves are round a stem.
    Vec3d next_bearing() {
        constexpr double cosine = -0.7373688, sine = 0.6754903;
        bearing_ = {cosine * bearing_.x - sine * bearing_.z, 0,
                    sine * bearing_.x + cosine * bearing_.z};
        return bearing_;
    }
    static BlockPos nearest(Vec3d at) { return block_at(at + Vec3d{0.5, 0.5, 0.5}); }

    /// Its blocks touch by their faces, if it is `joined`.
    template <class Visit>
    static void along(Vec3d from, Vec3d to, bool joined, Visit visit) {
        const int steps = static_cast<int>(2 * length(to - from)) + 1;
        BlockPos last = nearest(from);
        for (int step = 0; step <= steps; ++step) {
            const BlockPos next = nearest(from + (to - from) * (1.0 * step / steps));
            for (int axis = 0; axis < 3 && joined; ++axis) {
                last[axis] = next[axis];
                visit(last);
            }
            visit(next);
        }
    }
    void limb(Vec3d from, Vec3d to, int thickness = 1, bool joined = false) {
        const Vec3d run = to - from;
        int axis = std::abs(run.x) > std::abs(run.z) ? 0 : 2;
        if (1.3 * std::abs(run.y) >= std::abs(run[axis])) axis = 1;
        along(from, to, joined, [&](BlockPos at) {
            for_each_cell({at, at + BlockPos{thickness, 1, thickness}},
                          [&](BlockPos cell) { sketch_.set(cell, desc_.wood[axis]); });
        });
    }
    /// An ellipsoid with a ragged skin. `belly` flattens its underside.
    void clump(Vec3d middle, double wide, double tall, BlockId id, double belly, double ragged) {
        const Vec3d half{wide + 1, tall + 1, wide + 1};
        for_each_cell(Box::spanning(nearest(middle - half), nearest(middle + half)),
                      [&](BlockPos at) {
                          const Vec3d off = to_vec3d(at) - middle;
                          const double up = off.y / tall * (off.y < 0 ? belly : 1);
                          const double out = (off.x * off.x + off.z * off.z) / (wide * wide);
                          if (out + up * up < 1 + ragged * (grain(at) - 0.5))
                              sketch_.set_if_empty(at, id);
                      });
    }
    void foliage(Vec3d middle, double wide) {
        wide = std::max(wide, 1.5);
        clump(middle, wide, std::max(wide * desc_.flatten, 1.0), desc_.leaves, 1.45, 0.4);
    }
    void flare_roots(int thickness) {
        for (int root = 0; root < 4; ++root) {
            const BlockPos side = root < 2 ? BlockPos{root == 0 ? -1 : thickness, 0, 0}
                                           : BlockPos{0, 0, root == 2 ? -1 : thickness};
            const auto top = static_cast<int>(between(-0.6, 1.0 + thickness));
            for (int y = 0; y < top; ++y) sketch_.set(side + BlockPos{0, y, 0}, desc_.wood[1]);
        }
    }

    void broadleaf() {
        const int thickness = height_ >= 17 && radius_ >= 6 ? 2 : 1;
        const double crown = radius_ * (desc_.branches > 0 ? 0.58 : 1);
        const double top = std::max(height_ - 1 - crown * desc_.flatten, 0.0);
        const Vec3d aside = next_bearing() * (desc_.lean * height_ * between(0.2, 1));
        const auto trunk_at = [&](double y) {
            const double share = y / std::max(top, 1.0);
            return aside * (share * share) + Vec3d{0, y, 0};
        };
        limb({}, trunk_at(top / 2), thickness, true);
        limb(trunk_at(top / 2), trunk_at(top), 1, true);
        if (height_ >= 12 && radius_ >= 5) flare_roots(thickness);
        foliage(trunk_at(top), crown);
        const double lowest = std::min(desc_.bare * height_, top);
        for (int branch = 0; branch < desc_.branches; ++branch) {
            const double share = (branch + between(0, 0.8)) / desc_.branches;
            const double wide = radius_ * between(0.38, 0.54);
            const double out = (radius_ - 0.6 * wide) * between(0.8, 1.1) * (1 - 0.35 * share);
            const double end = lowest + 1 + (top - lowest - 1) * share;
            const Vec3d fork = trunk_at(std::max(end - 0.75 * out, 0.6 * lowest));
            const Vec3d bearing = next_bearing();
            const Vec3d tip = trunk_at(end) + bearing * out;
            const Vec3d elbow = (fork + tip) * 0.5 + bearing * (0.15 * out);
            limb(fork, elbow);
            limb(elbow, tip, 1, desc_.leaves == untouched_id);
            foliage(tip + Vec3d{0, 0.7, 0}, wide);
        }
    }

    /// Whorls of boughs, each a skirt with lobes.
    void conifer() {
        const int top = static_cast<int>(height_) - 1;
        const int lowest = static_cast<int>(desc_.bare * height_);
        const int thickness = height_ >= 30 ? 2 : 1;
        limb({}, {0, 0.6 * top, 0}, thickness);
        limb({}, {0, top - 3.0, 0});
        if (thickness > 1) flare_roots(thickness);
        const int whorl = height_ >= 15 ? 3 : 2;
        Vec3d lobes;
        for (int y = top; y >= lowest; --y) {
            const int down = top - y;
            if (down % whorl == 0) lobes = next_bearing();
            const double taper = (down + 0.5) / (top - lowest + 1);
            const double skirt = 0.5 + 0.5 * (down % whorl) / (whorl - 1);
            const double wide = 0.45 + radius_ * taper * skirt * (1.25 - 0.25 * taper);
            const int side = static_cast<int>(wide) + 1;
            for_each_cell({{-side, y, -side}, {side + 1, y + 1, side + 1}}, [&](BlockPos at) {
                const double u = std::abs(at.x * lobes.x + at.z * lobes.z);
                const double v = std::abs(at.z * lobes.x - at.x * lobes.z);
                if (std::sqrt(u * u + v * v) + 0.3 * std::min(u, v) < wide + 0.5 * grain(at) - 0.1)
                    sketch_.set_if_empty(at, desc_.leaves);
            });
        }
    }

    void palm() {
        const Vec3d aside = next_bearing() * (desc_.lean * height_ * between(0.4, 1));
        const Vec3d head = aside + Vec3d{0, height_ - 2, 0};
        const Vec3d knee = aside * 0.7 + Vec3d{0, 0.5 * height_, 0};
        limb({}, knee, 1, true);
        limb(knee, head, 1, true);
        for (int frond = 0; frond < desc_.branches; ++frond) {
            const Vec3d bearing = next_bearing() * (radius_ * between(0.8, 1.1));
            const Vec3d arch = head + bearing * 0.55 + Vec3d{0, between(0.6, 2), 0};
            const auto leaf = [&](BlockPos at) { sketch_.set_if_empty(at, desc_.leaves); };
            along(head + Vec3d{0, 1, 0}, arch, true, leaf);
            along(arch, head + bearing - Vec3d{0, between(0, 2), 0}, true, leaf);
        }
    }

    void cactus() {
        limb({}, {0, height_ - 1, 0});
        const bool along_x = between(0, 1) < 0.5;
        for (int arm = 0; arm < desc_.branches && height_ >= 5; ++arm) {
            const double out = arm % 2 == 0 ? 2 : -2;
            const double y = between(1.5, 0.55 * height_);
            const Vec3d elbow = along_x == (arm % 4 < 2) ? Vec3d{out, y, 0} : Vec3d{0, y, out};
            limb({0, y, 0}, elbow);
            limb(elbow, elbow + Vec3d{0, between(1.5, 0.4 * height_), 0});
        }
    }

    void boulder() {
        clump({0, 0.2 * height_, 0}, 0.85 * radius_ + 0.3, 0.8 * height_, desc_.wood[1], 1, 0.2);
        for (int lump = 0; lump < desc_.branches; ++lump) {
            const double size = between(0.4, 0.7);
            clump(next_bearing() * (0.55 * radius_), size * radius_ + 0.3, size * height_,
                  desc_.wood[1], 1, 0.2);
        }
    }

    void fallen_log() {
        limb({-radius_, 0, 0}, {-radius_, height_ - 1, 0});
        limb({2 - radius_, 0, 0}, {radius_, 0, 0});
        const double fork = between(0, radius_ - 1);
        limb({fork, 0, 1}, {fork, 0, 2});
        foliage({between(-radius_, radius_), 0, -1}, 1);
    }

    template <class Visit>
    void for_each_column(Visit visit) {
        const Box& box = sketch_.box();
        for_each_cell({box.min, {box.max.x, 1, box.max.z}}, visit);
    }
    void hang_strands() {
        for_each_column([&](BlockPos at) {
            if (grain(at) > 0.3 || at.x * at.x + at.z * at.z < 0.3 * radius_ * radius_) return;
            while (at.y < sketch_.box().max.y && sketch_.get(at) == untouched_id) ++at.y;
            if (sketch_.get(at) != desc_.leaves) return;
            for (auto left = static_cast<int>(between(0.4, 1.1) * desc_.droop);
                 left > 0 && --at.y > 0; --left)
                sketch_.set(at, desc_.leaves);
        });
    }
    void lay_topping() {
        for_each_column([&](BlockPos at) {
            at.y = sketch_.box().max.y - 1;
            while (at.y > 0 && sketch_.get(at) == untouched_id) --at.y;
            if (at.y > 0.3 * height_ && grain(at) < 0.75) sketch_.set(at, desc_.topping);
        });
    }

    const GrowthDesc& desc_;
    double height_, radius_;
    std::uint32_t seed_, random_;
    Vec3d bearing_{1, 0, 0};
    Sketch sketch_;
};

}  // namespace

Sketch grow(const GrowthDesc& desc, std::uint32_t seed) {
    return Grower(desc, seed).grow();
}

}  // namespace talus
