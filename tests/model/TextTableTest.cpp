#include "Drafts.h"

#include "measured/TextTable.h"

class TextTableTest : public QObject
{
    Q_OBJECT

private slots:
    void readsATableHoweverItWasSaved()
    {
        for (const char *text : {
                 "t,x,y\n0,1.5,-2\n1,2.25,3\n",
                 "\uFEFFT,X,Y\r\n0,1.5,-2\r\n\r\n1,2.25,3",
                 "t,x,y\r0,1.5,-2\r1,2.25,3\r",
                 "sep=;\nt;x;y;\n0;1,5;-2;\n;;;\n1;2,25;3;\n",
                 "t\tx\ty\n0\t1,5\t−2\n1\t2,25\t+3\n",
                 "  t (s)  x (mm)  y (mm)\n  0  1.5 \t-2\n  1e0  225E-2  3\n",
                 "\"t\",\"x\",\"y\"\n\"0\",\"1,5\",\"-2\"\n\"1\",\"2,25\",\"3\"\n",
                 "Log, run 4\nHz,10\nA,2\nB,2\n\nt [s], x, y\n0, 1.5, -2\n1, 2.25, 3\n",
                 "Build 3 7\nGain 2\nt\ta\tb\tx\ty\n0\t\t9\t1.5\t-2\n1\t9\t\t2.25\t3\n",
                 "t,x,y\ns,mm,mm\n0,1.5,-2\n1,2.25,3\n",
                 "t,x,y\n(s),-,-\n0,1.5,-2\n1,2.25,3\n",
                 "# saved by numpy\n# t x y\n0 1.5 -2\n# pause\n1 2.25 3\n",
                 "note,y,t,x\n\"a, b\",3,1,2.25\n2\" lens,-2,0,1.5\n",
                 "t,x,y\n1,2.25,3\n0,1.5,-2\n1,2.25,3\n",
                 "t,x,y\n11:59:59.5,1.5,-2\n12:00:00.5,2.25,3\n",
                 "t;x;y\n1:00:00 PM;2,25;3\n12:59:59 PM;1,5;-2\n",
                 "t,x,y\n2024-02-29 23:59:59,1.5,-2\n2024-03-01T00:00:00Z,2.25,3\n",
                 "t,x,y\n2024-03-31T01:59:59+01:00,1.5,-2\n2024-03-31T03:00:00+02:00,2.25,3\n",
                 "t x y\n11:59:59 1,5 -2\n12:00:00 2,25 3\n",
                 "t x y\n12:59:59 PM 1.5 -2\n1:00:00 PM 2.25 3\n",
                 "t x y\n3/14/2024 11:59:59 PM 1.5 -2\n3/15/2024 12:00:00 AM 2.25 3\n",
                 "day t x y\n3/14/2024 11:59:59 PM 1.5 -2\n3/15/2024 12:00:00 AM 2.25 3\n",
                 "day;t;x;y\n14.03.2024;23:59:59,5;1,5;-2\n15.03.2024;00:00:00,5;2,25;3\n",
                 "t,clock,x,y\n2024-03-14,23:59:59,1.5,-2\n2024-03-15,00:00:00,2.25,3\n",
                 "t,x,day,y\n23:59:59,1.5,14-Mar-2024,-2\n00:00:00,2.25,15-Mar-2024,3\n",
                 "t,x,y,Gain,note\ns,mm,mm,2.5,ok\n0,1.5,-2,,ok\n1,2.25,3,,ok\n",
                 "Samples,2,2,2\nX0,0,0,0\nGain,1,1,1\nt,x,y\n0,1.5,-2\n1,2.25,3\n",
             }) {
            const TimeSeries series = readTimeSeries(TextTable(text), "t", {"x", "y"});
            QVERIFY2((series.times == std::vector<double>{0, 1}), text);
            QVERIFY2((series.columns == std::vector<std::vector<double>>{{1.5, 2.25}, {-2, 3}}),
                     text);
        }
    }

    void countsColumnsWithoutAHeader()
    {
        const std::vector<std::pair<const char *, std::vector<double>>> rows{
            {"1\n2.5\n", {1, 2.5}},         {"signal\n1\n2.5\n", {1, 2.5}},
            {"1,0\n2,5\n", {1, 0, 2, 5}},   {"Run 3\nre,im\n1,0\n2,5\n", {1, 0, 2, 5}},
            {"0,5;1,5\n", {0.5, 1.5}},      {"0,5 1,5\n", {0.5, 1.5}},
            {"A title\n1.5,2\n", {1.5, 2}}, {"1,250;2,500\n", {1.25, 2.5}},
        };
        for (const auto &[text, expected] : rows)
            QVERIFY2(allCells(text) == expected, text);
    }

    void neverSkipsOrGuessesACell()
    {
        const std::vector<std::array<const char *, 2>> rows{
            {"t,x\n0,abc\n1,2\n2,3\n", "Line 2, column 2: \"abc\""},
            {"0,abc\n1,2\n2,3\n", "Line 1, column 2"},
            {"t,x\n0\n1,2\n2,3\n", "Line 2, column 2 is empty"},
            {"t,x\n0,1\n\n1,\n2,3\n", "Line 4, column 2 is empty"},
            {"nan\n1\n2\n", "Line 1, column 1"},
            {"x\n1\n#N/A\n2\n", "Line 3, column 1"},
            {"x\n1\n1e999\n", "Line 3, column 1"},
            {"t,x\n0,1\n1,2\nTotal,3\n", "Line 4, column 1"},
            {"t,x\n0,1.5\n1,2,5\n2,3\n", "Line 3 has 3 cells"},
            {"t x y\n0 1 2\n1 2\n2 3 4\n", "Line 3 has 2 cells"},
            {"t,x\n0,5,1,5\n1,5,2,5\n", "may be decimal commas"},
            {"signal\n1,5\n2,25\n", "may be decimal commas"},
            {"t\tx\n0\t1,250\n1\t2,500\n", "decimals or thousands"},
            {"t;x\n0;1.250\n1;2,5\n", "one may mark thousands"},
            {"t,x\n", "No row of numbers"},
            {"", "No row of numbers"},
        };
        for (const auto &row : rows)
            VERIFY_HOLDS(refusalOf([&] { allCells(row[0]); }), row[1]);
        VERIFY_HOLDS(refusalOf([] {
                         allCells(std::string_view("\xFF\xFE"
                                                   "1\0\n\0",
                                                   6));
                     }),
                     "UTF-8");
    }

    void refusesAmbiguousTimesAndColumns()
    {
        const std::vector<std::array<const char *, 2>> rows{
            {"t,x\n0,1\n1,2\n0,3\n", "Lines 2 and 4"},
            {"t,x\n10:30,1\n10:31,2\n", "\"10:30\" is ambiguous"},
            {"t,x\n01/02/2024 10:30:00,1\n02/02/2024 10:30:00,1\n", "Line 3: the date in"},
            {"t,x\n01/02/24 23:59:59,1\n02/02/24 00:00:00,1\n", "day or the month comes first"},
            {"v 13.1.24\nt,x\n1.2.2024 9:00:00,1\n2.2.2024 9:00:00,1\n", "ambiguous"},
            {"t,x\n13/01/2024 10:30:00,1\n01/13/2024 10:30:00,1\n", "Line 3: \"01/13/2024"},
            {"t,x\n2023-02-29 10:30:00,1\n", "is no date"},
            {"t,x\n2024-03-14,1\n2024-03-15,2\n", "has no clock time"},
            {"d,t,x\n2024-03-14,10:00:00,1\n,10:00:01,2\n", "another way"},
            {"t,x\n13:00:00 PM,1\n", "unreadable"},
            {"t,x\n23:59:59,1\n00:00:01,2\n", "midnight"},
            {"t,x\n10:00:00,1\n5,2\n", "another way"},
            {"t;x\n0;1,5\n1;1.250,25\n", "thousands separators"},
            {"t,x,x\n0,1,2\n", "Columns 2 and 3"},
            {"t,y\n0,1\n", "Use \"t\" or \"y\""},
            {"0,1\n", "no header"},
        };
        for (const auto &row : rows)
            VERIFY_HOLDS(refusalOf([&] { readTimeSeries(TextTable(row[0]), "t", {"x"}); }), row[1]);
        const TextTable table("T (K),t (s)\n300,0\n");
        QCOMPARE(table.columnIndex("t"), 1U);
        VERIFY_HOLDS(refusalOf([&] { table.columnIndex("0"); }), "1 to 2");
    }

    void theRowsOrTheHeaderSettleTheOrderOfDates()
    {
        constexpr double day = 86'400;
        const auto elapsed = [](const std::string &header, const std::string &from,
                                const std::string &to, DateOrder order = DateOrder::Auto) {
            const std::string text = header + "\tP\n" + from + "\t1\n" + to + "\t2\n";
            return readTimeSeries(TextTable(text), "1", {"P"}, {.dateOrder = order}).times.at(1);
        };
        QCOMPARE(elapsed("t", "01/02/2024 11:59:00 AM", "01/02/2024 12:01:00 PM"), 120.0);
        QCOMPARE(elapsed("t", "1/2/2024 9:05", "1/2/2024 9:07"), 120.0);
        QCOMPARE(elapsed("t", "12/02/2024 10:00:00", "13/02/2024 10:00:00"), day);
        QCOMPARE(elapsed("t", "02/29/2024 10:00:00", "03/01/2024 10:00:00"), day);
        QCOMPARE(elapsed("t", "14/03/24 10:00:00", "15/03/24 10:00:00"), day);
        QCOMPARE(elapsed("t", "24-03-14 10:00:00", "24-03-15 10:00:00"), day);
        QCOMPARE(elapsed("t", "31.12.99 23:00:00", "01.01.00 23:00:00"), day);
        QCOMPARE(elapsed("t", "Feb 1, 2024 1:00:00\u202FPM", "Fri, 2 February 2024 13:00:00"), day);
        const std::string from = "01/02/2024 10:00:00";
        const std::string to = "02/02/2024 10:00:00";
        QCOMPARE(elapsed("Time (dd/mm/yyyy hh:mm:ss)", from, to), day);
        QCOMPARE(elapsed("Format: M/d/yyyy\nt", from, to), 31 * day);
        QCOMPARE(elapsed(";Calibrated:18/01/2023 at 17:13:11\nt", from, to), day);
        QCOMPARE(elapsed("Calibrated 01/18/2023\nt", from, to), 31 * day);
        QCOMPARE(elapsed("t", from, to, DateOrder::DayFirst), day);
        QCOMPARE(elapsed("t", from, to, DateOrder::MonthFirst), 31 * day);
        VERIFY_HOLDS(refusalOf([&] { elapsed("18/01/2023 or 01/18/2023\nt", from, to); }),
                     "ambiguous");
        VERIFY_HOLDS(
            refusalOf([&] { elapsed("t", from, "13/02/2024 10:00:00", DateOrder::MonthFirst); }),
            "date_order");
    }

    void findsTheIntervalThatAHeaderGives()
    {
        const std::vector<std::tuple<const char *, double, std::size_t>> rows{
            {"X,CH1,Start,Increment,\nSequence,Volt,-6e-03,2e-05\n0,1.5,\n1,2.5,\n", 2e-5, 1},
            {"Channels\t1\n\nDelta_X\t0,25\t\nX_Value\tP\n\t1,5\n\t2,5\n", 0.25, 3},
            {"Record Length,2500,,0,1\nSample Interval,4e-07,,4e-7,2\n,,,8e-7,2\n", 4e-7, 2},
            {"Model,MSO\nSample Interval,8e-10\nTIME,CH1\n0,1.5\n8e-10,2.5\n", 8e-10, 2},
            {"Sampling interval (ms);20\nP\n1\n2\n", 0.02, 1},
            {"Interval,100,ms\nP\n1\n2\n", 0.1, 1},
            {"# dt = 0.5 s\n1\n2\n", 0.5, 1},
            {"Scope\nSample Rate: 2.5 MSa/s\n1\n2\n", 4e-7, 2},
            {"Interval,100\nP\n1\n2\n", 0, 0},
            {"Increment: 0.5 mm\n1\n2\n", 0, 0},
            {"dt,P\n0.5,1\n0.5,2\n", 0, 0},
            {"Delta_X\t0\nX\tP\n\t1\n\t2\n", 0, 0},
        };
        for (const auto &[text, seconds, line] : rows) {
            const HeaderInterval found =
                TextTable(text).headerInterval().value_or(HeaderInterval{});
            QVERIFY2(std::abs(found.seconds - seconds) <= 1e-12 * seconds && found.line == line,
                     text);
        }
    }

    void numbersAboveTheRowsArePassedOverButNamed()
    {
        for (const char *text : {"488.7\n0,1\n1,2\n", "Run 7\n488.7,\n2,\n0,1\n1,2\n",
                                 "Wavelength\t1064\n0\t1\n1\t2\n"}) {
            QVERIFY2((allCells(text) == std::vector<double>{0, 1, 1, 2}), text);
            QVERIFY2(TextTable(text).looseLine() > 0, text);
        }
        QCOMPARE(allCells("Started,03/14/2024 01:05:09 PM\n0,1\n").size(), 2U);
        // These are rows that have lost a cell.
        VERIFY_HOLDS(refusalOf([] { allCells("0\n1,2\n2,3\n"); }), "Line 1, column 2 is empty");
        VERIFY_HOLDS(refusalOf([] { allCells("t,x\n7\n1,2\n2,3\n"); }),
                     "Line 2, column 2 is empty");
        VERIFY_HOLDS(refusalOf([] { allCells("t,x\nabc,1\n1,2\n2,3\n"); }), "Line 2, column 1");
    }

    void readsFarPastTheLinesThatItSampled()
    {
        constexpr int rows = 100'000;
        std::string text = "t,x\n";
        for (int i = rows; i > 0; --i)
            text += std::to_string(i) + ",0.5\n";
        const TimeSeries series = readTimeSeries(TextTable(text), "t", {"x"});
        QCOMPARE(std::ssize(series.times), rows);
        QCOMPARE(series.times[41], 42.0);
        VERIFY_HOLDS(refusalOf([&] { allCells(text + "0,oops\n"); }), "Line 100002");
    }

private:
    static std::vector<double> allCells(std::string_view text)
    {
        const TextTable table(text);
        std::vector<TableColumn> columns;
        for (std::size_t i = 1; i <= table.columnNames().size(); ++i)
            columns.push_back({std::to_string(i)});
        std::vector<double> cells;
        table.forEachRow(columns, [&](std::span<const double> row, std::size_t) {
            cells.insert(cells.end(), row.begin(), row.end());
        });
        return cells;
    }
};

BEAMHEAT_TEST(TextTableTest)
#include "TextTableTest.moc"
