#include "elastic/Condensation.h"

#include "compute/Lapack.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace beamheat {
namespace {

std::vector<int> withoutRepeats(std::vector<int> list)
{
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
    return list;
}

// In these two, `form` is that in which the matrix multiplies a row for each case. One case is
// quicker as a vector, for which BLAS makes no packed copy of the matrix.

CBLAS_TRANSPOSE flipped(CBLAS_TRANSPOSE form)
{
    return form == CblasTrans ? CblasNoTrans : CblasTrans;
}

void divideBy(const double *lower, int size, int stride, CBLAS_TRANSPOSE form, int cases,
              double *values)
{
    if (cases == 1)
        cblas_dtrsv(CblasColMajor, CblasLower, flipped(form), CblasNonUnit, size, lower, stride,
                    values, 1);
    else
        cblas_dtrsm(CblasColMajor, CblasRight, CblasLower, form, CblasNonUnit, cases, size, 1,
                    lower, stride, values, cases);
}

/// sum = kept · sum − values · matrix
void addProduct(const double *matrix, int rows, int columns, int stride, CBLAS_TRANSPOSE form,
                int cases, const double *values, double kept, double *sum)
{
    const bool isTurned = form == CblasTrans;
    if (cases == 1)
        cblas_dgemv(CblasColMajor, flipped(form), rows, columns, -1, matrix, stride, values, 1,
                    kept, sum, 1);
    else
        cblas_dgemm(CblasColMajor, CblasNoTrans, form, cases, isTurned ? rows : columns,
                    isTurned ? columns : rows, -1, values, cases, matrix, stride, kept, sum, cases);
}

} // namespace

int Condensation::Block::rowOf(int place) const
{
    return place < first + inner
               ? place - first
               : inner + static_cast<int>(std::ranges::lower_bound(outer, place) - outer.begin());
}

Condensation::Condensation(int columns, int rows, int unknowns,
                           const std::vector<std::vector<int>> &unknownsOf)
    : m_rows(rows), m_places(unknowns)
{
    std::vector<int> uses(unknowns);
    for (const std::vector<int> &list : unknownsOf) // For now, `rows` holds its unknowns.
        for (const int unknown : m_elements.emplace_back(Element{{}, withoutRepeats(list)}).rows)
            ++uses[unknown];
    int eliminated = 0;
    dissect({0, columns}, {0, rows}, uses, eliminated);
    for (Block &block : m_blocks) {
        for (int &unknown : block.outer)
            unknown = m_places[unknown];
        std::ranges::sort(block.outer);
        for (const int part : block.parts)
            for (const int place : m_blocks[part].outer)
                m_blocks[part].inParent.push_back(block.rowOf(place));
        if (!block.parts.empty())
            continue;
        const std::vector<int> &list = unknownsOf[block.element];
        auto &[order, own] = m_elements[block.element];
        order.resize(list.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](int n) { return m_places[list[n]]; });
        own.clear();
        for (const int n : order)
            own.push_back(block.rowOf(m_places[list[n]]));
    }
    allotRoom();
}

/// A block's rest is needed only until its parent has gathered it. So the two parts of every block
/// at one depth share two places.
void Condensation::allotRoom()
{
    std::vector<std::size_t> seats(m_blocks.size());
    std::vector<std::size_t> starts{0};
    for (std::size_t index = m_blocks.size(); index-- > 0;) {
        Block &block = m_blocks[index];
        block.factorAt = m_room;
        m_room += std::size_t{1} * block.size() * block.inner;
        for (std::size_t part = 0; part < block.parts.size(); ++part)
            seats[block.parts[part]] = seats[index] / 2 * 2 + 2 + part;
        starts.resize(std::max(starts.size(), seats[index] + 1));
        starts[seats[index]] =
            std::max(starts[seats[index]], block.outer.size() * block.outer.size());
    }
    for (std::size_t &start : starts)
        start = std::exchange(m_room, m_room + start);
    for (std::size_t index = 0; index < m_blocks.size(); ++index)
        m_blocks[index].restAt = starts[seats[index]];
}

Condensation::Tally Condensation::dissect(Span columns, Span rows, const std::vector<int> &uses,
                                          int &eliminated)
{
    Block block;
    Tally tally;
    if (columns.to - columns.from == 1 && rows.to - rows.from == 1) {
        block.element = columns.from * m_rows + rows.from;
        for (const int unknown : m_elements[block.element].rows)
            tally.emplace_back(unknown, 1);
    } else {
        const bool cutsColumns = columns.to - columns.from >= rows.to - rows.from;
        const Span cut = cutsColumns ? columns : rows;
        const int middle = (cut.from + cut.to) / 2;
        for (const Span half : {Span{cut.from, middle}, Span{middle, cut.to}}) {
            const Tally left =
                dissect(cutsColumns ? half : columns, cutsColumns ? rows : half, uses, eliminated);
            block.parts.push_back(static_cast<int>(m_blocks.size()) - 1);
            const auto added = tally.insert(tally.end(), left.begin(), left.end());
            std::inplace_merge(tally.begin(), added, tally.end());
        }
    }
    block.first = eliminated;
    Tally left;
    for (std::size_t n = 0; n < tally.size(); ++n) {
        auto [unknown, count] = tally[n];
        if (n + 1 < tally.size() && tally[n + 1].first == unknown)
            count += tally[++n].second;
        if (count == uses[unknown]) {
            m_places[unknown] = eliminated++;
        } else {
            left.emplace_back(unknown, count);
            block.outer.push_back(unknown);
        }
    }
    block.inner = eliminated - block.first;
    m_blocks.push_back(std::move(block));
    return left;
}

void Condensation::gather(const Block &block, const ElementColumn &columnOf,
                          const std::vector<double> &room, int first, int end, double *matrix) const
{
    const std::ptrdiff_t height = block.size() - first;
    const auto addColumns = [&](const std::vector<int> &rows, const auto &valuesOf) {
        const auto count = static_cast<int>(rows.size());
        int top = 0;
        for (int column = 0; column < count && rows[column] < end; ++column) {
            top = rows[top] < rows[column] ? column : top;
            if (rows[column] < first)
                continue;
            const double *from = valuesOf(column, top);
            double *to = matrix + (rows[column] - first) * height;
            for (int row = top; row < count; ++row)
                to[rows[row] - first] += *from++;
        }
    };
    if (block.parts.empty()) {
        std::vector<double> values(m_elements[block.element].rows.size());
        addColumns(m_elements[block.element].rows, [&](int column, int top) {
            columnOf(block.element, column, top, values.data());
            return values.data();
        });
    }
    for (const int index : block.parts) {
        const Block &part = m_blocks[index];
        addColumns(part.inParent, [&](int column, int top) {
            return &room[part.restAt + column * part.outer.size() + top];
        });
    }
}

/// Only lower triangles are kept, by columns.
bool Condensation::factor(const Block &block, const ElementColumn &columnOf,
                          std::vector<double> &room) const
{
    const int size = block.size();
    const int inner = block.inner;
    const int outer = size - inner;
    double *own = room.data() + block.factorAt;
    double *rest = room.data() + block.restAt;
    std::fill_n(own, std::ptrdiff_t{size} * inner, 0);
    gather(block, columnOf, room, 0, inner, own);
    lapack_int failure = 0;
    if (inner > 0)
        LAPACK_dpotrf("L", &inner, own, &size, &failure);
    if (failure != 0)
        return false;
    if (outer == 0)
        return true;
    cblas_dtrsm(CblasColMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, outer, inner, 1,
                own, size, own + inner, size);
    cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, outer, inner, -1, own + inner, size, 0,
                rest, outer);
    gather(block, columnOf, room, inner, size, rest);
    return true;
}

bool Condensation::solve(const ElementColumn &columnOf, int cases, std::span<double> loads,
                         std::vector<double> &room) const
{
    room.resize(std::max(room.size(), m_room));
    const std::size_t width = cases;
    std::vector<double> ordered(loads.size());
    for (std::size_t unknown = 0; unknown < m_places.size(); ++unknown)
        std::copy_n(&loads[unknown * width], width, &ordered[m_places[unknown] * width]);
    // By columns, the loads are a matrix with one row for each case.
    std::vector<double> passed;
    for (const Block &block : m_blocks) {
        if (!factor(block, columnOf, room))
            return false;
        if (block.inner == 0)
            continue;
        const double *lower = &room[block.factorAt];
        double *own = &ordered[block.first * width];
        passed.resize(block.outer.size() * width);
        divideBy(lower, block.inner, block.size(), CblasTrans, cases, own);
        addProduct(lower + block.inner, block.size() - block.inner, block.inner, block.size(),
                   CblasTrans, cases, own, 0, passed.data());
        for (std::size_t row = 0; row < block.outer.size(); ++row)
            for (std::size_t n = 0; n < width; ++n)
                ordered[block.outer[row] * width + n] += passed[row * width + n];
    }
    for (std::size_t index = m_blocks.size(); index-- > 0;) {
        const Block &block = m_blocks[index];
        if (block.inner == 0)
            continue;
        const double *lower = &room[block.factorAt];
        double *own = &ordered[block.first * width];
        passed.resize(block.outer.size() * width);
        for (std::size_t row = 0; row < block.outer.size(); ++row)
            std::copy_n(&ordered[block.outer[row] * width], width, &passed[row * width]);
        addProduct(lower + block.inner, block.size() - block.inner, block.inner, block.size(),
                   CblasNoTrans, cases, passed.data(), 1, own);
        divideBy(lower, block.inner, block.size(), CblasNoTrans, cases, own);
    }
    for (std::size_t unknown = 0; unknown < m_places.size(); ++unknown)
        std::copy_n(&ordered[m_places[unknown] * width], width, &loads[unknown * width]);
    return true;
}

} // namespace beamheat
