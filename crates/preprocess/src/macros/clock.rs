//! The texts of `__DATE__`, `__TIME__` and `__TIMESTAMP__` (C17 6.10.8.1), in UTC.

use std::sync::LazyLock;
use std::time::{SystemTime, UNIX_EPOCH};

const SECONDS_PER_DAY: u64 = 86_400;
/// From that of 1 January 1970.
const WEEKDAYS: [&str; 7] = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"];
const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// Seconds since 1970.
#[derive(Clone, Copy)]
pub(super) struct Now(u64);

struct Date {
    year: u64,
    month: &'static str,
    day: u64,
}

impl Now {
    /// The same for every unit of a run.
    pub fn of_run() -> Now {
        static NOW: LazyLock<Now> = LazyLock::new(|| {
            let fixed = std::env::var("SOURCE_DATE_EPOCH").ok().and_then(|text| text.parse::<u32>().ok());
            match fixed {
                Some(seconds) => Now(seconds.into()),
                None => Now(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()),
            }
        });
        *NOW
    }

    pub fn date(self) -> String {
        let Date { year, month, day } = self.calendar_date();
        format!("{month} {day:2} {year}")
    }

    pub fn time(self) -> String {
        format!("{:02}:{:02}:{:02}", self.0 / 3600 % 24, self.0 / 60 % 60, self.0 % 60)
    }

    pub fn timestamp(self) -> String {
        let Date { year, month, day } = self.calendar_date();
        let weekday = WEEKDAYS[(self.0 / SECONDS_PER_DAY % 7) as usize];
        format!("{weekday} {month} {day:2} {} {year}", self.time())
    }

    fn calendar_date(self) -> Date {
        let mut days = self.0 / SECONDS_PER_DAY;
        let mut year = 1970;
        loop {
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            let february = if is_leap { 29 } else { 28 };
            for (month, length) in MONTHS.into_iter().zip([31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
                if days < length {
                    return Date { year, month, day: days + 1 };
                }
                days -= length;
            }
            year += 1;
        }
    }
}

#[test]
fn dates_are_spelled_as_asctime_spells_them() {
    assert_eq!(Now(1_709_210_096).timestamp(), "Thu Feb 29 12:34:56 2024");
    assert_eq!(Now(0).date(), "Jan  1 1970");
}
