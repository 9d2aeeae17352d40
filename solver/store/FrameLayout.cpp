#include "store/FrameLayout.h"

#include "store/Json.h"
#include "text/Errors.h"

#include <fmt/core.h>
#include <hdf5.h>

#include <algorithm>
#include <mutex>
#include <numbers>
#include <utility>

namespace beamheat {

namespace {

using Shape = std::vector<hsize_t>;

struct Hdf5Failure {
    int cause = errno;
};

/// Held during any call: HDF5's own state is the process's, and not every build guards it.
std::unique_lock<std::mutex> enterHdf5()
{
    static std::mutex library;
    std::unique_lock lock(library);
    H5dont_atexit(); // Its clean-up at exit crashes on a file that a full disk kept from closing.
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    errno = 0;
    return lock;
}

void expect(bool holds)
{
    if (!holds)
        throw Hdf5Failure();
}

class Handle
{
public:
    explicit Handle(hid_t id) : m_id(id) { expect(id >= 0); }
    Handle(Handle &&other) noexcept : m_id(std::exchange(other.m_id, -1)) {}
    ~Handle()
    {
        if (m_id >= 0)
            H5Idec_ref(m_id);
    }

    operator hid_t() const { return m_id; }
    void close() { expect(H5Idec_ref(std::exchange(m_id, -1)) >= 0); }

private:
    hid_t m_id;
};

/// Frames never change, and the file systems of clusters often refuse locks.
Handle accessWithoutLocks()
{
    Handle access(H5Pcreate(H5P_FILE_ACCESS));
    expect(H5Pset_file_locking(access, false, true) >= 0);
    return access;
}

void putAttribute(hid_t file, const char *name, hid_t type, const void *value)
{
    const Handle scalar(H5Screate(H5S_SCALAR));
    const Handle attribute(H5Acreate2(file, name, type, scalar, H5P_DEFAULT, H5P_DEFAULT));
    expect(H5Awrite(attribute, type, value) >= 0);
}

template <class T>
T attributeOf(hid_t file, const char *name, hid_t type)
{
    const Handle attribute(H5Aopen(file, name, H5P_DEFAULT));
    expect(H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) == 1);
    T value{};
    expect(H5Aread(attribute, type, &value) >= 0);
    return value;
}

Handle createArray(hid_t file, const char *name, hid_t type, const Shape &shape)
{
    const Handle creation(H5Pcreate(H5P_DATASET_CREATE));
    expect(H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY) >= 0 &&
           H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER) >= 0 &&
           H5Pset_obj_track_times(creation, false) >= 0); // Equal fields make equal files.
    const Handle space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
    return Handle(H5Dcreate2(file, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
}

template <class T>
void putList(hid_t file, const char *name, hid_t type, const std::vector<T> &values)
{
    Handle array = createArray(file, name, type, {values.size()});
    expect(values.empty() ||
           H5Dwrite(array, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) >= 0);
    array.close();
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

/// Fills in the offsets; `locate(name, shape)` makes or finds one array.
template <class Locate>
void locateArrays(FrameLayout &layout, Locate locate)
{
    const hsize_t rings = layout.mesh.rings();
    const hsize_t sectors = layout.mesh.sectors;
    const hsize_t slices = layout.mesh.slices();
    const hsize_t contacts = layout.mesh.contacts.size();
    layout.cellsAt = locate("rise_K", {rings, sectors, slices});
    layout.planesAt = {locate("front_rise_K", {rings, sectors}),
                       locate("back_rise_K", {rings, sectors})};
    layout.boreAt = locate("bore_rise_K", {sectors, slices});
    layout.rimAt = locate("rim_rise_K", {sectors, slices});
    if (contacts == 0)
        return;
    const std::int64_t first = locate("contact_rise_K", {contacts, 2, rings, sectors});
    for (hsize_t side = 0; side < 2 * contacts; ++side)
        layout.planesAt.push_back(first + side * rings * sectors * sizeof(double));
}

std::vector<double> angularFaces(int sectors)
{
    std::vector<double> faces;
    for (int j = 0; j <= sectors; ++j)
        faces.push_back(2 * std::numbers::pi * j / sectors);
    return faces;
}

Mesh meshOf(hid_t file, std::int64_t fileSize)
{
    const auto faces = [&](const char *name) {
        std::vector<double> values = listOf<double>(file, name, H5T_NATIVE_DOUBLE, fileSize);
        expect(values.size() >= 2 &&
               std::ranges::adjacent_find(values, std::not_fn(std::less())) == values.end());
        return values;
    };
    Mesh mesh{faces("radial_faces_m"), static_cast<int>(faces("angular_faces_rad").size()) - 1,
              faces("axial_faces_m"), listOf<int>(file, "contact_faces", H5T_NATIVE_INT, fileSize)};
    for (const int contact : mesh.contacts)
        expect(contact > 0 && contact < mesh.slices());
    return mesh;
}

} // namespace

FrameLayout createFrameLayout(const std::filesystem::path &path, double time,
                              double initialTemperature, const Mesh &mesh)
{
    const auto lock = enterHdf5();
    try {
        const Handle creation(H5Pcreate(H5P_FILE_CREATE));
        expect(H5Pset_obj_track_times(creation, false) >= 0);
        // The earliest format has no checksums, so that FramePattern can put another time in.
        const Handle access = accessWithoutLocks();
        expect(H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST) >= 0);
        Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation, access));
        errno = 0; // It looked for the file first.
        putAttribute(file, "format", H5T_NATIVE_INT, &runFormat);
        putAttribute(file, "time_s", H5T_NATIVE_DOUBLE, &time);
        putAttribute(file, "initial_K", H5T_NATIVE_DOUBLE, &initialTemperature);
        putList(file, "radial_faces_m", H5T_NATIVE_DOUBLE, mesh.radialFaces);
        putList(file, "angular_faces_rad", H5T_NATIVE_DOUBLE, angularFaces(mesh.sectors));
        putList(file, "axial_faces_m", H5T_NATIVE_DOUBLE, mesh.axialFaces);
        putList(file, "contact_faces", H5T_NATIVE_INT, mesh.contacts);
        FrameLayout layout{time, initialTemperature, mesh};
        locateArrays(layout, [&](const char *name, const Shape &shape) {
            const haddr_t offset = H5Dget_offset(createArray(file, name, H5T_IEEE_F64LE, shape));
            expect(offset != HADDR_UNDEF);
            return static_cast<std::int64_t>(offset);
        });
        file.close();
        return layout;
    } catch (const Hdf5Failure &failure) {
        throw std::system_error(failure.cause != 0 ? failure.cause : EIO, std::generic_category(),
                                "cannot write " + path.string());
    }
}

FrameLayout readFrameLayout(const std::filesystem::path &path, std::int64_t fileSize)
{
    const auto lock = enterHdf5();
    try {
        const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, accessWithoutLocks()));
        storejson::requireFormat(attributeOf<int>(file, "format", H5T_NATIVE_INT), path.string());
        FrameLayout layout{attributeOf<double>(file, "time_s", H5T_NATIVE_DOUBLE),
                           attributeOf<double>(file, "initial_K", H5T_NATIVE_DOUBLE),
                           meshOf(file, fileSize)};
        locateArrays(layout, [&](const char *name, const Shape &shape) {
            const Handle array(H5Dopen2(file, name, H5P_DEFAULT));
            expect(shapeOf(array) == shape &&
                   H5Tequal(Handle(H5Dget_type(array)), H5T_IEEE_F64LE) > 0);
            double bytes = sizeof(double);
            for (const hsize_t extent : shape)
                bytes *= static_cast<double>(extent);
            const haddr_t offset = H5Dget_offset(array);
            expect(static_cast<double>(offset) + bytes <= static_cast<double>(fileSize));
            return static_cast<std::int64_t>(offset);
        });
        return layout;
    } catch (const Hdf5Failure &failure) {
        if (failure.cause == ENOENT)
            throw std::system_error(ENOENT, std::generic_category(),
                                    "cannot read " + path.string());
        throw InputError(fmt::format("{} is damaged, or is not a frame of a run.", path.string()));
    }
}

} // namespace beamheat
