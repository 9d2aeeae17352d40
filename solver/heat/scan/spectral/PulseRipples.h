#pragma once

#include "heat/physics/HeatProblem.h"
#include "heat/scan/spectral/HeatedColumns.h"

#include <map>
#include <mutex>

namespace beamheat {

/// What one pulse of a top hat does to a column of the layer, with all its tables but with no
/// conduction in the plane. It is tabulated against the share of the light that the column gets,
/// and the even potential that it had before, its "background".
class PulseRipples
{
public:
    /// Whether the diffusivity changes, and a pulse is over before its heat or its beam has crossed
    /// that blur.
    static bool suit(const HeatProblem &problem, double blur);

    PulseRipples(const HeatProblem &problem, KirchhoffTable table);

    /// About the memory that it takes, once the sample has risen by so much.
    double bytesAt(double rise) const;

    /// A depth, as a count of nodes that may lie between whole numbers.
    double nodeAt(double depth) const;

    /// The potential that the pulse has added, at one time.
    class AtTime
    {
    public:
        double age = 0; ///< In durations of the pulse. It is one at about the crest.

        struct Term {
            double share = 0;
            double factor = 0;
        };
        /// Adds a sum of those of several shares to the value at each of some `nodeAt`.
        void add(std::initializer_list<Term> terms, double background,
                 std::span<const double> places, std::span<double> values) const;
        double at(double share, double background, double place) const;
        /// The most by which half of the light has done more or less than half of what all of it
        /// has. It fades after the crest, as the errors that it stands for were measured to.
        double bendOver(double background) const;
        /// That under which a column has come to this potential.
        double backgroundOf(double share, double potential, double place) const;

    private:
        friend PulseRipples;
        /// Counted from the first that it holds.
        double levelAt(double background) const;

        const PulseRipples *m_whole = nullptr;
        int m_firstLevel = 0;
        std::vector<std::vector<float>> m_values; ///< [background][node][share], over the share.
        std::vector<double> m_bends;
    };
    /// For these backgrounds. Nothing if the latest pulse is so old that little is left
    /// of it. Any thread may call it.
    std::optional<AtTime> at(Instant time, Interval backgrounds) const;

private:
    struct Course {
        std::vector<float> values; ///< [time][node][share], over the share.
        std::vector<double> bends; ///< The most until each time.
    };

    // These two count times and backgrounds in the same way.
    double rowAt(double age) const;
    double levelAt(double background) const;
    double ageOf(int row) const;
    Course courseOver(double background) const;

    const HeatProblem &m_problem;
    const PowerHistory &m_train;
    KirchhoffTable m_table;
    double m_growth; ///< Of cells and of steps, from one to the next.
    int m_litRows;
    int m_rows = 0;
    double m_lastAge = 0;
    double m_offsetInitial = 0; ///< The temperature of level zero, with the offset.
    double m_lastLevel = 0;     ///< Above it the tables have ended.
    double m_skin = 0;          ///< Within it, cells hardly grow.
    double m_widestAt = 0;      ///< Beyond this depth they shrink again, toward a held face.
    ColumnCells m_cells;

    mutable std::mutex m_mutex;
    mutable std::map<int, Course> m_courses; ///< By level, of those that have been asked for.
};

} // namespace beamheat
