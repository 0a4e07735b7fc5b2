#include "app/diagnostics.hpp"
#include "commands.hpp"
#include "report.hpp"
#include "scene.hpp"

namespace cli {
namespace {

talus::Result<Report> describe_model(const talus::Model& model) {
    return talus::measure(model).map([&](const talus::ModelFigures& figures) {
        Report report;
        report.add("kind", "model");
        report.count("voxels", figures.voxels);
        report.add("size", model.bounds().max - model.bounds().min);
        report.add("corner", model.bounds().min);
        report.count("colours", figures.colours);
        report.count("exposed_faces", figures.exposed_faces);
        report.count("quads", figures.quads);
        return report;
    });
}

Report describe_heightmap(const talus::Heightmap& map) {
    Report report;
    report.add("kind", "heightmap");
    report.count("width", map.size().width);
    report.count("height", map.size().height);
    report.count("min", map.min());
    report.count("max", map.max());
    report.count("nodata_count", 0);  // neither PNG nor raw files can mark a void
    return report;
}

}  // namespace

talus::Status info(const Options& options) {
    const talus::Result<Report> report =
        is_model(options.source) ? talus::Model::read(options.source).and_then(describe_model)
                                 : talus::Heightmap::read(options.source).map(describe_heightmap);
    return report.map([&](const Report& figures) { figures.print(options.json); });
}

}  // namespace cli
