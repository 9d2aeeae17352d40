#pragma once

#include "display/ColourMap.h"
#include "display/Units.h"
#include "model/Case.h"
#include "model/Results.h"
#include "store/Events.h"

#include <QObject>

#include <memory>

namespace beamheat {

class TemperatureField;

/// What has been read of a run folder.
struct ShownRun {
    QString folder;
    Case solved;
    std::vector<FrameEvent> frames; ///< Rising in time.
    std::vector<HistoryRow> history;

    /// Reads a frame from the folder, on any thread. Throws when it cannot.
    TemperatureField wholeFrame(int index) const;
    /// The same, reduced if it is too large to draw quickly.
    TemperatureField frameToDraw(int index) const;
};

/// How temperatures are drawn.
struct TemperatureStyle {
    TemperatureUnit unit = TemperatureUnit::Celsius;
    ColourMap colourMap = ColourMap::Plasma;
    std::optional<Interval> fixedRange; ///< Rises. Without it, each frame has its own.

    /// The rises at the two ends of the colour map; never equal.
    Interval range(const TemperatureField &field) const;
};

/// Whether the hot spot would be a speck in a picture of the whole sample.
bool spotIsTooSmallToSee(const TemperatureField &field);

enum class RangeMode { Frame, Run, Manual };

/// The run, the moment and the scale that the 3-D view and the plots show. Files are read on a
/// worker thread, and what was shown stays until its successor is ready.
class ResultModel : public QObject
{
    Q_OBJECT
public:
    explicit ResultModel(QObject *parent = nullptr);
    ~ResultModel() override;

    /// Shows the run in `folder`, which solved `solved`. Call it again whenever the run has more
    /// to show: calls that come faster than the reading are merged.
    void showRun(const QString &folder, const Case &solved);
    void clear();

    std::shared_ptr<const ShownRun> run() const;           ///< Null without a result.
    std::shared_ptr<const TemperatureField> field() const; ///< The frame on show, or null.
    bool isLoading() const;

    /// The frame that was asked for. While it is the last, it follows a growing run.
    int frameIndex() const;
    void setFrameIndex(int index);
    /// Asks for the frame that the next run will have, if it adds one at `time` to those on show.
    void expectFrameAt(double time);
    int shownFrameIndex() const; ///< That of `field()`.

    TemperatureUnit unit() const;
    void setUnit(TemperatureUnit unit);
    ColourMap colourMap() const;
    void setColourMap(ColourMap map);
    RangeMode rangeMode() const;
    void setRangeMode(RangeMode mode);
    void setManualRange(Interval rise);

    TemperatureStyle style() const;
    Interval range() const; ///< The rises at the two ends of the colour map.

    /// Whether the views show only the part around the hot spot. Until it is set, they do when
    /// the spot of the last frame would be too small to see.
    bool isZoomed() const;
    void setZoomed(bool zoomed);

    /// Why the result is not final, such as "Out of date". Empty if it is.
    QString mark() const;
    void setMark(const QString &mark);

    /// A rise in the chosen unit, with digits enough for this run: "20.00248 °C", "2.481 mK".
    QString formatTemperature(double rise) const;

signals:
    void runChanged();
    void fieldChanged();
    void styleChanged(); ///< Unit, colour map, range or zoom.
    void markChanged();
    void loadFailed(const QString &message);

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace beamheat
