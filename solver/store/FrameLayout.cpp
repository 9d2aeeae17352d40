#include "store/FrameLayout.h"

#include "measured/Geometry.h"
#include "store/Hdf5.h"
#include "store/Json.h"
#include "text/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace beamheat {
namespace hdf5 {
namespace {

template <class T>
T attributeOf(hid_t file, const char *name, hid_t type)
{
    const Handle attribute(H5Aopen(file, name, H5P_DEFAULT));
    expect(H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) == 1);
    T value{};
    expect(H5Aread(attribute, type, &value) >= 0);
    return value;
}

Shape shapeOf(hid_t array)
{
    const Handle space(H5Dget_space(array));
    Shape shape(std::max(0, H5Sget_simple_extent_ndims(space)));
    expect(H5Sget_simple_extent_dims(space, shape.data(), nullptr) >= 0);
    return shape;
}

template <class T>
std::vector<T> listOf(hid_t file, const char *name, hid_t type, std::int64_t fileSize)
{
    const Handle array(H5Dopen2(file, name, H5P_DEFAULT));
    const Shape shape = shapeOf(array);
    expect(shape.size() == 1 && shape[0] <= fileSize / sizeof(T));
    std::vector<T> values(shape[0]);
    expect(values.empty() ||
           (H5Dget_offset(array) != HADDR_UNDEF &&
            H5Dread(array, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) >= 0));
    return values;
}

FrameArrays locateArrays(hid_t file, std::int64_t fileSize, const std::string &name,
                         const Mesh &mesh)
{
    std::vector<std::int64_t> at;
    for (const Array &expected : arraysOf(name, mesh)) {
        const Handle array(H5Dopen2(file, expected.name.c_str(), H5P_DEFAULT));
        expect(shapeOf(array) == expected.shape &&
               H5Tequal(Handle(H5Dget_type(array)), H5T_IEEE_F64LE) > 0);
        double bytes = sizeof(double);
        for (const hsize_t extent : expected.shape)
            bytes *= static_cast<double>(extent);
        const haddr_t offset = H5Dget_offset(array);
        expect(static_cast<double>(offset) + bytes <= static_cast<double>(fileSize));
        at.push_back(static_cast<std::int64_t>(offset));
    }
    FrameArrays arrays{at[Cells], {at[Front], at[Back]}, at[Bore], at[Rim]};
    const std::int64_t planeBytes = std::int64_t{sizeof(double)} * mesh.rings() * mesh.sectors;
    for (std::int64_t side = 0; side < 2 * std::ssize(mesh.contacts); ++side)
        arrays.planesAt.push_back(at[Contacts] + side * planeBytes);
    return arrays;
}

/// A frame with the temperature alone does not list it.
std::vector<NamedField> fieldsIn(hid_t file, std::int64_t fileSize)
{
    std::vector<NamedField> fields{temperatureField()};
    if (H5Aexists(file, "fields") <= 0)
        return fields;
    const Handle attribute(H5Aopen(file, "fields", H5P_DEFAULT));
    const Handle type(H5Aget_type(attribute));
    expect(H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0 &&
           H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) == 1 &&
           std::cmp_less(H5Tget_size(type), fileSize));
    std::string text(H5Tget_size(type), '\0');
    expect(H5Aread(attribute, type, text.data()) >= 0);
    try {
        for (const storejson::Json &field :
             storejson::parse(text).get<std::vector<storejson::Json>>())
            fields.push_back({field.at("name"), field.at("label"), field.at("unit"),
                              field.at("components"), field.at("caveat")});
    } catch (const storejson::Json::exception &) {
        throw Hdf5Failure();
    }
    return fields;
}

Mesh meshOf(hid_t file, std::int64_t fileSize)
{
    const auto faces = [&](const char *name) {
        std::vector<double> values = listOf<double>(file, name, H5T_NATIVE_DOUBLE, fileSize);
        expect(values.size() >= 2 &&
               std::ranges::adjacent_find(values, std::not_fn(std::less())) == values.end());
        return values;
    };
    const std::vector<double> angles = faces("angular_faces_rad");
    Mesh mesh{faces("radial_faces_m"), static_cast<int>(angles.size()) - 1, faces("axial_faces_m"),
              listOf<int>(file, "contact_faces", H5T_NATIVE_INT, fileSize)};
    constexpr double angleRounding = 1e-12;
    expect(std::abs(angles.back() - angles.front() - fullTurn) <= angleRounding);
    for (int j = 0; j < mesh.sectors && mesh.angularFaces.empty(); ++j)
        if (std::abs(angles[j] - mesh.angularFace(j)) > angleRounding)
            mesh.angularFaces = angles;
    for (const int contact : mesh.contacts)
        expect(contact > 0 && contact < mesh.slices());
    return mesh;
}

} // namespace
} // namespace hdf5

FrameLayout readFrameLayout(const std::filesystem::path &path, std::int64_t fileSize)
{
    using namespace hdf5;
    const auto lock = enterHdf5();
    try {
        const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, accessWithoutLocks()));
        storejson::requireFormat(attributeOf<int>(file, "format", H5T_NATIVE_INT), path.string(),
                                 gradedFrameFormat);
        FrameLayout layout{attributeOf<double>(file, "time_s", H5T_NATIVE_DOUBLE),
                           attributeOf<double>(file, "initial_K", H5T_NATIVE_DOUBLE),
                           meshOf(file, fileSize), fieldsIn(file, fileSize)};
        for (const NamedField &field : layout.fields)
            for (const FieldQuantity &quantity : storedQuantities(field))
                layout.arrays[quantity.arrayName()] =
                    locateArrays(file, fileSize, quantity.arrayName(), layout.mesh);
        return layout;
    } catch (const Hdf5Failure &failure) {
        // The cause alone will not do: given a damaged file, HDF5 1.14 goes looking for plug-ins.
        if (failure.cause == ENOENT && !std::filesystem::exists(path))
            throw std::system_error(ENOENT, std::generic_category(),
                                    "cannot read " + path.string());
        throw InputError(fmt::format("{} is damaged, or is not a frame of a run.", path.string()));
    }
}

} // namespace beamheat
