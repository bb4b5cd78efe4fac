//! Reads a time only if some language accounts for every word of it, and no language reads it otherwise.

use std::collections::BTreeSet;

use jiff::civil::{Date, DateTime};

use super::Time;
use super::language::{self, LANGUAGES, Language};

/// Other calendars, such as the Thai one, give years outside these.
const YEARS: std::ops::Range<i16> = 1970..2200;

impl Time {
    /// Only a month's name or a year that comes first says which number is the day, so `05/02/2027` is unreadable.
    pub fn read(text: &str) -> Self {
        time(text).unwrap_or_else(|| Self::Unreadable(text.to_owned()))
    }
}

fn time(text: &str) -> Option<Time> {
    if let Ok(instant) = text.parse() {
        return Some(Time::Instant(instant));
    }
    let text = text.trim().to_lowercase().replace('−', "-");
    match split_off_offset(&text) {
        Some((local, offset)) => format!("{}{offset}", local_time(local)?).parse().ok().map(Time::Instant),
        None => local_time(&text).map(Time::At),
    }
}

/// Gives the offset as ISO 8601 writes it. Names such as `PST` and `CST` are none, since each stands for several zones.
fn split_off_offset(text: &str) -> Option<(&str, String)> {
    fn before_utc(text: &str) -> Option<&str> {
        let rest = ["utc", "gmt", "z"].iter().find_map(|name| text.trim_end().strip_suffix(name))?;
        (!rest.ends_with(char::is_alphabetic)).then_some(rest)
    }
    if let Some(local) = before_utc(text) {
        return Some((local, "Z".to_owned()));
    }
    let (local, offset) = text.split_at(text.rfind(['+', '-'])?);
    let (sign, amount) = offset.split_at(1);
    // A file's name has no colon, and its hyphens only part the numbers of a time.
    let is_offset = sign == "+" || local.contains(':') || before_utc(local).is_some();
    if !is_offset || !amount.chars().all(|c| c.is_ascii_digit() || c == ':') {
        return None;
    }
    let padding = if amount.find(':').unwrap_or(amount.len()) == 1 { "0" } else { "" };
    Some((before_utc(local).unwrap_or(local), format!("{sign}{padding}{amount}")))
}

fn local_time(text: &str) -> Option<DateTime> {
    let numbers: Vec<_> = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let mut words = language::words(text);
    // The two letters of `p. m.` are one word.
    if let Some(at) = words.windows(2).position(|pair| ["a", "p"].contains(&&*pair[0]) && pair[1] == "m") {
        words.remove(at + 1);
        words[at].push('m');
    }
    let readings: BTreeSet<_> = LANGUAGES.iter().flat_map(|language| readings(language, &words, &numbers)).collect();
    readings.first().copied().filter(|_| readings.len() == 1)
}

fn readings(language: &Language, words: &[String], numbers: &[&str]) -> Vec<DateTime> {
    let mut readings = Vec::new();
    if let [year, month, day, clock @ ..] = numbers
        && let Some(date) = month.parse().ok().and_then(|month| date(year, month, day))
    {
        readings.extend(at_clock(language, date, clock, words.iter()));
    }
    let [first, second, clock @ ..] = numbers else { return readings };
    for (at, word) in words.iter().enumerate() {
        for month in language.months_named(word) {
            let date = date(second, month, first).or_else(|| date(first, month, second));
            let others = words[..at].iter().chain(&words[at + 1..]);
            readings.extend(date.and_then(|date| at_clock(language, date, clock, others)));
        }
    }
    readings
}

fn date(year: &str, month: i8, day: &str) -> Option<Date> {
    Date::new(year.parse().ok().filter(|year| YEARS.contains(year))?, month, day.parse().ok()?).ok()
}

/// Each of `words` has to be the date's own weekday, the half of the day, or a word that says nothing.
fn at_clock<'a>(
    language: &Language,
    date: Date,
    clock: &[&str],
    words: impl Iterator<Item = &'a String>,
) -> Option<DateTime> {
    let (hour, minute, second) = match *clock {
        // A file's name can hold no colon.
        [both] if (3..=4).contains(&both.len()) => (&both[..both.len() - 2], &both[both.len() - 2..], "0"),
        [hour, minute] => (hour, minute, "0"),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let mut others = words.filter(|word| !language.is_filler(word) && !language.is_name_of(word, date.weekday()));
    let hour = match (hour.parse::<i8>().ok()?, others.next(), others.next()) {
        (hour, None, _) => hour,
        (hour @ 1..=12, Some(word), None) => hour % 12 + language.half_named(word)?,
        _ => return None,
    };
    let time = jiff::civil::Time::new(hour, minute.parse().ok()?, second.parse().ok()?, 0).ok()?;
    Some(date.to_datetime(time))
}
