// The members of PropModel that read its rig.
#include <fmt/ranges.h>

#include <algorithm>
#include <talus/prop_model.hpp>

#include "animation/poser.hpp"
#include "core/error.hpp"

namespace talus {
namespace {

template <class Item>
Result<int> find_in_rig(const Rig* rig, std::vector<Item> Rig::* list, std::string_view name,
                        const char* kind) {
    if (rig == nullptr || (rig->*list).empty())
        return fail(ErrorCode::not_found, "the model has no {} '{:.100}', nor any other", kind,
                    name);
    const std::vector<Item>& items = rig->*list;
    const auto found = std::ranges::find(items, name, &Item::name);
    if (found != items.end()) return static_cast<int>(found - items.begin());
    constexpr std::size_t most_named = 24;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(items.size(), most_named); ++i)
        names.push_back(items[i].name.empty() ? fmt::format("number {}", i)
                                              : fmt::format("{:.40}", items[i].name));
    return fail(ErrorCode::not_found, "the model has no {} '{:.100}': it has {}{}", kind, name,
                fmt::join(names, ", "), items.size() > most_named ? " and more" : "");
}

Status check_pose_request(const Animator& animator, double now) {
    if (!(std::abs(now) <= 1e15))
        return fail("the time of a pose must be a number of seconds, not {}", now);
    return animator.check();
}

}  // namespace

std::vector<ClipInfo> PropModel::clips() const {
    std::vector<ClipInfo> clips;
    if (!model_->rig) return clips;
    clips.reserve(model_->rig->clips.size());
    for (const Rig::Clip& clip : model_->rig->clips) clips.push_back({clip.name, clip.duration});
    return clips;
}

std::vector<std::string> PropModel::joints() const {
    std::vector<std::string> names;
    if (!model_->rig) return names;
    names.reserve(model_->rig->joints.size());
    for (const Rig::Joint& joint : model_->rig->joints) names.push_back(joint.name);
    return names;
}

Result<int> PropModel::find_clip(std::string_view name) const {
    return find_in_rig(model_->rig.get(), &Rig::clips, name, "clip");
}

Result<int> PropModel::find_joint(std::string_view name) const {
    return find_in_rig(model_->rig.get(), &Rig::joints, name, "joint");
}

Result<Transform> PropModel::joint_at(int joint, const Animator& animator, double now) const {
    if (!model_->rig || joint < 0 || joint >= std::ssize(model_->rig->joints))
        return fail(ErrorCode::not_found, "the model has no joint {}", joint);
    if (const Status sound = check_pose_request(animator, now); !sound) return fail(sound.error());
    Poser poser;
    poser.pose(*model_->rig, animator, now);
    return poser.joint(joint);
}

Result<PropModel> PropModel::posed(const Animator& animator, double now) const {
    if (const Status sound = check_pose_request(animator, now); !sound) return fail(sound.error());
    if (!model_->rig) return *this;
    Poser poser;
    poser.pose(*model_->rig, animator, now);
    TriangleModel still = poser.skinned(*model_);
    if (!still.finish())
        return fail(ErrorCode::too_large, "that pose reaches more than {:.0f} from the origin",
                    model_limits::reach);
    return PropModel(std::make_shared<const TriangleModel>(std::move(still)));
}

}  // namespace talus
