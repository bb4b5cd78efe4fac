//! When work was handed in, as platforms write it: by the course's own clock, with no offset.

use jiff::civil::DateTime;

use super::sheet;

/// In English, German, French, Spanish, Italian, Dutch and Portuguese.
const MONTHS: [&str; 12] = [
    "jan january januar jänner janvier enero gennaio januari janeiro",
    "feb february februar février febrero febbraio februari fevereiro",
    "mar march märz mars marzo maart março",
    "apr april avril abril aprile",
    "may mai mayo maggio mei maio",
    "jun june juni juin junio giugno junho",
    "jul july juli juillet julio luglio julho",
    "aug august août agosto augustus",
    "sep sept september septembre septiembre settembre setembro",
    "oct october oktober octobre octubre ottobre outubro",
    "nov november novembre noviembre novembro",
    "dec december dezember décembre diciembre dicembre dezembro",
];
/// Words around an hour that say nothing of the half of the day.
const FILLERS: &[&str] = &["at", "t", "h", "um", "uhr", "à", "às", "alle", "ore", "om", "uur", "日", "일"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Time {
    At(DateTime),
    /// As it was written.
    Unreadable(String),
}

impl Time {
    /// Only a month's name or a year that comes first says which number is the day, so `05/02/2027` is unreadable.
    pub fn read(text: &str) -> Self {
        parse(&sheet::folded(text)).map_or_else(|| Self::Unreadable(text.to_owned()), Self::At)
    }
}

pub fn shown(time: DateTime) -> String {
    time.strftime(if time.second() == 0 { "%Y-%m-%d %H:%M" } else { "%Y-%m-%d %H:%M:%S" }).to_string()
}

fn parse(text: &str) -> Option<DateTime> {
    let words: Vec<_> = text.split(|c: char| !c.is_alphabetic()).collect();
    let numbers: Vec<_> = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let named = (1..).zip(MONTHS).filter(|(_, names)| names.split(' ').any(|name| words.contains(&name)));
    let (year, month, day, clock) = match (&named.map(|(month, _)| month).collect::<Vec<i8>>()[..], &numbers[..]) {
        (&[month], [day, year, clock @ ..]) => (year, month, day, clock),
        ([], [year, month, day, clock @ ..]) => (year, month.parse().ok()?, day, clock),
        _ => return None,
    };
    let (hour, minute, second) = match *clock {
        // A file's name can hold no colon.
        [both] if (3..=4).contains(&both.len()) => (&both[..both.len() - 2], &both[both.len() - 2..], "0"),
        [hour, minute] => (hour, minute, "0"),
        [hour, minute, second] if !text.contains('+') => (hour, minute, second),
        _ => return None,
    };
    let is_digit = |c: char| c.is_ascii_digit();
    let after_date = (clock.len()..numbers.len())
        .fold(text, |rest, _| rest.trim_start_matches(|c| !is_digit(c)).trim_start_matches(is_digit));
    let marker: String = after_date.split(|c: char| !c.is_alphabetic()).filter(|it| !FILLERS.contains(it)).collect();
    let hour = match (hour.parse::<i8>().ok()?, &*marker) {
        (hour @ 1..=12, "am") => hour % 12,
        (hour @ 1..=12, "pm") => hour % 12 + 12,
        (_, "am" | "pm") => return None,
        // Any other word may mean the afternoon.
        (hour, "") | (hour @ 13.., _) => hour,
        _ => return None,
    };
    let year = year.parse().ok().filter(|_| year.len() == 4)?;
    DateTime::new(year, month, day.parse().ok()?, hour, minute.parse().ok()?, second.parse().ok()?, 0).ok()
}
