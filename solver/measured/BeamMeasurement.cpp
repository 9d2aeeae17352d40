#include "measured/BeamMeasurement.h"

#include "text/Errors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace beamheat {
namespace {

constexpr double sigmasPerMedianDeviation = 1.4826;

double medianOf(std::vector<float> values)
{
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.empty() ? 0 : *middle;
}

template <typename Visit>
void forEachPixel(const PixelBox &box, Visit visit)
{
    for (int row = box.top; row < box.bottom; ++row)
        for (int column = box.left; column < box.right; ++column)
            visit(column, row);
}

PixelBox wholeOf(const Picture &picture)
{
    return {0, 0, picture.width, picture.height};
}

/// The step between the counts that occur: 16 for 12 bits kept in 16. Zero unless they are whole.
double countStep(const Picture &picture)
{
    std::int64_t step = 0;
    for (const float count : picture.counts) {
        if (count != std::floor(count) || std::abs(count) > 1e9)
            return 0;
        if (step != 1)
            step = std::gcd(step, static_cast<std::int64_t>(count - picture.counts[0]));
    }
    // A mask of two levels says nothing of the camera.
    const auto [least, most] = std::ranges::minmax(picture.counts);
    return std::min(static_cast<double>(step), (double{most} - least) / 32);
}

struct DarkLevel {
    double mean = 0;
    double noise = 0;
};

/// Of the counts near their median. The cut is even and so far out that it biases nothing.
DarkLevel darkLevel(const std::vector<float> &counts, double step)
{
    const double median = medianOf(counts);
    std::vector<float> deviations = counts;
    for (float &count : deviations)
        count = static_cast<float>(std::abs(count - median));
    const double cut = 6 * std::max(sigmasPerMedianDeviation * medianOf(deviations), step);
    std::array<double, 3> sums{};
    for (const float count : counts)
        if (const double offset = count - median; std::abs(offset) <= cut)
            sums = {sums[0] + 1, sums[1] + offset, sums[2] + offset * offset};
    const double shift = sums[1] / sums[0];
    return {median + shift, std::sqrt(std::max(0.0, sums[2] / sums[0] - shift * shift))};
}

std::vector<float> cornerCounts(const Picture &picture)
{
    const int across = std::max(2, picture.width / 20);
    const int down = std::max(2, picture.height / 20);
    std::vector<float> counts;
    for (const int left : {0, picture.width - across})
        for (const int top : {0, picture.height - down})
            forEachPixel({left, top, left + across, top + down},
                         [&](int column, int row) { counts.push_back(picture.at(column, row)); });
    return counts;
}

/// A pixel that stands far apart from its eight neighbours, of which two may be as bad, becomes
/// their median. Light cannot do that in a beam that the pixels resolve.
std::size_t mendPixels(Picture &picture, DarkLevel dark, double step)
{
    const auto [least, most] = std::ranges::minmax(picture.counts);
    const double margin = std::max({8 * dark.noise, 4 * step, 1e-4 * (double{most} - least)});
    const auto mirrored = [&](int column, int row) {
        const auto within = [](int n, int size) { return n < size ? std::abs(n) : size - 2; };
        return picture.at(within(column, picture.width), within(row, picture.height));
    };
    std::vector<std::pair<std::size_t, float>> mends;
    forEachPixel(wholeOf(picture), [&](int x, int y) {
        const float own = picture.at(x, y);
        if (std::abs(own - mirrored(x - 1, y)) + std::abs(own - mirrored(x, y - 1)) < margin)
            return;
        std::array<float, 8> near{mirrored(x - 1, y - 1), mirrored(x, y - 1),
                                  mirrored(x + 1, y - 1), mirrored(x - 1, y),
                                  mirrored(x + 1, y),     mirrored(x - 1, y + 1),
                                  mirrored(x, y + 1),     mirrored(x + 1, y + 1)};
        std::ranges::sort(near);
        const float median = (near[3] + near[4]) / 2;
        if (std::abs(own - median) >
            margin + 5 * (near[5] - near[2]) + std::abs(median - dark.mean) / 4)
            mends.emplace_back(picture.index(x, y), median);
    });
    for (const auto &[index, count] : mends)
        picture.counts[index] = count;
    return mends.size();
}

/// Sets the total, centroid and second moments, of the pixels in `area` above `threshold`.
void takeMoments(const Picture &picture, double threshold, BeamMeasurement &beam)
{
    std::array<double, 6> sums{};
    forEachPixel(beam.area, [&](int x, int y) {
        const double light = picture.at(x, y) - beam.background;
        if (light <= threshold)
            return;
        sums[0] += light;
        sums[1] += light * x;
        sums[2] += light * y;
        sums[3] += light * x * x;
        sums[4] += light * y * y;
        sums[5] += light * x * y;
    });
    beam.total = sums[0];
    const Point2 centre{sums[1] / beam.total, sums[2] / beam.total};
    beam.centroid = centre;
    beam.sigma = {std::sqrt(sums[3] / beam.total - centre.x * centre.x),
                  std::sqrt(sums[4] / beam.total - centre.y * centre.y)};
    beam.covariance = sums[5] / beam.total - centre.x * centre.y;
    if (!(beam.total > 0 && beam.sigma.x >= 0 && beam.sigma.y >= 0) ||
        !(std::abs(centre.x / picture.width - 0.5) < 0.5 &&
          std::abs(centre.y / picture.height - 0.5) < 0.5))
        throw InputError("No beam stands out from the background well enough to have a width. "
                         "Check the background, crop stray light, or average several frames.");
}

PixelBox integrationArea(const Picture &picture, const BeamMeasurement &beam)
{
    const auto edge = [](double centre, double sigmas, int size) {
        return static_cast<int>(std::clamp(std::round(centre + 0.5 + sigmas), 0.0, 1.0 * size));
    };
    const Point2 half{std::max(6 * beam.sigma.x, 3.0), std::max(6 * beam.sigma.y, 3.0)};
    return {edge(beam.centroid.x, -half.x, picture.width),
            edge(beam.centroid.y, -half.y, picture.height),
            edge(beam.centroid.x, half.x, picture.width),
            edge(beam.centroid.y, half.y, picture.height)};
}

/// The widths decide the area, and the area the widths.
void settleArea(const Picture &picture, BeamMeasurement &beam)
{
    beam.area = wholeOf(picture);
    takeMoments(picture, std::max(beam.highest / 10, 5 * beam.darkNoise), beam);
    PixelBox before;
    for (int round = 0; round < 30; ++round) {
        const PixelBox next = integrationArea(picture, beam);
        if (round > 0 && (next == beam.area || next == before))
            break;
        before = std::exchange(beam.area, next);
        takeMoments(picture, -std::numeric_limits<double>::infinity(), beam);
    }
}

/// The mixed fourth difference has 6 times a pixel's noise, and little of a smooth beam.
double noiseInBeam(const Picture &picture, const BeamMeasurement &beam)
{
    std::vector<float> sizes;
    const PixelBox &area = beam.area;
    forEachPixel({area.left + 1, area.top + 1, area.right - 1, area.bottom - 1}, [&](int x, int y) {
        const auto bend = [&](int row) {
            return picture.at(x - 1, row) - 2 * picture.at(x, row) + picture.at(x + 1, row);
        };
        if (picture.at(x, y) - beam.background > beam.highest / 2)
            sizes.push_back(std::abs(bend(y - 1) - 2 * bend(y) + bend(y + 1)));
    });
    return sigmasPerMedianDeviation * medianOf(std::move(sizes)) / 6;
}

/// The pixels at the highest count, if that is a converter's last or they pile up there.
std::size_t countSaturated(const Picture &picture, const BeamMeasurement &beam, double step)
{
    const float most = std::ranges::max(picture.counts);
    const auto atTop = std::ranges::count(picture.counts, most);
    const double band = std::max(3 * beam.darkNoise, 1.5 * step);
    const auto justBelow = std::ranges::count_if(
        picture.counts, [&](float count) { return count < most && count >= most - band; });
    const double bits = std::log2(most + std::max(step, 1.0));
    const bool isLast = most == picture.fullScale || (bits >= 8 && bits == std::floor(bits));
    return (isLast && atTop >= 3) || (beam.darkNoise > 0 && atTop > 10 + 3 * justBelow) ? atTop : 0;
}

void measureSurroundings(const Picture &picture, BeamMeasurement &beam)
{
    const double bright = 6 * beam.darkNoise + beam.highest / 50;
    forEachPixel(wholeOf(picture), [&](int x, int y) {
        const double light = picture.at(x, y) - beam.background;
        if (light <= bright)
            return;
        if (!beam.area.holds(x, y))
            beam.strayLight += light / beam.total;
        else if (x == 0 || y == 0 || x == picture.width - 1 || y == picture.height - 1)
            beam.brightestEdge = std::max(beam.brightestEdge, light / beam.highest);
    });
}

} // namespace

BeamMeasurement measureBeam(Picture &picture, std::optional<double> background)
{
    const double step = countStep(picture);
    const std::vector<float> corners = cornerCounts(picture);
    const DarkLevel dark = darkLevel(corners, step);
    BeamMeasurement beam{.background = background.value_or(dark.mean), .darkNoise = dark.noise};
    beam.mendedPixels = mendPixels(picture, dark, step);
    const double most = std::ranges::max(picture.counts);
    beam.highest = most - beam.background;
    if (!(beam.highest > 7 * dark.noise))
        throw InputError("No beam stands out from the background and its noise. A beam must be "
                         "brighter than the corners, and more than a pixel wide.");
    settleArea(picture, beam);

    // What lies all around the area tells the background better than the corners alone. A strip on
    // one side does not: it has all of any slope.
    const bool isSurrounded = beam.area.left > 0 && beam.area.top > 0 &&
                              beam.area.right < picture.width && beam.area.bottom < picture.height;
    std::vector<float> unlit;
    forEachPixel(background || !isSurrounded ? PixelBox{} : wholeOf(picture), [&](int x, int y) {
        if (!beam.area.holds(x, y))
            unlit.push_back(picture.at(x, y));
    });
    if (unlit.size() > 4 * corners.size()) {
        beam.background = darkLevel(unlit, step).mean;
        beam.highest = most - beam.background;
        settleArea(picture, beam);
    }
    beam.litNoise = std::max({dark.noise, noiseInBeam(picture, beam), step / std::sqrt(12.0)});
    beam.saturatedPixels = countSaturated(picture, beam, step);
    measureSurroundings(picture, beam);
    return beam;
}

} // namespace beamheat
