//! The patterns of a string. Each is narrower than those before it.

use std::collections::BTreeSet;

use casebook_engine::report;
use casebook_engine::value::{Value, quoted};

use super::Claim;
use crate::hunting::inputs::places::{PlaceType, held_json};
use crate::hunting::inputs::scalars::NOT_FINITE;

const MOST_WORDS: usize = 6;
/// A text with more parts than this is prose, and has no format.
const LONGEST_FORMAT: usize = 12;

/// Characters of one class are alike to most code. Each of ASCII's marks and spaces is a class of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Lower,
    Upper,
    Digit,
    Mark(char),
    OtherLetter,
    OtherSpace,
    Control,
    Other,
}

impl Class {
    fn of(character: char) -> Self {
        match character {
            'a'..='z' => Self::Lower,
            'A'..='Z' => Self::Upper,
            '0'..='9' => Self::Digit,
            ' '..='~' | '\t' | '\n' | '\r' => Self::Mark(character),
            _ if character.is_whitespace() => Self::OtherSpace,
            _ if character.is_control() => Self::Control,
            _ if character.is_alphabetic() => Self::OtherLetter,
            _ => Self::Other,
        }
    }

    fn words(self) -> String {
        match self {
            Self::Lower => "a-z".to_owned(),
            Self::Upper => "A-Z".to_owned(),
            Self::Digit => "0-9".to_owned(),
            Self::Mark(mark) => quoted(&mark.to_string()),
            Self::OtherLetter => "other letters".to_owned(),
            Self::OtherSpace => "other spaces".to_owned(),
            Self::Control => "controls".to_owned(),
            Self::Other => "symbols".to_owned(),
        }
    }
}

pub(super) fn claims(subject: &str, values: &[&Value], sort: &PlaceType) -> Vec<Claim> {
    let is_text = |text: &&str| !(sort.takes_fractions && NOT_FINITE.contains(text));
    let texts: Vec<_> = values.iter().filter_map(|value| value.as_str()).filter(is_text).collect();
    if texts.is_empty() || !sort.names.is_empty() {
        return Vec::new();
    }
    let claim = |name: &str, [statement, breach]: [&str; 2], holds: Box<dyn Fn(&str) -> bool + Send + Sync>| {
        let words = [format!("{subject} {statement}"), format!("{subject} {breach}")];
        Claim::new(name, words, move |value| value.as_str().is_none_or(&holds)).shown_by(|it| it.as_str().is_some())
    };
    let is_plain = |text: &str| text.chars().all(|it| Class::of(it) < Class::OtherLetter);
    let classes: BTreeSet<_> = texts.iter().flat_map(|text| text.chars().map(Class::of)).collect();
    let listed = format!("has only {}", report::some_of(&Vec::from_iter(classes.iter().map(|it| it.words())), 12));
    let has_only_those = move |text: &str| text.chars().all(|it| classes.contains(&Class::of(it)));
    let known: BTreeSet<_> = texts.iter().flat_map(|text| neighbours(text)).collect();
    let is_laid_out = move |text: &str| neighbours(text).iter().all(|three| known.contains(three));
    let mut claims = vec![
        claim("not-empty", ["is never empty", "is empty"], Box::new(|text| !text.is_empty())),
        claim(
            "ascii",
            ["is plain ASCII", "has letters or spaces beyond ASCII, or control characters"],
            Box::new(is_plain),
        ),
        claim("characters", [&listed, "has other characters"], Box::new(has_only_those)),
        claim(
            "layout",
            [
                "has spaces, marks and capitals only in certain places",
                "has a space, a mark or a capital where no case has one",
            ],
            Box::new(is_laid_out),
        ),
        claim("json", ["is JSON", "is no JSON"], Box::new(|text| held_json(text).is_some())),
    ];
    let distinct: BTreeSet<_> = texts.iter().map(|text| text.to_string()).collect();
    let example = quoted(texts[0]);
    let formats: Vec<_> = texts.iter().map(|text| format_of(text)).collect();
    let has_a_format = formats[0].len() <= LONGEST_FORMAT
        && formats.iter().all(|it| it.iter().map(|it| it.0).eq(formats[0].iter().map(|it| it.0)));
    if has_a_format {
        let words = [&*format!("is written like {example}"), "is written in another way"];
        claims.push(claim("format", words, Box::new(move |text| fits(&format_of(text), &formats))));
    }
    let is_a_date = |text: &str| text.parse::<jiff::civil::Date>().is_ok();
    claims.push(claim("date", ["is a real date", "is a date that does not exist"], Box::new(is_a_date)));
    if has_a_format {
        // A day or an hour has bounds that no type gives.
        let known: Vec<_> = texts.iter().map(|text| numbers_in(text)).collect();
        let is_within = move |(at, number): (usize, u128)| {
            let own = || known.iter().filter_map(|numbers| numbers.get(at));
            own().any(|it| *it <= number) && own().any(|it| *it >= number)
        };
        let words = ["has numbers only within certain bounds", "has a smaller or a larger number than any case has"];
        claims.push(claim(
            "bounds",
            words,
            Box::new(move |text| numbers_in(text).into_iter().enumerate().all(&is_within)),
        ));
    }
    if distinct.len() <= MOST_WORDS && texts.len() >= 2 * distinct.len() {
        let listed =
            format!("is one of {}", report::some_of(&Vec::from_iter(distinct.iter().map(|it| quoted(it))), MOST_WORDS));
        claims.push(claim("words", [&listed, "is another word"], Box::new(move |text| distinct.contains(text))));
    }
    claims
}

fn numbers_in(text: &str) -> Vec<u128> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .map(|it| it.parse().unwrap_or(u128::MAX))
        .collect()
}

/// Lists the surroundings of each character that is worth a note. `None` is an end of the text, or does not matter.
///
/// Those are each mark, each capital that starts a word within a word, and each digit beside a letter.
fn neighbours(text: &str) -> Vec<[Option<Class>; 3]> {
    use Class::{Digit, Lower, OtherLetter, Upper};
    let classes: Vec<_> = [None].into_iter().chain(text.chars().map(|it| Some(Class::of(it)))).chain([None]).collect();
    // Beside a mark, all letters and digits are alike.
    let roughly = |class| if matches!(class, Some(Upper | Digit | OtherLetter)) { Some(Lower) } else { class };
    let noted = |three: &[Option<Class>]| match [three[0], three[1], three[2]] {
        [Some(Lower), Some(Upper), _] | [Some(Upper), Some(Upper), Some(Lower)] => Some([None, Some(Upper), None]),
        [Some(Lower | Upper), Some(Digit), _] | [_, Some(Digit), Some(Lower | Upper)] => {
            Some([None, Some(Digit), None])
        }
        three => (roughly(three[1]) != Some(Lower)).then(|| three.map(roughly)),
    };
    classes.windows(3).filter_map(noted).collect()
}

/// Each run of one class comes with its length, and with whether it starts with a needless 0.
type Format = Vec<(Class, usize, bool)>;

fn format_of(text: &str) -> Format {
    let characters: Vec<_> = text.chars().collect();
    let runs = characters.chunk_by(|one, other| Class::of(*one) == Class::of(*other));
    runs.map(|run| (Class::of(run[0]), run.len(), run.len() > 1 && run[0] == '0')).collect()
}

/// Small letters may run to any length. Any other run has to be of a length that the author's have.
fn fits(format: &Format, known: &[Format]) -> bool {
    let fits_at = |(at, &(class, length, is_padded)): (usize, &(Class, usize, bool))| {
        let runs = || known.iter().map(|format| format[at]);
        let is_within = runs().any(|it| it.1 <= length) && runs().any(|it| it.1 >= length);
        class == known[0][at].0 && (is_within || class == Class::Lower) && (!is_padded || runs().any(|it| it.2))
    };
    format.len() == known[0].len() && format.iter().enumerate().all(fits_at)
}
