package textfile

import (
	"strings"
	"time"
)

// ParseTime reads a date or a time in its usual spellings. One without a zone is taken in zone.
// 01/02/2026 is not among them, since it could be January or February; see IsAmbiguousDate.
func ParseTime(text string, zone *time.Location) (time.Time, bool) {
	text = strings.TrimSpace(text)
	if len(text) > 10 && text[10] == ' ' && text[4] == '-' {
		text = text[:10] + "T" + strings.ReplaceAll(strings.Replace(text[11:], "UTC", "Z", 1), " ", "")
	}
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04",
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2.1.2006", "2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2, 2006", "January 2, 2006",
		time.RFC1123Z, time.RFC1123,
	} {
		if t, err := time.ParseInLocation(layout, text, zone); err == nil {
			return t, true
		}
	}
	monthFirst, dayFirst := slashed(text, zone)
	switch {
	case dayFirst.IsZero() || dayFirst.Equal(monthFirst):
		return monthFirst, !monthFirst.IsZero()
	case monthFirst.IsZero():
		return dayFirst, true
	}
	return time.Time{}, false
}

// IsAmbiguousDate reports whether text is a date in which day and month could be either way round.
func IsAmbiguousDate(text string) bool {
	monthFirst, dayFirst := slashed(strings.TrimSpace(text), time.UTC)
	return !monthFirst.IsZero() && !dayFirst.IsZero() && !monthFirst.Equal(dayFirst)
}

// slashed returns the zero time for a reading that is no date.
func slashed(text string, zone *time.Location) (monthFirst, dayFirst time.Time) {
	monthFirst, _ = time.ParseInLocation("1/2/2006", text, zone)
	dayFirst, _ = time.ParseInLocation("2/1/2006", text, zone)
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
