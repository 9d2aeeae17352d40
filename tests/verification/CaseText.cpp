#include "Cases.h"

#include <QLocale>
#include <QStringList>

// Written apart from solver/model, so that a fault in reading a case cannot cancel itself.
namespace beamheat::verification {
namespace {

QString digits(double value)
{
    return QString::number(value, 'g', QLocale::FloatingPointShortest);
}

QString quantity(double value, const char *unit)
{
    return '"' + digits(value) + ' ' + unit + '"';
}

QString quantities(const std::vector<double> &values, const char *unit)
{
    QStringList items;
    for (const double value : values)
        items << quantity(value, unit);
    return '[' + items.join(", ") + ']';
}

QString entry(const char *key, const QString &value)
{
    return key + (" = " + value) + '\n';
}

QString entry(const char *key, std::optional<double> value, const char *unit)
{
    return value ? entry(key, quantity(*value, unit)) : QString();
}

QString unlessZero(const char *key, double value, const char *unit = nullptr)
{
    if (value == 0)
        return {};
    return entry(key, unit ? quantity(value, unit) : digits(value));
}

QString faceName(Face face)
{
    constexpr std::array names{"\"front\"", "\"back\"", "\"rim\"", "\"bore\""};
    return names[static_cast<int>(face)];
}

QString curveText(const Curve &curve, const char *unit)
{
    const auto valueText = [&](double value) {
        return unit ? quantity(value, unit) : digits(value);
    };
    if (curve.points.size() == 1)
        return valueText(curve.points[0].value);
    QStringList rows;
    for (const Curve::Point &point : curve.points)
        rows << '[' + quantity(point.temperature, "K") + ", " + valueText(point.value) + ']';
    return '[' + rows.join(", ") + ']';
}

QString shareEntry(const char *key, double share, const std::optional<Curve> &table)
{
    return table ? entry(key, curveText(*table, nullptr)) : unlessZero(key, share);
}

QString layerText(const Layer &layer, std::size_t index)
{
    const Material &material = layer.material;
    const QString along = curveText(material.conductivity, "W/(m K)");
    const QString across = curveText(material.conductivityInPlane, "W/(m K)");
    return "\n[[layer]]\n" + entry("thickness", layer.thickness, "m") +
           entry("material", QString("\"m%1\"").arg(index)) +
           unlessZero("absorption_coefficient", layer.absorptionCoefficient, "1/m") +
           entry("heat_fraction", digits(layer.heatFraction)) +
           entry("contact_conductance", layer.contactConductance, "W/(m^2 K)") +
           QString("\n[material.m%1]\n").arg(index) + entry("conductivity", along) +
           (across == along ? QString() : entry("conductivity_in_plane", across)) +
           entry("density", material.density, "kg/m^3") +
           entry("specific_heat", curveText(material.specificHeat, "J/(kg K)")) +
           entry("melting_point", material.meltingPoint, "K") +
           unlessZero("latent_heat", material.latentHeat, "J/kg") +
           entry("max_temperature", material.maxTemperature, "K");
}

QString pulseText(const Pulse &pulse)
{
    return "[beam.pulse]\n" + entry("duration", pulse.duration, "s") +
           entry("energy", pulse.energy, "J") + unlessZero("rate", pulse.rate, "Hz") +
           (pulse.count ? entry("count", QString::number(*pulse.count)) : QString()) +
           (pulse.shape == PulseShape::Gaussian ? "shape = \"gaussian\"\n" : "");
}

QString pathText(const Path &path)
{
    if (path.kind == PathKind::Circle)
        return "[beam.path]\nkind = \"circle\"\n" + entry("rate", path.rate, "Hz");
    if (path.kind == PathKind::Line) {
        return "[beam.path]\nkind = \"line\"\n" + entry("period", path.period, "s") +
               entry("to", quantities({path.to.x, path.to.y}, "m"));
    }
    return "[beam.path]\nkind = \"table\"\nfile = \"path.csv\"\ntime_column = \"t\"\n"
           "x_column = \"x\"\ny_column = \"y\"\ntime_unit = \"ms\"\nlength_unit = \"mm\"\n";
}

QString beamText(const Beam &beam)
{
    constexpr std::array profiles{"\"gaussian\"", "\"top-hat\"", "\"super-gaussian\"", "\"ring\""};
    const bool round = beam.radius.x == beam.radius.y;
    return "\n[[beam]]\n" + (beam.pulse ? QString() : entry("power", beam.power, "W")) +
           entry("profile", profiles[static_cast<int>(beam.profile)]) +
           entry("radius", round ? quantity(beam.radius.x, "m")
                                 : quantities({beam.radius.x, beam.radius.y}, "m")) +
           unlessZero("order", beam.profile == Profile::SuperGaussian ? beam.order : 0) +
           unlessZero("ring_radius", beam.ringRadius, "m") +
           unlessZero("rotation", beam.rotation, "rad") +
           entry("position", quantities({beam.position.x, beam.position.y}, "m")) +
           entry("face", faceName(beam.face)) +
           shareEntry("reflectance", beam.reflectance, beam.reflectanceTable) +
           shareEntry("surface_absorptance", beam.surfaceAbsorptance, beam.absorptanceTable) +
           unlessZero("exit_absorptance", beam.exitAbsorptance) +
           unlessZero("back_reflectance", beam.mirror ? beam.mirror->reflectance : 0) +
           unlessZero("start", beam.start, "s") + entry("stop", beam.stop, "s") +
           (beam.pulse ? pulseText(*beam.pulse) : QString()) +
           (beam.path ? pathText(*beam.path) : QString());
}

QString boundaryText(const Boundary &boundary)
{
    const auto range = [](const char *key, std::optional<Interval> limits, const char *unit) {
        return limits ? entry(key, quantities({limits->from, limits->to}, unit)) : QString();
    };
    QStringList faces;
    for (const Face face : boundary.faces)
        faces << faceName(face);
    const bool exchanges = boundary.convection > 0 || boundary.emissivity > 0;
    const bool insulated = !exchanges && !boundary.temperature && boundary.heatFlux == 0;
    return "\n[[boundary]]\n" + entry("faces", '[' + faces.join(", ") + ']') +
           entry("temperature", boundary.temperature, "K") +
           unlessZero("convection", boundary.convection, "W/(m^2 K)") +
           unlessZero("emissivity", boundary.emissivity) +
           unlessZero("heat_flux", boundary.heatFlux, "W/m^2") +
           (insulated ? entry("heat_flux", 0, "W/m^2") : QString()) +
           (exchanges ? entry("ambient", boundary.ambient, "K") : QString()) +
           range("r", boundary.r, "m") + range("z", boundary.z, "m") +
           range("angle", boundary.angle, "rad");
}

QString runText(const RunSettings &run)
{
    return "\n[run]\n" + entry("tolerance", digits(run.tolerance)) +
           (run.steady ? "steady = true\n"
                       : entry("duration", run.duration, "s") +
                             entry("frame_times", quantities(run.frameTimes, "s"))) +
           (run.method == Method::Explicit ? "method = \"explicit\"\n" : "") +
           entry("time_step", run.timeStep, "s");
}

QString meshText(const FixedMesh &mesh)
{
    return "\n[mesh]\n" + entry("radial_faces", quantities(mesh.radialFaces, "m")) +
           entry("axial_faces", quantities(mesh.axialFaces, "m")) +
           entry("sectors", QString::number(mesh.sectors));
}

} // namespace

QString caseText(const Case &heatCase)
{
    const Sample &sample = heatCase.sample;
    QString text = "format = 1\n\n[sample]\n" + entry("radius", sample.radius, "m") +
                   unlessZero("bore_radius", sample.boreRadius, "m") +
                   entry("initial_temperature", sample.initialTemperature, "K") +
                   unlessZero("spin", sample.spin, "Hz");
    for (std::size_t i = 0; i < heatCase.layers.size(); ++i)
        text += layerText(heatCase.layers[i], i);
    for (const Beam &beam : heatCase.beams)
        text += beamText(beam);
    for (const Boundary &boundary : heatCase.boundaries)
        text += boundaryText(boundary);
    text += runText(heatCase.run);
    if (heatCase.mesh)
        text += meshText(*heatCase.mesh);
    for (const Probe &probe : heatCase.probes) {
        text +=
            "\n[[probe]]\n" + entry("name", '"' + QString::fromStdString(probe.name) + '"') +
            entry("position", quantities({probe.position.x, probe.position.y, probe.depth}, "m")) +
            unlessZero("radius", probe.radius, "m");
    }
    return text;
}

QString pathTable(const Path &path)
{
    QString text = "t,x,y\n";
    for (const Path::Waypoint &point : path.waypoints) {
        text += digits(point.time * 1e3) + ',' + digits(point.position.x / mm) + ',' +
                digits(point.position.y / mm) + '\n';
    }
    return text;
}

} // namespace beamheat::verification
