#pragma once

#include "heat/linear/DirectSolver.h"

namespace beamheat {

/// A direct solve to be timed. It recovers a random field from its product with the operator, so
/// every mode carries something. All calls are collective, and return when the device has finished.
class SolveTrial
{
public:
    /// The fields that it allocates.
    static constexpr int fieldCount = 6;

    /// For a linear case of one layer, with a fixed mesh and uniform faces.
    SolveTrial(Case heatCase, Backend &backend, const Communicator &ranks);

    void solve();
    void copyField();
    /// After `solve`, once: the largest error, in a field that reaches 1.
    double error();
    /// Or the largest residual, over the largest load. It does not grow with the mesh.
    double residual();

private:
    void wait();

    Case m_case;
    HeatProblem m_problem;
    Grid m_grid;
    HeatOperator m_heat;
    DirectSolver m_solver;
    Buffer m_exact;
    Buffer m_load;
    Buffer m_found;
};

} // namespace beamheat
