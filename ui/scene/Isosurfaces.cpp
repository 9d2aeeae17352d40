#include "scene/SceneGeometry.h"

#include "store/FieldCsv.h"

#include <QtMath>

#include <vtkCellArray.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <set>

namespace beamheat {

namespace {

double positionAtIndex(const std::vector<Station> &stations, double index)
{
    const int lower = std::clamp(int(index), 0, int(stations.size()) - 2);
    return std::lerp(stations[lower].position, stations[lower + 1].position, index - lower);
}

/// Each vertex's normal is the sum of those of its triangles, weighted by area.
void smoothNormals(Surface &surface)
{
    surface.normals.assign(surface.positions.size(), {});
    for (std::size_t t = 0; t < surface.triangles.size(); t += 3) {
        const std::span corners(&surface.triangles[t], 3);
        const QVector3D origin = surface.positions[corners[0]];
        const QVector3D normal = QVector3D::crossProduct(surface.positions[corners[1]] - origin,
                                                         surface.positions[corners[2]] - origin);
        for (const int corner : corners)
            surface.normals[corner] += normal;
    }
    for (QVector3D &normal : surface.normals)
        normal = normal.length() > 0 ? normal / normal.length() : QVector3D(0, 0, 1);
}

/// The edges that only one triangle has. They show the shape of surfaces that have no shading.
Segments bordersOf(const Surface &surface)
{
    std::set<std::pair<int, int>> single;
    for (std::size_t t = 0; t < surface.triangles.size(); t += 3) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto [edge, isNew] = single.insert(std::minmax(
                surface.triangles[t + corner], surface.triangles[t + (corner + 1) % 3]));
            if (!isNew)
                single.erase(edge);
        }
    }
    Segments borders;
    for (const auto &[from, to] : single)
        borders.insert(borders.end(), {surface.positions[from], surface.positions[to]});
    return borders;
}

} // namespace

std::vector<double> isoLevels(const SceneContent &content)
{
    const Interval range = content.style.range(content.values());
    const ShownUnit unit = valueUnit(content.values(), content.style.unit, range);
    const Ticks ticks = roundTicks(unit.shown(range.from), unit.shown(range.to), 4);
    const double margin = 0.04 * (range.to - range.from);
    std::vector<double> levels;
    for (const double tick : ticks.values) {
        const double level = unit.fromShown(tick);
        if (level > range.from + margin && level < range.to - margin)
            levels.push_back(level);
    }
    return levels;
}

/// The contours are found among the stations' indices, where the grid is uniform, and then bent
/// into place.
void addIsosurfaces(SceneGeometry &geometry, const SceneContent &content)
{
    const ScalarField &field = content.values();
    const FieldRegion &body = geometry.placement.body();
    const FieldGrid grid{field.stations(FieldAxis::Radius, body.radius),
                         field.stations(FieldAxis::Angle, body.angle, qDegreesToRadians(5.0)),
                         field.stations(FieldAxis::Depth, body.depth)};
    vtkNew<vtkImageData> image;
    image->SetDimensions(int(grid[2].size()), int(grid[1].size()), int(grid[0].size()));
    image->AllocateScalars(VTK_DOUBLE, 1);
    auto *value = static_cast<double *>(image->GetScalarPointer());
    for (const Station &radial : grid[0]) {
        for (const Station &angular : grid[1]) {
            for (const Station &axial : grid[2])
                *value++ = field.value(radial, angular, axial);
        }
    }
    vtkNew<vtkFlyingEdges3D> contours;
    contours->SetInputData(image);
    contours->ComputeNormalsOff();
    for (const double level : isoLevels(content))
        contours->SetValue(int(contours->GetNumberOfContours()), level);
    contours->Update();

    vtkPolyData &found = *contours->GetOutput();
    Surface &surface = geometry.surface;
    for (vtkIdType i = 0; i < found.GetNumberOfPoints(); ++i) {
        const double *index = found.GetPoint(i);
        surface.points.push_back({positionAtIndex(grid[0], index[2]),
                                  positionAtIndex(grid[1], index[1]),
                                  positionAtIndex(grid[2], index[0])});
        surface.positions.push_back(geometry.placement.position(surface.points.back()));
        // Levels within a contact's jump share one depth. Parted a little, they do not mingle.
        constexpr float jumpThickness = 0.002F;
        if (const int lower = int(index[0]); lower + 1 < int(grid[2].size()) &&
                                             grid[2][lower].position == grid[2][lower + 1].position)
            surface.positions.back() -= QVector3D(0, 0, jumpThickness * float(index[0] - lower));
        surface.values.push_back(found.GetPointData()->GetScalars()->GetTuple1(i));
    }
    vtkDataArray &corners = *found.GetPolys()->GetConnectivityArray();
    for (vtkIdType i = 0; i < corners.GetNumberOfValues(); ++i)
        surface.triangles.push_back(int(corners.GetTuple1(i)));
    smoothNormals(surface);
    geometry.edges = bordersOf(surface);
}

} // namespace beamheat
