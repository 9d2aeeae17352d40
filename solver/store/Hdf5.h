#pragma once

#include "model/Results.h"

#include <hdf5.h>

#include <mutex>
#include <utility>

// Shared by the sources of this folder alone.
namespace beamheat::hdf5 {

using Shape = std::vector<hsize_t>;

struct Hdf5Failure {
    int cause = errno;
};

/// Held during any call: HDF5's own state is the process's, and not every build guards it.
inline std::unique_lock<std::mutex> enterHdf5()
{
    static std::mutex library;
    std::unique_lock lock(library);
    H5dont_atexit(); // Its clean-up at exit crashes on a file that a full disk kept from closing.
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    errno = 0;
    return lock;
}

inline void expect(bool holds)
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
inline Handle accessWithoutLocks()
{
    Handle access(H5Pcreate(H5P_FILE_ACCESS));
    expect(H5Pset_file_locking(access, false, true) >= 0);
    return access;
}

/// One of the arrays in which a frame holds a quantity.
struct Array {
    std::string name;
    Shape shape;
};

enum ArrayIndex { Cells, Front, Back, Bore, Rim, Contacts };

/// In the order of ArrayIndex; the last is absent with one layer.
inline std::vector<Array> arraysOf(const std::string &name, const Mesh &mesh)
{
    const hsize_t rings = mesh.rings();
    const hsize_t sectors = mesh.sectors;
    const hsize_t slices = mesh.slices();
    std::vector<Array> arrays{{name, {rings, sectors, slices}},
                              {"front_" + name, {rings, sectors}},
                              {"back_" + name, {rings, sectors}},
                              {"bore_" + name, {sectors, slices}},
                              {"rim_" + name, {sectors, slices}}};
    if (!mesh.contacts.empty())
        arrays.push_back({"contact_" + name, {mesh.contacts.size(), 2, rings, sectors}});
    return arrays;
}

} // namespace beamheat::hdf5
