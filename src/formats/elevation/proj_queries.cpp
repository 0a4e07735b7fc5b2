#include "formats/elevation/proj_queries.hpp"

#include "core/error.hpp"

#ifdef TALUS_PROJ_FILE

#include <geo_normalize.h>
#include <geo_simpletags.h>
#include <geovalues.h>
#include <proj.h>

#include <algorithm>
#include <memory>
#include <talus/files.hpp>

#include "core/shared_library.hpp"
#include "core/text.hpp"

namespace talus {
namespace {

/// The functions that are used, under their own names.
class GeoFunctions {
public:
    GeoFunctions(SharedLibrary geotiff, SharedLibrary proj) : geotiff_(geotiff), proj_(proj) {}

    /// Loads both libraries, once.
    static Result<const GeoFunctions*> get() {
        static const Result<GeoFunctions> loaded = []() -> Result<GeoFunctions> {
            const auto proj = SharedLibrary::load(TALUS_PROJ_FILE, TALUS_PROJ_FOLDER);
            if (!proj) return fail(proj.error());
            const auto geotiff = SharedLibrary::load(TALUS_GEOTIFF_FILE, TALUS_GEOTIFF_FOLDER);
            if (!geotiff) return fail(geotiff.error());
            GeoFunctions functions(*geotiff, *proj);
            if (functions.missing_ != nullptr) return fail("{} is missing", functions.missing_);
            return functions;
        }();
        if (loaded) return &*loaded;
        return fail(
            ErrorCode::unsupported,
            "its coordinates and units take libgeotiff and PROJ to read, and {}: install them",
            loaded.error().message);
    }

private:
    template <class Function>
    Function* find(const SharedLibrary& library, const char* name) {
        auto* found = library.function<Function>(name);
        if (found == nullptr) missing_ = name;
        return found;
    }

    SharedLibrary geotiff_, proj_;
    const char* missing_ = nullptr;

public:
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define TALUS_FROM(library, name) decltype(&::name) name = find<decltype(::name)>(library, #name)
    TALUS_FROM(geotiff_, GTIFAttachPROJContext);
    TALUS_FROM(geotiff_, GTIFFree);
    TALUS_FROM(geotiff_, GTIFFreeMemory);
    TALUS_FROM(geotiff_, GTIFGetDefn);
    TALUS_FROM(geotiff_, GTIFGetProj4Defn);
    TALUS_FROM(geotiff_, GTIFNewSimpleTags);
    TALUS_FROM(geotiff_, ST_Create);
    TALUS_FROM(geotiff_, ST_Destroy);
    TALUS_FROM(geotiff_, ST_SetKey);
    TALUS_FROM(proj_, proj_context_create);
    TALUS_FROM(proj_, proj_context_destroy);
    TALUS_FROM(proj_, proj_context_get_database_path);
    TALUS_FROM(proj_, proj_context_set_database_path);
    TALUS_FROM(proj_, proj_context_set_enable_network);
    TALUS_FROM(proj_, proj_create);
    TALUS_FROM(proj_, proj_create_crs_to_crs_from_pj);
    TALUS_FROM(proj_, proj_crs_get_coordinate_system);
    TALUS_FROM(proj_, proj_crs_get_geodetic_crs);
    TALUS_FROM(proj_, proj_crs_get_sub_crs);
    TALUS_FROM(proj_, proj_cs_get_axis_info);
    TALUS_FROM(proj_, proj_destroy);
    TALUS_FROM(proj_, proj_ellipsoid_get_parameters);
    TALUS_FROM(proj_, proj_get_ellipsoid);
    TALUS_FROM(proj_, proj_get_source_crs);
    TALUS_FROM(proj_, proj_get_type);
    TALUS_FROM(proj_, proj_get_units_from_database);
    TALUS_FROM(proj_, proj_log_func);
    TALUS_FROM(proj_, proj_normalize_for_visualization);
    TALUS_FROM(proj_, proj_trans);
    TALUS_FROM(proj_, proj_unit_list_destroy);
    TALUS_FROM(proj_, proj_uom_get_info_from_database);
#undef TALUS_FROM
};

template <class T, class Returned>
std::unique_ptr<T, Returned (*)(T*)> owned(T* object, Returned (*destroy)(T*)) {
    return {object, destroy};
}

Ellipsoid ellipsoid_with_axes(double major, double minor) {
    if (major <= 0 || minor <= 0 || minor > major) return {};
    return {major, 1 - (minor / major) * (minor / major)};
}

/// A PROJ context of its own, so that files may be read on several threads. It is silent and
/// offline.
class ProjSession {
public:
    static Result<ProjSession> open() {
        const auto functions = GeoFunctions::get();
        if (!functions) return fail(functions.error());
        ProjSession session(**functions);
        const std::filesystem::path packaged = program_folder() / "share/talus/proj.db";
        if (std::error_code unknown; std::filesystem::exists(packaged, unknown)) {
            session.api_->proj_context_set_database_path(
                session.context(), display_name(packaged).c_str(), nullptr, nullptr);
        }
        if (session.api_->proj_context_get_database_path(session.context()) == nullptr) {
            return fail(ErrorCode::unsupported,
                        "its coordinates and units take PROJ's database to read, and proj.db is "
                        "missing: install it, or set PROJ_DATA to its folder");
        }
        return session;
    }

    [[nodiscard]] Crs crs(const CrsDefinition& definition, std::span<const MapPoint> points) const {
        Crs crs;
        Object whole = create(definition.text);
        if (!whole) whole = read_keys(definition, crs);
        if (is(whole, PJ_TYPE_COMPOUND_CRS)) {
            read_vertical(own(api_->proj_crs_get_sub_crs(context(), whole.get(), 1)), crs);
            whole = own(api_->proj_crs_get_sub_crs(context(), whole.get(), 0));
        }
        read_horizontal(unbound(std::move(whole)), points, crs);
        read_vertical(from_code(definition.key(geo_key::vertical_crs)), crs);
        // Surveys often name a datum in metres, and then feet as their unit.
        if (const double metres = length_unit(definition.key(geo_key::vertical_unit)); metres > 0)
            crs.metres_per_height_unit = metres;
        return crs;
    }

    [[nodiscard]] std::optional<double> length_unit(const std::string& name) const {
        int count = 0;
        const auto units =
            owned(api_->proj_get_units_from_database(context(), nullptr, "linear", 0, &count),
                  api_->proj_unit_list_destroy);
        for (const PROJ_UNIT_INFO* unit : std::span(units.get(), count)) {
            if (lower_case(unit->name) == name ||
                (unit->proj_short_name != nullptr && unit->proj_short_name == name))
                return unit->conv_factor;
        }
        return std::nullopt;
    }

private:
    using Object = std::unique_ptr<PJ, PJ* (*)(PJ*)>;
    struct Axis {
        std::string direction;
        double unit = 0;  ///< In metres or radians.
    };

    explicit ProjSession(const GeoFunctions& api)
        : api_(&api), context_(api.proj_context_create(), api.proj_context_destroy) {
        api.proj_log_func(context(), nullptr,
                          [](void* /*data*/, int /*level*/, const char* /*text*/) {});
        api.proj_context_set_enable_network(context(), 0);
    }

    [[nodiscard]] PJ_CONTEXT* context() const { return context_.get(); }
    [[nodiscard]] Object own(PJ* object) const { return {object, api_->proj_destroy}; }
    [[nodiscard]] bool is(const Object& object, PJ_TYPE type) const {
        return object && api_->proj_get_type(object.get()) == type;
    }
    [[nodiscard]] Object create(const std::string& text) const {
        return own(text.empty() ? nullptr : api_->proj_create(context(), text.c_str()));
    }
    [[nodiscard]] Object from_code(int code) const {
        return create(code > 0 && code != KvUserDefined ? fmt::format("EPSG:{}", code) : "");
    }
    /// Without any datum shift that it comes wrapped in.
    [[nodiscard]] Object unbound(Object crs) const {
        if (is(crs, PJ_TYPE_BOUND_CRS)) return own(api_->proj_get_source_crs(context(), crs.get()));
        return crs;
    }

    [[nodiscard]] double length_unit(int code) const {
        double metres = 0;
        const char* category = nullptr;
        const bool found = code > 0 && api_->proj_uom_get_info_from_database(
                                           context(), "EPSG", std::to_string(code).c_str(), nullptr,
                                           &metres, &category) != 0;
        return found && std::string_view(category) == "linear" ? metres : 0;
    }

    [[nodiscard]] Axis axis(const Object& crs, int index) const {
        const Object system =
            own(crs ? api_->proj_crs_get_coordinate_system(context(), crs.get()) : nullptr);
        const char* direction = nullptr;
        double unit = 0;
        if (!system ||
            api_->proj_cs_get_axis_info(context(), system.get(), index, nullptr, nullptr,
                                        &direction, &unit, nullptr, nullptr, nullptr) == 0)
            return {};
        return {direction, unit};
    }

    /// libgeotiff gets a copy of the keys and not the file, or it would register its tags with
    /// libtiff for the whole process.
    [[nodiscard]] std::optional<GTIFDefn> normalised(const CrsDefinition& definition) const {
        constexpr int directory_tag = 34'735, doubles_tag = 34'736;
        std::vector<std::uint16_t> directory{
            1, 1, 0, static_cast<std::uint16_t>(definition.keys.size() / 4)};
        std::ranges::copy(definition.keys, std::back_inserter(directory));
        std::vector<double> doubles = definition.doubles;
        const auto tags = owned(api_->ST_Create(), api_->ST_Destroy);
        api_->ST_SetKey(tags.get(), directory_tag, static_cast<int>(directory.size()), STT_SHORT,
                        directory.data());
        if (!doubles.empty())
            api_->ST_SetKey(tags.get(), doubles_tag, static_cast<int>(doubles.size()), STT_DOUBLE,
                            doubles.data());
        const auto keys = owned(api_->GTIFNewSimpleTags(tags.get()), api_->GTIFFree);
        if (!keys) return std::nullopt;
        api_->GTIFAttachPROJContext(keys.get(), context());
        GTIFDefn whole{};
        if (api_->GTIFGetDefn(keys.get(), &whole) == 0) return std::nullopt;
        return whole;
    }

    /// Notes the units that the keys state, and returns their projected CRS if they have one.
    [[nodiscard]] Object read_keys(const CrsDefinition& definition, Crs& crs) const {
        auto keys = normalised(definition);
        if (!keys) return own(nullptr);
        if (keys->Model == ModelTypeGeographic) {
            crs.degrees_per_unit = keys->UOMAngleInDegrees;
            crs.ellipsoid = ellipsoid_with_axes(keys->SemiMajor, keys->SemiMinor);
            return own(nullptr);
        }
        Object coded = from_code(definition.key(geo_key::projected_crs));
        if (definition.key(geo_key::linear_unit) != 0 ||
            (!coded && keys->Model == ModelTypeProjected))
            crs.metres_per_unit = keys->UOMLengthInMeters;
        if (coded) return coded;
        std::string text = owned(api_->GTIFGetProj4Defn(&*keys), api_->GTIFFreeMemory).get();
        std::ranges::replace(text, ',', '.');  // it prints numbers in the program's locale
        return create(text.empty() ? text : text + " +type=crs");
    }

    void read_vertical(Object vertical, Crs& crs) const {
        vertical = unbound(std::move(vertical));
        if (!is(vertical, PJ_TYPE_VERTICAL_CRS)) return;
        const Axis up = axis(vertical, 0);
        crs.metres_per_height_unit = up.unit;
        crs.counts_depth = up.direction == "down";
    }

    [[nodiscard]] Ellipsoid ellipsoid_of(const Object& crs) const {
        double major = 0;
        double minor = 0;
        if (const Object shape = own(api_->proj_get_ellipsoid(context(), crs.get())))
            api_->proj_ellipsoid_get_parameters(context(), shape.get(), &major, &minor, nullptr,
                                                nullptr);
        return ellipsoid_with_axes(major, minor);
    }

    void read_horizontal(const Object& plane, std::span<const MapPoint> points, Crs& crs) const {
        const Axis first = axis(plane, 0);
        if (first.unit <= 0) return;
        crs.ellipsoid = ellipsoid_of(plane);
        if (is(plane, PJ_TYPE_GEOGRAPHIC_2D_CRS) || is(plane, PJ_TYPE_GEOGRAPHIC_3D_CRS)) {
            crs.degrees_per_unit = first.unit / radians_per_degree;
            return;
        }
        if (crs.metres_per_unit == 0) crs.metres_per_unit = first.unit;
        if (!is(plane, PJ_TYPE_PROJECTED_CRS)) return;
        crs.counts_westwards = first.direction == "west" || axis(plane, 1).direction == "west";
        crs.places = unprojected(plane, points, crs.metres_per_unit / first.unit);
    }

    /// `to_own_unit` is 1 unless the file overrules the unit of its CRS.
    [[nodiscard]] std::vector<LonLat> unprojected(const Object& plane,
                                                  std::span<const MapPoint> points,
                                                  double to_own_unit) const {
        const Object globe = own(api_->proj_crs_get_geodetic_crs(context(), plane.get()));
        if (!globe) return {};
        const Object inverse = own(api_->proj_create_crs_to_crs_from_pj(
            context(), plane.get(), globe.get(), nullptr, nullptr));
        if (!inverse) return {};
        // Files put east before north, whatever order their CRS has.
        const Object east_first =
            own(api_->proj_normalize_for_visualization(context(), inverse.get()));
        if (!east_first) return {};
        const double degrees = axis(globe, 0).unit / radians_per_degree;
        std::vector<LonLat> places;
        places.reserve(points.size());
        for (const MapPoint point : points) {
            PJ_COORD from{};
            from.xy = {point.x * to_own_unit, point.y * to_own_unit};
            const PJ_XY to = api_->proj_trans(east_first.get(), PJ_FWD, from).xy;
            if (!std::isfinite(to.x + to.y)) return {};
            places.push_back({to.x * degrees, to.y * degrees});
        }
        return places;
    }

    const GeoFunctions* api_;
    std::unique_ptr<PJ_CONTEXT, PJ_CONTEXT* (*)(PJ_CONTEXT*)> context_;
};

}  // namespace

Result<Crs> ask_proj_about_crs(const CrsDefinition& definition, std::span<const MapPoint> points) {
    return ProjSession::open().map(
        [&](const ProjSession& proj) { return proj.crs(definition, points); });
}

Result<std::optional<double>> ask_proj_about_unit(const std::string& name) {
    return ProjSession::open().map([&](const ProjSession& proj) { return proj.length_unit(name); });
}

}  // namespace talus

#else

namespace talus {
namespace {

tl::unexpected<Error> built_without_proj() {
    return fail(ErrorCode::unsupported,
                "its coordinates and units take libgeotiff and PROJ to read, and this Talus was "
                "built without them: install libgeotiff-dev and libproj-dev, and build it again");
}

}  // namespace

Result<Crs> ask_proj_about_crs(const CrsDefinition& /*definition*/,
                               std::span<const MapPoint> /*points*/) {
    return built_without_proj();
}

Result<std::optional<double>> ask_proj_about_unit(const std::string& /*name*/) {
    return built_without_proj();
}

}  // namespace talus

#endif
