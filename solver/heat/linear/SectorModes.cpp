#include "heat/linear/SectorModes.h"

#include "compute/Lapack.h"

#include <cmath>
#include <stdexcept>

namespace beamheat {
namespace {

/// G, by columns, with Gᵀ G = W^-½ L W^-½: row j is the difference across the face before sector j.
std::vector<double> cyclicDifferences(const Grid &grid)
{
    const Mesh &mesh = grid.mesh;
    const std::size_t count = mesh.sectors;
    std::vector<double> matrix(count * count);
    for (int j = 0; j < mesh.sectors; ++j) {
        const double link = sectorLink(grid, j);
        matrix[j * count + j] = std::sqrt(link / mesh.relativeWidth(j));
        matrix[(j + count - 1) % count * count + j] = -std::sqrt(link / mesh.relativeWidth(j - 1));
    }
    return matrix;
}

/// The singular values, falling, and then the right singular vectors as [sector][mode]. The values
/// span only the root of the eigenvalues' range, and so lose half as many digits as those would.
/// Returns whether they were found.
bool decompose(std::vector<double> matrix, lapack_int count, std::span<double> found)
{
    std::vector<lapack_int> indexWork(8 * static_cast<std::size_t>(count));
    lapack_int failure = 0;
    const auto run = [&](double *work, lapack_int size) {
        LAPACK_dgesdd("O", &count, &count, matrix.data(), &count, found.data(), nullptr, &count,
                      found.data() + count, &count, work, &size, indexWork.data(), &failure);
    };
    double wanted = 0;
    run(&wanted, -1);
    std::vector<double> work(static_cast<std::size_t>(wanted));
    run(work.data(), static_cast<lapack_int>(wanted));
    return failure == 0;
}

} // namespace

double sectorLink(const Mesh &mesh, int sector)
{
    return 2 / (mesh.relativeWidth(sector - 1) + mesh.relativeWidth(sector));
}

double sectorLink(const Grid &grid, int sector)
{
    constexpr double ofHalf = 4; // There are two links, each half as long as it seems.
    const double factor = !grid.asHalf ? 1 : sector % grid.mesh.sectors == 0 ? 0 : ofHalf;
    return factor * sectorLink(grid.mesh, sector);
}

SectorModes findSectorModes(const Grid &grid)
{
    const Mesh &mesh = grid.mesh;
    if (mesh.hasEqualSectors())
        return {};
    // Modes come in near pairs, which processors of another kind would mix otherwise. So one rank
    // finds them for all.
    const std::size_t count = mesh.sectors;
    std::vector<double> found((count + 1) * count);
    if (grid.ranks.rank() == 0 && !decompose(cyclicDifferences(grid), mesh.sectors, found))
        std::ranges::fill(found, 0);
    grid.ranks.sum(found);
    if (!(found[0] > 0))
        throw std::runtime_error("the modes in θ could not be found");

    SectorModes modes{std::vector<double>(count),
                      {std::vector<double>(count * count), std::vector<double>(count * count)}};
    for (std::size_t mode = 0; mode < count; ++mode) {
        const std::size_t source = count - 1 - mode;
        double *vector = &modes.matrices.forward[mode * count];
        double mean = 0;
        for (int j = 0; j < mesh.sectors; ++j) {
            const double share = mesh.relativeWidth(j) / mesh.sectors;
            vector[j] = found[(j + 1) * count + source] / std::sqrt(share);
            mean += share * vector[j];
        }
        // The constant carries all of the heat, and is exact; no other mode may hold any of it.
        modes.turns[mode] = mode == 0 ? 0 : found[source] * found[source];
        for (std::size_t j = 0; j < count; ++j)
            modes.matrices.backward[j * count + mode] = vector[j] =
                mode == 0 ? 1 : vector[j] - mean;
    }
    return modes;
}

} // namespace beamheat
