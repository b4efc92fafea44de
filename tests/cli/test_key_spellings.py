"""Keys as people spell them: dates, amounts and missing values."""

from datetime import datetime, timedelta, timezone

import pytest
from input_files import keys, read, refusal, save

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
TIMES = [datetime(2024, 3, 1, 15, 4, 5, 250000, timezone.utc), datetime(1969, 12, 31, 0, 30, 0, 0, timezone.utc), datetime(2000, 2, 29, 12, 0, 59, 1, timezone.utc)]
DAY = {"hour": 0, "minute": 0, "second": 0, "microsecond": 0}


def microseconds(time):
    return (time - EPOCH) // timedelta(microseconds=1)


def table(cells, separator=","):
    return save("a.csv", f"id{separator}key\n" + "".join(f'{i}{separator}"{cell}"\n' for i, cell in enumerate(cells)))


@pytest.mark.parametrize(
    "form, hours, left_out",
    [
        ("%Y-%m-%dT%H:%M:%S.%fZ", 0, {}),
        ("%Y-%m-%d %H:%M:%S.%f%z", -5.5, {}),
        ("%Y%m%dT%H%M%S+01:00", 1, {"microsecond": 0}),
        ("%a, %d %b %Y %H:%M:%S GMT", 0, {"microsecond": 0}),
        ("%m/%d/%Y %I:%M %p", 0, {"second": 0, "microsecond": 0}),
        ("%Y-%m-%d", 0, DAY),
        ("%d.%m.%Y", 0, DAY),
        ("%B %-d, %Y", 0, DAY),
        ("%d-%b-%y", 0, DAY),
    ],
)
def test_dates(form, hours, left_out):
    cells = [time.astimezone(timezone(timedelta(hours=hours))).strftime(form) for time in TIMES]
    expected = ("i64", [microseconds(time.replace(**left_out)) for time in TIMES])
    assert keys(table(cells), "--column key")[:2] == expected
    assert keys(save("a.txt", "\n".join(cells)))[:2] == expected


def test_day_and_month_are_told_apart_by_any_row_or_by_the_flag():
    cells = ["01/02/2024"] * 99
    first_of_february, second_of_january = (microseconds(datetime(2024, *day, tzinfo=timezone.utc)) for day in [(2, 1), (1, 2)])
    assert "line 2: in '01/02/2024', day and month cannot be told apart" in refusal("radix", table(cells), "--column key")
    assert keys("a.csv", "--column key --dates dmy")[1][0] == first_of_february
    assert keys("a.csv", "--column key --dates mdy")[1][0] == second_of_january
    assert keys(table([*cells, "01/13/2024"]), "--column key")[1][0] == second_of_january


@pytest.mark.parametrize(
    "cells, separator, options, values",
    [
        (["$1,234.50", "-$7.25", "($3.00)"], ",", "--type f64", [1234.5, -7.25, -3]),
        (["1 234,50 €", "0,25 €", "1\u202f000\u00a0€"], ";", "--type f64", [1234.5, 0.25, 1000]),
        (["12.400", "1.250.000", "980"], ";", "--type f64", [12400, 1250000, 980]),
        (["12.400", "1.250", "980"], ";", "--type f64 --decimal point", [12.4, 1.25, 980]),
        (["1,234", "12,34,567", "5"], ",", "", [1234, 1234567, 5]),
        (["1'234.5", "\u22122", "7"], ",", "--type f64", [1234.5, -2, 7]),
        (["5 kg", "12 kg", "7 kg"], ",", "", [5, 12, 7]),
    ],
)
def test_amounts(cells, separator, options, values):
    assert keys(table(cells, separator), f"--column key {options}")[1] == values


@pytest.mark.parametrize(
    "cells, options, cause",
    [
        (["2024-02-01", "2024-02-30"], "", "line 3: '2024-02-30' is not a date"),
        (["2024-02-01 10:00 IST"] * 2, "", "line 2"),
        (["13/01/2024", "01/13/2024"], "", "line 3: '01/13/2024' stands among dates that have the day first"),
        (["13/01/12", "14/02/11"], "", "--dates dmy"),
        (["2024-02-01"] * 2, "--type u32", "dates are i64"),
        (["1,234", "5,678"], "--type f64", "--decimal"),
        (["1.5", "2,5", "3.5"], "--type f64", "line 3: '2,5' stands among numbers with decimal points"),
        (["$5", "€6"], "", "line 3: '€6' stands among keys in '$'"),
    ],
)
def test_doubts_are_refused(cells, options, cause):
    assert cause in refusal("radix", table(cells), f"--column key {options}")


def test_missing_keys_are_left_out_only_when_asked():
    table(["NA", "7", "", "n/a", "3", "Null", "5"])
    assert "line 2: 'NA' stands for a missing key; --missing skip" in refusal("radix", "a.csv", "--column key")
    _, found, said = keys("a.csv", "--column key --missing skip")
    assert found == [7, 3, 5] and "1 header, 4 rows with no value" in said
    assert "line 3: 'oops'" in refusal("radix", table(["7", "oops", "3", "5"]), "--column key --missing skip")


def test_missing_keys_in_segments():
    case, said = read("seg-auto", save("a", "3 1 2\n7 NA 5\n"), "--missing skip")
    assert case["params"]["count"] == 5 and "left out 1 missing key" in said
