"""Dates, times and their differences, against R."""

import datetime
import zoneinfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from tests.twins import assert_same_text

START = (
    'd = as_Date("2020-02-27") + c(0, 3, 40, NA); k = head(d, 3); a = head(d, 1); '
    'p = as_POSIXct("2021-03-13 23:30:15", tz="America/New_York") + c(0, 4000, 90000); b = head(p, 1); '
)
SNIPPETS = r"""
d
setNames(k, c("u", "v", "w"))
head(d, 0)
list_(a, b, d - a)
as_Date(c(NA, "", "2020/1/5", "2020/02/30", "2020/03/01 junk"))
as_Date("27.02.2020")
as_Date("junk", optional=TRUE)
as_Date(c("1jan1960", "31 MARCH 69", "x"), c("%d%b%Y", "%d %B %y"))
as_Date(c("20200227", "2020-02", "2020 366", "2021 366"), c("%Y%m%d", "%Y-%m", "%Y %j", "%Y %j"))
as_Date(factor("2020-02-27"))
as_Date(c(0, 18000.7, -800000, Inf))
as_Date(35981, origin="1899-12-30")
as_Date(NA)
as_Date(p)
as_Date(p, tz="America/New_York")
format_(d, "%d/%m/%Y")
format_(a, c("%a %A %b %B %e %j", "%u %w %U %W %V %G %y %C %% %D %F"))
format_(as_Date("2021-01-03"), "%U %W %V %G")
format_(p, "%c|%x|%X|%r|%I %p|%k|%l|%z %Z|%-d|%R")
format_(p, tz="Asia/Kolkata", usetz=TRUE)
format_(p, "%H %z", "Asia/Kolkata")
format_(b + 0.25, "%OS3")
format_(b + 0.25, digits=3)
c(weekdays(d), months(a, TRUE), quarters(k))
paste(d, b)
as_character(as_POSIXct("2020-01-01", tz="UTC") + c(0, 1.5, 60))
sprintf("%s", a)
cat(a, d - a, "\n")
d - a
a - 1
1 + a
a + a
a * 2
-a
d > "2020-02-28"
d == a
p >= b + 1
p - b
tail(p, 2) - b
diff(range_(k))
diff(k)
diff(p)
c(min(k), max(d), max(d, na_rm=TRUE), mean(k), median(k), NA, "2021-01-01")
range_(p)
mean(p)
sum(k)
quantile(k, 0.5, type=1)
c(first=a, last=a + 1)
rev(sort(d))
unique(rep(k, 2))
c(order(k) == order(as_numeric(k)), is_na(d), is_numeric(d), is_element(a, k))
match("2020-03-01", as_character(k))
as_numeric(d)
as_integer(a)
as_vector(k)
table(d)
factor(k)
split(k, c(1, 2, 1))
lapply(k, weekdays)
sapply(k, identity)
pmin(k, a + 5)
ifelse(k > a, k, a)
summary(d)
str_(list_(u=d, v=p))
str_(p)
unlist(unclass(as_POSIXlt(b)))
data_frame(d, w=d - a)
summary(k - a)
seq(a, by="month", length_out=3)
seq(as_Date("2020-01-31"), by="1 month", length_out=3)
seq(a, a + 20, by="week")
seq(a, a + 20, 10)
seq(a, a + 2)
seq(a, a + 20, length_out=3)
seq(a + 800, a, by="-1 year")
seq(a, a + 200, "quarter")
seq(to=a, by="2 days", length_out=3)
seq(a, a + 20, by=as_difftime(1, units="weeks"))
seq(a, a - 1, by="day")
seq(a, by="hour", length_out=2)
seq(b, by="day", length_out=3)
seq(b, by="DSTday", length_out=3)
seq(b, b + 7200, by="45 mins")
cut(d, "month")
cut(d, "2 weeks")
cut(k, "week", start_on_monday=FALSE)
cut(k, "quarter", labels=FALSE)
cut(k, a + c(0, 10, 50))
cut(k, 2)
cut(p, "day")
table(cut(a + seq(0, 400), "year"))
trunc(k, "month")
trunc(p, "hours")
trunc(p, "days")
round(p, "mins")
round(p + 1e6, units="days")
round(a + 0.6)
p
as_POSIXct(c("2020-01-01", "2020-01-02 10:00"), tz="UTC")
as_POSIXct("2020/01/02 10:00", tz="Europe/London")
as_POSIXct("2020-01-02 10:00 +0930", tz="UTC", format="%Y-%m-%d %H:%M %z")
as_POSIXct("1/2/20 12:05 am", "UTC", format="%d/%m/%y %I:%M %p")
as_POSIXct(1e9, tz="Asia/Tokyo")
as_POSIXct(86400, origin="1960-01-01", tz="GMT")
as_POSIXct(a)
as_POSIXct(b, tz="UTC")
strptime(c("2020-01-01 24:00:00", "2020-01-01 25:00:00", NA), "%F %T", tz="UTC")
x = as_POSIXlt(p); c(x.year, x.mon, x.mday, x.hour, x.sec, x.wday, x.yday, x.isdst)
strftime(b, "%H:%M", tz="UTC")
ISOdate(2020, c(2, 13), 29)
ISOdatetime(2020, 1, 1, 0, 0, 1.5, "Asia/Tokyo") - ISOdate(2020, 1, 1)
difftime(a + 10, a, units="weeks")
difftime("2020-03-01", "2020-02-01", tz="UTC")
difftime(p, b, units="h")
as_numeric(difftime(b, a), units="hours")
as_difftime(c("0:3:20", "11:23:15"))
as_difftime(c(u=1, v=2.5), units="hours")
as_difftime(1)
x = k - a; list_(x * 2, x / 2, -x, abs(-x), x + 1, mean(x), sum(x), round(x / 7, 1), x > 3, units(x))
x = k - a; list_(format_(x), paste(x), range_(x), c(x, as_difftime(1, units="hours")), diff(x), sd(x))
as_difftime(1, units="hours") + as_difftime(30, units="mins")
as_difftime(1, units="hours") > as_difftime(30, units="mins")
a + as_difftime(2, units="weeks")
b - as_difftime(2, units="hours")
(k - a) * (k - a)
(k - a) ** 2
c(julian(k))
c(pretty(k))
""".strip().splitlines()


@pytest.mark.parametrize("snippet", SNIPPETS)
def test_prints_as_r_does(r, snippet):
    assert_same_text(r, START + snippet)


def test_where_r_stops_or_loses_the_clock():
    assert format_(as_POSIXct("2020-01-02T10:00:05Z", tz="Asia/Tokyo")) == "2020-01-02 19:00:05"
    assert as_difftime(14, units="days") / as_difftime(1, units="weeks") == 2


def test_an_element_is_a_date():
    days = as_Date("2020-02-27") + c(0, 3)
    assert [str(days[1]), *map(str, days)] == ['[1] "2020-03-01"', '[1] "2020-02-27"', '[1] "2020-03-01"']
    days[0] = "2021-01-01"
    days[1] = datetime.date(2022, 1, 1)
    assert format_(days, "%Y").tolist() == ["2021", "2022"]
    assert strptime(c("2020-02-27", "2021-03-01"), "%F", "UTC")[1].mon == 2


DAYS = [datetime.date(2020, 2, 27), None, datetime.date(2020, 3, 1)]


@pytest.mark.parametrize("days", [DAYS, np.array(DAYS, "M8[D]"), pd.Series(DAYS)])
def test_pythons_dates_go_in(days):
    assert str(c(days)) == '[1] "2020-02-27" NA           "2020-03-01"'
    assert format_(mean(days, na_rm=True), "%d") == "28"
    assert str(diff(range_(days, na_rm=True))) == "Time difference of 3 days"


def test_pythons_times_and_durations_go_in():
    noon = datetime.datetime(2020, 2, 27, 12, tzinfo=zoneinfo.ZoneInfo("Asia/Tokyo"))
    for times in noon, [noon], pd.Series([noon]), pd.Timestamp(noon):
        assert format_(times, usetz=True) == "2020-02-27 12:00:00 JST"
    assert (
        format_(noon.replace(tzinfo=None)) == format_(np.datetime64("2020-02-27T12")) == "2020-02-27 12:00:00"
    )
    for wait in datetime.timedelta(hours=36), np.timedelta64(36, "h"), pd.Series([pd.Timedelta(hours=36)]):
        assert format_(c(noon) + wait, "%d %H") == "29 00"


def test_polars_columns_go_in():
    pl = pytest.importorskip("polars")
    assert str(c(pl.Series(DAYS))) == str(c(DAYS))
    times = pl.Series([datetime.datetime(2020, 2, 27, 12)]).dt.replace_time_zone("Asia/Tokyo")
    assert format_(times, usetz=True) == "2020-02-27 12:00:00 JST"


@given(
    st.datetimes(datetime.datetime(1000, 1, 2)),
    st.sampled_from(["UTC", "Europe/Dublin", "Australia/Lord_Howe"]),
)
def test_the_calendar_is_pythons(moment, zone):
    moment = moment.replace(
        microsecond=0, year=min(moment.year, 9000), day=min(moment.day, 28), tzinfo=datetime.UTC
    )
    codes = "%Y-%m-%d %H:%M:%S %j %U %W %V %G %u"
    text = format_(moment, codes, tz=zone)
    assert text == moment.astimezone(zoneinfo.ZoneInfo(zone)).strftime(codes)
    assert format_(as_POSIXct(text, zone), codes) == text


def test_mistakes_are_named():
    for call, cause in [
        (lambda: as_POSIXct("2020-01-01", tz="Tokyo"), "unknown time zone"),
        (lambda: as_Date("2020 10 1", "%Y %U %u"), "%U"),
        (lambda: format_(Sys_Date(), fromat="%Y"), "Did you mean 'format'"),
        (lambda: as_numeric(1, units="days"), "units"),
        (lambda: weekdays("2020-01-01"), "as_Date"),
        (lambda: hist(Sys_Date() + seq(1, 9)), "cut"),
    ]:
        with pytest.raises((TypeError, ValueError), match=cause):
            call()


@pytest.mark.parametrize("span", [1, 3, 6, 9, 14, 20, 45, 90, 150, 365, 600, 1000, 4000, 30000])
def test_date_axes_have_rs_ticks(r, span):
    plot(days := as_Date("2020-02-27") + c(0, span), c(1, 2))
    code = f'd <- as.Date("2020-02-27") + c(0, {span}); plot(d, 1:2); axis.Date(1, d)'
    assert as_numeric(axis_Date(1, days)).tolist() == r.value(code).tolist()


@pytest.mark.parametrize("span", [5, 40, 200, 1000, 5000, 20000, 86400, 2e5, 5e5, 3e6])
def test_time_axes_have_rs_ticks(r, span):
    plot(times := as_POSIXct("2020-02-27 10:11:12", "Asia/Tokyo") + c(0, span), c(1, 2))
    code = f'p <- as.POSIXct("2020-02-27 10:11:12", "Asia/Tokyo") + c(0, {span}); '
    code += "plot(p, 1:2); axis.POSIXct(1, p)"
    assert as_numeric(axis_POSIXct(1, times)).tolist() == r.value(code).tolist()


def test_plot_labels_dates():
    import matplotlib.pyplot as plt

    plot(pd.Series(pd.date_range("2020-02-27", periods=90)), seq(1, 90))
    plt.gcf().canvas.draw()
    assert [label.get_text() for label in plt.gca().get_xticklabels()] == ["Mar", "Apr", "May"]
