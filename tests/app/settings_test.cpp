#include <talus/settings.hpp>

#include "support/testing.hpp"

namespace talus {
namespace {

TEST(Settings, ReadValuesAsPeopleTypeThem) {
    Settings settings;
    must(settings.set(" Quality ", "LOW\r"));
    must(settings.set("vsync", "off"));
    must(settings.set("time", "6:45"));
    must(settings.set("distance", "+1e3"));
    must(settings.set("background", "#FF00ff"));
    EXPECT_EQ(settings.render.quality, Quality::low);
    EXPECT_FALSE(settings.vsync);
    EXPECT_EQ(settings.render.time_of_day, 6.75);
    EXPECT_EQ(settings.distance, 1000);
    EXPECT_EQ(settings.render.background, (Colour{255, 0, 255}));
}

TEST(Settings, ABadOneSaysWhatIsAllowedAndChangesNothing) {
    Settings settings;
    EXPECT_TRUE(fails_with(settings.set("culing", "true"), "did you mean 'culling'"));
    EXPECT_TRUE(fails_with(settings.set("zzzzzzzz", "1"), "the settings are ambient_volume,"));
    EXPECT_TRUE(fails_with(settings.set("quality", "ultra"), "low, medium, high"));
    EXPECT_TRUE(fails_with(settings.set("time", "12:60"), "HH:MM"));
    for (const char* bad : {"nan", "65537", "12 blocks", ""}) {
        EXPECT_TRUE(fails_with(settings.set("distance", bad), "16 to 65536"));
    }
    EXPECT_EQ(settings.distance, Settings().distance);
}

}  // namespace
}  // namespace talus
