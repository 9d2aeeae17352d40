#include "Comparison.h"

#include "Cases.h"
#include "Numerics.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace beamheat::verification {
namespace {

/// x, y, depth and time.
using Place = std::array<double, 4>;

/// Indices around `centre` at distances that grow geometrically.
std::set<int> indicesAround(int centre, int count, double growth)
{
    std::set<int> indices{centre, 0, count - 1};
    for (int i = 0; std::pow(growth, i) < count; ++i) {
        const int distance = static_cast<int>(std::pow(growth, i));
        indices.insert(std::max(centre - distance, 0));
        indices.insert(std::min(centre + distance, count - 1));
    }
    return indices;
}

double midway(const std::vector<double> &faces, int cell)
{
    return (faces[cell] + faces[cell + 1]) / 2;
}

int cellAt(const std::vector<double> &faces, double position)
{
    return static_cast<int>(std::upper_bound(faces.begin() + 1, faces.end() - 1, position) -
                            faces.begin()) -
           1;
}

double widthAt(const std::vector<double> &faces, double position)
{
    const int cell = cellAt(faces, position);
    return faces[cell + 1] - faces[cell];
}

double sectorWidthAt(const Mesh &mesh, const Place &place)
{
    const std::int64_t sector = mesh.sectorAt(std::atan2(place[1], place[0]));
    return mesh.angularFace(sector + 1) - mesh.angularFace(sector);
}

/// The edges of top hats and of patches on the rim are where a mesh is most tried.
std::vector<Point2> pointsOnSharpEdges(const Case &heatCase)
{
    std::vector<Point2> points;
    for (const Beam &beam : heatCase.beams) {
        for (int i = 0; i < 24 && beam.profile == Profile::TopHat; ++i) {
            const Point2 spoke = turned({beam.radius.x, 0}, i);
            points.push_back({beam.position.x + spoke.x, beam.position.y + spoke.y});
        }
    }
    for (const Boundary &boundary : heatCase.boundaries) {
        if (boundary.angle) {
            for (const double angle : {boundary.angle->from, boundary.angle->to})
                points.push_back(turned({heatCase.sample.radius, 0}, angle));
        }
    }
    return points;
}

/// Where a run says that its frames miss the tolerance, beside a jump in flux, and by how much.
struct RoughZone {
    double distance = 0;
    double error = 0;
    /// Frames are not extrapolated there, which leaves an error in h² where the tolerance is of h⁴.
    double uncorrected = 0;
};

/// Within `distance` of a jump in flux, and within the zone that docs/model.md allows it.
bool isBesideFluxJump(const Case &heatCase, Point2 point, double distance)
{
    bool isBeside = false;
    for (const Beam &beam : heatCase.beams) {
        const double fromCentre = std::hypot(point.x - beam.position.x, point.y - beam.position.y);
        if (beam.profile == Profile::TopHat && beam.position != Point2{})
            isBeside |=
                std::abs(fromCentre - beam.radius.x) < std::min(distance, 0.3 * beam.radius.x);
    }
    for (const Boundary &boundary : heatCase.boundaries) {
        if (!boundary.angle)
            continue;
        for (const double angle : {boundary.angle->from, boundary.angle->to}) {
            const Point2 edge = turned({heatCase.sample.radius, 0}, angle);
            isBeside |= std::hypot(point.x - edge.x, point.y - edge.y) <
                        std::min(distance, 0.06 * heatCase.sample.radius);
        }
    }
    return isBeside;
}

class Comparer
{
public:
    Comparer(const Case &heatCase, const Exact &exact, const Exemption &exempt, RoughZone rough)
        : m_case(heatCase), m_exact(exact), m_exempt(exempt), m_rough(rough),
          m_depths(layerDepths(heatCase))
    {
    }

    void compareHistory(const std::vector<HistoryRow> &rows);
    void compareFrame(const FrameFile &frame, const std::vector<HistoryRow> &rows);
    void compareSummary(const HeatResult &result, const Mesh &mesh);
    void compareProbePeaks(const HeatResult &result, const std::vector<HistoryRow> &rows);
    const Deviation &worst() const { return m_worst; }

private:
    struct Extremes {
        double lowest = HUGE_VAL;
        double highest = -HUGE_VAL;
        Place hottest{};
        Place coldest{};
    };

    void note(const char *what, double seen, double exact, const Place &place);
    void sample(const char *what, double seen, const Place &place, double excused = 0);
    void sampleFrame(const char *what, double seen, const Place &place, const Mesh &mesh);
    void compareColumn(const Mesh &mesh, const FrameValues &values, int ring, int sector,
                       const std::set<int> &slices, double time);
    double climb(Place place, const Mesh &mesh, double timeStep, double sign = 1) const;
    double exactAt(const Place &at) const { return m_exact.rise({at[0], at[1]}, at[2], at[3]); }

    const Case &m_case;
    const Exact &m_exact;
    const Exemption &m_exempt;
    RoughZone m_rough;
    std::vector<double> m_depths;
    std::map<double, Extremes> m_extremes; ///< Of the exact values met so far, by time.
    Deviation m_worst;
};

void Comparer::note(const char *what, double seen, double exact, const Place &place)
{
    const double size = std::isfinite(seen - exact) ? std::abs(seen - exact) : HUGE_VAL;
    if (size >= m_worst.size) {
        m_worst = {size,
                   QString::asprintf("%s at (%.6g, %.6g, %.6g) m, %.9g s is %.7g, not %.7g", what,
                                     place[0], place[1], place[2], place[3], seen, exact)};
    }
}

void Comparer::sample(const char *what, double seen, const Place &place, double excused)
{
    if (m_exempt && m_exempt({place[0], place[1]}, place[2], place[3]))
        return;
    const double exact = exactAt(place);
    if (!(std::abs(seen - exact) < excused))
        note(what, seen, exact, place);
    Extremes &extremes = m_extremes[place[3]];
    if (exact < extremes.lowest)
        std::tie(extremes.lowest, extremes.coldest) = std::tie(exact, place);
    if (exact > extremes.highest)
        std::tie(extremes.highest, extremes.hottest) = std::tie(exact, place);
}

/// Beside a jump in flux a value may be off by what the run states, but never by more than the
/// exact field itself changes within a cell of there, and the error of an uncorrected mesh.
void Comparer::sampleFrame(const char *what, double seen, const Place &place, const Mesh &mesh)
{
    if (!isBesideFluxJump(m_case, {place[0], place[1]}, m_rough.distance))
        return sample(what, seen, place);
    const double exact = exactAt(place);
    const double r = std::hypot(place[0], place[1]);
    double excused = m_rough.uncorrected;
    for (int n = 0; n < 9 && excused < std::abs(seen - exact); ++n) {
        const int rings = n / 3 - 1;
        const double radius = std::clamp(r + rings * widthAt(mesh.radialFaces, r),
                                         m_case.sample.boreRadius, m_case.sample.radius);
        const Point2 near = turned({radius, 0}, std::atan2(place[1], place[0]) +
                                                    (n % 3 - 1) * sectorWidthAt(mesh, place));
        const double change = exactAt({near.x, near.y, place[2], place[3]}) - exact;
        excused = std::max(excused, m_rough.uncorrected + std::abs(change));
    }
    sample(what, seen, place, std::min(excused, m_rough.error));
}

/// The exact solution's local maximum, or with a `sign` of -1 its minimum, by a compass search from
/// steps of half a cell.
double Comparer::climb(Place place, const Mesh &mesh, double timeStep, double sign) const
{
    const double lateral =
        mesh.sectors == 1 ? widthAt(mesh.radialFaces, std::hypot(place[0], place[1]))
                          : std::max(widthAt(mesh.radialFaces, std::hypot(place[0], place[1])),
                                     std::hypot(place[0], place[1]) * sectorWidthAt(mesh, place));
    const Place cell{lateral, lateral, widthAt(mesh.axialFaces, place[2]), timeStep};
    const auto inside = [&](const Place &at) {
        return at[3] >= 0 && at[3] <= m_case.run.duration &&
               !(m_exempt && m_exempt({at[0], at[1]}, at[2], at[3]));
    };
    double best = sign * exactAt(place);
    for (int halvings = 1, moves = 0; halvings <= 5 && moves < 40;) {
        const double before = best;
        for (int direction = 0; direction < 8; ++direction) {
            Place next = place;
            next[direction / 2] +=
                std::ldexp(direction % 2 ? 1 : -1, -halvings) * cell[direction / 2];
            next[2] = std::clamp(next[2], 0.0, m_depths.back());
            const double r = std::hypot(next[0], next[1]);
            for (const int axis : {0, 1})
                next[axis] *=
                    r > 0 ? std::clamp(r, m_case.sample.boreRadius, m_case.sample.radius) / r : 1;
            if (next == place || !inside(next))
                continue;
            if (const double value = sign * exactAt(next); value > best) {
                best = value;
                place = next;
            }
        }
        ++(best - before > 1e-7 * std::abs(best) ? moves : halvings);
    }
    return sign * best;
}

void Comparer::compareHistory(const std::vector<HistoryRow> &rows)
{
    const int count = static_cast<int>(rows.size());
    std::set<int> chosen = indicesAround(0, count, 2.5);
    for (int i = 1; i <= 7; ++i)
        chosen.insert({(count - 1) * i / 7, std::max((count - 1) * i / 7 - 1, 0)});
    for (const int index : chosen) {
        const HistoryRow &row = rows.at(index);
        for (std::size_t i = 0; i < m_case.probes.size(); ++i) {
            const Probe &probe = m_case.probes[i];
            sample("a probe's history", row.probes.at(i),
                   {probe.position.x, probe.position.y, probe.depth, row.time});
        }
    }
    for (const HistoryRow *row : {&rows[count / 2], &rows.back()}) {
        if (m_exact.mean)
            note("the mean", row->mean, m_exact.mean(row->time), {0, 0, 0, row->time});
    }
}

void Comparer::compareColumn(const Mesh &mesh, const FrameValues &values, int ring, int sector,
                             const std::set<int> &slices, double time)
{
    const double angle = mesh.sectorCentre(sector);
    const auto at = [&](double r, double depth) {
        return Place{r * std::cos(angle), r * std::sin(angle), depth, time};
    };
    const auto check = [&](const char *what, double seen, const Place &place) {
        sampleFrame(what, seen, place, mesh);
    };
    const std::size_t column = std::size_t{1} * ring * mesh.sectors + sector;
    const double r = midway(mesh.radialFaces, ring);
    for (const int slice : slices) {
        const double depth = midway(mesh.axialFaces, slice);
        const std::size_t onWall = std::size_t{1} * sector * mesh.slices() + slice;
        check("a cell", values.cells[column * mesh.slices() + slice], at(r, depth));
        if (ring == 0)
            check("the bore or axis", values.bore[onWall], at(mesh.radialFaces.front(), depth));
        if (ring == mesh.rings() - 1)
            check("the rim", values.rim[onWall], at(mesh.radialFaces.back(), depth));
    }
    const double *planes = &values.planes[column * mesh.planes()];
    check("the front", planes[0], at(r, 0));
    check("the back", planes[1], at(r, m_depths.back()));
    for (std::size_t i = 1; i + 1 < m_depths.size(); ++i) {
        check("a contact's front", planes[2 * i], at(r, m_depths[i]));
        check("a contact's back", planes[2 * i + 1], at(r, m_depths[i] * (1 + 1e-12)));
    }
}

void Comparer::compareFrame(const FrameFile &frame, const std::vector<HistoryRow> &rows)
{
    const Mesh &mesh = frame.mesh();
    const FrameValues values = frame.read();
    const auto hottest = std::ranges::max_element(values.cells) - values.cells.begin();
    const int hotSlice = static_cast<int>(hottest % mesh.slices());
    const int hotSector = static_cast<int>(hottest / mesh.slices() % mesh.sectors);
    const int hotRing = static_cast<int>(hottest / mesh.slices() / mesh.sectors);

    const std::set<int> slices = indicesAround(hotSlice, mesh.slices(), 2.5);
    for (const int ring : indicesAround(hotRing, mesh.rings(), mesh.sectors == 1 ? 1.15 : 1.5))
        compareColumn(mesh, values, ring, hotSector, slices, frame.time());
    for (const int turn : indicesAround(mesh.sectors / 2, mesh.sectors, 1.8)) {
        const int sector = (hotSector + turn + mesh.sectors - mesh.sectors / 2) % mesh.sectors;
        compareColumn(mesh, values, hotRing, sector, slices, frame.time());
        if (turn % 3 == 0) {
            const int ring = std::clamp(hotRing + turn - mesh.sectors / 2, 0, mesh.rings() - 1);
            compareColumn(mesh, values, ring, sector, slices, frame.time());
        }
    }

    for (const Point2 point : pointsOnSharpEdges(m_case)) {
        const std::int64_t sector = mesh.sectorAt(std::atan2(point.y, point.x) + 4 * pi);
        compareColumn(mesh, values, cellAt(mesh.radialFaces, std::hypot(point.x, point.y)),
                      static_cast<int>(sector % mesh.sectors), slices, frame.time());
    }

    const auto coldest = std::ranges::min_element(values.cells) - values.cells.begin();
    compareColumn(mesh, values, static_cast<int>(coldest / mesh.slices() / mesh.sectors),
                  static_cast<int>(coldest / mesh.slices() % mesh.sectors),
                  {static_cast<int>(coldest % mesh.slices())}, frame.time());

    const Extremes extremes = m_extremes[frame.time()];
    for (const HistoryRow &row : rows) {
        if (std::abs(row.time - frame.time()) > 1e-14 * frame.time() || m_exempt)
            continue;
        note("the history's peak", row.peak, climb(extremes.hottest, mesh, 0), extremes.hottest);
        note("the minimum", row.minimum, climb(extremes.coldest, mesh, 0, -1), extremes.coldest);
    }
}

void Comparer::compareSummary(const HeatResult &result, const Mesh &mesh)
{
    for (std::size_t i = 0; i < m_case.probes.size(); ++i) {
        const Probe &probe = m_case.probes[i];
        sample("a probe", result.probes.at(i),
               {probe.position.x, probe.position.y, probe.depth, m_case.run.duration});
    }
    // The peak must be reached where and when it is said to be, and be passed nowhere.
    Place place{result.peakPosition[0], result.peakPosition[1], result.peakPosition[2],
                result.peakTime};
    if (m_exempt && m_exempt({place[0], place[1]}, place[2], place[3]))
        return;
    double timeStep = m_case.run.duration / 100;
    for (const Beam &beam : m_case.beams)
        timeStep = std::min(timeStep, beam.pulse ? beam.pulse->duration / 10 : timeStep);
    double highest = climb(place, mesh, timeStep);
    place[2] = std::min(place[2] * (1 + 1e-12), m_depths.back()); // The back side of a contact.
    highest = std::max(highest, exactAt(place));
    for (const auto &[time, extremes] : m_extremes)
        highest = std::max(highest, extremes.highest);
    note("the peak", result.peak, highest, place);
}

/// Each is reached when it is said to be, and passed in no row.
void Comparer::compareProbePeaks(const HeatResult &result, const std::vector<HistoryRow> &rows)
{
    for (std::size_t i = 0; i < m_case.probes.size(); ++i) {
        const Probe &probe = m_case.probes[i];
        const auto [rise, time] = result.probePeaks.at(i);
        const Place place{probe.position.x, probe.position.y, probe.depth, time};
        sample("a probe's peak", rise, place);
        for (const HistoryRow &row : rows)
            if (row.probes.at(i) > rise)
                note("a probe's peak, against its history,", rise, row.probes[i], place);
    }
}

double exemptAmount(const SolvedRun &run, const QString &unit)
{
    const QRegularExpression amount("([0-9.]+(?:e[-+]?[0-9]+)?) ([pnµum]?)" + unit + "\\b");
    const QMap<QString, double> prefixes{
        {"p", 1e-12}, {"n", 1e-9}, {"µ", 1e-6}, {"u", 1e-6}, {"m", 1e-3}};
    for (const QString &warning : run.warnings().split('\n').filter("exempt")) {
        if (const auto match = amount.match(warning); match.hasMatch())
            return match.captured(1).toDouble() * prefixes.value(match.captured(2), 1);
    }
    return 0;
}

} // namespace

Deviation compare(const SolvedRun &run, const Case &heatCase, const Exact &exact,
                  const Exemption &exempt)
{
    RoughZone rough;
    const auto stated = QRegularExpression("may be off by (\\S+) K").match(run.warnings());
    if (stated.hasMatch()) // Both figures are rounded.
        rough = {1.05 * exemptDistance(run), 1.05 * stated.captured(1).toDouble(),
                 std::sqrt(heatCase.run.tolerance) / 2 * run.result().scale};
    Comparer comparer(heatCase, exact, exempt, rough);
    const std::vector<FrameFile> frames = run.frames();
    if (run.history().empty() ||
        frames.size() != std::max<std::size_t>(heatCase.run.frameTimes.size(), 1))
        return {HUGE_VAL, "frames or history are missing"};
    comparer.compareHistory(run.history());
    for (const std::size_t index : std::set<std::size_t>{0, frames.size() / 2, frames.size() - 1}) {
        const double time = heatCase.run.steady ? 0 : heatCase.run.frameTimes[index];
        if (std::abs(frames[index].time() - time) > 1e-14 * time)
            return {HUGE_VAL, "a frame is not at the time asked for"};
        comparer.compareFrame(frames[index], run.history());
    }
    comparer.compareProbePeaks(run.result(), run.history());
    comparer.compareSummary(run.result(), frames.back().mesh());
    return comparer.worst();
}

QString ledgerFault(const SolvedRun &run, double bound, double gross)
{
    const Energy &energy = run.result().energy;
    const double light =
        energy.reflected + energy.transmitted + energy.missed + energy.notHeat + energy.absorbed;
    if (!(std::abs(light - energy.incident) <= 1e-9 * energy.incident))
        return QString::asprintf("the light sums to %.12g, not %.12g", light, energy.incident);
    const double throughput = energy.absorbed + std::max(gross, std::abs(energy.lost));
    if (run.summary().setup.precision == "double" &&
        !(std::abs(energy.residual()) <= bound * throughput))
        return QString::asprintf("the residual is %.3g of %.6g", energy.residual(), throughput);
    return {};
}

double exemptTime(const SolvedRun &run)
{
    return exemptAmount(run, "s");
}

double exemptDistance(const SolvedRun &run)
{
    return exemptAmount(run, "m");
}

QString describe(const SolvedRun &run, const Deviation &deviation)
{
    const HeatResult &result = run.result();
    return QString::asprintf("error %.2e, estimate %.2e of the scale; %dx%dx%d cells, %.2f s; ",
                             deviation.size / result.scale,
                             result.errorEstimate.value_or(0) / result.scale, result.cells[0],
                             result.cells[1], result.cells[2], run.summary().solveSeconds) +
           deviation.place + (run.warnings().contains("exempt") ? "; some is exempt" : "");
}

bool isWithinEstimate(const SolvedRun &run, const Deviation &deviation)
{
    return deviation.size <=
           run.result().errorEstimate.value_or(0) + referenceAccuracy * run.result().scale;
}

QString disagreement(const SolvedRun &run, const Case &heatCase, const Exact &exact,
                     const Leeway &leeway)
{
    const Deviation deviation = compare(run, heatCase, exact, leeway.exempt);
    qInfo().noquote() << describe(run, deviation);
    if (run.status() != 0 || run.result().converged != true)
        return "not converged: " + run.warnings();
    if (deviation.size > heatCase.run.tolerance * run.result().scale)
        return "outside the tolerance";
    if (!isWithinEstimate(run, deviation))
        return "outside the estimate";
    return ledgerFault(run, 1e-6, leeway.gross);
}

QString disagreement(const Case &heatCase, const Exact &exact, const Leeway &leeway)
{
    return disagreement(SolvedRun(heatCase), heatCase, exact, leeway);
}

} // namespace beamheat::verification
