#include "store/model_codec.hpp"

#include <bit>

#include "store/codec.hpp"
#include "support/testing.hpp"

namespace talus {
namespace {

using ModelWrap = TriangleModel::Wrap;

/// One triangle with one image, in the three lists of docs/engine/world-format.md.
std::string model_of_three_lists(std::uint32_t flags) {
    constexpr auto one = std::bit_cast<std::uint32_t>(1.0F);
    const auto words = std::to_array<std::uint32_t>(
        {3, 0, 0, 0,   0,   0, 0, 0,   0, ~0U, one, 0,   0,     0, 0, 0, one, 0, ~0U, 0, one, 0,  0,
         0, 0, 0, one, ~0U, 1, 0, ~0U, 0, 0,   0,   one, flags, 3, 0, 1, 2,   1, 1,   1, 1,   ~0U});
    return compress({reinterpret_cast<const char*>(words.data()), sizeof(words)});
}

TEST(ModelCodec, TheFlagsOfFormatOneGiveBothSamplersAndEncodeAsTheyWere) {
    const std::string stored = model_of_three_lists(4 + 8 + 16);
    const TriangleModel model = decode_model(stored).value();
    const TriangleModel::Material& material = model.surfaces.at(0).material;
    EXPECT_EQ(material.flags, TriangleModel::two_sided);
    EXPECT_EQ(material.sampler, (TriangleModel::Sampler{ModelWrap::clamp, ModelWrap::clamp, true}));
    EXPECT_EQ(material.glow_sampler, material.sampler);
    EXPECT_EQ(encode_model(model), stored);
}

TEST(ModelCodec, KeepsSamplersAndGlowUvsAndRefusesThemCutShort) {
    TriangleModel model = decode_model(model_of_three_lists(TriangleModel::unlit)).value();
    TriangleModel::Material& material = model.surfaces.at(0).material;
    material.sampler = {ModelWrap::mirror, ModelWrap::clamp, false};
    material.glow_sampler = {ModelWrap::repeat, ModelWrap::mirror, true};
    model.glow_uvs = {{1, 2}, {3, 4}, {5, 6}};
    const TriangleModel back = decode_model(encode_model(model)).value();
    EXPECT_EQ(back.surfaces.at(0).material.flags, TriangleModel::unlit);
    EXPECT_EQ(back.surfaces.at(0).material.sampler, material.sampler);
    EXPECT_EQ(back.surfaces.at(0).material.glow_sampler, material.glow_sampler);
    EXPECT_EQ(back.glow_uvs, model.glow_uvs);
    model.glow_uvs.pop_back();
    EXPECT_FALSE(decode_model(encode_model(model)));
}

}  // namespace
}  // namespace talus
