#include "heat/scan/spectral/LitColumn.h"

#include "heat/scan/spectral/AxisDeposit.h"
#include "heat/scan/spectral/GridModes.h"

namespace beamheat {

ColumnCells litColumnOf(const HeatProblem &problem, std::span<const double> nodes,
                        std::span<const double> faces, double fluence)
{
    const Beam &beam = problem.heatCase.beams.front();
    const bool isFront = beam.face == Face::Front;
    const bool isThrough = faces.back() == problem.thickness();
    std::vector<double> inner(faces.begin() + 1, faces.end() - (isThrough ? 1 : 0));
    if (!isFront) {
        std::ranges::reverse(inner);
        for (double &face : inner)
            face = problem.thickness() - face;
    }
    std::vector<double> heat = depositBetween(problem, 0, inner).heat;
    heat[facesOfDeposit] += heat[0];
    heat.back() += heat[1];
    ColumnCells cells;
    for (std::size_t n = 0; n < nodes.size(); ++n) {
        cells.lengths.push_back(faces[n + 1] - faces[n]);
        cells.links.push_back(n == 0 ? faceRateOf(problem, beam.face, cells.lengths[0])
                                     : 1 / (nodes[n] - nodes[n - 1]));
        cells.fluences.push_back(fluence *
                                 heat[isFront ? facesOfDeposit + n : heat.size() - 1 - n]);
    }
    cells.links.push_back(
        isThrough ? faceRateOf(problem, isFront ? Face::Back : Face::Front, cells.lengths.back())
                  : 0);
    return cells;
}

} // namespace beamheat
