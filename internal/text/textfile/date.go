package textfile

import (
	"regexp"
	"strings"
	"time"
)

// ordinal is the ending of a day such as 14th.
var ordinal = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)

// ParseTime reads a date or a time in its usual spellings. One without a zone is taken in zone.
// 01/02/2026 is not among them, since it could be January or February; see IsAmbiguousDate.
func ParseTime(text string, zone *time.Location) (time.Time, bool) {
	if text = strings.TrimSpace(text); !strings.ContainsAny(text, "0123456789") {
		return time.Time{}, false
	}
	if len(text) > 10 && text[10] == ' ' && text[4] == '-' {
		if t, ok := parseAny(text[:10]+"T"+strings.ReplaceAll(strings.Replace(text[11:], "UTC", "Z", 1), " ", ""), zone, isoLayouts); ok {
			return t, true
		}
	}
	if t, ok := parseAny(text, zone, isoLayouts); ok {
		return t, true
	}
	if t, ok := parseAny(ordinal.ReplaceAllString(text, "$1"), zone, otherLayouts); ok {
		return t, true
	}
	monthFirst, dayFirst := bothWays(text, zone)
	switch {
	case dayFirst.IsZero() || dayFirst.Equal(monthFirst):
		return monthFirst, !monthFirst.IsZero()
	case monthFirst.IsZero():
		return dayFirst, true
	}
	return time.Time{}, false
}

var (
	isoLayouts = []string{
		time.RFC3339, "2006-1-2", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04",
		"20060102", "20060102T150405Z0700",
	}
	// otherLayouts end with those of mail, date, git and Go.
	otherLayouts = append(withTimes("2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006", "2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "January 2 2006"),
		time.RFC1123Z, time.RFC1123, time.UnixDate, time.ANSIC, "Mon Jan 2 15:04:05 2006 -0700", "2006-01-02 15:04:05 -0700 MST")
	monthFirstLayouts = withTimes("1/2/2006", "1-2-2006")
	dayFirstLayouts   = withTimes("2/1/2006", "2-1-2006")
)

func withTimes(dates ...string) (layouts []string) {
	for _, clock := range []string{"", " 15:04:05", " 15:04", " 3:04:05 PM", " 3:04 PM", ", 3:04:05 PM"} {
		for _, date := range dates {
			layouts = append(layouts, date+clock)
		}
	}
	return layouts
}

func parseAny(text string, zone *time.Location, layouts []string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, text, zone); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// IsAmbiguousDate reports whether text is a date in which day and month could be either way round.
func IsAmbiguousDate(text string) bool {
	monthFirst, dayFirst := bothWays(strings.TrimSpace(text), time.UTC)
	return !monthFirst.IsZero() && !dayFirst.IsZero() && !monthFirst.Equal(dayFirst)
}

// bothWays returns the zero time for a reading that is no date.
func bothWays(text string, zone *time.Location) (monthFirst, dayFirst time.Time) {
	monthFirst, _ = parseAny(text, zone, monthFirstLayouts)
	dayFirst, _ = parseAny(text, zone, dayFirstLayouts)
	return monthFirst, dayFirst
}

// DateFault says why ParseTime refused a text, as the end of a sentence.
func DateFault(text string) string {
	if IsAmbiguousDate(text) {
		return text + " could have the day or the month first; write it as YYYY-MM-DD"
	}
	return text + " is not a date; write it as YYYY-MM-DD"
}

// Days returns the whole days from one time to a later one.
func Days(from, to time.Time) int { return int((to.Unix() - from.Unix()) / (24 * 60 * 60)) }
