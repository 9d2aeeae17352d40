#pragma once

#include "schema/CaseBundle.h"
#include "store/RunWriter.h"

#include <QTemporaryDir>

#include <cmath>
#include <functional>
#include <numbers>

namespace beamheat::testing {

/// A run folder whose temperatures come from a formula, so that what is shown can be checked
/// against the formula. The sample is 10 mm in radius, with a 1 µm film on 2 mm.
class FormulaRun
{
public:
    static constexpr double radius = 10e-3;
    static constexpr double film = 1e-6;
    static constexpr double thickness = film + 2e-3;
    static constexpr double initial = 293.15;

    struct Settings {
        double amplitude = 40; ///< The peak rise of the last frame.
        Point2 spot{5e-3, 0};
        double width = 2e-3;
        double bore = 0;
        std::array<int, 3> cells{40, 96, 16};
        int frames = 4; ///< One a second.
        std::string title = "Disc";
        std::string probe = "spot";
    };

    FormulaRun() : FormulaRun(Settings()) {}
    explicit FormulaRun(Settings settings) : m_settings(std::move(settings)) { write(); }

    QString folder() const { return m_scratch.filePath("run"); }
    const Case &solved() const { return m_case; }
    const Mesh &mesh() const { return m_mesh; }

    /// A Gaussian spot that grows in proportion to time and decays with depth. Behind the contact
    /// it is a fifth lower.
    double rise(Point2 at, double depth, double time, bool behind) const
    {
        const double distance = std::hypot(at.x - m_settings.spot.x, at.y - m_settings.spot.y);
        return m_settings.amplitude * time / m_settings.frames * (behind ? 0.8 : 1) *
               std::exp(-std::pow(distance / m_settings.width, 2) - depth / 1e-3);
    }
    double rise(Point2 at, double depth, double time) const
    {
        return rise(at, depth, time, depth > film);
    }

private:
    std::string caseText() const
    {
        const auto metres = [](double length) { return QString("'%1 m'").arg(length); };
        return QString("format = 1\ntitle = '%1'\n[sample]\nradius = '10 mm'\nbore_radius = %2\n"
                       "[[layer]]\nthickness = '1 um'\nmaterial = 'm'\n"
                       "[[layer]]\nthickness = '2 mm'\nmaterial = 'm'\n"
                       "[material.m]\nconductivity = '1 W/(m K)'\ndensity = '1 g/cm^3'\n"
                       "specific_heat = '1 J/(g K)'\n"
                       "[[beam]]\npower = '1 W'\nprofile = 'gaussian'\nradius = '1 mm'\n"
                       "position = [%3, %4]\nsurface_absorptance = 1\n"
                       "[run]\nduration = '%5 s'\n"
                       "[[probe]]\nname = '%6'\nposition = ['0 mm', '6 mm', '0 mm']\n")
            .arg(m_settings.title.c_str(), metres(m_settings.bore), metres(m_settings.spot.x),
                 metres(m_settings.spot.y), QString::number(m_settings.frames),
                 m_settings.probe.c_str())
            .toStdString();
    }

    void writeFrame(RunWriter &writer, int index) const
    {
        using Part = FrameWriter::Part;
        const double time = index + 1;
        FrameWriter frame = writer.beginFrame(index, time, m_mesh);
        // The formula is a product, so each column is a multiple of the one under the spot.
        std::vector<double> column;
        column.reserve(m_mesh.slices());
        const std::vector<double> &z = m_mesh.axialFaces;
        for (int k = 0; k < m_mesh.slices(); ++k)
            column.push_back(rise(m_settings.spot, (z[k] + z[k + 1]) / 2, time));
        const std::vector<double> planes{
            rise(m_settings.spot, 0, time), rise(m_settings.spot, thickness, time),
            rise(m_settings.spot, film, time), rise(m_settings.spot, film, time, true)};
        const auto ring = [&](Part part, double r, const std::vector<double> &underSpot) {
            std::vector<double> values;
            for (int j = 0; j < m_mesh.sectors; ++j) {
                const double angle = (j + 0.5) * 2 * std::numbers::pi / m_mesh.sectors;
                const double share =
                    rise({r * std::cos(angle), r * std::sin(angle)}, 0, time) / planes[0];
                for (const double value : underSpot)
                    values.push_back(share * value);
            }
            frame.append(part, values);
        };
        for (int i = 0; i < m_mesh.rings(); ++i) {
            const double r = (m_mesh.radialFaces[i] + m_mesh.radialFaces[i + 1]) / 2;
            ring(Part::Cells, r, column);
            ring(Part::Planes, r, planes);
        }
        ring(Part::Bore, m_settings.bore, column);
        ring(Part::Rim, radius, column);
        writer.commit(frame);
    }

    void write()
    {
        const auto [rings, sectors, slices] = m_settings.cells;
        m_mesh = {{}, sectors, {0}, {1}};
        for (int i = 0; i <= rings; ++i)
            m_mesh.radialFaces.push_back(std::lerp(m_settings.bore, radius, double(i) / rings));
        for (int k = 0; k < slices; ++k)
            m_mesh.axialFaces.push_back(
                std::lerp(film, thickness, std::pow(k / (slices - 1.0), 2)));
        m_case = loadBundle({caseText()}).heatCase;

        auto writer = RunWriter::create(folder().toStdString(), false, {{"case.toml", caseText()}});
        const int frames = m_settings.frames;
        writer.startAttempt(
            {m_settings.title, initial, false, double(frames), frames, {m_settings.probe}},
            {"cpu", "", "double"});
        writer.startPass({0, m_settings.cells});
        for (int step = 0; step <= 2 * frames; ++step) {
            const double time = step / 2.0;
            const double peak = rise(m_settings.spot, 0, time);
            const Energy energy{.incident = 10 * time,
                                .reflected = 6 * time,
                                .absorbed = 4 * time,
                                .stored = 3 * time,
                                .lost = time};
            writer.addHistory({time, peak, peak / 10, 0, {peak / 4}, energy});
        }
        for (int index = 0; index < frames; ++index)
            writeFrame(writer, index);
        writer.finish({.setup = {"cpu", "", "double"}, .initialTemperature = initial});
    }

    Settings m_settings;
    QTemporaryDir m_scratch;
    Case m_case;
    Mesh m_mesh;
};

} // namespace beamheat::testing
