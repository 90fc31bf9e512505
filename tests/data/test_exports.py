"""Made-up tables, laid out as well-known programs and statistics portals save theirs."""

import datetime
import io

import pandas as pd
import pytest

from tests.data.helpers import workbook

X = [[12.5, 340], [7.25, 120], [30, 95]]
FILES = {
    "World Bank": (
        ["2019", "2020"],
        '\ufeff"Data Source","World Development Indicators",\r\n\r\n'
        '"Last Updated Date","2024-06-28",\r\n\r\n'
        '"Country Name","Country Code","Indicator Name","Indicator Code","2018","2019","2020",\r\n'
        '"Aland","ALA","Rate (%)","SP.X","","12.5","340",\r\n'
        '"Bland, Rep.","BLA","Rate (%)","SP.X","","7.25","120",\r\n'
        '"Cland","CLA","Rate (%)","SP.X","","","",\r\n'
        '"Dland","DLA","Rate (%)","SP.X","","30","95",\r\n',
    ),
    "World Bank's DataBank": (
        ["2019 [YR2019]", "2020 [YR2020]"],
        "Country Name,Country Code,2019 [YR2019],2020 [YR2020]\nA,AAA,12.5,340\nB,BBB,7.25,120\n"
        "C,CCC,..,..\nD,DDD,30,95\n,,,\n,,,\nData from database: Indicators,,,\n"
        "Last Updated: 06/28/2024,,,\n",
    ),
    "KOSIS, years over items": (
        ["2023 비율 (%)", "2023 인구 (명)"],
        '"행정구역별(1)",2023,2023\n"행정구역별(1)",비율 (%),인구 (명)\n"전국",16.1,555\n'
        '"가시",12.5,340\n"나시",7.25,120\n"다도",30,95\n'.encode("cp949"),
    ),
    "KOSIS, months": (
        ["2023.09", "2023.10"],
        "시도별,항목,단위,2023.09,2023.10,\n계,인구,명,49.75,555,\n가,인구,명,12.5,340,\n"
        "나,인구,명,7.25,120,\n다,인구,명,30,95,\n",
    ),
    "resident register": (
        ["2024년01월_비율", "2024년01월_세대수"],
        '"행정구역","2024년01월_비율","2024년01월_세대수"\n"전국  (0000000000)","  16.1","555"\n'
        '"가시  (1100000000)","  12.5","340"\n"나시  (2600000000)","  7.25","120"\n'
        '"다시  (2700000000)","  30","95"\n',
    ),
    "weather service": (
        ["기온(℃)", "강수량(mm)"],
        "기온분석\n[검색조건]\n자료구분 : 월\n지역/지점 : 서울\n기간 : 202001~202003\n\n"
        "년월,기온(℃),강수량(mm)\n\t2020-01,12.5,340\n\t2020-02,7.25,120\n\t2020-03,30,95\n\n",
    ),
    "Eurostat": (
        ["2021", "2022"],
        "freq,unit,geo\\TIME_PERIOD\t2021 \t2022 \nA,PC,AT\t12.5 \t340 \nA,PC,BE\t7.25 \t120 \n"
        "A,PC,BG\t: \t: \nA,PC,CY\t30 \t95 \n",
    ),
    "Destatis": (
        ["Quote Prozent", "Fälle Anzahl"],
        "Tabelle: 12411-0010\nBevölkerung: Länder, Stichtag;;\n;Quote;Fälle\n;Prozent;Anzahl\n"
        "Aland;12,5;340\nBland;7,25;120\nCland;30,0;95\nInsgesamt;16,1;555\n__________\n"
        "© Statistisches Amt, 2024\nStand: 01.02.2024 / 10:11:12\n",
    ),
    "US Census": (
        None,
        '"GEO_ID","NAME","S01_001E","S01_002E",\n"Geography","Geographic Area Name",'
        '"Estimate!!Age","Estimate!!Homes",\n"0400000US01","A","12.5","340",\n'
        '"0400000US02","B","7.25","120",\n"0400000US04","C","30","95",\n',
    ),
    "Statistics Canada": (
        None,
        '"Homes by region 1 2"\n"Frequency: Annual"\n"Table: 17-10-0009-01"\n""\n\n'
        '"Geography","2021","2022"\n,"Persons",\n"A","12.5","340"\n"B 3","7.25","120"\n'
        '"C","30","95"\n\n\nFootnotes:\n1,"Estimates are final."\n2,"See the notes."\n\n'
        '"How to cite: Table 17-10-0009-01"\n',
    ),
    "ONS": (
        ["Rate", "Homes"],
        '"Title","Homes"\n"Release date","12-03-2024"\n"Edition",2\n"Notes",\n\n'
        "Area code,Area,Rate,Homes\nE01,A,12.5,340\nE02,B,7.25,120\nE03,C,[x],[x]\nE04,D,30,95\n",
    ),
    "an instrument": (
        ["Time", "Signal"],
        "Model,UV-9\nRate,100\nGain,2\nSlit,5\nLamp,1\n\nWell,Time,Signal\n"
        "A1,12.5,340\nA2,7.25,120\nA3,30,95\n",
    ),
    "an instrument with two columns": (
        ["Time", "Signal"],
        "Model,UV-9\nRate,100\nGain,2\n\nTime,Signal\n12.5,340\n7.25,120\n30,95\n",
    ),
    "NOAA": (
        ["mean", "days"],
        "# ------\n# Use of these data, in 2024\n#\n# see 1, 2, 3\nmean,days\n"
        "12.5,340\n7.25,120\n30,95\n",
    ),
    "NumPy with notes": (
        ["a", "b"],
        "# made on 3 May\n# seed 5\n# a b\n1.25e+01 3.4e+02\n# half way there\n"
        "7.25e+00 1.2e+02\n3e+01 9.5e+01\n",
    ),
    "R's write.csv, twice": (
        ["a", "b"],
        '"","X","a","b"\n"1",1,12.5,340\n"2",2,7.25,120\n"3",3,NA,1\n"4",4,30,95\n',
    ),
    "R's write.csv2": (["a", "b"], '"";"a";"b"\n"A";12,5;340\n"B";7,25;120\n"C";30;95\n'),
    "R's console": (["a", "b"], "      a   b\n1 12.50 340\n2  7.25 120\n3 30.00  95\n"),
    "Rdatasets": (["a", "b"], "rownames,a,b\n4,12.5,340\n9,7.25,120\n11,30,95\n"),
    "pandas with two levels": (
        ["v mean", "v max"],
        ",v,v\n,mean,max\nshop,,\nA,12.5,340\nB,7.25,120\nC,30.0,95\n",
    ),
    "Google Forms": (
        ["How old are you?", "Minutes a day,\nroughly".replace("\n", " ")],
        '"Timestamp","How old are you?","Minutes a day,\nroughly","Anything else?"\n'
        '"2024/03/01 9:00:01 AM GMT+9","12.5","340","No,\nthanks"\n'
        '"2024/03/01 9:00:05 AM GMT+9","7.25","120",""\n"2024/03/01 9:01:01 AM GMT+9","30","95",""',
    ),
    "CLUTO": (["x0", "x1"], "12 2\n" + "12.5 340\n7.25 120\n30 95\n" + "? ?\n" * 9),
    "ELKI": (["x0", "x1"], "## Size: 2\n12.5 340 a\n7.25 120 a\n## Normal(0.2, 1)\n30 95 b\n"),
    "TSPLIB": (
        ["x0", "x1"],
        "TYPE: TSP\nDIMENSION : 3\nNODE_COORD_SECTION\n12.5 340\n7.25 120\n30 95\nEOF\n",
    ),
    "a row of types": (["a", "b"], "n;a;b\nString;Float;Int\nA;12.5;340\nB;7.25;120\nC;30;95\n"),
    "share prices": (
        ["Close XY", "High XY"],
        "Price,Close,High\nTicker,XY,XY\nDate,,\n"
        "2024-01-02,12.5,340\n2024-01-03,7.25,120\n2024-01-04,30,95\n",
    ),
    "joined files": (["a", "b"], "a,b\n12.5,340\n7.25,120\na,b\n30,95\n"),
    "a count of points on top": (["x0", "x1"], "3\n12.5 340\n7.25 120\n30 95\n"),
    "SQL": (
        ["a", "b"],
        " n |  a   |  b\n---+------+-----\n A | 12.5 | 340\n B | 7.25 | 120\n C |   30 |  95\n"
        "(3 rows)\n",
    ),
    "Weka": (
        ["sepal length", "b"],
        "% 1. Title: x, y\r\n@RELATION 'a b'\r\n\r\n@ATTRIBUTE 'sepal length'\tREAL\r\n"
        "@ATTRIBUTE who string\r\n@ATTRIBUTE size {1,2}\r\n@ATTRIBUTE b NUMERIC\r\n"
        "@ATTRIBUTE kind {'p, q',r}\r\n\r\n@DATA\r\n12.5,'O\\'Neil, 김',1,340,'p, q'\r\n%\r\n"
        "7.25, Lee, 2, 120, r % odd\r\n?,Ko,1,5,r\r\n30,Bo,1,95,r\r\n%\r\n%\r\n",
    ),
    "Weka, sparse": (
        ["a", "b"],
        "@relation r\n@attribute a real\n@attribute b real\n@attribute class {p,q}\n@data\n"
        "{0 12.5,1 340}\n{0 7.25, 1 120, 2 q}\n{0 30,1 95}\n",
    ),
    "Excel with a title, a margin and merged headings": (
        ["Marks mid", "Marks final"],
        workbook(
            {
                "s": [
                    [None, "Class 3, spring 2024"],
                    [None, "Printed", datetime.date(2024, 5, 1)],
                    [],
                    [None, "No.", "Name", "Marks", None, "Remarks"],
                    [None, None, None, "mid", "final"],
                    *([None, i + 1, f"P{i}", *row] for i, row in enumerate(X)),
                    [None, "Average", None, 16.6, 185],
                    [None, "* Marks are provisional"],
                ]
            },
            merged=["B1:F1", "B4:B5", "C4:C5", "D4:E4", "F4:F5", "B9:C9"],
        ),
    ),
    "Excel's pivot table": (
        ["Sum of a", "Sum of b"],
        workbook(
            {
                "s": [
                    ["Year", 2024],
                    [],
                    ["Row Labels", "Sum of a", "Sum of b"],
                    *([f"P{i}", *row] for i, row in enumerate(X)),
                    ["Grand Total", 49.75, 555],
                ]
            }
        ),
    ),
    "Excel with sums beside the table": (
        ["a", "b"],
        workbook({"s": [["a", "b"], [*X[0], None, "Mean", 16.6], X[1], X[2]]}),
    ),
    "Eurostat's workbook": (
        ["2021", "2022"],
        workbook(
            {
                "Summary": [["Homes"], ["Sheet 1", "Annual"]],
                "Sheet 1": [
                    ["Data extracted on 01/02/2024"],
                    ["Dataset:", "Homes [x_y]"],
                    [],
                    ["Time frequency", None, "Annual"],
                    [],
                    ["TIME", "2021", None, "2022", None],
                    ["GEO (Labels)"],
                    ["A", 12.5, None, 340, "p"],
                    ["B", 7.25, "e", 120],
                    ["C", ":", None, ":"],
                    ["D", 30, None, 95],
                    [],
                    ["Special value"],
                    [":", "not available"],
                    ["Available flags:"],
                    ["p", "provisional"],
                ],
            }
        ),
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_the_numbers_and_their_names(load, name):
    columns, content = FILES[name]
    data = load(content)
    assert (data.X.tolist(), data.columns) == (X, columns or data.columns)
    table = data.source_table()
    assert len(table.rows) == len(data.row_points)
    assert len({len(row) for row in [table.header or table.rows[0], *table.rows]}) == 1


@pytest.mark.parametrize("index", [None, [7, 3, 9], list("ABC"), [list("AAB"), list("xyx")]])
@pytest.mark.parametrize("columns", [["a", "b"], [2020, 2021], [0, 1], [["v", "v"], ["a", "b"]]])
@pytest.mark.parametrize("excel", [False, True])
def test_frames_as_pandas_saves_them(load, index, columns, excel):
    frame, file = pd.DataFrame(X, index, columns), io.BytesIO()
    frame.to_excel(file) if excel else frame.to_csv(file)
    data = load(file.getvalue())
    names = ["v a", "v b"] if frame.columns.nlevels > 1 else list(map(str, columns))
    assert (data.X.tolist(), data.columns) == (X, names)
